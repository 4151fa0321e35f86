import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { AnnouncedLimits } from "../../../packages/core/src/limit/announced-limits.ts";
import { BUCKET, createLimits, demandTokens, readBucket, readWindow, respondWith, WINDOW } from "./announced.ts";
import {
  checkProperty,
  createDemand,
  endAttempt,
  getAdmissionTime,
  runAttempt,
  saturateLimiter,
  startAttempt,
} from "./driver.ts";

describe("a window", () => {
  /** Returns limits whose window was exhausted at 100 ms. */
  function exhaustWindow() {
    const limits = createLimits(readWindow(1));
    runAttempt(limits, 100, respondWith(readWindow(0, 100)));
    return limits;
  }

  it("admits what remains, less the requests in flight", () =>
    checkProperty(fc.integer({ min: 1, max: 99 }), (remaining) => {
      expect(saturateLimiter(createLimits(readWindow(remaining)), 100)).toHaveLength(remaining);
    }));

  it("does not count a request in flight that a later request's reading includes", () => {
    const limits = createLimits(readWindow(50));
    startAttempt(limits, 100);
    runAttempt(limits, 1000, respondWith(readWindow(5, 1000)));
    expect(saturateLimiter(limits, 1000)).toHaveLength(5);
  });

  it("keeps the earliest of the resets that round to the same time", () => {
    const limits = createLimits(readWindow(50));
    runAttempt(limits, 100, respondWith({ ...readWindow(1), reset: 60_000 }));
    runAttempt(limits, 900, respondWith({ ...readWindow(0), reset: 60_000 }));
    runAttempt(limits, 1800, { kind: "throttled", quotas: [{ ...readWindow(0), reset: 59_000 }] });
    expect(getAdmissionTime(limits, 1800)).toBe(60_030);
  });

  it("ignores a reading that arrives after that of a later request", () => {
    const limits = createLimits(readWindow(50));
    const slowAttempt = startAttempt(limits, 100);
    runAttempt(limits, 1000, respondWith(readWindow(0, 1000)));
    endAttempt(limits, slowAttempt, 1100, respondWith(readWindow(49, 100)));
    expect(getAdmissionTime(limits, 1100)).toBeGreaterThan(1100);
  });

  it("expires at a success that does not repeat it, and not at a failure", () => {
    const limits = exhaustWindow();
    runAttempt(limits, 200, "failed");
    expect(getAdmissionTime(limits, 200)).toBeGreaterThan(200);
    runAttempt(limits, 300, "ok");
    expect(limits.getRate(createDemand())).toBe(Infinity);
  });

  it.each([
    ["waits for its reset", "throttled", 60_030],
    ["is ignored", "ok", 729],
  ])("is tested once when exhausted, and %s if the test is %s", (_, kind, expectedTime) => {
    const limits = exhaustWindow();
    const testAt = getAdmissionTime(limits, 100);
    const attempt = startAttempt(limits, testAt);
    expect([testAt, getAdmissionTime(limits, testAt) > 58_000]).toEqual([729, true]);
    endAttempt(limits, attempt, testAt, { kind, quotas: [readWindow(0, testAt)] });
    expect(getAdmissionTime(limits, testAt)).toBe(expectedTime);
  });

  it("admits a request as each earlier one leaves it, and then one probe in 10 s while no response arrives", () => {
    const limits = exhaustWindow();
    runAttempt(limits, 1000, { kind: "throttled", quotas: [readWindow(0, 1000)] });
    expect(saturateLimiter(limits, 1000, 75_000).map(({ sentAt }) => sentAt)).toEqual([60_030, 60_130, 70_130]);
  });

  it.each([
    ["has only ever shown 0 on a success", readWindow(0), 0],
    ["is as short as the rounding of its reset", { ...readWindow(1), reset: 1000 }, 1],
  ])("delays nothing if it %s", (_, reading, inFlightCount) => {
    const limits = createLimits(reading);
    if (inFlightCount) startAttempt(limits, 100);
    expect(getAdmissionTime(limits, 100)).toBe(100);
  });

  it("is ignored once it has run out and then never falls, as with a quota for each id", () => {
    const reading = { ...readWindow(9), limit: 10 };
    const limits = createLimits(reading);
    const attempts = saturateLimiter(limits, 100);
    expect(attempts).toHaveLength(9);
    for (const attempt of attempts) endAttempt(limits, attempt, 200, respondWith(reading));
    expect(saturateLimiter(limits, 200).length).toBeGreaterThan(100);
  });

  it("counts a reset that is a timestamp from the response, and a duration from the request", () => {
    const [afterTimestamp, afterDuration] = [true, false].map((isMoment) => {
      const limits = exhaustWindow();
      const quotas = [{ ...readWindow(0), reset: 30_000, isMoment }];
      runAttempt(limits, 1000, { kind: "throttled", quotas }, createDemand(), 5000);
      return getAdmissionTime(limits, 6000);
    });
    expect([afterTimestamp, afterDuration]).toEqual([36_030, 31_030]);
  });

  it("reports its rate over the common period that its reset suggests", () => {
    expect(createLimits({ ...WINDOW, remaining: 99, reset: 61_000 }).getRate(createDemand())).toBe(100 / 60_000);
  });
});

describe("a bucket", () => {
  it("admits a cost about when it will have refilled by that much", () =>
    checkProperty(
      fc.integer({ min: 1, max: 20_000 }),
      fc.integer({ min: 25_000, max: 50_000 }),
      (remaining, amount) => {
        const time = getAdmissionTime(createLimits(readBucket(remaining)), 0, demandTokens(amount));
        expect(time).toBeGreaterThanOrEqual(amount - remaining);
        expect(time).toBeLessThan(amount * 1.05 + 1000 - remaining);
      },
    ));

  it("does not delay a cost that exceeds its capacity", () => {
    expect(getAdmissionTime(createLimits(readBucket(1)), 0, demandTokens(BUCKET.limit + 1))).toBe(0);
  });

  it("estimates a request with no cost at four bytes a token", () => {
    expect(getAdmissionTime(createLimits(readBucket(1)), 0, createDemand({ size: 40_000 }))).toBeCloseTo(10_000, -3);
  });

  it("adds a margin for a retry, and for a reading that may be rounded to thousands", () => {
    const getDelay = (remaining, attempt) =>
      remaining + getAdmissionTime(createLimits(readBucket(remaining)), 0, { ...demandTokens(10_000), attempt });
    expect([getDelay(1001, 1), getDelay(1001, 3), getDelay(1000, 1)]).toEqual([10_230, 11_830, 10_730]);
  });

  it.each([0.25, 4])("corrects a cost estimate where requests use %d times as much", (factor) => {
    const limits = new AnnouncedLimits();
    for (let index = 1; index <= 40; index++) {
      runAttempt(limits, index * 50, respondWith(readBucket(50_000 + index * (50 - 250 * factor))), demandTokens(250));
    }
    expect(limits.getRate(demandTokens(250)) * 250 * factor).toBeCloseTo(1, 0.7);
  });

  it("explains a rejection only if it held too little for the request", () => {
    const limits = createLimits(readBucket(1));
    const isExplainedBy = (reading) => limits.explains(demandTokens(5000), { kind: "throttled", quotas: [reading] });
    expect([readBucket(100), readBucket(30_000), readWindow(0)].map(isExplainedBy)).toEqual([true, false, false]);
  });
});
