// Quotas that a server states in its headers.
import { describe, expect } from "vitest";
import { createTokenBucket, createFixedWindow, generateName, createSlidingWindow } from "../../simulation/index.ts";
import {
  runConcurrently,
  createLimitedHandler,
  runSequentially,
  getTimeMs,
  createScriptedClient,
  sleep,
  runAtInterval,
  testInVirtualTime,
  measureDuration,
} from "./timeline.ts";

const createPerMinuteBucket = (limit) => createTokenBucket({ perSecond: limit / 60, burst: limit });
const createPrompt = (tokens) => ({ method: "POST", body: "word".repeat(tokens) });
const MINUTE = { limit: 100, windowMs: 60_000 };

describe("a window", () => {
  for (const [title, model] of [
    ["fixed", createFixedWindow],
    ["sliding", createSlidingWindow],
  ]) {
    for (const headerFormat of ["ietf", "x-ratelimit"]) {
      testInVirtualTime(
        `that is ${title}, of 100 a minute in ${headerFormat} headers, gets few rejections`,
        async () => {
          const { get, getRejectionCount } = createScriptedClient(
            createLimitedHandler({ requests: model(MINUTE) }, headerFormat),
          );
          // Spread out, so that a sliding window gives back one request at its reset, and not all.
          await runAtInterval(60, 500, () => get());
          expect(new Set(await runConcurrently(440, () => get()))).toEqual(new Set([200]));
          expect(getRejectionCount()).toBeLessThan(15);
          expect(getTimeMs()).toBeLessThan(270_000 * 1.1);
        },
      );
    }
  }

  const createTenPer5sHandler = (headerFormat = "ietf") =>
    createLimitedHandler({ requests: createFixedWindow({ limit: 10, windowMs: 5000 }) }, headerFormat);

  testInVirtualTime("counts the requests that are in flight", async () => {
    const limit = createTenPer5sHandler();
    const { get, getRejectionCount } = createScriptedClient((request) => ({
      ...limit(request),
      ms: 100 - (request.index % 10) * 9,
    }));
    await runConcurrently(8, () => runSequentially(10, () => get()));
    expect(getRejectionCount()).toBeLessThanOrEqual(2);
  });

  testInVirtualTime("is tracked across paths made of names", async () => {
    const countRejections = async (headerFormat) => {
      const { get, getRejectionCount } = createScriptedClient(createTenPer5sHandler(headerFormat));
      await runSequentially(200, (index) => get(`/users/${generateName(index)}`));
      return getRejectionCount();
    };
    const [announced, waitOnly] = await Promise.all([countRejections("ietf"), countRejections("retry-after")]);
    expect(announced).toBeLessThan(waitOnly / 2);
  });

  testInVirtualTime("whose policy overstates it is tracked by its remaining count", async () => {
    const limit = createTenPer5sHandler();
    const { get, getRejectionCount } = createScriptedClient((request) => {
      const response = limit(request);
      return { ...response, headers: { ...response.headers, "ratelimit-policy": '"requests";q=20;w=5' } };
    });
    await runConcurrently(5, () => runSequentially(20, () => get()));
    expect(getRejectionCount()).toBeLessThan(15);
    expect(getTimeMs()).toBeLessThan(45_000 * 1.2);
  });

  testInVirtualTime("delays no call while much quota remains", async () => {
    const measureBatch = (headerFormat) => {
      const { get } = createScriptedClient(
        createLimitedHandler({ requests: createFixedWindow({ ...MINUTE, limit: 5000 }) }, headerFormat),
      );
      return measureDuration(runConcurrently(1000, () => get()));
    };
    expect(await measureBatch("ietf")).toBeLessThanOrEqual(await measureBatch("silent"));
  });
});

