import { expect, it } from "vitest";
import { AnnouncedLimits } from "../../../packages/core/src/limit/announced-limits.ts";
import { createLimits, demandTokens, readBucket, readWindow, respondWith } from "./announced.ts";
import { endAttempt, getAdmissionTime, runAttempt, saturateLimiter, startAttempt } from "./driver.ts";

it("enforces each quota in its own unit", () => {
  const limits = createLimits(readWindow(1), readBucket(5001));
  expect(getAdmissionTime(limits, 0, demandTokens(9000))).toBeGreaterThan(3000);
  expect(saturateLimiter(limits, 0, 0, demandTokens(10))).toHaveLength(1);
});

it("reports the rate of the tightest quota for a demand", () => {
  const limits = createLimits(readWindow(99), readBucket(5001));
  expect([10, 6000].map((tokens) => limits.getRate(demandTokens(tokens)))).toEqual([100 / 60_000, 1 / 6000]);
});

it("counts the requests that were in flight before the first reading", () => {
  const limits = new AnnouncedLimits();
  const [first] = Array.from({ length: 5 }, () => startAttempt(limits, 0));
  endAttempt(limits, first, 100, respondWith(readWindow(10)));
  expect([limits.inFlightCount, saturateLimiter(limits, 100).length]).toEqual([4, 6]);
});

it.each(["unsent", "throttled"])("refunds an attempt that is %s", (kind) => {
  const limits = createLimits(readWindow(5));
  runAttempt(limits, 100, kind);
  expect(saturateLimiter(limits, 100)).toHaveLength(5);
});

it("reads concurrent-requests as a cap and not as a quota, until a success omits it", () => {
  const limits = createLimits({ ...readWindow(1), unit: "concurrent-requests", limit: 10 });
  runAttempt(limits, 100, "throttled");
  expect([limits.concurrency, limits.getRate(demandTokens(1))]).toEqual([10, Infinity]);
  runAttempt(limits, 200, "ok");
  expect(limits.concurrency).toBe(Infinity);
});

it("tracks at most eight quotas", () => {
  const readings = Array.from({ length: 20 }, (_, index) => ({ ...readWindow(20 - index), name: `quota-${index}` }));
  expect(saturateLimiter(createLimits(...readings), 100)).toHaveLength(13);
});
