// The part of `adapter.ts` that only the lite entry needs: the loop and the classification, with no state shared between calls.
export { copyBody, isForm, isFormData } from "./http/body.ts";
export { type ClassifiedCall, FailureClassifier } from "./http/classifier.ts";
export { isOriginBoundHeader } from "./http/credentials.ts";
export { describeHttpFailure } from "./http/failure.ts";
export { createRandomId, isIdempotencyKey, takesIdempotencyKey } from "./http/idempotency.ts";
export { decorateForOffline } from "./http/offline.ts";
export { readRetryAfter } from "./http/retry-after.ts";
export {
  BASIC_HTTP_DEFAULTS,
  BASIC_HTTP_RULES,
  type BasicHttpOptions,
  type BasicHttpSettings,
  normalizeMethods,
} from "./http/settings.ts";
export { resolveTargetUrl } from "./http/url.ts";
export { decorateForHook, runBeforeAttempt } from "./middleware/before-attempt.ts";
export { enforceTimeouts, hasTimeout } from "./middleware/timeout.ts";
export type { Call, Operation } from "./retry/contracts.ts";
export { SUCCESS } from "./retry/decision.ts";
export { addObserver } from "./retry/events.ts";
export { RetryLoop } from "./retry/loop.ts";
export { sendOperation } from "./retry/pipeline.ts";
export { FREE_PERMIT, STANDALONE_COORDINATOR } from "./retry/standalone.ts";
