// The options that the main entry, `retry()` and `createRetrier()` take beyond those of the loop.
import type { AdmissionPolicy } from "../admission/admission.ts";
import { checkOptions, createMethodsRule, FINITE, FUNCTION, isObject, type Rule } from "../base/check.ts";
import type { Clock } from "../base/clock.ts";
import type { Random } from "../schedule/schedule.ts";
import { type EventSettings, emitEvent } from "./emit.ts";
import { addObserver, type BackoffEvent } from "./events.ts";
import { LOOP_DEFAULTS, LOOP_RULES, type LoopOptions, mergeSettings, type RetrySettings } from "./settings.ts";

/** Durations are milliseconds. `Extra` is what callbacks receive beside the error. */
export interface CallOptions<Extra = object> extends LoopOptions<Extra> {
  /** Sends a second copy of a slow attempt, by default at the running 95th percentile of latency. @default false */
  hedge?: boolean | { after?: number };
  /** Called for every retry, queue wait, hedge and resume, and when a call gives up. A call's own runs after the client's. */
  onEvent?: (event: BackoffEvent) => unknown;
  /** @default Math.random */
  random?: Random;
  /** @default performance.now and setTimeout */
  clock?: Clock;
}

/** Options that have been checked, with the defaults filled in. */
export type CallSettings = RetrySettings & AdmissionPolicy & EventSettings;

export const createToggleRule = (name: string, rules: Record<string, Rule>): Rule => [
  (value) => typeof value === "boolean" || (isObject(value) && (checkOptions(value, rules, `${name}.`), true)),
  "true, false or an object",
];

export const CALL_RULES: Record<keyof CallOptions, Rule> = {
  ...LOOP_RULES,
  hedge: createToggleRule("hedge", { after: FINITE }),
  onEvent: FUNCTION,
  random: FUNCTION,
  clock: createMethodsRule("now", "setTimeout", "clearTimeout"),
};

export const CALL_DEFAULTS: CallSettings = {
  ...LOOP_DEFAULTS,
  maxWait: undefined,
  outageTimeout: undefined,
  budget: true,
  pacing: true,
  hedge: false,
  breaker: false,
  concurrency: undefined,
  emitEvent,
};

/** Checks options, normalises them and merges them into earlier settings. */
export function resolveOptions<Settings extends CallSettings>(
  base: Settings,
  options: CallOptions<never>,
  rules: Record<string, Rule>,
): Settings {
  checkOptions(options, rules);
  const { retries, hedge, onRetry, onEvent } = options;
  const settings = mergeSettings(base, options);
  if (onRetry) Object.assign(settings, { retryObservers: addObserver(base.retryObservers, onRetry) });
  if (onEvent) Object.assign(settings, { eventObservers: addObserver(base.eventObservers, onEvent) });
  if (retries !== undefined) Object.assign(settings, { isRetriesSet: true });
  if (hedge) Object.assign(settings, { hedge: mergeSettings({}, Object(hedge)) });
  return settings;
}
