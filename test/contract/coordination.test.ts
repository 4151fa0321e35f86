import { exponential } from "backoff-fetch";
import { describe, expect, test } from "vitest";
import { adapters, getStatus, readText } from "../support/adapters.ts";
import { drop, ok, reply, serve } from "../support/server.ts";
import { createFastClock, sleepBriefly, createManualClock, waitUntil } from "../support/time.ts";

const limited = reply(429, { "retry-after": "2" }, "slow down");
const echoUrl = (response, { url }) => response.end(url);
const createPaths = (count) => Array.from({ length: count }, (_, id) => `/v1/items/${id}`);

describe.each(adapters)("$name", ({ client }) => {
  /** A client whose first call has hit a rate limit, and waits. */
  async function createBlockedClient(options = {}, init = {}) {
    const [server, clock] = [await serve(limited, ok), createManualClock()];
    const { send, getEvents, getReasons } = client({ clock, ...options });
    const first = getStatus(send(server.url, init));
    await waitUntil(() => getEvents("retry").length);
    return { server, clock, send, getEvents, getReasons, first };
  }

  test("a 429 queues new calls until its wait has elapsed", async () => {
    const { server, clock, send, getEvents, getReasons, first } = await createBlockedClient();
    const second = getStatus(send(server.url));
    await waitUntil(() => getEvents("hold").length);
    await clock.advance(1999);
    await sleepBriefly();
    expect([server.seen.length, getReasons("hold")]).toEqual([1, ["pacing"]]);
    await waitUntil(async () => (await clock.advance(100), server.seen.length === 3));
    expect([await first, await second]).toEqual([200, 200]);
  });

  test("it delays no call on another route, or with another credential", async () => {
    const { server, send } = await createBlockedClient({}, { headers: { authorization: "alice" } });
    expect(await getStatus(send(`${server.origin}/other`, { headers: { authorization: "alice" } }))).toBe(200);
    expect(await getStatus(send(server.url, { headers: { authorization: "bob" } }))).toBe(200);
  });

  test("the credential may come from beforeAttempt", async () => {
    const tokens = ["alice", "bob", "alice"];
    const { server, send, getEvents } = await createBlockedClient({
      beforeAttempt: () => ({ headers: { authorization: tokens.shift() } }),
    });
    expect(await getStatus(send(server.url))).toBe(200);
    void getStatus(send(server.url));
    expect(await waitUntil(() => getEvents("hold")[0])).toMatchObject({ reason: "pacing" });
  });

  test("pacing: false delays none", async () => {
    const { server, send } = await createBlockedClient({ pacing: false });
    expect(await getStatus(send(server.url))).toBe(200);
  });

  test("scope names the calls that share a limit", async () => {
    const createModelInit = (name) => ({ headers: { "x-model": name } });
    const { server, send, getEvents } = await createBlockedClient(
      { scope: ({ headers }) => headers.get("x-model") },
      createModelInit("large"),
    );
    expect(await getStatus(send(server.url, createModelInit("small")))).toBe(200);
    void getStatus(send(`${server.origin}/other`, createModelInit("large")));
    expect(await waitUntil(() => getEvents("hold")[0])).toMatchObject({ reason: "pacing" });
  });

  test("a restart loses no call, and needs few retries", async () => {
    const [clock, failed] = [createManualClock(), []];
    const server = await serve((response, request) => {
      if (clock.now() >= 3000) return echoUrl(response, request);
      (failed.push(request.url) % 2 ? drop : reply(502))(response);
    });
    const { send, controls } = client({ clock, retries: 8, schedule: exponential() });
    const calls = Promise.all(createPaths(30).map((path) => readText(send(server.origin + path))));
    await waitUntil(() => failed.length === 30);
    while (controls.stats().settled < 30) {
      await waitUntil(() => !controls.stats().inFlight);
      await clock.advance(250);
    }
    expect(await calls).toEqual(createPaths(30));
    // Calls that retried each on its own would send about 140.
    expect(failed.length).toBeLessThan(60);
  });

  test("a rate-limited batch completes, each call with its own response, and gets few rejections", async () => {
    const clock = createFastClock(20);
    const bucket = { tokens: 10, at: clock.now() };
    const server = await serve((response, request) => {
      bucket.tokens = Math.min(10, bucket.tokens + (clock.now() - bucket.at) / 100);
      bucket.at = clock.now();
      if (bucket.tokens < 1) return reply(429, { "retry-after": "1" })(response);
      bucket.tokens--;
      echoUrl(response, request);
    });
    const { send } = client({ clock, retries: 8, schedule: exponential(), maxWait: Infinity });
    expect(await Promise.all(createPaths(60).map((path) => readText(send(server.origin + path))))).toEqual(
      createPaths(60),
    );
    // Calls that retried each on its own would send about 210.
    expect(server.seen.length).toBeLessThan(160);
  });
});
