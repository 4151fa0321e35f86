import { checkOptions, checkValue, createNumberTest, FINITE, NOT_NEGATIVE, type Rule } from "../base/check.ts";
import { applyJitter, JITTER, type Jitter } from "./jitter.ts";
import { DEFAULT_BASE_DELAY, DEFAULT_MAX_DELAY } from "./default.ts";
import type { Schedule } from "./schedule.ts";

export interface LinearOptions {
  /** The first delay, in milliseconds. @default 100 */
  baseDelay?: number;
  /** No delay is longer, with jitter or without. @default max(30_000, baseDelay) */
  maxDelay?: number;
  /** @default 0.5 for `exponential`, otherwise 0 */
  jitter?: Jitter;
}

export interface ExponentialOptions extends LinearOptions {
  /** How many times longer each delay is than the last. @default 2 */
  multiplier?: number;
}

const createFiniteRule = (minimum: number): Rule => [
  createNumberTest((value) => value > minimum && value < Infinity),
  `a finite number above ${minimum}`,
];

function createCurve(
  options: LinearOptions,
  rules: Record<string, Rule>,
  defaultJitter: Jitter,
  growth: (index: number) => number,
): Schedule {
  checkOptions(options, { baseDelay: createFiniteRule(0), maxDelay: NOT_NEGATIVE, jitter: JITTER, ...rules });
  const {
    baseDelay = DEFAULT_BASE_DELAY,
    maxDelay = Math.max(DEFAULT_MAX_DELAY, baseDelay),
    jitter = defaultJitter,
  } = options;
  checkValue("maxDelay", maxDelay, [() => maxDelay >= baseDelay, `at least baseDelay (${baseDelay})`]);
  return applyJitter((index) => baseDelay * growth(index), jitter, maxDelay);
}

/** Delays that multiply: about 100, 200, 400 ms and so on, up to 30 s. */
export function exponential(options: ExponentialOptions = {}): Schedule {
  const multiplier = options?.multiplier ?? 2;
  return createCurve(options, { multiplier: createFiniteRule(1) }, 0.5, (index) => multiplier ** index);
}

/** Delays that grow by `baseDelay` each time. */
export function linear(options: LinearOptions = {}): Schedule {
  return createCurve(options, {}, 0, (index) => index + 1);
}

/** The same delay every time. */
export function constant(delay: number, options: Pick<LinearOptions, "jitter"> = {}): Schedule {
  checkValue("delay", delay ?? null, FINITE);
  checkOptions(options, { jitter: JITTER });
  return applyJitter(() => delay, options.jitter ?? 0, Infinity);
}
