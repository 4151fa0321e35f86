import { describe, expect, test } from "vitest";
import { adapters, getError, getStatus } from "../support/adapters.ts";
import { reply, serve, stall } from "../support/server.ts";
import { createManualClock, waitUntil } from "../support/time.ts";

const interactive = { profile: "interactive" };

describe.each(adapters)("$name", ({ name, client }) => {
  test("a client's profile sets its retries", async () => {
    const server = await serve(reply(500));
    await getStatus(client({ ...interactive, retries: undefined }).send(server.url));
    expect(server.seen.length).toBe(3);
  });

  test.skipIf(name === "undici under fetch")("a call's profile sets its retries", async () => {
    const server = await serve(reply(500));
    await getStatus(client({ retries: undefined }).send(server.url, { backoff: interactive }));
    expect(server.seen.length).toBe(3);
  });

  test("the interactive profile ends a body that stalls", async () => {
    const server = await serve(stall(200));
    const clock = createManualClock();
    const response = await client({ ...interactive, clock }).send(server.url);
    let error;
    void getError(response.text()).then((reason) => (error = reason));
    await waitUntil(async () => (await clock.advance(10_000), error));
    expect([error.name, error.cause?.name]).toContain("TimeoutError");
  });
});
