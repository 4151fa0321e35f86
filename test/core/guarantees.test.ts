// Traffic for which a false inference would fail or stall calls, run through the whole client in virtual time.
import { createBackoffFetch } from "backoff-fetch";
import { describe, expect, it } from "vitest";
import {
  createTokenBucket,
  createConcurrencyCap,
  createFixedWindow,
  inVirtualTime,
  getTimeMs,
  sleep,
} from "../../simulation/index.ts";

const ORIGIN = "https://api.test";
const HOUR = 3_600_000;

const simulate = (main, seed = 1) => inVirtualTime(seed, main, 4 * HOUR);
const itSimulates = (title, main) => it(title, () => simulate(main));
const runBatch = (count, call) => Promise.all(Array.from({ length: count }, (_, index) => call(index)));
const countLost = (results) => results.filter(({ status }) => status !== 200).length;
const getMaxDuration = (results) => Math.max(...results.map(({ durationMs }) => durationMs));
const createPost = (body) => ({ method: "POST", body: JSON.stringify(body) });

async function runPool(workerCount, count, call) {
  const results = [];
  let nextIndex = 0;
  await runBatch(workerCount, async () => {
    for (let index; (index = nextIndex++) < count;) results[index] = await call(index);
  });
  return results;
}

const runArrivals = (count, interval, call) =>
  runBatch(count, (index) => sleep(index * interval).then(() => call(index)));

/** A client of a server whose `respond` returns `{ status, headers, latency }` for `{ path, body }`. */
function createClient(respond, options = {}) {
  const requests = [];
  async function fetch(url, { body }) {
    const request = { path: url.slice(ORIGIN.length), body, sentAt: getTimeMs() };
    const { status = 200, headers, latency = 40 } = respond(request) ?? {};
    requests.push({ ...request, status });
    await sleep(latency);
    return new Response(null, { status, headers });
  }
  const client = createBackoffFetch({ fetch, ...options });
  async function call(path, init) {
    const startedAt = getTimeMs();
    const { status, headers } = await client(ORIGIN + path, init);
    return { status, startedAt, durationMs: getTimeMs() - startedAt, isLocal: headers.has("backoff-fetch") };
  }
  return { client, call, requests, countRejections: () => countLost(requests) };
}

/** Responds as a server with `limiter` does. */
function enforceLimit(limiter, { latency = 40, hasRetryAfter = false, cost = 1 } = {}) {
  const waitMs = limiter.getWaitMs(getTimeMs(), cost);
  if (waitMs) return { status: 429, headers: hasRetryAfter ? { "retry-after": String(Math.ceil(waitMs / 1000)) } : {} };
  limiter.consume(getTimeMs(), cost, latency);
  return { latency };
}

describe("a wait of a day", () => {
  const DAILY_REJECTION = { status: 429, headers: { "retry-after": "86400" } };

  it.each([1, 4])("for four oversized prompts fails no other prompt, with %i workers", (workerCount) =>
    simulate(async () => {
      const { call } = createClient(({ body }) => (body.length > 10_000 ? DAILY_REJECTION : {}));
      const isOversized = (index) => index >= 8 && index < 12;
      const results = await runPool(workerCount, 40, (index) =>
        call("/chat", createPost({ prompt: "a".repeat(isOversized(index) ? 50_000 : 300 + index) })),
      );
      expect(results.map(({ status }) => status)).toEqual(results.map((_, index) => (isOversized(index) ? 429 : 200)));
      expect(getTimeMs()).toBeLessThan(30_000);
    }),
  );

  itSimulates("for every request is confirmed by three probes, and then fails calls locally", async () => {
    const { call, requests } = createClient(() => DAILY_REJECTION);
    const results = await runPool(1, 30, () => call("/chat", createPost({ prompt: "a" })));
    expect([requests.length, results.filter(({ isLocal }) => isLocal).length]).toEqual([4, 26]);
    expect(getTimeMs()).toBeLessThan(10_000);
  });
});

