import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { RetryBudget } from "../../../packages/core/src/limit/retry-budget.ts";
import { createSeededRandom } from "../../../simulation/clock.ts";
import {
  checkProperty,
  createDemand,
  endAttempt,
  getAdmissionTime,
  runAttempt,
  saturateLimiter,
  startAttempt,
} from "./driver.ts";

const KINDS = ["ok", "throttled", "overloaded", "failed", "timeout", "ignored", "unsent"];
const FIRST_ATTEMPT = createDemand();
const RETRY = createDemand({ attempt: 2 });
const UNREPEATABLE = createDemand({ isRepeatable: false });

/** A budget that has seen `count` first attempts end with `kind`. Setting `queue.size` gives it a backlog. */
function createBudget(count, kind = "failed", latency = 0) {
  const queue = { size: 0 };
  const budget = new RetryBudget({ getBacklog: () => queue.size, getUnsentCount: () => 0, getUsualLatency: () => 100 });
  for (let index = 0; index < count; index++) runAttempt(budget, 0, kind, FIRST_ATTEMPT, latency);
  return { budget, queue };
}

/** Sends a retry at `time` that ends with `kind`, and returns the delay before the next one. */
function getRetryInterval(budget, time, kind = "ignored") {
  runAttempt(budget, time, kind, RETRY);
  return getAdmissionTime(budget, time, RETRY) - time;
}

it("never delays a repeatable first attempt, nor a retry for over 2 s", () => {
  const step = fc.record({
    gap: fc.nat(700),
    kind: fc.constantFrom(...KINDS, "failed", "timeout"),
    attempt: fc.integer({ min: 1, max: 3 }),
    latency: fc.nat(1000),
    backlog: fc.nat(2),
  });
  return checkProperty(fc.array(step, { maxLength: 40, size: "max" }), (steps) => {
    const { budget, queue } = createBudget(9);
    let time = 0;
    return steps.every(({ gap, kind, attempt, latency, backlog }) => {
      queue.size = backlog;
      runAttempt(budget, time + gap, kind, createDemand({ attempt }), latency);
      time += gap + latency;
      return getAdmissionTime(budget, time) === time && getAdmissionTime(budget, time, RETRY) <= time + 2000;
    });
  });
});

describe("outage detection", () => {
  it.each(KINDS)("takes nine %s outcomes for an outage only if they are failures", (kind) => {
    const isFailure = ["overloaded", "failed", "timeout"].includes(kind);
    expect([8, 9].map((count) => createBudget(count, kind).budget.isFailing(0))).toEqual([false, isFailure]);
  });

  it("counts failures in send order, so slow successes between fast failures are no outage", () => {
    const { budget } = createBudget(0);
    const attempts = Array.from({ length: 40 }, () => startAttempt(budget, 0));
    for (let index = 0; index < 40; index += 2) endAttempt(budget, attempts[index], 10, "failed");
    expect([10, 1000].map((time) => budget.isFailing(time))).toEqual([false, false]);
  });

  it("rarely takes 70% random failures for an outage", () => {
    let failingCount = 0;
    for (let seed = 1; seed <= 20; seed++) {
      const random = createSeededRandom(seed);
      const { budget } = createBudget(0);
      for (let time = 0; time < 500; time++) {
        runAttempt(budget, time, random() < 0.7 ? "failed" : "ok");
        failingCount += Number(budget.isFailing(time));
      }
    }
    // A fixed threshold of nine would give 4%.
    expect(failingCount / 10_000).toBeLessThan(0.005);
  });

  it("keeps the longest server wait until the outage has ended", () => {
    const { budget } = createBudget(9);
    for (const retryAfter of [30_000, 5000]) runAttempt(budget, 0, { kind: "overloaded", retryAfter });
    expect(budget.serverWait).toBe(30_000);
    for (const time of [10, 20]) runAttempt(budget, time, "ok");
    expect(budget.serverWait).toBe(0);
  });
});

