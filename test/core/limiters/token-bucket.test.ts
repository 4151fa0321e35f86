import * as fc from "fast-check";
import { expect, it } from "vitest";
import { TokenBucket } from "../../../packages/core/src/limit/token-bucket.ts";
import {
  arbitrarySteps,
  checkProperty,
  demandRequests,
  runSteps,
  getMaxExcess,
  runAttempt,
  endAttempt,
  startAttempt,
  getAdmissionTime,
} from "./driver.ts";

const amount = fc.integer({ min: 1, max: 500 });
const arbitraryLimit = fc.record({ max: amount, burst: amount, per: fc.integer({ min: 1000, max: 60_000 }) });
const createBucket = ({ max, per, burst }) => new TokenBucket(burst, max / per, "requests");

it("admits at most its burst plus the refill in any interval", () =>
  checkProperty(
    arbitraryLimit,
    arbitrarySteps,
    (limit, steps) => !getMaxExcess(runSteps(createBucket(limit), steps, limit.burst), limit),
  ));

it("is not changed by getReadyTime", () =>
  checkProperty(arbitraryLimit, arbitrarySteps, (limit, steps) => {
    const polled = createBucket(limit);
    const poll = (at) => polled.getReadyTime(demandRequests(limit.burst), at + 1e9);
    expect(runSteps(polled, steps, limit.burst, poll)).toEqual(runSteps(createBucket(limit), steps, limit.burst));
  }));

it("drains a long queue at its full rate", () =>
  checkProperty(arbitraryLimit, arbitrarySteps, (limit, steps) => {
    const queue = steps.map(({ share }) => ({ gap: 0, share, kind: "ok" }));
    const sends = runSteps(createBucket(limit), queue, limit.burst);
    const total = sends.reduce((sum, { amount }) => sum + amount, 0);
    const ideal = (Math.max(0, total - limit.burst) * limit.per) / limit.max;
    // Each admission time is rounded up to a millisecond.
    expect(sends.at(-1)?.at ?? 0).toBeLessThanOrEqual(ideal + 50 + queue.length);
  }));

it("accumulates no more than its burst", () => {
  const bucket = createBucket({ max: 1, per: 1000, burst: 5 });
  runAttempt(bucket, 0, "ok");
  expect(getAdmissionTime(bucket, 1e6, demandRequests(5))).toBe(1e6);
  runAttempt(bucket, 1e6, "ok", demandRequests(5));
  expect(getAdmissionTime(bucket, 1e6)).toBeGreaterThanOrEqual(1e6 + 1000);
});

it("refunds an unsent attempt, and not a rejected one", () => {
  const bucket = createBucket({ max: 1, per: 1000, burst: 1 });
  runAttempt(bucket, 0, "unsent");
  expect(getAdmissionTime(bucket, 0)).toBe(0);
  runAttempt(bucket, 0, "throttled");
  expect(getAdmissionTime(bucket, 0)).toBe(1000);
});

it("refunds no tokens that would have overflowed while the permit was held", () => {
  const bucket = createBucket({ max: 1, per: 1000, burst: 10 });
  const attempt = startAttempt(bucket, 0, demandRequests(6));
  runAttempt(bucket, 5000, "ok", demandRequests(9));
  endAttempt(bucket, attempt, 5000, "unsent");
  expect([
    getAdmissionTime(bucket, 5000, demandRequests(1)) < 5100,
    getAdmissionTime(bucket, 5000, demandRequests(2)) >= 6000,
  ]).toEqual([true, true]);
});
