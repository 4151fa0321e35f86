// Limits that nobody has declared or announced. The benchmarks' sweep has the tight thresholds.
import { describe, expect } from "vitest";
import {
  createBlockingLimiter,
  createTokenBucket,
  createConcurrencyCap,
  createFixedWindow,
  createSlidingWindow,
} from "../../simulation/index.ts";
import {
  runConcurrently,
  filterBetween,
  createLimitedHandler,
  runSequentially,
  createRejection,
  getTimeMs,
  NO_RETRIES,
  createScriptedClient,
  sleep,
  runAtInterval,
  testInVirtualTime,
  measureDuration,
} from "./timeline.ts";

const createTenPerSecondBucket = () => createTokenBucket({ perSecond: 10, burst: 10 });
const TEN_SECONDS = { limit: 100, windowMs: 10_000 };

describe("a batch of 1,000 loses none, and keeps near the limit with few rejections, under", () => {
  for (const [title, server, ideal, tolerance = 1.15] of [
    ["a bucket", () => createLimitedHandler({ a: createTenPerSecondBucket() }), 99_000],
    ["a bucket with Retry-After", () => createLimitedHandler({ a: createTenPerSecondBucket() }, "retry-after"), 99_000],
    [
      "a Retry-After that is always 5",
      () => createLimitedHandler({ a: createTenPerSecondBucket() }, "always 5 s"),
      99_000,
      1.5,
    ],
    [
      "a bucket that rejects with 503",
      () => createLimitedHandler({ a: createTenPerSecondBucket() }, "silent", { status: 503 }),
      99_000,
    ],
    ["a fixed window", () => createLimitedHandler({ a: createFixedWindow({ ...TEN_SECONDS, phase: 3000 }) }), 87_000],
    ["a sliding window", () => createLimitedHandler({ a: createSlidingWindow(TEN_SECONDS) }), 90_000],
    [
      "a window of an odd length",
      () => createLimitedHandler({ a: createFixedWindow({ limit: 100, windowMs: 7300 }) }),
      65_700,
      1.3,
    ],
    [
      "a cap on concurrency",
      () => createLimitedHandler({ a: createConcurrencyCap({ limit: 8 }) }, "silent", { ms: 700 }),
      87_500,
    ],
    [
      "a cap that rejects with 503",
      () => createLimitedHandler({ a: createConcurrencyCap({ limit: 8 }) }, "silent", { ms: 700, status: 503 }),
      87_500,
    ],
    [
      "a limit by the second beside one by the minute",
      () =>
        createLimitedHandler({
          a: createTokenBucket({ perSecond: 20, burst: 20 }),
          b: createFixedWindow({ limit: 300, windowMs: 60_000 }),
        }),
      184_000,
      1.25,
    ],
    [
      "a window of a second inside one of a minute",
      () =>
        createLimitedHandler({
          a: createFixedWindow({ limit: 10, windowMs: 1000 }),
          b: createSlidingWindow({ limit: 260, windowMs: 60_000 }),
        }),
      201_000,
    ],
    [
      "a window of a second",
      () => createLimitedHandler({ a: createFixedWindow({ limit: 10, windowMs: 1000 }) }),
      99_000,
      1.05,
    ],
    [
      "a window in which rejections count",
      () => createLimitedHandler({ a: createSlidingWindow({ ...TEN_SECONDS, countsRejections: true }) }),
      90_000,
      1.3,
    ],
    [
      "a window of a minute that blocks for a breach",
      () =>
        createLimitedHandler({ a: createBlockingLimiter(createFixedWindow({ limit: 250, windowMs: 60_000 }), 14_000) }),
      180_000,
    ],
    [
      "a window of a minute that rejects with 503",
      () => createLimitedHandler({ a: createFixedWindow({ limit: 250, windowMs: 60_000 }) }, "silent", { status: 503 }),
      180_000,
    ],
  ]) {
    testInVirtualTime(title, async () => {
      const { get, getRejectionCount } = createScriptedClient(server());
      expect(new Set(await runConcurrently(1000, (index) => get(`/items/${index}`)))).toEqual(new Set([200]));
      expect(getTimeMs() / ideal).toBeLessThan(tolerance);
      expect(getRejectionCount()).toBeLessThan(200);
    });
  }
});

testInVirtualTime("a limit that rejects with 503 does not make a POST safe to repeat", async () => {
  const { get, sent, getRejectionCount } = createScriptedClient(
    createLimitedHandler({ a: createTenPerSecondBucket() }, "silent", { status: 503 }),
  );
  const statuses = await runConcurrently(300, () => get("/items", { method: "POST" }));
  expect([sent.length, statuses.filter((status) => status === 503).length]).toEqual([300, getRejectionCount()]);
  expect(getRejectionCount()).toBeLessThan(120);
});

