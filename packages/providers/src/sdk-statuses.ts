import type { HttpFailure, Judgement } from "@backoff-fetch/core";

export const forbidsRetry = ({ response }: HttpFailure): boolean =>
  /^false\b/i.test(response?.headers.get("x-should-retry") ?? "");

/** Adds the statuses that the SDKs of OpenAI, Anthropic and Google retry and core does not: 409 and every 5xx. */
export function classifySdkStatus(failure: HttpFailure): Judgement {
  const { status = 0 } = failure;
  // Core retries every 503, and would treat `after` on one as a rate limit.
  if ((status !== 409 && status < 500) || status === 503 || forbidsRetry(failure)) return undefined;
  // With `after`, a CDN's long `Retry-After` is waited for, as by the SDKs. By default it ends the call.
  return status === 409 || { after: 0 };
}