for (const headerFormat of ["ietf", "x-ratelimit", "openai", "anthropic"]) {
  for (const parameters of [
    { perSecond: 10, burst: 20 },
    { perSecond: 5, burst: 300 },
  ]) {
    testInVirtualTime(
      `a bucket of ${parameters.burst} in ${headerFormat} headers is no slower than a silent one`,
      async () => {
        const measureBatch = async (headerFormat) => {
          const { get } = createScriptedClient(
            createLimitedHandler({ requests: createTokenBucket(parameters) }, headerFormat),
          );
          const calls = runConcurrently(800, () => get());
          const ms = await measureDuration(calls);
          expect(new Set(await calls)).toEqual(new Set([200]));
          return ms;
        };
        const [announced, silent] = await Promise.all([measureBatch(headerFormat), measureBatch("silent")]);
        expect(announced / silent).toBeLessThan(1.05);
      },
    );
  }
}

describe("requests and tokens", () => {
  for (const [title, tokens, ideal] of [
    ["requests", 10, 240_000],
    ["tokens", 1000, 540_000],
  ]) {
    testInVirtualTime(`are tracked separately, where the ${title} are exhausted first`, async () => {
      const { get, getRejectionCount } = createScriptedClient(
        createLimitedHandler({ requests: createPerMinuteBucket(60), tokens: createPerMinuteBucket(30_000) }, "openai"),
      );
      expect(new Set(await runConcurrently(300, () => get("/chat", createPrompt(tokens))))).toEqual(new Set([200]));
      expect(getTimeMs() / ideal).toBeLessThan(1.08);
      expect(getRejectionCount()).toBeLessThan(45);
    });
  }

  // With only a wait hint, capacity is reserved for at most 20 s, since the call may never be accepted.
  for (const [headerFormat, tokens] of [
    ["openai", 10_000],
    ["anthropic", 10_000],
    ["retry-after", 5000],
  ]) {
    testInVirtualTime(`in ${headerFormat} headers, a large prompt does not starve behind small ones`, async () => {
      const { get } = createScriptedClient(
        createLimitedHandler({ tokens: createPerMinuteBucket(30_000) }, headerFormat),
      );
      let isDone = false;
      const workers = runConcurrently(10, async () => {
        while (!isDone) await get("/chat", createPrompt(300));
      });
      await sleep(30_000);
      const status = await get("/chat", createPrompt(tokens));
      isDone = true;
      // It needs up to 20 s of the bucket, and ten small ones are ahead of it.
      expect([status, getTimeMs() < 30_000 + 60_000]).toEqual([200, true]);
      await workers;
    });
  }
});

describe("is not trusted for long", () => {
  testInVirtualTime("on one rejection, and never again", async () => {
    const rejection = { status: 429, headers: { "retry-after": "1", ratelimit: "a;r=0;t=1" } };
    const { get } = createScriptedClient(({ index }) => (index ? 200 : rejection));
    await get();
    expect(await measureDuration(runConcurrently(500, () => get()))).toBeLessThan(1500);
  });

  testInVirtualTime("on successes that always say that nothing remains", async () => {
    const { get } = createScriptedClient(() => ({ headers: { ratelimit: "a;r=0;t=60" } }));
    expect(await measureDuration(runSequentially(100, () => get()))).toBeLessThan(1500);
  });
});

for (const maxWait of [0, 3000]) {
  testInVirtualTime(`a quota that is falsely exhausted rejects no call under a maxWait of ${maxWait}`, async () => {
    const { get } = createScriptedClient(
      ({ index }) => ({ ms: 300, headers: { ratelimit: `a;r=${index < 3 ? 50 : 0};t=600` } }),
      {
        maxWait,
      },
    );
    expect(new Set(await runAtInterval(300, 40, (index) => get(`/items/${index}`)))).toEqual(new Set([200]));
  });
}

for (const limit of [1, 5]) {
  testInVirtualTime(`a quota of ${limit} for each id does not delay the calls to other ids for long`, async () => {
    const headers = { "ratelimit-policy": `a;q=${limit};w=1`, ratelimit: `a;r=${limit - 1};t=1` };
    const { get } = createScriptedClient(({ index }) => ({ ms: 200, headers, status: index === 3 ? 429 : 200 }));
    expect(await measureDuration(runConcurrently(1000, (index) => get(`/items/${index}`)))).toBeLessThan(20_000);
  });
}
