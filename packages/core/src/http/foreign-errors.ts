// `classifyHttpError`: the rules of the adapters, applied to the errors of other HTTP clients and SDKs.
import type { Failure, Judgement } from "../retry/settings.ts";
import { isAwsThrottlingCode } from "./aws.ts";
import { classifyResponse, type RequestFacts } from "./classify.ts";
import { getErrorKind } from "./errors.ts";
import { normalizeHeaders } from "./headers.ts";
import { readHints } from "./hints.ts";
import { isIdempotencyKey } from "./idempotency.ts";
import { BASIC_HTTP_DEFAULTS } from "./settings.ts";

// oxlint-disable-next-line typescript/no-explicit-any -- each client has its own shape, and none is imported
type ForeignError = Record<string, any>;

/** A host that may not exist, or a CORS rejection, does not get the whole schedule. */
const MAX_AMBIGUOUS_RETRIES = 2;
const MAX_CAUSE_DEPTH = 4;
/** The OpenAI and Anthropic SDKs report a timeout, and axios a truncated body, with a message alone. */
const TRANSIENT_MESSAGE = /^(Request timed out|stream has been aborted)/;
/** The work may be any code, so an unknown `TypeError` is a programming error here, unlike one from fetch itself. */
const AMBIGUOUS_MESSAGE = /^(Failed to fetch|Load failed|Network ?(Error|request failed))|dns error/;

/** An SDK's error does not name its method. Such SDKs repeat every request themselves. */
function describeRequest(error: ForeignError): RequestFacts {
  const request = [error.options, error.config, error.request].find((each) => typeof each?.method === "string");
  const method: string = request?.method.toUpperCase() ?? "GET";
  // ky has the headers in `request`, and the method in `options` too.
  const headers = normalizeHeaders(request?.headers ?? error.request?.headers);
  // After a redirect got reports the method of the last request, which may be the GET that follows a POST.
  const isMethodKnown = !error.request?.redirectUrls?.length;
  const isRepeatable =
    (isMethodKnown && BASIC_HTTP_DEFAULTS.methods.includes(method)) || isIdempotencyKey(headers["idempotency-key"]);
  return { method, headers, isRepeatable };
}

function judgeStatus(error: ForeignError, response: ForeignError, status: number, attempt: number): Judgement {
  // OpenAI reports an exhausted balance as a 429.
  if (error.code === "insufficient_quota") return false;
  const headers = normalizeHeaders(response.headers ?? response.responseHeaders);
  // As fetch, got and axios report it.
  const redirected = !!(
    response.redirected ||
    response.redirectUrls?.length ||
    error.request?._redirectable?._isRedirect
  );
  const { retry, veto, retryAfter } = classifyResponse(
    describeRequest(error),
    { status, headers, hints: readHints(headers, status), redirected, isRetry: attempt > 1 },
    isAwsThrottlingCode(String(error.name)) ? { throttled: true } : undefined,
  );
  if (!retry || veto) return false;
  if (retry === "rate-limit") return { throttled: true, after: retryAfter };
  return retryAfter === undefined || { after: retryAfter };
}

/** Clients wrap the error of the network in one of their own, so each cause is tested in turn. */
function isTransientError(error: ForeignError, attempt: number): boolean {
  for (let cause = error, depth = 0; cause && depth <= MAX_CAUSE_DEPTH; cause = cause.cause, depth++) {
    const kind = getErrorKind(cause);
    const message = String(cause.message);
    if (kind === "network" || kind === "timeout" || TRANSIENT_MESSAGE.test(message)) return true;
    if (cause.code === "ENOTFOUND" || AMBIGUOUS_MESSAGE.test(message)) return attempt <= MAX_AMBIGUOUS_RETRIES;
  }
  return false;
}

/**
 * A `shouldRetry` for `retry()` and `createRetrier()`. It reads the status and the wait headers from the errors of got,
 * ofetch, ky, axios and provider SDKs, and retries what the adapters would. Any other error is final.
 */
export function classifyHttpError(failure: Failure): Judgement {
  // An adapter passes a response and no error, and has these rules already.
  if (!("error" in failure)) return undefined;
  const error: ForeignError = Object(failure.error);
  const response: ForeignError = error.response ?? error.$response ?? error;
  const status = [response.status, response.statusCode, error.status].find(Number.isInteger);
  if (status >= 400) return judgeStatus(error, response, status, failure.attempt);
  return isTransientError(error, failure.attempt) && describeRequest(error).isRepeatable;
}