testInVirtualTime("a long window's quota is used as soon as it resets", async () => {
  const { get, getSendTimes } = createScriptedClient(
    createLimitedHandler({ a: createFixedWindow({ limit: 100, windowMs: 30_000 }) }, "retry-after"),
  );
  await runConcurrently(400, () => get());
  for (const resetMs of [30_000, 60_000, 90_000])
    expect(filterBetween(getSendTimes(), resetMs, resetMs + 2500).length).toBeGreaterThan(90);
});

for (const ms of [10, 150]) {
  testInVirtualTime(`a limit that has lifted stops being enforced, where responses take ${ms} ms`, async () => {
    const limit = createLimitedHandler({ a: createTenPerSecondBucket() }, "retry-after", { ms });
    const { get } = createScriptedClient((request) => (request.at < 20_000 ? limit(request) : { ms }));
    await runConcurrently(5000, () => get());
    expect(getTimeMs()).toBeLessThan(90_000);
    expect(await measureDuration(runConcurrently(1000, () => get()))).toBeLessThan(1000);
  });
}

for (const [title, init] of [
  ["was retried", {}],
  ["was not", NO_RETRIES],
]) {
  testInVirtualTime(`one 429 that ${title} soon delays no call`, async () => {
    const { get } = createScriptedClient(({ index }) => (index === 1 ? createRejection(1) : 200));
    await runConcurrently(2, () => get("/items", init));
    await sleep(6000);
    expect(await measureDuration(runConcurrently(500, () => get()))).toBeLessThan(200);
  });
}

for (const [title, ratio, rejection] of [
  ["429s", 0.08, 429],
  ["429s with a wait", 0.03, createRejection(1)],
  ["503s", 0.2, 503],
]) {
  testInVirtualTime(`random ${title} are retried, and delay few other calls`, async () => {
    const { get, getSendTimes } = createScriptedClient(() => (Math.random() < ratio ? rejection : 200));
    expect(new Set(await runAtInterval(2000, 20, (index) => get(`/items/${index}`)))).toEqual(new Set([200]));
    const delays = Array.from({ length: 2000 }, (_, index) => getSendTimes(`/items/${index}`)[0] - 20 * index);
    expect(delays.filter((delay) => delay > 100).length).toBeLessThan(100);
  });
}

for (const status of [429, 503]) {
  testInVirtualTime(`pacing is dropped if half of all requests still get a ${status}`, async () => {
    // The initial run of failures looks like a limit.
    const { get } = createScriptedClient(({ at }) => ((at > 400 && at < 1500) || Math.random() < 0.5 ? status : 200));
    const statuses = await runAtInterval(3000, 20, (index) => get(`/items/${index}`));
    expect(statuses.filter((each) => each !== 200).length).toBeLessThan(30);
    expect(getTimeMs()).toBeLessThan(120_000);
  });
}

testInVirtualTime("a slow limit that falls is not taken for noise", async () => {
  const falling = createTokenBucket({ perSecond: 2, burst: 3, change: { atMs: 25_000, factor: 0.3 } });
  const { get, getRejectionCount } = createScriptedClient(
    createLimitedHandler({ a: falling }, "retry-after", { ms: 500 }),
  );
  const statuses = await runConcurrently(8, (worker) =>
    runSequentially(20, (index) => get(`/items/${20 * worker + index}`)),
  );
  expect(new Set(statuses.flat())).toEqual(new Set([200]));
  expect(getRejectionCount()).toBeLessThan(120);
});

testInVirtualTime("steady overload finds the limit", async () => {
  const { get, getRejectionCount } = createScriptedClient(createLimitedHandler({ a: createTenPerSecondBucket() }));
  expect(new Set(await runAtInterval(1000, 70, (index) => get(`/items/${index}`)))).toEqual(new Set([200]));
  expect(getRejectionCount()).toBeLessThan(120);
});

describe("slow start", () => {
  testInVirtualTime("sends about 50 requests to each new origin at once", async () => {
    const { get, getSendTimes } = createScriptedClient(() => 200);
    await runConcurrently(1000, (index) => get(`https://host${index % 2}.test/`));
    expect(filterBetween(getSendTimes(), 0, 1).length).toBeCloseTo(100, -1.5);
  });

  for (const ms of [10, 10_000]) {
    testInVirtualTime(`costs 2,000 calls under a second, where responses take ${ms} ms`, async () => {
      const { get } = createScriptedClient(() => ({ ms }));
      expect(await measureDuration(runConcurrently(2000, () => get()))).toBeLessThan(ms + 1000);
    });
  }

  testInVirtualTime("is off with pacing", async () => {
    const { get, getSendTimes } = createScriptedClient(() => 200, { pacing: false });
    await runConcurrently(500, () => get());
    expect(new Set(getSendTimes())).toEqual(new Set([0]));
  });
});
