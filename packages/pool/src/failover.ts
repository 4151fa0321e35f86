// Decides what a failure at one endpoint means for its call.
import type { Attempt, CallCoordinator, HttpCall, HttpResponse, Outcome } from "@backoff-fetch/core/adapter";
import { type Classification, IGNORED, isAmbiguousStatus, UNSENT } from "@backoff-fetch/core/pool";
import type { Route } from "./route.ts";

type HttpOutcome = Outcome<HttpResponse>;

/** Unless they are transient, these are about the endpoint's credential, balance or quota, and not about the request. */
const ACCOUNT_STATUSES = [401, 402, 429];
/** OpenSSL's and Node's codes for a certificate that is expired, untrusted or for another host. */
const CERTIFICATE_CODE = /CERT|LEAF_SIGNATURE/;

function isUnprocessed({ operation }: HttpCall, outcome: HttpOutcome): boolean {
  if (!outcome.ok) return operation.describeError(outcome.error).isUnsent;
  const { status, redirected } = outcome.value;
  // Under an idempotency key, a 409 means that this endpoint is processing the request.
  return status >= 400 && status !== 409 && !isAmbiguousStatus(status) && !redirected;
}

/** Only the server that got an idempotency key can recognize it, so a key does not make a request repeatable elsewhere. */
function canMove(call: HttpCall, outcome: HttpOutcome): boolean {
  const { operation, settings } = call;
  const isIdempotent = operation.isRepeatable && settings.methods.includes(operation.request.method);
  return isIdempotent || isUnprocessed(call, outcome);
}

/** Whether a failure that is not retried may be particular to its endpoint, as a 401 or an expired certificate is. */
function isEndpointFault(call: HttpCall, outcome: HttpOutcome, { retry }: Classification): boolean {
  if (retry) return false;
  if (outcome.ok) return ACCOUNT_STATUSES.includes(outcome.value.status);
  // fetch wraps the error that has the code.
  const error = Object(call.operation.describeError(outcome.error).cause);
  return CERTIFICATE_CODE.test(error.code ?? error.cause?.code);
}

/** Returns a coordinator that sends the retries of a call to other endpoints. */
export function decorateForFailover(base: CallCoordinator, call: HttpCall, route: Route): CallCoordinator {
  const { clock, schedule, random } = call.settings;

  function settleEndpointFault(attempt: Attempt, outcome: HttpOutcome): Classification {
    const { hasCallbackFailed } = route;
    const { target, sentAt } = route.permit!;
    const result = base.settle(call, attempt, hasCallbackFailed ? UNSENT : IGNORED);
    const now = clock.now();
    target.ejection.addFailure(sentAt, true, now);
    route.exclude(target, Infinity, 0, now);
    const plan = (hasCallbackFailed || canMove(call, outcome)) && route.planRetry(now);
    if (!plan) return outcome.ok && outcome.value.status !== 429 ? result : { ...result, veto: "permanent" };
    // Each endpoint can cause this only once, so it uses none of the default retries.
    const retry = outcome.ok ? "status" : "error";
    return { ...result, retry, retryAfter: plan.retryAfter, isImmediate: true, isRetryExempt: true };
  }

  function redirectRetry(result: Classification, outcome: HttpOutcome): Classification {
    const { target } = route.permit!;
    const now = clock.now();
    if (!canMove(call, outcome)) route.pinnedName = target.settings.name;
    route.exclude(target, schedule(call.scheduleIndex, random, call.delay) || 0, result.retryAfter ?? 0, now);
    const plan = route.planRetry(now);
    if (!plan || plan.endpoint === target) return result;
    return { ...result, veto: undefined, retryAfter: plan.retryAfter, isImmediate: plan.isImmediate };
  }

  return {
    ...base,
    settle(_, attempt, classification) {
      const outcome = attempt.outcome as HttpOutcome | undefined;
      const isFinished = !outcome || !route.permit || call.signal?.aborted || classification.veto === "deadline";
      if (isFinished) return base.settle(call, attempt, classification);
      if (route.hasCallbackFailed || isEndpointFault(call, outcome, classification))
        return settleEndpointFault(attempt, outcome);
      const result = base.settle(call, attempt, classification);
      // A wait that is too long is one endpoint's. Any other veto holds for all.
      return result.retry && (!result.veto || result.veto === "max-wait") ? redirectRetry(result, outcome) : result;
    },
  };
}
