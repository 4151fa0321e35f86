// The rules that say which HTTP failures are transient, and which are safe to retry. They have no state.
import { type Classification, PERMANENT, parseJudgement } from "../retry/decision.ts";
import type { Judgement } from "../retry/settings.ts";
import type { ErrorKind } from "./errors.ts";
import type { HeaderRecord } from "./headers.ts";
import { isIdempotencyKey } from "./idempotency.ts";
import type { Hints } from "./retry-after.ts";

export interface RequestFacts {
  readonly method: string;
  readonly headers: HeaderRecord;
  /** Whether sending the request twice is harmless, by its method or by its idempotency key. */
  readonly isRepeatable: boolean;
}

export interface ResponseFacts {
  readonly headers: HeaderRecord;
  readonly hints: Hints;
  /** Whether it was redirected to another origin, whose limits say nothing about this one's. */
  readonly isCrossOrigin?: boolean;
  /** Whether every redirect before it is known to be a 307 or 308, which forward a request without processing it. */
  readonly isForwarded?: boolean | undefined;
}

type Facts = ResponseFacts & { readonly status: number; readonly redirected: boolean; readonly isRetry: boolean };

const TRANSIENT_STATUSES = [408, 421, 425, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524, 529];
/** CDNs put a fixed wait of a minute or two on their own error pages. It is neither worth observing nor safe to shorten. */
const MAX_ERROR_PAGE_WAIT = 30_000;

/** Whether a status leaves open that the request was processed. */
export const isAmbiguousStatus = (status: number): boolean => status >= 500 || status === 408;

function isRateLimit({ status, hints }: Facts, judgement: Judgement): boolean {
  const { isThrottled, retryAfter } = parseJudgement(judgement);
  if (status === 429 || isThrottled) return true;
  if (status >= 500) return status === 503 && retryAfter !== undefined;
  return (
    retryAfter !== undefined || !!hints.isThrottled || (status === 403 && (hints.isExplicit || !!hints.isExhausted))
  );
}

function isTransientStatus(request: RequestFacts, { status, hints, isRetry }: Facts): boolean {
  // Under an idempotency key, a 409 means that an earlier request with that key is still running.
  if (status === 409) {
    // In a resumable upload (tus), it means that the offset is stale, which no retry changes.
    const mayBeRunning = isRetry && !request.headers["upload-offset"];
    return isIdempotencyKey(request.headers["idempotency-key"]) && (mayBeRunning || hints.isExplicit);
  }
  return status === 413 ? hints.isExplicit : TRANSIENT_STATUSES.includes(status);
}

/** The server's own answer to whether to retry. */
function readRetryAdvice(headers: HeaderRecord): boolean | undefined {
  const match = /^(?:(true)|false)\b/i.exec(headers["stripe-should-retry"] ?? headers["x-should-retry"] ?? "");
  return match ? !!match[1] : undefined;
}

function getFeedbackKind({ status, isCrossOrigin }: Facts, isLimit: boolean): Classification["kind"] {
  if (isLimit || status === 503) return isCrossOrigin ? "ignored" : isLimit ? "throttled" : "overloaded";
  return status >= 500 || TRANSIENT_STATUSES.includes(status) ? "failed" : "ignored";
}

function getVeto(request: RequestFacts, facts: Facts, judgement: Judgement): Classification["veto"] {
  const { status, hints } = facts;
  const { isThrottled, retryAfter } = parseJudgement(judgement);
  // After a redirect, the rejection is of the later request: the first was processed.
  const isUnprocessed = (isThrottled || (status >= 400 && !isAmbiguousStatus(status))) && !facts.redirected;
  if (!request.isRepeatable && !isUnprocessed) return "unsafe";
  const isErrorPage = status >= 500 && status !== 503 && !isThrottled && retryAfter === undefined;
  return isErrorPage && hints.after! > MAX_ERROR_PAGE_WAIT ? "max-wait" : undefined;
}

const inferBlocks = ({ isGlobal, bucket, isExhausted }: Hints): Classification["blocks"] =>
  isGlobal ? "credential" : bucket && isExhausted ? "scope" : undefined;

/** Classifies a status of 400 or more, or a success that the user's `shouldRetry` has called a failure. */
export function classifyResponse(request: RequestFacts, facts: Facts, judgement: Judgement): Classification {
  const { status, hints } = facts;
  const { bucket } = hints;
  // A 5xx may come from a gateway that knows nothing of the quota.
  const quotas = status < 500 && !facts.isCrossOrigin ? hints.quotas : undefined;
  const isLimit = isRateLimit(facts, judgement);
  const isTransient = isLimit || isTransientStatus(request, facts);
  if (!(judgement ?? readRetryAdvice(facts.headers) ?? isTransient)) {
    return isTransient || status >= 500 ? PERMANENT : { kind: "ok", quotas, bucket };
  }
  const { retryAfter, blocks } = parseJudgement(judgement);
  return {
    kind: getFeedbackKind(facts, isLimit),
    retry: isLimit ? "rate-limit" : "status",
    veto: getVeto(request, facts, judgement),
    retryAfter: retryAfter === undefined ? hints.after : Math.max(retryAfter, hints.after ?? 0),
    quotas,
    bucket,
    blocks: blocks ?? inferBlocks(hints),
  };
}

/** Classifies a thrown error. `canResend` is whether the request is repeatable or was provably not sent. */
export function classifyError(
  kind: Exclude<ErrorKind, "ambiguous">,
  canResend: boolean,
  judgement: Judgement,
): Classification {
  if (!(judgement ?? kind !== "permanent")) return PERMANENT;
  const { isThrottled, retryAfter, blocks } = parseJudgement(judgement);
  if (isThrottled) return { kind: "throttled", retry: "rate-limit", retryAfter, blocks };
  return {
    kind: kind === "timeout" ? "timeout" : "failed",
    retry: kind === "permanent" ? "error" : kind,
    veto: canResend ? undefined : "unsafe",
    retryAfter,
  };
}
