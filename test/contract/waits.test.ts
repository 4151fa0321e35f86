import { constant } from "backoff-fetch";
import { describe, expect, test } from "vitest";
import { adapters, getError, POST, getRootCause, getStatus, readText } from "../support/adapters.ts";
import { ok, reply, serve, neverRespond, stall } from "../support/server.ts";
import { sleepBriefly, createManualClock, waitUntil } from "../support/time.ts";

/** The server's clock, which is years behind ours. */
const SERVER_TIME_MS = Date.UTC(2020, 0, 1);
const formatDate = (offset = 0) => new Date(SERVER_TIME_MS + offset).toUTCString();
const createQuotaHeaders = (remaining, seconds) => ({
  date: formatDate(),
  "x-ratelimit-remaining": remaining,
  "x-ratelimit-reset": SERVER_TIME_MS / 1000 + seconds,
});

describe.each(adapters)("$name", ({ client }) => {
  describe("takes a server's wait as a floor", () => {
    test.each([
      [429, { "retry-after": "1" }, 1000],
      [429, { "retry-after": "1.5" }, 1500],
      [503, { "retry-after": "120" }, 120_000],
      [502, { "retry-after": "30" }, 30_000],
      [503, { date: formatDate(), "retry-after": formatDate(2000) }, 2000],
      [429, { "retry-after-ms": "1200", "retry-after": "2" }, 1200],
      [429, { ratelimit: '"default";r=0;t=1' }, 1000],
      [429, { ratelimit: '"default";a=0;w=3' }, 3000],
      [429, { "x-ratelimit-remaining-tokens": "0", "x-ratelimit-reset-tokens": "1m2s" }, 62_000],
      [403, createQuotaHeaders(0, 2), 2000],
      [503, createQuotaHeaders(4999, 3600), 0],
      [503, { "retry-after": "soon" }, 0],
      [503, { "retry-after": "-5" }, 0],
    ])("%i with %j waits %i ms", async (status, headers, wait) => {
      const clock = createManualClock();
      const server = await serve(reply(status, headers), ok);
      const { send, getEvents } = client({ clock, pacing: false });
      const call = getStatus(send(server.url));
      const { delay } = await waitUntil(() => getEvents("retry")[0]);
      expect(delay).toBeGreaterThanOrEqual(wait);
      expect(delay).toBeLessThanOrEqual(wait * 1.1 + 1);
      await clock.advance(Math.ceil(delay));
      expect([await call, server.seen.length]).toEqual([200, 2]);
    });

    test("nothing is sent before the wait is over", async () => {
      const clock = createManualClock();
      const server = await serve(reply(503, { "retry-after": "60" }), ok);
      const { send, getEvents } = client({ clock });
      const call = getStatus(send(server.url));
      await waitUntil(() => getEvents("retry").length);
      await clock.advance(59_999);
      await sleepBriefly();
      expect(server.seen).toHaveLength(1);
      await clock.advance(1100);
      expect(await call).toBe(200);
    });

    test.each([
      ["past the default maxWait", 429, "2200000", {}, "max-wait"],
      ["past maxWait", 429, "2", { maxWait: 1000 }, "max-wait"],
      ["past the deadline", 429, "60", { totalTimeout: 25_000 }, "deadline"],
      ["of a CDN's error page", 502, "60", {}, "max-wait"],
    ])("a wait %s ends the call at once, with that response", async (_, status, seconds, options, reason) => {
      const server = await serve(reply(status, { "retry-after": seconds }, "later"), ok);
      const { send, getReasons } = client({ clock: createManualClock(), ...options });
      expect(await readText(send(server.url))).toBe("later");
      expect(getReasons("give-up")).toEqual([reason]);
    });

    test("maxWait counts all of a call's waits together", async () => {
      const clock = createManualClock();
      const server = await serve(reply(503, { "retry-after": "2" }));
      const { send, getEvents } = client({ clock, maxWait: 3000 });
      const call = getStatus(send(server.url));
      await waitUntil(() => getEvents("retry").length);
      await clock.advance(2500);
      expect([await call, server.seen.length]).toEqual([503, 2]);
    });

    test("one wait past maxWait delays the next call by a second, and does not fail it", async () => {
      const server = await serve(reply(429, { "retry-after": "3600" }), ok);
      const clock = createManualClock();
      const { send, getEvents } = client({ clock });
      expect(await getStatus(send(server.url))).toBe(429);
      const next = getStatus(send(server.url));
      await waitUntil(() => getEvents("hold").length);
      await clock.advance(1000);
      expect(await next).toBe(200);
    });
  });

  describe("attemptTimeout", () => {
    test("ends a silent attempt, frees its connection and retries", async () => {
      const server = await serve(neverRespond, ok);
      const { send, getReasons } = client({ attemptTimeout: 80, retries: Infinity, budget: false });
      expect(await readText(send(server.url))).toBe("done");
      expect(getReasons("retry")[0]).toBe("timeout");
      await waitUntil(() => server.seen[0].socket.destroyed);
    });

    test("gives a TimeoutError in the end", async () => {
      const server = await serve(neverRespond);
      const { send, getReasons } = client({ attemptTimeout: 20 });
      expect(getRootCause(await getError(send(server.url))).name).toBe("TimeoutError");
      expect([getReasons("retry"), getReasons("give-up")]).toEqual([["timeout", "timeout"], ["retries"]]);
    });

    test("does not repeat a POST", async () => {
      const server = await serve(neverRespond);
      const { send, getReasons } = client({ attemptTimeout: 80, retries: Infinity, budget: false });
      expect(getRootCause(await getError(send(server.url, POST))).name).toBe("TimeoutError");
      expect(getReasons("give-up")).toEqual(["unsafe"]);
      expect(server.seen.length).toBeLessThanOrEqual(1);
    });
  });

  describe("totalTimeout", () => {
    test("ends an attempt that is in flight", async () => {
      const server = await serve(neverRespond);
      const { send, getReasons } = client({ totalTimeout: 100, schedule: constant(1000) });
      expect(getRootCause(await getError(send(server.url))).name).toBe("TimeoutError");
      expect([getReasons("retry"), getReasons("give-up")]).toEqual([[], ["deadline"]]);
    });

    test.each(["beforeAttempt", "shouldRetry"])("ends a %s that never returns", async (callback) => {
      const server = await serve(reply(503));
      const { send, getReasons } = client({ totalTimeout: 100, [callback]: () => new Promise(() => {}) });
      expect(getRootCause(await getError(send(server.url))).name).toBe("TimeoutError");
      expect(getReasons("give-up")).toEqual(["deadline"]);
    });

    test("starts no delay that cannot fit", async () => {
      const server = await serve(reply(503));
      const { send, getReasons } = client({ totalTimeout: 25_000, schedule: constant(26_000) });
      expect(await getStatus(send(server.url))).toBe(503);
      expect(getReasons("give-up")).toEqual(["deadline"]);
    });
  });

  test("neither timeout applies to the body", async () => {
    const clock = createManualClock();
    const server = await serve(stall(200));
    const response = await client({ clock, attemptTimeout: 20_000, totalTimeout: 25_000 }).send(server.url);
    await clock.advance(60_000);
    server.seen[0].response.end(" and end");
    expect(await response.text()).toBe("start and end");
  });
});
