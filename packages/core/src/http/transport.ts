// What an adapter implements. It translates its host's shapes, and holds no policy.
import type { HeaderSource } from "./headers.ts";
import type { LocalResponse } from "./local-response.ts";
import type { AttemptRequest } from "./request.ts";

/** The part of a response that the rules read. A `Response` is one. */
export interface HttpResponse {
  readonly status: number;
  readonly headers: HeaderSource;
  readonly redirected: boolean;
  /** Where the redirects ended, if that is known. */
  readonly url?: string | undefined;
}

/** The body of one response, with the interface of a stream's reader. */
export interface BodyReader {
  read(): Promise<{ done: boolean; value?: Uint8Array | undefined }>;
  cancel(reason: unknown): Promise<unknown>;
  /** Rejects if the body fails, even while no read is pending. */
  readonly closed?: Promise<unknown> | undefined;
}

/** Buffers the body of a response ahead of any reader, and leaves it readable. */
export interface BodyPrefetch {
  /** The bytes buffered so far. */
  readonly size: number;
  readonly isEnded: boolean;
  /** Resolves when the body has ended, or has exceeded `maxBuffer`. */
  fill(): Promise<unknown>;
  /** Leaves the rest of the body to the response's reader. */
  close?(): void;
}

/** Sends the attempts of one call, and gives access to its responses and errors. */
export interface Transport<R extends HttpResponse> {
  /**
   * Sends one attempt, and resolves at its headers whatever the status. It must take the URL, the headers and the body
   * from `request`, which may differ between attempts.
   */
  send(request: AttemptRequest, signal: AbortSignal | undefined, attempt: number): Promise<R>;
  /** Returns a `Response` with the same content, whose body can be read without consuming the original's. */
  copyResponse(response: R): Response;
  /** Returns a local response in the host's shape. */
  createResponse(local: LocalResponse, request: AttemptRequest): R;

  // A host whose responses arrive with their whole body needs none of the next seven.

  /** Starts to buffer a response's body, if any of it is left. */
  createPrefetch?(response: R, maxBuffer: number): BodyPrefetch | undefined;
  /** Takes over a response's body, if it is a stream. The response is then unreadable, except through `replaceBody`. */
  getReader?(response: R): BodyReader | undefined;
  /** Returns a response like the given one, with the body that `reader` yields. It is required with `getReader`. */
  replaceBody?(response: R, reader: BodyReader): R;
  /** For a host whose reader yields the bytes on the wire: removes the `Content-Encoding` of `response` from `body`. */
  decodeBody?(response: R, body: ReadableStream<Uint8Array>): ReadableStream<Uint8Array>;
  /** Frees the copies of the latest response. An unread copy would buffer all that the caller reads. */
  releaseCopies?(): void;
  /** Frees a response's connection, whatever is left of its body. */
  release?(response: R): void;
  /** Forwards an abort of `signal` to the controller that the response was sent with, for as long as its body exists. */
  forwardAbort?(response: R, signal: AbortSignal, controller: AbortController): void;

  /** The error to classify in place of one that the host has wrapped. */
  getCause?(error: unknown): unknown;
  /** Whether the request provably never reached the server. By default nothing proves that. */
  isUnsent?(error: unknown, request: AttemptRequest): boolean;
  /** Whether every redirect before a response is known to be a 307 or 308. By default nothing proves that. */
  isForwarded?(response: R): boolean;
  /** Whether an error that could be an outage was caused by an invalid request. */
  isInvalidRequest?(request: AttemptRequest): boolean;
  /** Whether the caller has told the host that the request must not be repeated, whatever its method or key. */
  readonly isUnsafe?: boolean;
  /** The state of a body that the host sends by itself, if there is one. */
  readonly hostBody?: HostBodyState | undefined;
}

export interface HostBodyState {
  /** Whether it cannot be sent again. */
  readonly isConsumed: boolean;
  /** Whether it is still being read, and so may yet prove too long to send again. */
  readonly isUploading?: boolean;
}
