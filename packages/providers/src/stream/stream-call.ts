import {
  type Attempt,
  type BodyReader,
  cancelReader,
  decoratePermit,
  type Feedback,
  forkBody,
  fromError,
  fromValue,
  type HttpCall,
  type HttpResponse,
  isEventStream,
  normalizeHeaders,
  type Outcome,
  onAbort,
  readAhead,
  throwIfAborted,
} from "@backoff-fetch/core/adapter";
import { type EventClassifier, MAX_PREAMBLE_BYTES, readPreamble, type StreamError } from "./preamble.ts";

const END = { done: true };

const getEncoding = ({ headers }: HttpResponse) => normalizeHeaders(headers)["content-encoding"];

/**
 * A call whose response may be an event stream. It withholds each stream's preamble until content follows, and
 * re-enters the retry loop if a failure comes first. The consumer reads exactly one attempt's bytes.
 */
export class StreamCall {
  readonly #call: HttpCall;
  readonly #classifyEvent: EventClassifier;
  readonly #releaseRequestBody: () => void;
  /** Aborts the retries, on the caller's abort or when the body is cancelled. */
  readonly #controller = new AbortController();
  /** The attempt whose stream is being inspected. A permit takes one feedback, so that of its headers is withheld. */
  #unsettled: { attempt: Attempt; feedback: Feedback } | undefined;
  /** The latest stream, from its first byte. */
  #body!: BodyReader;
  /** Closes the connection of a stream that has sent an error. */
  #disconnect: (() => void) | undefined;

  constructor(call: HttpCall, classifyEvent: EventClassifier) {
    this.#call = call;
    this.#classifyEvent = classifyEvent;
    this.#releaseRequestBody = call.operation.request.retainBody();
  }

  async sendAttempt(attempt: Attempt, send: () => Promise<HttpResponse>): Promise<HttpResponse> {
    this.#disconnect?.();
    const response = await send();
    if (!isEventStream(response)) return response;
    const { permit } = attempt;
    attempt.permit = decoratePermit(permit, {
      settle: (feedback) => {
        attempt.permit = permit;
        permit.markResponded();
        if (feedback.kind === "ok") this.#unsettled = { attempt, feedback };
        else permit.settle(feedback);
      },
    });
    return response;
  }

  /** Returns the body for the consumer, if the response is a stream. Its preamble is read at once, for the limiters' sake. */
  takeBody(response: HttpResponse): BodyReader | undefined {
    const reader = this.#getStreamReader(response);
    if (!reader) return undefined;
    const selection = this.#selectStream(reader, getEncoding(response));
    // The consumer may never read.
    selection.catch(() => {});
    return {
      read: () => selection.then(() => this.#body.read()),
      cancel: async (reason) => {
        cancelReader(this.#body, reason);
        this.#controller.abort(reason);
      },
    };
  }

  /** No retry will follow. */
  close(): void {
    this.#unsettled?.attempt.permit.settle(this.#unsettled.feedback);
    this.#unsettled = undefined;
    this.#releaseRequestBody();
  }

  #getStreamReader(response: HttpResponse): BodyReader | undefined {
    return this.#unsettled && this.#call.operation.transport.getReader?.(response);
  }

  /** Retries until `#body` has content, or no retry is left. */
  async #selectStream(first: BodyReader, encoding: string | undefined): Promise<void> {
    const { signal, operation } = this.#call;
    const controller = this.#controller;
    const unsubscribe = signal && onAbort(signal, (reason) => controller.abort(reason));
    try {
      for (let reader: BodyReader | undefined = first; reader;) {
        const failure = await this.#inspectStream(reader);
        const response = failure && (await this.#retry(failure));
        if (!response) return;
        // The consumer already has the first response's headers.
        const isUsable = getEncoding(response) === encoding && !controller.signal.aborted;
        reader = isUsable ? this.#getStreamReader(response) : undefined;
        if (!reader) operation.discard(response);
        else if (signal) operation.forwardAbort(response, signal, controller);
      }
    } finally {
      unsubscribe?.();
      this.close();
    }
  }

  /** Makes a stream the current `#body`, and returns its failure if that precedes any content. */
  async #inspectStream(reader: BodyReader): Promise<Outcome<HttpResponse> | undefined> {
    const { main, fork } = forkBody(reader);
    this.#body = main;
    try {
      const kind = await readPreamble(fork, this.#classifyEvent);
      if (kind === "content") return void cancelReader(fork);
      if (kind === "preamble") return fromError(createPrematureEndError());
      this.#retainFailedStream(main, fork);
      return fromValue(this.#createErrorResponse(kind));
    } catch (error) {
      return fromError(error);
    }
  }

  /** The consumer gets this stream if the retries fail, so the events after its error are read until a retry is sent. */
  #retainFailedStream(main: BodyReader, fork: BodyReader): void {
    void readAhead(fork, MAX_PREAMBLE_BYTES)
      .catch(() => {})
      .then(() => cancelReader(fork));
    this.#disconnect = () => {
      this.#disconnect = undefined;
      cancelReader(main);
      this.#body = { read: () => main.read().catch(() => END), cancel: async () => {} };
    };
  }

  /** As a response, the error gets the same rules, callbacks and feedback as one that precedes the headers. */
  #createErrorResponse({ status, error }: StreamError): HttpResponse {
    const { transport, request } = this.#call.operation;
    const headers = { "content-type": "application/json" };
    return transport.createResponse({ status, statusText: "", headers, body: JSON.stringify({ error }) }, request);
  }

  /** Returns the response with which the loop ends. It is undefined if the loop gives up with an error. */
  async #retry(failure: Outcome<HttpResponse>): Promise<HttpResponse | undefined> {
    const call = this.#call;
    const { signal } = this.#controller;
    throwIfAborted(signal);
    // The loop settles the attempt with this failure, as if it had never ended.
    Object.assign(call, { attempt: this.#unsettled!.attempt });
    this.#unsettled = undefined;
    try {
      return await call.retry(failure, signal);
    } catch (error) {
      // With no reason, the error is a callback's.
      if (signal.aborted || !call.giveUpReason) throw error;
      return undefined;
    }
  }
}

const createPrematureEndError = (): Error =>
  Object.assign(new Error("The event stream ended before its first content event"), {
    code: "ERR_STREAM_PREMATURE_CLOSE",
  });
