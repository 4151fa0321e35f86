import type { Permit } from "../admission/admission.ts";
import type { MaybePromise } from "../base/wait.ts";
import { createCallInfo, registerCallInfo } from "../retry/call-info.ts";
import { createRejectionError } from "../retry/client-coordinator.ts";
import { type Attempt, type CallCoordinator, isRejection, type Rejection } from "../retry/contracts.ts";
import type { Classification } from "../retry/decision.ts";
import { fromError, type Outcome } from "../retry/outcome.ts";
import { getErrorCode } from "../retry/redact.ts";
import { mergeSettings } from "../retry/settings.ts";
import { createLocalOutcome, type HttpCall } from "./call.ts";
import { isAmbiguousStatus } from "./classify.ts";
import { drainResponse } from "./drain.ts";
import { createNotRetriedResponse, createNotSentResponse } from "./local-response.ts";
import { decorateForOffline } from "./offline.ts";
import type { HttpResponse } from "./transport.ts";

/** Adds to a client's coordinator what HTTP needs: a waiting call keeps its response, and a rejected one gets a local one. */
export function createHttpCoordinator(base: CallCoordinator): CallCoordinator {
  /** The budget ends a call with its last response. If that has been dropped, only another attempt can provide one. */
  function retryAdmission(call: HttpCall, acquired: Permit | Rejection): MaybePromise<Permit | Rejection> {
    if (!isRejection(acquired) || acquired.reason !== "budget" || !call.operation.drain?.isDropped) return acquired;
    call.admissionRequest!.policy = mergeSettings(call.settings, { budget: false });
    return base.acquire(call);
  }

  return decorateForOffline({
    ...base,
    acquire(call) {
      const acquired = base.acquire(call);
      if (!call.outcome?.ok) return acquired;
      const retry = retryAdmission.bind(undefined, call as HttpCall);
      return acquired instanceof Promise ? acquired.then(retry) : retry(acquired);
    },
    settle(call, attempt, reported) {
      const classification = base.settle(call, attempt, reported);
      if (attempt.isSent) recordAttempt(call as HttpCall, attempt, classification);
      return fitsOutageTimeout(call as HttpCall, classification)
        ? { ...classification, veto: undefined }
        : classification;
    },
    getRejectedOutcome: (call, rejection) => getRejectedOutcome(call as HttpCall, rejection),
    onStageChange(anyCall, previous) {
      const call = anyCall as HttpCall;
      base.onStageChange(call, previous);
      if (call.stage === "settled") publishCallInfo(call);
      if (call.stage !== "waiting") return;
      call.admissionRequest!.policy = call.settings;
      drainResponse(call);
    },
  });
}

/** The long wait on a CDN's error page ends a call, unless the user has asked to wait out an outage of that length. */
const fitsOutageTimeout = ({ settings }: HttpCall, { veto, retryAfter = 0 }: Classification): boolean =>
  veto === "max-wait" && retryAfter <= (settings.outageTimeout ?? 0);

const mayRetryAfterReturn = ({ settings }: HttpCall): boolean =>
  !!(Reflect.get(settings, "resume") || Reflect.get(settings, "streamRetry"));

/** A call that succeeds at once records nothing, unless more attempts may follow while its body is read. */
function recordAttempt(call: HttpCall, attempt: Attempt, { retry }: Classification): void {
  const { endpoint, latency: durationMs } = call;
  const request = call.admissionRequest!;
  const outcome = (attempt.outcome ?? call.outcome) as Outcome<HttpResponse> | undefined;
  const isSuccess = outcome?.ok && outcome.value.status < 400 && !retry;
  if (isSuccess && !request.info && endpoint === undefined && !mayRetryAfterReturn(call)) return;
  const info = (request.info ??= createCallInfo());
  // An attempt whose stream fails is settled a second time.
  if (info.attemptCount === attempt.number) info.attempts.pop();
  info.attemptCount = attempt.number;
  const { transport } = call.operation;
  const getCode = (error: unknown) => getErrorCode(transport.getCause?.(error) ?? error) ?? "Error";
  info.attempts.push({
    ...(outcome?.ok ? { status: outcome.value.status } : { errorCode: getCode(outcome?.error) }),
    durationMs,
    ...(endpoint !== undefined && { endpoint }),
  });
}

function publishCallInfo({ admissionRequest, outcome, attemptCount }: HttpCall): void {
  const info = admissionRequest!.info ?? (attemptCount ? undefined : createCallInfo());
  if (info && outcome) registerCallInfo(outcome, info);
}

function getRejectedOutcome(call: HttpCall, rejection: Rejection): Outcome<unknown> | undefined {
  const { outcome, operation } = call;
  const { reason, retryAfter = 0, detail } = rejection;
  if (outcome && !operation.drain?.isDropped) return undefined;
  if (reason === "breaker" || reason === "closed") return fromError(createRejectionError(rejection));
  // A local 429 says that nothing was processed, and invites the caller to send the request again.
  const keepsStatus = outcome?.ok && (isAmbiguousStatus(outcome.value.status) || reason === "superseded");
  return createLocalOutcome(
    call,
    keepsStatus
      ? createNotRetriedResponse(outcome.value.status, retryAfter)
      : createNotSentResponse(retryAfter, detail),
  );
}
