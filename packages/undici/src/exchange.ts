import {
  type BodyPrefetch,
  type BodyReader,
  fromError,
  fromValue,
  type HttpResponse,
  type LocalResponse,
  type Outcome,
} from "@backoff-fetch/core/adapter";
import type { SendTracker } from "./send-tracker.ts";
import { type Context, type Controller, type Handler, type ResponseHeaders, toRawHeaders } from "./handler.ts";

/** Receives whatever an exchange does not buffer. */
export interface ResponseSink {
  readonly handler: Handler;
  readonly paused: boolean;
  forwardHead(controller: Controller | undefined, status: number, headers: ResponseHeaders, statusText?: string): void;
  write(chunk: Buffer): void;
  end(result: Outcome<ResponseHeaders>, controller?: Controller): void;
}

/** Notified of an exchange's headers, or of its failure. */
export interface OutcomeListener {
  settle(outcome: Outcome<Exchange>): void;
}

const NO_HEADERS: ResponseHeaders = {};
/** How far a download may run ahead of its reader. Pausing at every chunk would cost throughput. */
const READ_AHEAD = 2 ** 20;

/** One attempt, as undici's handler. It buffers the response until that is delivered, read or discarded. */
export class Exchange implements HttpResponse, Handler, BodyReader, BodyPrefetch {
  status = 0;
  statusText: string | undefined;
  headers = NO_HEADERS;
  readonly sendTracker: SendTracker;
  /** Undefined until a connection has taken the request. */
  controller: Controller | undefined;
  context: Context;
  /** The trailers, or the error that truncated the body. Undefined until the response ends. */
  result: Outcome<ResponseHeaders> | undefined;
  /** The buffered bytes. */
  size = 0;

  readonly #sink: ResponseSink;
  readonly #maxBuffer: number;
  /** The connection is paused while more bytes than this are buffered. */
  #limit: number;
  #listener: OutcomeListener | undefined;
  #isFlowing = false;
  #chunks: Buffer[] | undefined;
  /** How many chunks have been consumed. */
  #consumedCount = 0;
  #waiters: (() => void)[] | undefined;

  constructor(listener: OutcomeListener | undefined, sink: ResponseSink, sendTracker: SendTracker, maxBuffer: number) {
    this.sendTracker = sendTracker;
    this.#listener = listener;
    this.#sink = sink;
    this.#limit = this.#maxBuffer = maxBuffer;
  }

  get redirected(): boolean {
    return this.sendTracker.isRedirected;
  }

  get url(): string | undefined {
    return this.context?.history?.at(-1)?.toString();
  }

  get isEnded(): boolean {
    return !!this.result;
  }

  /** Handles a local response as if it had arrived over a connection. */
  receiveLocal({ status, statusText, headers, body }: LocalResponse): this {
    const raw = { rawHeaders: toRawHeaders(null, headers), rawTrailers: [] };
    const controller = { aborted: false, paused: false, reason: null, abort() {}, pause() {}, resume() {}, ...raw };
    this.onResponseStart(controller, status, headers, statusText);
    if (body) this.onResponseData(controller, Buffer.from(body));
    this.onResponseEnd(controller, {});
    return this;
  }

  onRequestStart(controller: Controller, context: Context): void {
    this.sendTracker.start(context?.history);
    this.controller = controller;
    this.context = context;
    // It was aborted while it waited for a connection.
    if (this.result?.ok === false) controller.abort(this.result.error as Error);
  }

  /** undici 7 and 8 declare different arguments. */
  onBodySent(...args: unknown[]): void {
    this.#sink.handler.onBodySent?.(...(args as [Buffer]));
  }

  onRequestSent(): void {
    this.#sink.handler.onRequestSent?.();
  }

  onResponseStarted(): void {
    this.#sink.handler.onResponseStarted?.();
  }

