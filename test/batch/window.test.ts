import { createBackoffFetch } from "backoff-fetch";
import { mapConcurrent } from "backoff-fetch/batch";
import { describe, expect, test, vi } from "vitest";
import { inVirtualTime, getTimeMs, sleep } from "../../simulation/clock.ts";
import { createRange } from "./support.ts";

const API_URL = "https://api.test/";
const limitTo = (perSecond: number, burst = 1) => ({ limit: { max: perSecond, per: 1000, burst } });

/**
 * Runs a batch in virtual time. Limits are declared, so that the figures depend on the batch and not on how well the
 * client learns. `queueLengths` has one sample for each second.
 */
function runBatch({
  source,
  options = {},
  latencyMs = 100,
  getStatus = (_url) => 200,
  mapper = (fetch, index) => fetch(API_URL + index),
  wrapClient = (fetch) => fetch,
  setUp = (_fetch) => {},
}) {
  return inVirtualTime(1, async () => {
    const fetch = createBackoffFetch({
      ...options,
      fetch: (url) =>
        sleep(latencyMs * (0.5 + Math.random())).then(() => new Response(null, { status: getStatus(url) })),
    });
    setUp(fetch);
    const startedAt = getTimeMs();
    const queueLengths = [];
    setInterval(() => queueLengths.push(fetch.stats().waiting), 1000);
    for await (const result of mapConcurrent(source, (index) => mapper(fetch, index), { client: wrapClient(fetch) })) {
      if (result.status === "rejected") throw result.reason;
    }
    return { seconds: (getTimeMs() - startedAt) / 1000, queueLengths, peakQueueLength: Math.max(...queueLengths) };
  });
}

const fetchAfter = (delayMs: number) => (fetch, index) => sleep(delayMs).then(() => fetch(API_URL + index));

describe("a limit of 10 calls a second is saturated with at most 2 s of queue", () => {
  test.each([
    ["one call for each item", { source: createRange(600) }],
    ["a mapper that first awaits a token", { source: createRange(600), mapper: fetchAfter(200) }],
    [
      "a client with no monitor",
      { source: createRange(600), wrapClient: (fetch) => ({ stats: () => ({ ...fetch.stats() }) }) },
    ],
    [
      "three calls for each item",
      {
        source: createRange(200),
        mapper: (fetch) =>
          fetch(API_URL)
            .then(() => fetch(API_URL))
            .then(() => fetch(API_URL)),
      },
    ],
    [
      "a cache hit for 19 items in 20",
      { source: createRange(12_000), mapper: (fetch, index) => (index % 20 ? sleep(1) : fetchAfter(20)(fetch, index)) },
    ],
    [
      "a cache hit for the first 2,000 items",
      { source: createRange(2600), mapper: (fetch, index) => (index < 2000 ? sleep(1) : fetchAfter(20)(fetch, index)) },
    ],
  ])("with %s", async (_, scenario) => {
    const { seconds, peakQueueLength } = await runBatch({ options: limitTo(10), ...scenario });
    expect(seconds).toBeLessThan(60 * 1.05);
    expect(peakQueueLength).toBeLessThanOrEqual(20);
  });

  test.each([
    ["responses take 20 s", { latencyMs: 20_000 }],
    ["the mapper works for 20 s after its call", { mapper: (fetch) => fetch(API_URL).then(() => sleep(20_000)) }],
  ])("when %s", async (_, scenario) => {
    const { seconds, peakQueueLength } = await runBatch({
      source: createRange(1000),
      options: limitTo(10),
      ...scenario,
    });
    expect(seconds).toBeLessThan((100 + 30) * 1.05);
    expect(peakQueueLength).toBeLessThanOrEqual(20);
  });

  test("after a slow source has left the window unused", async () => {
    async function* generateItems() {
      for (let index = 0; index < 600; index++) yield index < 300 ? sleep(200).then(() => index) : index;
    }
    const { peakQueueLength } = await runBatch({
      source: generateItems(),
      options: limitTo(10),
      mapper: fetchAfter(20),
    });
    expect(peakQueueLength).toBeLessThanOrEqual(20);
  });
});

