// What the other packages build on. None of it is public.
export { getAbortReason, onAbort, throwIfAborted } from "./base/abort.ts";
export {
  BOOLEAN,
  checkOptions,
  checkValue,
  createIntegerRule,
  createMethodsRule,
  FUNCTION,
  isObject,
  type Rule,
  SIGNAL,
} from "./base/check.ts";
export { globalClock } from "./base/clock.ts";
export { QUEUE_MONITOR, type QueueMonitor } from "./base/monitor.ts";
export { getSingleton } from "./base/singleton.ts";
export { detachString } from "./base/strings.ts";
export { type MaybePromise, waitFor } from "./base/wait.ts";
export { Client, type HttpLoop } from "./client.ts";
export { isAwsThrottlingCode } from "./http/aws.ts";
export { isOneShot, throwIfRead } from "./http/body.ts";
export { cancelReader } from "./http/body-end.ts";
export { forkBody, readAhead } from "./http/body-fork.ts";
export type { HttpCall } from "./http/call.ts";
export { drainResponse } from "./http/drain.ts";
export { isConnectFailure } from "./http/errors.ts";
export { isEventStream } from "./http/event-stream.ts";
export { isIterable, normalizeHeaders, toHeaders } from "./http/headers.ts";
export { areHopsUnsent, type Hop, layers } from "./http/layers.ts";
export type { LocalResponse } from "./http/local-response.ts";
export type { HttpSettings } from "./http/options.ts";
export { Recording } from "./http/recording.ts";
export { type AttemptRequest, type HttpRequest, type OutgoingRequest } from "./http/request.ts";
export { parseLongestWait } from "./http/time-values.ts";
export type { BodyPrefetch, BodyReader, HostBodyState, HttpResponse, Transport } from "./http/transport.ts";
export { parseUrl } from "./http/url.ts";
export { createDeclaredLimiter, normalizeUnit } from "./limit/declared.ts";
export type { Demand, Feedback, Limiter, SentAttempt } from "./limit/limiter.ts";
export type { SharedLimiter, SharedState } from "./limit/store.ts";
export * from "./lite.ts";
export type { StreamRetry } from "./middleware/stream-retry.ts";
export { type Attempt, type CallCoordinator, isRejection } from "./retry/contracts.ts";
export { normalizeJudgement } from "./retry/decision.ts";
export { notifyObserver } from "./retry/events.ts";
export { fromError, fromValue, type Outcome, unwrapOutcome } from "./retry/outcome.ts";
export { decoratePermit } from "./retry/permit.ts";
export { EMPTY_PIPELINE } from "./retry/pipeline.ts";
export { getErrorCode } from "./retry/redact.ts";
export { runCall, runCallMiddleware } from "./retry/run.ts";
export { mergeSettings } from "./retry/settings.ts";