  onResponseStart(controller: Controller, status: number, headers: ResponseHeaders, statusText?: string): void {
    if (this.result) return;
    this.controller = controller;
    if (status < 200) return this.#sink.forwardHead(controller, status, headers, statusText);
    this.status = status;
    this.statusText = statusText;
    this.headers = headers;
    this.#settle(fromValue(this));
  }

  onResponseData(_controller: Controller, chunk: Buffer): void {
    if (this.result) return;
    if (this.#isFlowing && !this.#chunks?.length) {
      this.#consumedCount++;
      this.#notifyWaiters();
      return this.#sink.write(chunk);
    }
    // undici's parser emits an empty chunk as it resumes. Pausing at that chunk would stall the body.
    if (!chunk.length) return;
    (this.#chunks ??= []).push(chunk);
    this.size += chunk.length;
    if (this.size > this.#limit) this.controller?.pause();
    this.#notifyWaiters();
  }

  onResponseEnd(_controller: Controller, trailers: ResponseHeaders): void {
    this.#end(fromValue(trailers));
  }

  onResponseError(_controller: Controller | undefined, error: Error): void {
    this.#end(fromError(error));
  }

  /** Forwards the body to the caller, until the caller pauses. */
  flush(): void {
    const sink = this.#sink;
    this.#isFlowing = true;
    while (this.#chunks?.length) {
      if (sink.paused) return;
      sink.write(this.#takeChunk());
    }
    if (this.result) sink.end(this.result, this.controller);
    else if (!sink.paused && this.controller?.paused) this.controller.resume();
  }

  async read(): Promise<{ done: boolean; value?: Buffer }> {
    this.#limit = READ_AHEAD;
    while (!this.#chunks?.length) {
      if (this.result?.ok) return { done: true };
      if (this.result) throw this.result.error;
      const nextData = this.#waitForData();
      this.controller?.resume();
      await nextData;
    }
    return { done: false, value: this.#takeChunk() };
  }

  /** Yields the body on demand without consuming it. It throws if the caller has consumed the next chunk. */
  async *peek(): AsyncGenerator<Buffer, void> {
    for (let index = 0; ;) {
      if (index < this.#consumedCount) throw new TypeError("The response body has already been consumed by the caller");
      const chunk = this.#chunks?.[index - this.#consumedCount];
      if (chunk) {
        index++;
        yield chunk;
      } else if (this.result?.ok) return;
      else if (this.result) throw this.result.error;
      else {
        const nextData = this.#waitForData();
        if (!this.#sink.paused) this.controller?.resume();
        await nextData;
      }
    }
  }

  /** Resolves when the body has ended or passed `maxBuffer`. */
  async fill(): Promise<void> {
    const limit = this.#maxBuffer;
    if (!this.result && !this.#isFlowing && this.size <= limit) this.controller?.resume();
    while (!this.result && !this.#isFlowing && this.size <= limit) await this.#waitForData();
  }

  async cancel(reason: unknown): Promise<void> {
    this.abort(reason);
  }

  /** Ends the exchange now, and frees its connection as soon as it has one. */
  abort(reason: unknown): void {
    if (this.result) return;
    this.#end(fromError(reason));
    this.controller?.abort(reason as Error);
  }

  #end(result: Outcome<ResponseHeaders>): void {
    if (this.result) return;
    this.result = result;
    if (!result.ok) this.#settle(result);
    if (this.#isFlowing) this.flush();
    this.#notifyWaiters();
  }

  #settle(outcome: Outcome<Exchange>): void {
    const listener = this.#listener;
    this.#listener = undefined;
    listener?.settle(outcome);
  }

  #takeChunk(): Buffer {
    const chunk = this.#chunks!.shift()!;
    this.size -= chunk.length;
    this.#consumedCount++;
    return chunk;
  }

  #waitForData(): Promise<void> {
    return new Promise((resolve) => (this.#waiters ??= []).push(resolve));
  }

  #notifyWaiters(): void {
    if (this.#waiters) for (const resolve of this.#waiters.splice(0)) resolve();
  }
}