describe("in an outage", () => {
  it("admits eight retries at once, and no request that cannot be repeated", () => {
    const { budget } = createBudget(20);
    expect(getAdmissionTime(budget, 0, UNREPEATABLE)).toBe(500);
    expect(saturateLimiter(budget, 0, 0, RETRY)).toHaveLength(8);
  });

  it.each([
    [0, 500, 500],
    [10_000, 1000, 2500],
    [100_000, 2000, 25_000],
  ])("that is %i ms old, sends retries %i ms apart and unrepeatable requests %i ms apart", (age, ...expected) => {
    const { budget } = createBudget(20);
    for (let count = 0; count < 9; count++) runAttempt(budget, age, "failed", RETRY);
    expect([RETRY, UNREPEATABLE].map((demand) => getAdmissionTime(budget, age, demand) - age)).toEqual(expected);
  });

  it("admits eight more retries in the next outage", () => {
    const { budget } = createBudget(20);
    for (let count = 0; count < 8; count++) runAttempt(budget, 0, "failed", RETRY);
    for (let count = 0; count < 30; count++) runAttempt(budget, 0, count ? "failed" : "ok");
    expect(saturateLimiter(budget, 0, 0, RETRY)).toHaveLength(8);
  });

  it("does not presume a probe accepted merely because earlier failures were faster", () => {
    const { budget } = createBudget(20);
    startAttempt(budget, 0, RETRY);
    expect([400, 1000].map((time) => budget.isFailing(time))).toEqual([true, false]);
  });

  it("admits another probe at once if one was never sent", () => {
    const { budget } = createBudget(20);
    for (let count = 0; count < 8; count++) runAttempt(budget, 0, "failed", RETRY);
    expect([getRetryInterval(budget, 1000, "unsent"), getRetryInterval(budget, 1000)]).toEqual([0, 500]);
  });
});

describe("after an outage", () => {
  /** A budget whose outage had arrivals at `perSecond`, and ended at 10 s with a backlog. */
  function createRecovered(perSecond) {
    const { budget, queue } = createBudget(9);
    queue.size = 100;
    for (let time = 0; time < 10_000; time += 1000 / perSecond) runAttempt(budget, time, "failed");
    runAttempt(budget, 10_000, "ok");
    return { budget, queue };
  }

  it("releases the backlog at a rate that follows the arrival rate", () => {
    const [slowCount, fastCount] = [20, 100].map(
      (rate) => saturateLimiter(createRecovered(rate).budget, 10_000, 11_000, RETRY).length,
    );
    expect(slowCount).toBeGreaterThan(30);
    expect(slowCount).toBeLessThan(40);
    expect(fastCount).toBeCloseTo(157, -1);
  });

  it("measures the arrival rate over recent traffic, and not over an earlier idle period", () => {
    const { budget, queue } = createBudget(1, "ok");
    for (let time = 600_000; time < 605_000; time += 10) runAttempt(budget, time, time < 604_000 ? "ok" : "failed");
    queue.size = 100;
    runAttempt(budget, 605_000, "ok");
    expect(getRetryInterval(budget, 605_000)).toBeLessThan(10);
  });

  it("delays nothing once the backlog has drained", () => {
    const { budget, queue } = createRecovered(20);
    queue.size = 0;
    expect(getRetryInterval(budget, 10_000)).toBe(0);
  });

  it("does not count a failed retry toward the release rate", () => {
    const [afterSuccess, afterFailure] = ["ok", "failed"].map((kind) =>
      getRetryInterval(createRecovered(20).budget, 10_000, kind),
    );
    expect([afterSuccess > 20, afterFailure <= 1]).toEqual([true, true]);
  });

  it("of timeouts, releases the backlog more slowly the slower the successes are", () => {
    const [fast, slower, slowest] = [100, 280, 900].map((latency) => {
      const { budget, queue } = createBudget(200, "timeout", 1000);
      queue.size = 100;
      for (let count = 0; count < 30; count++) runAttempt(budget, 2000 - latency, "ok", FIRST_ATTEMPT, latency);
      for (let count = 0; count < 8; count++) runAttempt(budget, 2000, "ignored", RETRY);
      return getRetryInterval(budget, 3000);
    });
    expect(fast).toBeLessThan(10);
    expect(slower).toBeGreaterThan(4 * fast);
    expect(slowest).toBe(500);
  });
});
