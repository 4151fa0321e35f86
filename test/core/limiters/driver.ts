// Drives a limiter as a queue would, with no client and no timer.
import * as fc from "fast-check";
import { UNIT_DEMAND } from "../../../packages/core/src/limit/limiter.ts";

export const createDemand = (overrides = {}) => ({ ...UNIT_DEMAND, ...overrides });
export const demandRequests = (requests) => createDemand({ cost: { requests } });

/** Starts an attempt, whether or not the limiter is ready. */
export function startAttempt(limiter, time, demand = UNIT_DEMAND) {
  const attempt = { ...demand, sentAt: time, endedAt: Infinity };
  limiter.startAttempt(attempt, time);
  return attempt;
}

/** `feedback` may be just its kind. */
export function endAttempt(limiter, attempt, time, feedback) {
  attempt.endedAt = time;
  limiter.endAttempt(attempt, typeof feedback === "string" ? { kind: feedback } : feedback, time);
}

/** Starts an attempt, and ends it `latency` later. */
export const runAttempt = (limiter, time, feedback, demand = UNIT_DEMAND, latency = 0) =>
  endAttempt(limiter, startAttempt(limiter, time, demand), time + latency, feedback);

/** The first whole millisecond from `now` at which a limiter admits a demand. */
export function getAdmissionTime(limiter, now, demand = UNIT_DEMAND) {
  for (let readyAt; now < Infinity && (readyAt = limiter.getReadyTime(demand, now)) > now;) now = Math.ceil(readyAt);
  return now;
}

/** Starts every attempt that a limiter admits from `start` to `end`, up to 1,000, and ends none. */
export function saturateLimiter(limiter, start, end = start, demand = UNIT_DEMAND) {
  const attempts = [];
  for (let time = start; time <= end && attempts.length < 1000;) {
    const readyTime = limiter.getReadyTime(demand, time);
    if (readyTime <= time) attempts.push(startAttempt(limiter, time, demand));
    else time = Math.ceil(readyTime);
  }
  return attempts;
}

/** Attempts that arrive `gap` apart, each with a `share` of the maximum cost. */
export const arbitrarySteps = fc.array(
  fc.record({
    gap: fc.oneof(fc.constant(0), fc.nat(50), fc.nat(3000)),
    share: fc.integer({ min: 1, max: 100 }).map((percent) => percent / 100),
    kind: fc.constantFrom("ok", "throttled", "failed", "ignored", "unsent"),
  }),
  { maxLength: 60, size: "max" },
);

/** Runs each step when it is admitted, and returns those that were sent. */
export function runSteps(limiter, steps, maxCost, beforeStep = () => {}) {
  let at = 0;
  return steps.flatMap(({ gap, share, kind }) => {
    const amount = share * maxCost;
    beforeStep(at);
    at = getAdmissionTime(limiter, at + gap, demandRequests(amount));
    runAttempt(limiter, at, kind, demandRequests(amount));
    return kind === "unsent" ? [] : { at, amount };
  });
}

/** The most by which the sends of any interval exceed a declared limit, beyond rounding errors. */
export function getMaxExcess(sends, { max, per, burst }) {
  const getAllowance = (duration) => (burst ? burst + (duration * max) / per : duration < per ? max : Infinity);
  let maxExcess = 0;
  for (const [index, first] of sends.entries()) {
    let sum = 0;
    for (const { at, amount } of sends.slice(index)) {
      sum += amount;
      maxExcess = Math.max(maxExcess, sum - getAllowance(at - first.at));
    }
  }
  return maxExcess > 1e-6 ? maxExcess : 0;
}

export const checkProperty = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 200 });