test("the queue shrinks again after a burst", async () => {
  const { queueLengths } = await runBatch({
    source: createRange(900),
    options: limitTo(10, 300),
    mapper: fetchAfter(200),
  });
  expect(Math.max(...queueLengths.slice(40))).toBeLessThanOrEqual(20);
});

test("a window that grew during a burst does not flood the queue when the source resumes", async () => {
  async function* generatePages() {
    yield* createRange(500);
    await sleep(10_000);
    yield* createRange(300);
  }
  const { peakQueueLength } = await runBatch({ source: generatePages(), options: limitTo(5, 500), latencyMs: 2000 });
  expect(peakQueueLength).toBeLessThanOrEqual(30);
});

test("a burst is used before the first response arrives", async () => {
  const { seconds } = await runBatch({ source: createRange(500), options: limitTo(1, 500), latencyMs: 20_000 });
  expect(seconds).toBeLessThan(30 + 2);
});

test("a mapper that makes no call still ramps up", async () => {
  const { seconds } = await runBatch({ source: createRange(5000), mapper: () => sleep(100) });
  expect(seconds).toBeLessThan(10);
});

describe("with 500 calls of other traffic queued", () => {
  const enqueueCalls = (url) => (fetch) => {
    for (let index = 0; index < 500; index++) void fetch(url, { backoff: { cost: url === API_URL ? 1 : 1000 } });
  };

  test.each([0, 3000])("at another origin after %i ms, the batch does not wait for them", async (delayMs) => {
    const enqueue = enqueueCalls("https://other.test/");
    const { seconds } = await runBatch({
      source: createRange(5000),
      options: limitTo(1000, 1000),
      latencyMs: 1000,
      setUp: (fetch) => (delayMs ? setTimeout(enqueue, delayMs, fetch) : enqueue(fetch)),
    });
    // The other calls take 500 s.
    expect(seconds).toBeLessThan(50);
  });

  test("at the same origin, the batch does not take over their share of the queue", async () => {
    const { queueLengths } = await runBatch({
      source: createRange(500),
      options: limitTo(10),
      setUp: enqueueCalls(API_URL),
    });
    expect(Math.max(...queueLengths.slice(51))).toBeLessThanOrEqual(20);
  });
});

test("calls in backoff are not taken for a queue", async () => {
  const seenUrls = new Set();
  const { seconds } = await runBatch({
    source: createRange(2000),
    options: { ...limitTo(20), schedule: () => 20_000 },
    getStatus: (url) => (url.endsWith("0") && seenUrls.size < seenUrls.add(url).size ? 500 : 200),
  });
  // 2,200 attempts at 20 a second, and the last backoff.
  expect(seconds).toBeLessThan((110 + 20) * 1.05);
});

test("an outage stops the batch from pulling items", async () => {
  let startedCount = 0;
  await runBatch({
    source: createRange(1000),
    getStatus: () => (getTimeMs() < 20_000 ? 503 : 200),
    mapper: (fetch, index) => {
      if (getTimeMs() > 2000 && getTimeMs() < 20_000) startedCount++;
      return fetch(API_URL + index);
    },
  });
  expect(startedCount).toBe(0);
});

test("a blocked batch sets no timer and does not poll the client", async () => {
  await inVirtualTime(1, async () => {
    const fetch = createBackoffFetch();
    const stats = vi.fn(() => fetch.stats());
    const unspiedSetTimeout = setTimeout;
    void mapConcurrent(createRange(100), () => new Promise(() => {}), { client: { stats } }).next();
    const timers = [vi.spyOn(globalThis, "setTimeout"), vi.spyOn(globalThis, "setInterval")];
    stats.mockClear();
    await new Promise((resolve) => unspiedSetTimeout(resolve, 60_000));
    for (const spy of [stats, ...timers]) expect(spy).not.toHaveBeenCalled();
    vi.restoreAllMocks();
  });
});
