// How a rejection affects other calls.
import { createRetrier, RateLimitError } from "backoff-fetch/core";
import { describe, expect } from "vitest";
import { createFixedWindow } from "../../simulation/index.ts";
import {
  runConcurrently,
  filterBetween,
  catchError,
  getIntervals,
  createLimitedHandler,
  respondInOrder,
  createRejection,
  getTimeMs,
  NO_RETRIES,
  createScriptedClient,
  sleep,
  runAtInterval,
  testInVirtualTime,
  measureDuration,
  createArray,
} from "./timeline.ts";

/** Rejects until `end`, with the remaining time as the wait. */
const rejectUntil =
  (end) =>
  ({ at }) =>
    at < end ? createRejection(Math.ceil((end - at) / 1000)) : 200;

describe("the same request", () => {
  const exhaustedHeaders = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "3" };

  for (const [title, response, until] of [
    ["a 429 with a wait", createRejection(2), 2010],
    ["a 403 with a wait", { ...createRejection(2), status: 403 }, 2010],
    ["a 403 with an empty quota", { status: 403, headers: exhaustedHeaders }, 3010],
    ["a wait beside a later reset", { status: 429, headers: { "retry-after": "1", ratelimit: "a;r=0;t=60" } }, 1010],
    ["a plain 403", 403, 10],
    ["a 503 with a wait", { ...createRejection(2), status: 503 }, 10],
    ["a 502 with an empty quota", { status: 502, headers: exhaustedHeaders }, 10],
    ["a wait past maxWait", createRejection(301), 1010],
    ["a reset past maxWait", { headers: { ratelimit: "a;r=0;t=301" } }, 10],
    ["a 429 that is not to be retried", { status: 429, headers: { "x-should-retry": "false" } }, 10],
  ]) {
    testInVirtualTime(`after ${title} is sent at ${until}`, async () => {
      const { get, getSendTimes } = createScriptedClient(respondInOrder(response, 200));
      await get("/items", NO_RETRIES);
      await get();
      expect(getSendTimes()).toEqual([0, expect.closeTo(until, -2)]);
    });
  }

  testInVirtualTime("probes a long wait within seconds, although the rejected call waits for all of it", async () => {
    const { get, getSendTimes } = createScriptedClient(respondInOrder(createRejection(200), 200));
    await Promise.all([get(), sleep(20).then(() => get())]);
    expect(getSendTimes()[1]).toBeLessThan(6000);
    expect(getSendTimes()[2]).toBeGreaterThanOrEqual(200_010);
  });

  testInVirtualTime("reports its queue wait in events, which have no path or query", async () => {
    const { get, getEvents } = createScriptedClient(respondInOrder(createRejection(2), 200));
    await get("/items?key=secret", NO_RETRIES);
    await get("/items?key=secret");
    const labels = { call: 2, reason: "pacing", attempt: 0, method: "GET", origin: "https://api.test" };
    expect(getEvents("hold")).toEqual([{ type: "hold", at: 10, ahead: 0, ...labels }]);
    expect(getEvents("release")).toEqual([{ type: "release", at: 2010, waited: 2000, ...labels }]);
  });

  testInVirtualTime("is not delayed with pacing off, or after reset", async () => {
    const { get, client, getSendTimes } = createScriptedClient(() => ({
      status: 429,
      headers: { ratelimit: "a;r=0;t=4" },
    }));
    await get("/items", { backoff: { retries: 0, pacing: false } });
    await get("/items", NO_RETRIES);
    await get("/items", { backoff: { retries: 0, pacing: false } });
    client.reset();
    await get("/items", NO_RETRIES);
    expect(getSendTimes()).toEqual([0, 10, 20, 30]);
  });
});

