import { type HttpResponse, toHeaders } from "@backoff-fetch/core/adapter";
import { createResponseProxy, type FetchAttempt, keepAlive } from "@backoff-fetch/fetch/adapter";
import type { AxiosError, AxiosResponse } from "axios";
import { createReadable, isNodeStream, isWebStream, toWebStream } from "./streams.ts";

/** Facts about an attempt that an `AxiosResponse` does not expose. */
export interface AttemptTrace {
  redirected?: boolean;
  /** Whether every redirect that the http adapter followed was a 307 or 308. */
  isForwarded?: boolean;
  fetchAttempt?: FetchAttempt;
  url?: string | undefined;
  /** Aborts the body that fetch is streaming. */
  bodyController?: AbortController | undefined;
}

/** The http adapter deletes Content-Encoding when it decodes a stream. Only HTTP/1 keeps the raw headers. */
function mayBeDecoded({ data, request }: AxiosResponse): boolean {
  if (!isNodeStream(data) || "headers" in data) return false;
  return request?.res?.rawHeaders?.some((name: string) => /^content-encoding$/i.test(name)) ?? true;
}

/** An axios response in the shape that core reads. */
export class AxiosReply implements HttpResponse {
  readonly response: AxiosResponse;
  /** Set if `validateStatus` rejected the response. */
  readonly statusError: AxiosError | undefined;
  readonly status: number;
  readonly headers: Record<string, unknown> = {};
  readonly redirected: boolean;
  readonly url: string | undefined;
  readonly isStream: boolean;
  readonly #bodyController: AbortController | undefined;
  #fetchResponse: Response | undefined;

  constructor(response: AxiosResponse, statusError: AxiosError | undefined, trace: AttemptTrace) {
    const { status, headers, data, request } = response;
    this.response = response;
    this.statusError = statusError;
    this.status = status;
    this.redirected = trace.redirected ?? false;
    this.url = trace.url ?? request?.responseURL;
    this.#bodyController = trace.bodyController;
    this.isStream = isNodeStream(data) || isWebStream(data);
    for (const name in headers) this.headers[name.toLowerCase()] = headers[name];
    // Offsets in a decoded body are not valid in a Range request.
    if (mayBeDecoded(response)) this.headers["content-encoding"] ??= "unknown";
  }

  /** The same response as a `Response`, built on demand because that is costly. It takes ownership of a stream. */
  get fetchResponse(): Response {
    if (this.#fetchResponse) return this.#fetchResponse;
    const { status, redirected, url = "" } = this;
    const { data, statusText, headers: axiosHeaders } = this.response;
    const headers = toHeaders(axiosHeaders);
    headers.delete("set-cookie");
    for (const cookie of [axiosHeaders?.["set-cookie"] ?? []].flat()) headers.append("set-cookie", cookie);
    const head = { status, statusText, headers, redirected, url, ok: status < 300, type: "default" } as Response;
    // A mock adapter returns data that is already parsed.
    const isParsed = data?.constructor === Object || Array.isArray(data);
    let body = isParsed ? JSON.stringify(data) : data;
    if (isNodeStream(data)) body = toWebStream(data, () => this.abortBody());
    return (this.#fetchResponse = createResponseProxy(head, [204, 205, 304].includes(status) ? null : body));
  }

  /** Frees a stream's connection. Canceling a stream that axios has wrapped would wait for the next chunk. */
  abortBody(): void {
    const { data, request } = this.response;
    this.#bodyController?.abort();
    if (isNodeStream(data)) for (const stream of [data, request]) stream?.destroy?.();
  }

  /** Returns a reply with the same head and another streamed body. */
  replaceBody(body: ReadableStream): AxiosReply {
    const { response, statusError, redirected, url } = this;
    const reply = new AxiosReply(response, statusError, { redirected, url, bodyController: this.#bodyController });
    reply.#fetchResponse = createResponseProxy(this.fetchResponse, body);
    return reply;
  }

  /** The response for the caller. A body that core has taken over is converted to the kind of stream that the adapter gave. */
  toAxiosResponse(): AxiosResponse {
    const { response } = this;
    const body = this.isStream && this.#fetchResponse?.body;
    if (!body) return response;
    // Node cancels the unread body of a Response that has been cloned and then garbage-collected.
    keepAlive(body, this.fetchResponse);
    return { ...response, data: isNodeStream(response.data) ? createReadable(body) : body };
  }
}
