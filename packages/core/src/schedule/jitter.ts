import { type Rule, throwInvalidValue } from "../base/check.ts";
import type { Schedule } from "./schedule.ts";

/**
 * How a delay is randomised. A number in [0, 1] spreads it evenly by that proportion either way. `"full"` draws from 0
 * to the delay, `"decorrelated"` from the first delay to three times the previous one, and `"exponential"` multiplies
 * it by `-ln(1 - u)`, whose mean is 1.
 */
export type Jitter = number | "full" | "decorrelated" | "exponential";

export const JITTER: Rule = [
  (value) =>
    typeof value === "number" ? value >= 0 && value <= 1 : /^(full|decorrelated|exponential)$/.test(String(value)),
  'from 0 to 1, "full", "decorrelated" or "exponential"',
];

/** Creates a schedule from a curve. Delays are drawn below the cap: clamping them would resynchronise callers. */
export function applyJitter(curve: (index: number) => number, jitter: Jitter, maxDelay: number): Schedule {
  const cap = Math.min(maxDelay, Number.MAX_SAFE_INTEGER);
  return (index, random, previous) => {
    const delay = Math.min(curve(index), cap);
    if (!delay || !jitter) return delay;
    const u = random();
    if (!(u >= 0 && u < 1)) throwInvalidValue("random()", u, "at least 0 and below 1");
    const drawBetween = (low: number, high: number) => low + u * (Math.min(high, cap) - low);

    let drawn: number;
    if (jitter === "full") drawn = drawBetween(0, delay);
    else if (jitter === "decorrelated") drawn = drawBetween(curve(0), 3 * Math.max(previous || 0, curve(0)));
    else if (jitter === "exponential") {
      // A draw past the cap is folded back over those below it, which keeps their distribution.
      const under = -Math.expm1(-cap / delay);
      drawn = -delay * Math.log1p(u < under ? -u : (under * (u - 1)) / (1 - under));
    } else drawn = drawBetween(delay * (1 - jitter), delay * (1 + jitter));
    return Math.min(drawn || Number.MIN_VALUE, cap);
  };
}
