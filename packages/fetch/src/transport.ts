import {
  type AttemptRequest,
  type BodyPrefetch,
  type BodyReader,
  type HostBodyState,
  type LocalResponse,
  parseUrl,
  Recording,
  type Transport,
} from "@backoff-fetch/core/adapter";
import { FetchAttempt } from "./attempt.ts";
import { forwardAbort } from "./forward-abort.ts";
import { copyInit, type Fetch, type FetchInput, hasStreamBody, isRequest, mayHaveBody } from "./request.ts";
import { createResponseProxy } from "./response-proxy.ts";
import { cancelBody, ResponseCopies } from "./responses.ts";
import { createAttemptInit } from "./send-once.ts";
import { createPlaybackStream, observeChunks, toReadableStream } from "./streams.ts";
import { getBaseUrl } from "./url.ts";

export function createPrefetch(response: Response, maxBuffer: number): BodyPrefetch | undefined {
  const isUnread = response.body?.locked === false && !response.bodyUsed && !!response.clone;
  return isUnread ? new Recording(response.clone().body!, maxBuffer) : undefined;
}

/** Sends a call's attempts with a `fetch` function. */
export class FetchTransport implements Transport<Response> {
  fetch: Fetch;
  input: FetchInput;
  init: RequestInit | undefined;
  /** A recording of the body that `input` itself sends in the first attempt. */
  inputRecording: Recording | undefined;
  /** For a host that keeps its own spare of the request's body, and has more to do when a response is released. */
  host: (HostBodyState & { onRelease(response: Response): void }) | undefined;
  /** A page may navigate while the call waits. */
  readonly #baseUrl = getBaseUrl();
  #copies: ResponseCopies | undefined;
  #latestAttempt: FetchAttempt | undefined;
  /** An unread clone of `input`, for a retry after the call has returned. */
  #spareInput: Request | undefined;

  constructor(fetch: Fetch, input: FetchInput, init: RequestInit | undefined) {
    this.fetch = fetch;
    this.input = input;
    this.init = init;
  }

  send(request: AttemptRequest, signal: AbortSignal | undefined, attempt: number): Promise<Response> {
    const input = this.#spareInput && (this.input as Request).bodyUsed ? this.#spareInput : this.input;
    const { url, headers, body, recording } = request;
    const init = createAttemptInit(input, this.init, signal, attempt);
    if (headers) init.headers = headers as HeadersInit;
    if (body != null) init.body = body as BodyInit;
    if (recording) Object.assign(init, this.#getRecordedBody(recording, attempt));
    if (request.onProgress && init.body == null) Object.assign(init, this.#getObservedBody(input, request.onProgress));
    if (isRequest(input))
      return url ? this.#fetchElsewhere(input, request, init) : this.#fetchRequest(input, request, init);
    const hasNavigated = this.#baseUrl && this.#baseUrl !== getBaseUrl();
    return this.#fetch(url ?? ((hasNavigated && parseUrl(input, this.#baseUrl)) || input), init);
  }

  createResponse({ body, ...head }: LocalResponse, { origin, path }: AttemptRequest): Response {
    // Code that reports a failed response often names its URL.
    const url = origin + path.split("#")[0];
    return createResponseProxy(Object.defineProperty(new Response(null, head), "url", { value: url }), body);
  }

  createPrefetch(response: Response, maxBuffer: number): BodyPrefetch | undefined {
    return createPrefetch(response, maxBuffer);
  }

  getReader({ body }: Response): BodyReader | undefined {
    // Expo's fetch streams, but React Native's Response cannot take a stream as the replacement.
    return "body" in Response.prototype ? body?.getReader?.() : undefined;
  }

  replaceBody(response: Response, reader: BodyReader): Response {
    return createResponseProxy(response, toReadableStream(reader));
  }

  copyResponse(response: Response): Response {
    return (this.#copies ??= new ResponseCopies()).create(response);
  }

  releaseCopies(): void {
    this.#copies?.release();
  }

  release(response: Response): void {
    this.host?.onRelease(response);
    cancelBody(response);
  }

  forwardAbort({ body }: Response, signal: AbortSignal, controller: AbortController): void {
    forwardAbort(signal, controller, body);
  }

  isUnsent(error: unknown): boolean {
    return !!this.#latestAttempt?.isUnsent(error);
  }

  isForwarded(response: Response): boolean {
    return !!this.#latestAttempt?.isForwarded(response);
  }

  /** A browser reports invalid arguments and an outage alike, but only the former fail the Request constructor. */
  isInvalidRequest({ url, origin, method, headers, body, recording }: AttemptRequest): boolean {
    try {
      const target = url ?? (isRequest(this.input) ? this.input.url : this.input);
      const probe = new Request(target, {
        method,
        headers: headers as HeadersInit,
        body: body || recording ? "" : null,
      });
      const isSameOriginMode = (this.init?.mode ?? (this.input as Request).mode) === "same-origin";
      return isSameOriginMode ? !probe.url.startsWith(`${globalThis.origin ?? origin}/`) : !/^https?:/.test(probe.url);
    } catch {
      return true;
    }
  }

  /** Firefox has `bodyUsed` but no `body`. */
  get hostBody(): HostBodyState | undefined {
    const input = this.input as Request;
    return input.bodyUsed || input.body ? (this.host ?? { isConsumed: input.bodyUsed }) : undefined;
  }

  #getRecordedBody(recording: Recording, attempt: number): object | undefined {
    const isOfInput = recording === this.inputRecording;
    // Sending the Request itself keeps its length, which a stream of its body would lose.
    if (isOfInput && attempt === 1 && !(this.input as Request).bodyUsed) return undefined;
    const body =
      isOfInput && recording.isComplete ? new Blob(recording.chunks as BlobPart[]) : createPlaybackStream(recording);
    return { body, duplex: "half" };
  }

  /** Fetch reports no progress, so the streamed body of a Request is sent through a stream that does. */
  #getObservedBody(input: FetchInput, onProgress: () => void): object | undefined {
    const isStreamed = isRequest(input) && mayHaveBody(input.method) && hasStreamBody(input);
    return isStreamed ? { body: observeChunks(input.body!, onProgress), duplex: "half" } : undefined;
  }

  /** A host's own spare of an unrecorded body is gone once its call has returned. */
  #fetchRequest(
    input: Request,
    { isBodyRetained, recording, method }: AttemptRequest,
    init: RequestInit,
  ): Promise<Response> {
    const needsClone =
      isBodyRetained && !recording && init.body == null && mayHaveBody(method) && !hasStreamBody(input);
    if (needsClone) this.#spareInput = input.clone();
    return this.#fetch(input, init);
  }

  /** The URL of a Request cannot change, so its fields are passed as `init`. A Blob keeps the length of its body. */
  async #fetchElsewhere(input: Request, request: AttemptRequest, init: RequestInit): Promise<Response> {
    if (init.body == null && mayHaveBody(request.method)) {
      init.body = hasStreamBody(input) ? input.body : await input.clone().blob();
    }
    return this.#fetch(request.url!, { ...copyInit(input), ...init });
  }

  #fetch(input: FetchInput, init: RequestInit): Promise<Response> {
    return (this.#latestAttempt = new FetchAttempt()).send(this.fetch, input, init);
  }
}
