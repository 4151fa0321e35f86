// The options of the retry loop itself, which every entry takes.
import { createIntegerRule, FUNCTION, NOT_NEGATIVE, POSITIVE, type Rule } from "../base/check.ts";
import { type Clock, globalClock } from "../base/clock.ts";
import { DEFAULT_SCHEDULE } from "../schedule/default.ts";
import type { Random, Schedule } from "../schedule/schedule.ts";
import type { CallEvent, Observer, RetryEvent } from "./events.ts";

/**
 * Whether a failure is transient. `{ after }` says yes, and how long to wait. `{ throttled: true }` says that the server
 * rejected the request for its rate without processing it, and `blocks` that the wait certainly applies to every
 * request of the same scope or credential, so that none is sent early as a probe. `undefined` selects the default.
 */
export type Judgement =
  | boolean
  | { after: number }
  | { throttled: boolean; after?: number | undefined; blocks?: "scope" | "credential" | undefined }
  | undefined;

export interface Failure {
  /** The attempt that has failed, from 1. */
  attempt: number;
  error?: unknown;
}

/** Durations are milliseconds. `Extra` is what callbacks receive beside the error. */
export interface LoopOptions<Extra = object> {
  /** The most retries of one call. Once set, nothing lifts it. `Infinity` is allowed. @default 8 */
  retries?: number;
  /** The delays between attempts. @default exponential() */
  schedule?: Schedule;
  /** Says whether a failure is transient. If it throws, the call ends with that error. */
  shouldRetry?: (failure: Failure & Extra) => Judgement | PromiseLike<Judgement>;
  /** The timeout of each attempt, until the response headers. Exceeding it is a transient failure. @default none */
  attemptTimeout?: number;
  /** The timeout of the whole call, until the final headers. A wait that cannot fit is not started. @default none */
  totalTimeout?: number;
  /** The most time, in total, that one call spends in server waits and queues. @default none */
  maxWait?: number;
  /** Called before each delay. A call's own runs after the client's. */
  onRetry?: (event: RetryEvent & Extra) => unknown;
}

/** Options that have been checked, with the defaults filled in. */
export interface RetrySettings extends Readonly<Pick<LoopOptions, "shouldRetry">> {
  /** The client's `onRetry`, and then the call's. */
  readonly retryObservers?: readonly Observer<RetryEvent>[] | undefined;
  readonly clock: Clock;
  readonly random: Random;
  readonly retries: number;
  /** Whether the user has set `retries`, which then also counts the retries that a permit exempts. */
  readonly isRetriesSet?: boolean;
  readonly schedule: Schedule;
  readonly attemptTimeout: number;
  readonly totalTimeout: number;
  readonly maxWait?: number | undefined;
  /** The longest server wait that a call without `maxWait` accepts. */
  readonly maxServerWait: number;
  /** Publishes an event of a call. The lite entry has no events. */
  emitEvent?(call: unknown, event: CallEvent): void;
}

export const LOOP_RULES: Record<keyof LoopOptions, Rule> = {
  retries: createIntegerRule(0),
  schedule: FUNCTION,
  shouldRetry: FUNCTION,
  attemptTimeout: POSITIVE,
  totalTimeout: POSITIVE,
  maxWait: NOT_NEGATIVE,
  onRetry: FUNCTION,
};

export const LOOP_DEFAULTS: RetrySettings = {
  retries: 8,
  schedule: DEFAULT_SCHEDULE,
  attemptTimeout: Infinity,
  totalTimeout: Infinity,
  maxServerWait: 300_000,
  random: () => Math.random(),
  clock: globalClock,
};

/** Returns a copy with the defined values of `changes`. A call's settings inherit most values, which a spread would lose. */
export function mergeSettings<Base extends object>(base: Base, changes: object): Base {
  const result = Object.assign(Object.create(Object.getPrototypeOf(base)), base);
  for (const [name, value] of Object.entries(changes)) if (value !== undefined) result[name] = value;
  return result;
}
