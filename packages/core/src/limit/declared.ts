import { checkValue, checkOptions, isObject, createNumberTest, type Rule } from "../base/check.ts";
import { memoize } from "../base/memoize.ts";
import { TokenBucket } from "./token-bucket.ts";
import type { Cost, Limiter } from "./limiter.ts";
import { SlidingWindow } from "./sliding-window.ts";

/** A limit that the user knows of. */
export interface Limit {
  /** The most that the server takes in each `per`. */
  max: number;
  /** Milliseconds. */
  per: number;
  /** Makes it a bucket of this size, which refills at `max` each `per`. Without it, no span of `per` has over `max`. */
  burst?: number | undefined;
  /** What is counted: one of the units of `cost`. @default "requests" */
  unit?: string | undefined;
}

const AMOUNT: Rule = [createNumberTest((value) => value > 0 && value < Infinity), "a finite number above 0"];
const UNIT: Rule = [(value) => typeof value === "string" && !!value.trim(), "a name"];

function isLimit(value: unknown): boolean {
  if (!isObject(value)) return false;
  checkOptions(value, { max: AMOUNT, per: AMOUNT, burst: AMOUNT, unit: UNIT }, "limit.");
  for (const name of ["max", "per"]) checkValue(`limit.${name}`, value[name] ?? null, AMOUNT);
  return true;
}

export const LIMIT: Rule = [(value) => [value].flat().every(isLimit), "{ max, per } or a list of them"];

/** A unit in its one spelling, so that `Input_Tokens` in a cost matches `input-tokens` in a limit or a header. */
export const normalizeUnit: (name: string) => string = /* @__PURE__ */ memoize((name) =>
  name.trim().toLowerCase().replaceAll("_", "-"),
);

export function createDeclaredLimiter({ max, per, burst, unit = "requests" }: Limit): Limiter {
  return burst
    ? new TokenBucket(burst, max / per, normalizeUnit(unit))
    : new SlidingWindow(max, per, normalizeUnit(unit));
}

/** Throws on a cost that the limit can never admit. */
export function checkCost(cost: Cost, { max, burst = max, unit = "requests" }: Limit): void {
  if (cost[unit]! > burst) {
    throw new RangeError(`cost is ${cost[unit]} ${unit}, but the limit never admits more than ${burst} at once`);
  }
}
