import type { Limiter } from "./limiter.ts";

/** Admits what all of the limiters admit, and reports every attempt to each. */
export function allOf(limiters: readonly Limiter[]): Limiter {
  if (limiters.length === 1) return limiters[0]!;
  return {
    getReadyTime: (demand, now) =>
      limiters.reduce((latest, limiter) => Math.max(latest, limiter.getReadyTime(demand, now)), now),
    startAttempt: (attempt, now) => limiters.forEach((limiter) => limiter.startAttempt(attempt, now)),
    endAttempt: (attempt, feedback, now) => limiters.forEach((limiter) => limiter.endAttempt(attempt, feedback, now)),
    correctCost: (attempt, cost, now) => limiters.forEach((limiter) => limiter.correctCost?.(attempt, cost, now)),
  };
}