describe("a limit", () => {
  itSimulates("that 200 tenants share loses no call", async () => {
    const limiter = createTokenBucket({ perSecond: 8, burst: 8 });
    const { call, countRejections } = createClient(() => enforceLimit(limiter));
    const results = await runBatch(600, (index) =>
      call(`/items/${index}`, { headers: { authorization: `Bearer tenant-${Math.floor(index / 3)}` } }),
    );
    expect(countLost(results)).toBe(0);
    expect(countRejections()).toBeLessThan(300);
    expect(getTimeMs()).toBeLessThan(1.3 * 75_000);
  });

  it.each([
    ["GraphQL operation", (name) => ({ operationName: name, variables: { id: 7 } })],
    ["DynamoDB table", (name) => ({ TableName: name, Key: { id: { N: "7" } } })],
  ])("on one %s does not delay the others at its URL", (_, createBody) =>
    simulate(async () => {
      const limiter = createFixedWindow({ limit: 8, windowMs: 30_000 });
      const { call } = createClient(({ body }) =>
        body.includes("Reports") ? enforceLimit(limiter, { hasRetryAfter: true }) : {},
      );
      const [limited, others] = await Promise.all([
        runBatch(32, () => call("/", createPost(createBody("Reports")))),
        runArrivals(90, 1000, () => call("/", createPost(createBody("Profile")))),
      ]);
      expect(countLost([...limited, ...others])).toBe(0);
      expect(getMaxDuration(others)).toBeLessThan(2000);
      expect(getMaxDuration(others.slice(10))).toBe(40);
    }),
  );

  it.each([90_000, 240_000])("of two concurrent calls of %i ms is not taken for an exhausted quota", (latency) =>
    simulate(async () => {
      const limiter = createConcurrencyCap({ limit: 2 });
      const { call } = createClient(() => enforceLimit(limiter, { latency }));
      expect(countLost(await runBatch(12, () => call("/render", createPost({}))))).toBe(0);
      expect(getTimeMs()).toBeLessThan(1.2 * 6 * latency);
    }),
  );

  itSimulates("in the IETF unit concurrent-requests is a cap, whose capacity returns before the reset", async () => {
    const limiter = createConcurrencyCap({ limit: 6 });
    const headers = { "ratelimit-policy": '"jobs";q=6;qu="concurrent-requests"', ratelimit: '"jobs";r=1;t=30' };
    const { client, call, countRejections } = createClient(() => ({
      ...enforceLimit(limiter, { latency: 500 }),
      headers,
    }));
    const batch = runBatch(120, () => call("/jobs"));
    await sleep(1000);
    expect(client.stats().scopes[0].limit).toEqual({ source: "announced", concurrent: 6 });
    expect(countLost(await batch)).toBe(0);
    // Only the first burst precedes the announcement.
    expect(countRejections()).toBeLessThan(50);
    expect(getTimeMs()).toBeLessThan(11_000);
  });

  itSimulates("in that unit names no wait, even with none remaining", async () => {
    const limiter = createConcurrencyCap({ limit: 6 });
    const headers = { "ratelimit-policy": '"jobs";q=6;qu="concurrent-requests"', ratelimit: '"jobs";r=0;t=30' };
    const { call } = createClient(() => ({ ...enforceLimit(limiter, { latency: 500 }), headers }));
    expect(countLost(await runBatch(120, () => call("/jobs")))).toBe(0);
    expect(getTimeMs()).toBeLessThan(12_000);
  });

  it("on tokens uses up no call's retries, where a body's size does not predict its cost", async () => {
    const runTokenBatch = () => {
      const limiter = createTokenBucket({ perSecond: 1000, burst: 10_000 });
      const { call } = createClient(({ path }) => {
        const response = enforceLimit(limiter, { cost: path.endsWith("0") ? 6000 : 200 });
        const { limit, remaining, reset } = limiter.getQuota(getTimeMs());
        const headers = {
          "x-ratelimit-limit-tokens": limit,
          "x-ratelimit-remaining-tokens": remaining,
          "x-ratelimit-reset-tokens": `${Math.ceil(reset)}ms`,
        };
        return { ...response, headers };
      });
      return runBatch(200, (index) => call(`/summaries/${index}`, createPost({ format: "text" })));
    };
    for (let seed = 1; seed <= 15; seed++) {
      const results = await simulate(runTokenBatch, seed);
      expect([countLost(results), getMaxDuration(results) > 140_000]).toEqual([0, true]);
    }
  });

  itSimulates("is not flooded by a loop that blocks for 1 ms before each call", async () => {
    const limiter = createTokenBucket({ perSecond: 50, burst: 20 });
    let blockedMs = 0;
    const clock = {
      now: () => getTimeMs() + blockedMs,
      // Timers that came due while the loop was blocked fire as soon as it ends, before any response is read.
      setTimeout(callback, ms) {
        const timer = { callback, dueAt: clock.now() + ms };
        queueMicrotask(() => setTimeout(() => timer.callback?.(), timer.dueAt - clock.now()));
        return timer;
      },
      clearTimeout: (timer) => delete timer?.callback,
    };
    const { call, requests, countRejections } = createClient(() => enforceLimit(limiter), { clock });
    const results = await runBatch(600, (index) => {
      blockedMs++;
      return call(`/items/${index}`);
    });
    expect(countLost(results)).toBe(0);
    expect(countRejections()).toBeLessThan(100);
    // Before the first response, at 40 ms, the blocked time has added only one request to the initial window of 50.
    expect(requests.filter(({ sentAt }) => sentAt < 40)).toHaveLength(51);
  });
});