describe("a blocked scope", () => {
  /** A client that has had twenty calls rejected, by a server that rejects until `end`. */
  async function createBlockedClient(end, respond = rejectUntil(end)) {
    const upstream = createScriptedClient(respond);
    await runConcurrently(20, (index) => upstream.get(`/items/${index}`, NO_RETRIES));
    return { ...upstream, since: (at) => upstream.sent.filter((request) => request.at > at) };
  }

  testInVirtualTime("sends only a few probes, and is unblocked when the server accepts one", async () => {
    const { get, getSendTimes } = await createBlockedClient(30_000);
    expect(new Set(await runConcurrently(100, (index) => get(`/items/${100 + index}`)))).toEqual(new Set([200]));
    expect(filterBetween(getSendTimes(), 1, 30_000).length).toBeLessThan(10);
    expect(filterBetween(getSendTimes(), 30_000, 31_500).length).toBeGreaterThan(0);
    expect(getTimeMs()).toBeLessThan(34_000);
  });

  testInVirtualTime("releases its calls by priority, and then by age", async () => {
    const { get, since } = await createBlockedClient(5000);
    const calls = runConcurrently(30, (index) => get(`/items/${100 + index}`));
    await sleep(4000);
    await Promise.all([calls, get("/items/99", { backoff: { priority: 1 } })]);
    const probed = since(0).filter(({ status }) => status === 429);
    const ids = since(4999)
      .filter(({ path }) => !probed.some((probe) => probe.path === path))
      .map(({ path }) => Number(path.slice(7)));
    expect(ids.length).toBeGreaterThan(20);
    expect(ids).toEqual(ids.toSorted((a, b) => a - b));
  });

  testInVirtualTime("continues when the callers at the head of its queue abort", async () => {
    const { get } = await createBlockedClient(5000);
    const abortedCalls = runConcurrently(5, (index) =>
      catchError(get(`/items/${100 + index}`, { signal: AbortSignal.timeout(4900) })),
    );
    expect([await get("/items/200"), getTimeMs() < 6500]).toEqual([200, true]);
    await abortedCalls;
  });

  testInVirtualTime("waits for over five minutes, if maxWait allows", async () => {
    const { get, getSendTimes } = createScriptedClient(rejectUntil(3_000_000), { maxWait: Infinity });
    expect(new Set(await runAtInterval(50, 20_000, (index) => get(`/items/${index}`)))).toEqual(new Set([200]));
    const probeGaps = getIntervals(filterBetween(getSendTimes(), 300_000, 3_000_000));
    expect(Math.min(...probeGaps)).toBeGreaterThanOrEqual(60_000);
    expect(getTimeMs()).toBeLessThan(3_005_000);
  });

  testInVirtualTime("is evicted after an idle period", async () => {
    const { get } = await createBlockedClient(0, ({ at }) => (at ? 200 : 429));
    await sleep(600_000);
    expect(await measureDuration(runConcurrently(40, (index) => get(`/items/${index}`)))).toBe(10);
  });

  for (const [backoff, reason] of [
    [{ maxWait: 5000 }, "max-wait"],
    [{ totalTimeout: 5000 }, "deadline"],
  ]) {
    testInVirtualTime(`that outlasts ${JSON.stringify(backoff)} gives a local 429 with the wait, soon`, async () => {
      const { client, get, getSendTimes, getEvents } = await createBlockedClient(60_000);
      const batch = runConcurrently(20, (index) => get(`/items/${100 + index}`));
      await sleep(10_000);
      const responses = await runConcurrently(10, () => client("https://api.test/items/7", { backoff }));
      const unsent = responses.filter(({ headers }) => headers.get("backoff-fetch") === "not-sent");
      expect(getTimeMs()).toBeLessThan(11_000);
      expect([unsent.length >= 9, getSendTimes("/items/7").length - 1]).toEqual([true, 10 - unsent.length]);
      expect(Number(unsent[0].headers.get("retry-after"))).toBeCloseTo(50, -0.6);
      expect(await unsent[0].json()).toMatchObject({ status: 429 });
      expect(getEvents("give-up").findLast((event) => event.unsent).reason).toBe(reason);
      expect(new Set(await batch)).toEqual(new Set([200]));
    });
  }

  testInVirtualTime("makes a retrier that cannot wait reject with RateLimitError", async () => {
    const retrier = createRetrier({ maxWait: 5000, shouldRetry: () => ({ after: 60_000 - getTimeMs() }) });
    const errors = await runAtInterval(50, 100, () => catchError(retrier.run(() => Promise.reject(new Error("busy")))));
    const unsent = errors.filter((error) => error instanceof RateLimitError);
    expect(unsent.length).toBeGreaterThan(30);
    expect(unsent.at(-1).retryAfter).toBeCloseTo(55_000, -3.5);
  });
});

