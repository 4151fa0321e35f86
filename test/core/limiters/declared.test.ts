import { createBackoffFetch } from "backoff-fetch";
import { createRetrier, RateLimitError } from "backoff-fetch/core";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { inVirtualTime } from "../../../simulation/index.ts";
import {
  runConcurrently,
  catchError,
  getTimeMs,
  createScriptedClient,
  sleep,
  testInVirtualTime,
  createArray,
} from "../timeline.ts";
import { getMaxExcess } from "./driver.ts";

const createArbitraryLimit = (unit, min) =>
  fc.record({
    unit: fc.constant(unit),
    max: fc.integer({ min: min, max: 4 * min }),
    per: fc.constantFrom(200, 1000, 7000),
    burst: fc.option(fc.integer({ min: min, max: 4 * min }), { nil: undefined }),
  });
const makeOptional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const arbitraryCall = fc.record({
  startAt: fc.oneof(fc.constant(0), fc.nat(10_000)),
  cost: fc.record({ requests: fc.integer({ min: 1, max: 3 }), tokens: fc.nat(100) }),
  priority: fc.integer({ min: -1, max: 1 }),
  abortAfter: makeOptional(fc.nat(5000)),
  totalTimeout: makeOptional(fc.integer({ min: 1, max: 20_000 })),
  hookMs: makeOptional(fc.nat(1500)),
  ms: fc.integer({ min: 1, max: 400 }),
  failures: fc.array(fc.constantFrom(429, 500, 503), { maxLength: 3 }),
});

it("is never exceeded, under any mix of costs, priorities, aborts, hooks, hedges and retries", async () => {
  const limits = fc.tuple(createArbitraryLimit("requests", 3), createArbitraryLimit("tokens", 100));
  const calls = fc.array(arbitraryCall, { minLength: 10, maxLength: 40 });
  const arbitraryOptions = fc.record({
    pacing: fc.boolean(),
    concurrency: makeOptional(fc.integer({ min: 1, max: 5 })),
    hedge: makeOptional(fc.constant({ after: 100 })),
  });
  const property = fc.asyncProperty(limits, calls, arbitraryOptions, (limit, calls, options) =>
    inVirtualTime(1, async () => {
      const getCall = ({ path }) => calls[path.slice(1)];
      const getResponse = (request) => {
        const { ms, failures } = getCall(request);
        return { ms, status: failures[getSendTimes(request.path).length - 1] ?? 200 };
      };
      const { get, sent, getSendTimes } = createScriptedClient(getResponse, { limit, ...options });
      await runConcurrently(calls.length, async (index) => {
        const { startAt, cost, priority, abortAfter, totalTimeout, hookMs } = calls[index];
        await sleep(startAt);
        const beforeAttempt = hookMs === undefined ? undefined : () => sleep(hookMs);
        const signal = abortAfter === undefined ? undefined : AbortSignal.timeout(abortAfter);
        const backoff = { cost, priority, totalTimeout, beforeAttempt };
        const result = await get(`/${index}`, { signal, backoff }).catch(({ name }) => name);
        expect([200, 429, 500, 503, "TimeoutError"]).toContain(result);
      });
      expect(sent.length).toBeGreaterThan(0);
      for (const each of limit) {
        const sends = sent.map((request) => ({ at: request.at, amount: getCall(request).cost[each.unit] }));
        expect(getMaxExcess(sends, each)).toBe(0);
      }
    }),
  );
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 100) });
});

describe("the queue", () => {
  const joinPaths = (sent) => sent.map(({ path }) => path.slice(1)).join("");

  testInVirtualTime("is ordered by priority, and then by age", async () => {
    const { get, sent } = createScriptedClient(() => 200, { limit: { max: 1, per: 1000 } });
    await Promise.all([0, -1, 0, 1, 0, 1].map((priority, index) => get(`/${index}`, { backoff: { priority } })));
    expect(joinPaths(sent)).toBe("035241");
  });

  testInVirtualTime("lets no small call overtake a large one", async () => {
    const { get, sent } = createScriptedClient(() => 200, { limit: { max: 10, per: 1000, burst: 10 } });
    await Promise.all([8, 10, 1, 1].map((cost, index) => get(`/${index}`, { backoff: { cost } })));
    expect(joinPaths(sent)).toBe("0123");
  });

  testInVirtualTime("is separate for each origin and each named scope", async () => {
    const scope = ({ headers }) => headers.get("model") ?? undefined;
    const { get, getSendTimes } = createScriptedClient(() => 200, { limit: { max: 1, per: 1000 }, scope });
    const [large, small] = ["large", "small"].map((model) => ({ headers: { model } }));
    await Promise.all([get(), get("https://other.test/"), get("/", large), get("/", small), get("/other")]);
    expect(getSendTimes()).toEqual([0, 0, 0, 0, 1010]);
  });

  for (const [title, options, ms] of [
    ["a limit", { limit: { max: 2, per: 3_600_000 } }, 10],
    ["a cap on concurrency", { concurrency: 1, attemptTimeout: 500_000 }, 400_000],
  ]) {
    testInVirtualTime(`expires no call behind ${title}, with admissions over five minutes apart`, async () => {
      const { get } = createScriptedClient(() => ({ ms }), options);
      expect(await runConcurrently(6, () => get())).toEqual(createArray(6, () => 200));
    });
  }

  testInVirtualTime("fails a call at once if its wait would exceed maxWait, and reports that wait", async () => {
    const { client, get, sent } = createScriptedClient(() => 200, { limit: { max: 10, per: 1000 } });
    const batch = runConcurrently(200, () => get());
    const { status, headers } = await client("https://api.test/items", { backoff: { maxWait: 5000 } });
    expect([status, headers.get("backoff-fetch"), getTimeMs()]).toEqual([429, "not-sent", 0]);
    expect(Number(headers.get("retry-after"))).toBeCloseTo(20, -0.5);
    await batch;
    expect(sent).toHaveLength(200);
  });

  testInVirtualTime("keeps its limit after close, and aborts a later call that would have to wait", async () => {
    const { client, get, getSendTimes } = createScriptedClient(() => 200, { limit: { max: 1, per: 1000 } });
    await client.close();
    const results = await runConcurrently(3, () => get().catch(({ name }) => name));
    expect([results, getSendTimes()]).toEqual([[200, "AbortError", "AbortError"], [0]]);
    await sleep(2000);
    expect(await get()).toBe(200);
  });

  testInVirtualTime("keeps its limit after reset", async () => {
    const { client, get, getSendTimes } = createScriptedClient(() => 200, { limit: { max: 1, per: 1000 } });
    await get();
    client.reset();
    await get();
    expect(getSendTimes()).toEqual([0, 1010]);
  });

  testInVirtualTime("works for a retrier", async () => {
    const retrier = createRetrier({ limit: { max: 2, per: 1000 }, maxWait: 1500 });
    const [startTimes, lateError] = await Promise.all([
      runConcurrently(4, () => retrier.run(getTimeMs)),
      catchError(retrier.run(getTimeMs)),
    ]);
    expect([startTimes, lateError]).toEqual([[0, 0, 1000, 1000], expect.any(RateLimitError)]);
  });
});

it.each([
  [{ per: 1000 }, "limit.max"],
  [{ max: 0, per: 1000 }, "limit.max"],
  [{ max: 1, per: -1 }, "limit.per"],
  [[{ max: 1, per: 1, burst: NaN }], "limit.burst"],
  [{ max: 1, per: 1, units: "tokens" }, "units"],
])("%j throws when the client is created, and names %s", (limit, name) => {
  expect(() => createBackoffFetch({ limit })).toThrow(name);
});