describe("a declared limit", () => {
  itSimulates("expires no page of a crawl that queues for many minutes", async () => {
    const { call } = createClient(() => ({}), { limit: { max: 1, per: 2000, burst: 1 } });
    const results = [];
    async function crawlPage(id, depth) {
      results.push(await call(`/pages/${id}`, { backoff: { priority: -depth } }));
      if (depth < 9) await runBatch(2, (index) => crawlPage(`${id}-${index}`, depth + 1));
    }
    await crawlPage("root", 0);
    expect([results.length, countLost(results)]).toEqual([1023, 0]);
    expect(getMaxDuration(results)).toBeGreaterThan(600_000);
  });

  it.each([
    ["a long suspension", 2 * HOUR, 0],
    ["a short suspension", 0.75 * HOUR, 0.25 * HOUR],
    ["a clock correction", 3000, HOUR],
    ["a backward step of the wall clock", -2 * HOUR, HOUR],
  ])("of an hour, after %s (%i ms), delays a call by %i ms", (_, stepMs, expectedWait) =>
    simulate(async () => {
      const { call } = createClient(() => ({}), { limit: { max: 2, per: HOUR } });
      await runBatch(2, () => call("/items"));
      // The simulation restores `Date.now`.
      const getWallTime = Date.now;
      Date.now = () => getWallTime() + stepMs;
      expect((await call("/items")).durationMs).toBeCloseTo(expectedWait, -3);
    }),
  );
});

describe("a server with no limit", () => {
  const failBetween =
    (start, end, status, latency) =>
    ({ sentAt }) => ({ status: sentAt >= start && sentAt < end ? status : 200, latency });

  it.each([1, 2, 3, 4, 5])("is not paced after a 5 s outage that follows 16 successes (seed %i)", (seed) =>
    simulate(async () => {
      const { client, call, requests } = createClient(failBetween(1, 5200, 503, 200));
      expect(countLost(await runPool(16, 176, (index) => call(`/items/${index}`)))).toBe(0);
      const recoveredAt = requests.find(({ status }, index) => index >= 16 && status === 200).sentAt;
      expect(recoveredAt).toBeLessThan(8000);
      expect(getTimeMs() - recoveredAt).toBeLessThan(5000);
      expect(client.stats().scopes.filter(({ limit }) => limit)).toEqual([]);
    }, seed),
  );

  it.each([
    [100, 50],
    [15_000, 250],
  ])("with a latency of %i ms is not paced after 10 s of 429s", (latency, interval) =>
    simulate(async () => {
      const start = 100 * interval;
      const { call } = createClient(failBetween(start, start + 10_000, 429, latency));
      const results = await runArrivals(800, interval, (index) => call(`/items/${index}`));
      expect(countLost(results)).toBe(0);
      expect(getMaxDuration(results.filter(({ startedAt }) => startedAt > start + 10_000))).toBeLessThan(
        3 * latency + 10_000,
      );
      expect(getMaxDuration(results.slice(-100))).toBe(latency);
    }),
  );

  it.each([
    ["loses only the first failures and the probes", {}, (lostCount) => lostCount < 25],
    ["with outageTimeout: 0, loses most of its input", { outageTimeout: 0 }, (lostCount) => lostCount > 150],
  ])("in a 5 s outage, a worker pool of POSTs %s", (_, options, isExpectedCount) =>
    simulate(async () => {
      const { call } = createClient(failBetween(200, 5200, 500, 40), options);
      expect(countLost(await runPool(8, 250, (index) => call("/orders", createPost({ index }))))).toSatisfy(
        isExpectedCount,
      );
    }),
  );

  it.each([
    [10, 500, "outlasts", 600],
    [10, 500, "stops before", 30],
    [3, 0, "outlasts", 600],
    [3, 0, "stops before", 30],
  ])(
    "ends %i calls, %i ms apart, to a URL that always returns 503, beside healthy traffic that %s them",
    (count, interval, _, healthyCount) =>
      simulate(async () => {
        const { call, requests } = createClient(({ path }) => ({ status: path === "/items/99999" ? 503 : 200 }));
        const [healthy, broken] = await Promise.all([
          runArrivals(healthyCount, 200, (index) => call(`/items/${index}`)),
          runArrivals(count, interval, () => call("/items/99999")),
        ]);
        expect([countLost(healthy), getMaxDuration(healthy)]).toEqual([0, 40]);
        expect(broken).toMatchObject(broken.map(() => ({ status: 503, isLocal: false })));
        expect(requests.length - healthyCount).toBeLessThanOrEqual(count * 32);
        expect(getMaxDuration(broken)).toBeLessThan(90_000);
      }),
  );
});

it.each([0, 10_000])("POSTs that were queued in an outage at %i ms are released soon after it", (startMs) =>
  simulate(async () => {
    const isDown = () => getTimeMs() >= startMs && getTimeMs() < startMs + 5000;
    const { call } = createClient(() => ({ status: isDown() ? 500 : 200 }));
    const results = await runArrivals(1200, 50, () => call("/payments", createPost({})));
    expect(countLost(results)).toBeLessThan(20);
    expect(getMaxDuration(results)).toBeLessThan(2 * 5000);
  }),
);

it("a worker pool loses no call to rejections so frequent that a limit could hide in them", async () => {
  const runNoisyPool = () => {
    const { call } = createClient(() => ({ status: Math.random() < 0.7 ? 429 : 200, headers: { "retry-after": "1" } }));
    return runPool(25, 200, (index) => call(`/items/${index}`));
  };
  for (let seed = 1; seed <= 8; seed++) expect(countLost(await simulate(runNoisyPool, seed))).toBe(0);
});
