export type { ScopeStats } from "./admission/admission.ts";
export type { Clock } from "./base/clock.ts";
export {
  type BackoffOptions,
  type CallBackoffOptions,
  type Controls,
  createRetrier,
  type Retrier,
  type RetrierOptions,
  type RunOptions,
  type Stats,
} from "./client.ts";
export type { AttemptChanges, HttpFailure, RequestDetails } from "./http/options.ts";
export type { Limit } from "./limit/declared.ts";
export type { Demand, Feedback, SentAttempt, Limiter } from "./limit/limiter.ts";
export type { SharedLimiter, SharedState, Store } from "./limit/store.ts";
export type { Amounts } from "./retry/demand.ts";
export { TimeoutError } from "./retry/errors.ts";
export type { BackoffEvent, GiveUpReason, RetryEvent, RetryReason } from "./retry/events.ts";
export { ExponentialBackoff, type Progress } from "./retry/fluent.ts";
export type { BreakerOptions, ConcurrencyOptions, Failure, Judgement } from "./retry/options.ts";
export { CircuitOpenError, RateLimitError } from "./retry/refusals.ts";
export { type RetryOptions, retry } from "./retry/retry.ts";
export type { AttemptContext } from "./retry/work.ts";
export { constant, type ExponentialOptions, exponential, type LinearOptions, linear } from "./schedule/curves.ts";
export type { Jitter } from "./schedule/jitter.ts";
export { type Random, type Schedule, type Sequence, sequence } from "./schedule/schedule.ts";
