import { describe, expect, test } from "vitest";
import { adapters, getError, getRootCause, POST, readText } from "../support/adapters.ts";
import { ok, reply, serve, stall } from "../support/server.ts";
import { sleepBriefly, waitUntil } from "../support/time.ts";

const truncate = (status) => (response) => {
  response.writeHead(status, { "content-length": 100 }).write("part", () => response.socket.end());
};

describe.each(adapters)("bufferResponse through $name", ({ client }) => {
  const createClient = (options) => client({ bufferResponse: true, ...options });

  test("retries a truncated body, and delivers only the complete one", async () => {
    const body = "é".repeat(2 ** 20);
    const server = await serve(truncate(200), reply(200, { "x-id": "2" }, body));
    const { send, getReasons } = createClient();
    const response = await send(server.url);
    expect([response.headers.get("x-id"), (await response.text()) === body]).toEqual(["2", true]);
    expect(getReasons("retry")).toEqual(["network"]);
  });

  test("repeats a truncated POST only with an idempotency key", async () => {
    const server = await serve(truncate(200), truncate(200), ok);
    const { send, getReasons } = createClient();
    await getError(send(server.url, POST));
    expect([getReasons("give-up"), server.seen.length]).toEqual([["unsafe"], 1]);
    expect(await readText(createClient({ idempotencyKey: true }).send(server.url, POST))).toBe("done");
  });

  test("retries a POST after a truncated 429", async () => {
    const server = await serve(truncate(429), ok);
    expect(await readText(createClient({ pacing: false }).send(server.url, POST))).toBe("done");
  });

  test.each(["attemptTimeout", "idleTimeout"])("has %s retry a stalled body", async (option) => {
    const server = await serve(stall(200), ok);
    expect(await readText(createClient({ [option]: 150, retries: 20 }).send(server.url))).toBe("done");
    await waitUntil(() => server.seen[0].socket.destroyed);
  });

  test("has totalTimeout end a stalled body", async () => {
    const server = await serve(stall(200));
    const error = await getError(createClient({ totalTimeout: 100 }).send(server.url));
    expect(getRootCause(error).name).toBe("TimeoutError");
  });

  test("closes the connection on an abort", async () => {
    const server = await serve(stall(200));
    const controller = new AbortController();
    const error = getError(createClient().send(server.url, { signal: controller.signal }));
    await waitUntil(() => server.seen.length);
    await sleepBriefly();
    controller.abort();
    expect(getRootCause(await error).name).toBe("AbortError");
    await waitUntil(() => server.seen[0].socket.destroyed);
  });

  test.each([
    ["an event stream", { "content-type": "Text/Event-Stream" }, {}],
    ["a body past maxBuffer", {}, { maxBuffer: 4 }],
    ["a body whose length is past maxBuffer", { "content-length": 10 }, { maxBuffer: 9 }],
  ])("streams %s", async (_, headers, options) => {
    const server = await serve(stall(200, headers));
    const response = await createClient(options).send(server.url);
    server.seen[0].response.end(" rest");
    expect(await response.text()).toBe("start rest");
  });

  test("returns a response that has no body", async () => {
    const server = await serve(reply(204));
    expect((await createClient().send(server.url)).status).toBe(204);
  });
});
