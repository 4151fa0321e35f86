/** A response that no server has sent. */
export interface LocalResponse {
  readonly status: number;
  readonly statusText: string;
  /** By lower-case name. */
  readonly headers: Record<string, string>;
  /** Null in response to a HEAD. */
  readonly body: string | null;
}

/** Creates an RFC 9457 problem. Its text is ASCII, so its length is that of its bytes. */
function createProblem(
  status: number,
  title: string,
  detail: string,
  retryAfter: number,
  extra?: object,
): LocalResponse {
  const body = JSON.stringify({ title, status, detail }).replace(/[^ -~]/g, "?");
  const headers = {
    "content-type": "application/problem+json",
    "content-length": String(body.length),
    "retry-after": String(Number.isFinite(retryAfter) ? Math.max(1, Math.ceil(retryAfter / 1000)) : 1),
    ...extra,
  };
  return { status, statusText: title, headers, body };
}

/** For a call that was not admitted, so that code which handles a server's 429 handles this too. */
export const createNotSentResponse = (retryAfter: number, detail = "a limit did not admit it"): LocalResponse =>
  createProblem(429, "Too Many Requests", `backoff-fetch did not send the request: ${detail}`, retryAfter, {
    "backoff-fetch": "not-sent",
  });

/** For a call that ends on a failure whose body was dropped. The server may have processed its request. */
export const createNotRetriedResponse = (status: number, retryAfter: number): LocalResponse =>
  createProblem(status, "Not Retried", "backoff-fetch dropped this response's body to free its connection", retryAfter);