describe("an exhausted quota", () => {
  for (const [title, response] of [
    ["no hint", 429],
    ["a hint that is too short", createRejection(1)],
  ]) {
    testInVirtualTime(`with ${title} is probed for a minute, and then each queued call is sent once`, async () => {
      const { get, sent, getSendTimes, getGiveUpReasons } = createScriptedClient(() => response);
      expect(new Set(await runConcurrently(200, (index) => get(`/items/${index}`)))).toEqual(new Set([429]));
      expect(getTimeMs()).toBeGreaterThan(60_000);
      expect(getTimeMs()).toBeLessThan(75_000);
      expect(filterBetween(getSendTimes(), 100, 60_000).length).toBeLessThan(70);
      const lastPaths = sent.filter(({ at }) => at >= 62_000).map(({ path }) => path);
      expect(lastPaths.length).toBeLessThan(new Set(lastPaths).size + 3);
      expect(getGiveUpReasons().filter((reason) => reason === "quota").length).toBeGreaterThan(190);
    });
  }

  testInVirtualTime("with no hint gets one request for each call, and the first success ends it", async () => {
    const { get, getSendTimes } = createScriptedClient(({ at }) => (at < 400_000 ? 429 : 200));
    const statuses = await runAtInterval(2100, 200, (index) => get(`/items/${index}`));
    expect(filterBetween(getSendTimes(), 100_000, 400_000).length / 1500).toBeLessThan(1.05);
    expect(new Set(statuses.slice(2015))).toEqual(new Set([200]));
  });

  testInVirtualTime(
    "with a confirmed wait past maxWait gets one probe a minute, and the first success ends it",
    async () => {
      const { get, getSendTimes } = createScriptedClient(({ at }) =>
        at < 400_000 ? createRejection(Math.ceil(3600 - at / 1000)) : 200,
      );
      const statuses = await runAtInterval(2400, 200, (index) => get(`/items/${index}`));
      expect(filterBetween(getSendTimes(), 100_000, 400_000)).toHaveLength(5);
      expect(new Set(statuses.slice(2305))).toEqual(new Set([200]));
    },
  );

  testInVirtualTime("gives each call the server's response to its own request", async () => {
    const { client } = createScriptedClient(({ path }) => ({ status: 429, headers: { path } }));
    const paths = createArray(100, (index) => `/items/${index}`);
    const responses = await Promise.all(paths.map((path) => client(`https://api.test${path}`)));
    expect(responses.map(({ headers }) => headers.get("path"))).toEqual(paths);
  });

  testInVirtualTime("does not use up a set retries faster than its schedule would", async () => {
    const { get } = createScriptedClient(({ at }) => (at < 12_000 ? 429 : 200), { retries: 8 });
    expect(await get()).toBe(200);
  });

  testInVirtualTime("is not confused with a window of a minute", async () => {
    const { get } = createScriptedClient(
      createLimitedHandler({ requests: createFixedWindow({ limit: 20, windowMs: 60_000 }) }),
    );
    expect(new Set(await runConcurrently(80, () => get()))).toEqual(new Set([200]));
  });
});

describe("maxWait", () => {
  testInVirtualTime("counts the time in the queue together with the server's waits", async () => {
    const { get, getGiveUpReasons } = createScriptedClient(
      respondInOrder(createRejection(4), createRejection(7), 200),
      { maxWait: 10_000 },
    );
    await get("/items", NO_RETRIES);
    expect([await get(), getGiveUpReasons()]).toEqual([429, ["retries", "max-wait"]]);
  });

  testInVirtualTime("is a hard cap in a queue that makes progress", async () => {
    const { get } = createScriptedClient(
      createLimitedHandler({ requests: createFixedWindow({ limit: 10, windowMs: 1000 }) }, "retry-after"),
    );
    const batch = runConcurrently(600, () => get());
    await sleep(20_000);
    expect([await get("/items", { backoff: { maxWait: 3000 } }), getTimeMs() <= 23_000]).toEqual([429, true]);
    expect(new Set(await batch)).toEqual(new Set([200]));
  });
});

describe("a rejected call waits for", () => {
  const emptyForADay = {
    "x-ratelimit-limit-requests": "10000",
    "x-ratelimit-remaining-requests": "0",
    "x-ratelimit-reset-requests": "24h0m0s",
  };

  for (const [title, headers, wait] of [
    ["X-Retry-In", { "x-retry-in": "7s" }, 7000],
    ["a real wait beside a retry-after-ms of 0", { "retry-after-ms": "0", "retry-after": "7" }, 7000],
    ["one request to refill, where it is told only when a day's bucket is full", emptyForADay, 8640],
  ]) {
    testInVirtualTime(title, async () => {
      const { get, getSendTimes } = createScriptedClient(respondInOrder({ status: 429, headers }, 200));
      expect(await get()).toBe(200);
      expect(getSendTimes()[1]).toBeGreaterThanOrEqual(wait);
      expect(getSendTimes()[1]).toBeLessThan(wait * 1.15);
    });
  }
});

describe("slow start rejects no call to a healthy server", () => {
  const quota = { ratelimit: "a;r=1500;t=60" };
  for (const [title, options, headers] of [
    ["with a maxWait of 0", { maxWait: 0 }],
    ["with a short maxWait", { maxWait: 200 }],
    ["with a deadline", { totalTimeout: 700 }],
    ["that announces a quota", { maxWait: 200, cost: 0.1 }, quota],
  ]) {
    testInVirtualTime(title, async () => {
      const { get } = createScriptedClient(() => ({ ms: 300, headers }), options);
      expect(new Set(await runConcurrently(1000, (index) => get(`/items/${index}`)))).toEqual(new Set([200]));
    });
  }
});
