import { AsyncResource } from "node:async_hooks";
import {
  type AttemptRequest,
  type BodyPrefetch,
  type BodyReader,
  type Client,
  EMPTY_PIPELINE,
  fromError,
  fromValue,
  type HttpLoop,
  type HttpSettings,
  isRejection,
  type LocalResponse,
  mergeSettings,
  type Outcome,
  onAbort,
  runCall,
  type Transport,
} from "@backoff-fetch/core/adapter";
import { type Dispatcher, errors } from "undici";
import { Delivery, type DeliverySource } from "./delivery.ts";
import { SendTracker } from "./send-tracker.ts";
import { Exchange, type OutcomeListener } from "./exchange.ts";
import type { Dispatch, Handler } from "./handler.ts";
import { LightController } from "./light-controller.ts";
import { ReaderController } from "./reader-controller.ts";
import { copyOptions, describeRequest, encodeForm, getUrlOptions, isPairs, toPairs } from "./request.ts";
import { decodeBody, createResponseCopy } from "./response-copy.ts";
import { Upload } from "./upload.ts";

type Options = Dispatcher.DispatchOptions;

/** A call that is made with an undici dispatcher: the transport of its attempts, and the source of its delivery. */
export class DispatchCall implements Transport<Exchange>, OutcomeListener, DeliverySource {
  readonly delivery: Delivery;
  /** Set by the interceptor. Whether the dispatcher sends every request to its own origin. */
  isOriginFixed!: () => boolean;
  readonly #loop: HttpLoop<Exchange>;
  readonly #dispatch: Dispatch;
  readonly #options: Options;
  readonly #abortController: AbortController | LightController;
  #exchange: Exchange | undefined;
  /** The latest exchange on a connection whose body core has taken over. */
  #source: Exchange | undefined;
  #upload: Upload | undefined;
  /** undici calls back in the context of a socket, which may be another caller's. */
  #context: AsyncResource | undefined;

  constructor(client: Client, settings: HttpSettings, dispatch: Dispatch, options: Options, handler: Handler) {
    this.#dispatch = dispatch;
    this.#options = copyOptions(options);
    // This also disables hedging and resume.
    if (this.isUnsafe) settings = mergeSettings(settings, { methods: [] });
    // `beforeAttempt` receives the signal, and may pass it to APIs that need a real one.
    this.#abortController = settings.beforeAttempt ? new AbortController() : new LightController();
    this.delivery = new Delivery(handler, this);
    this.#loop = client.createCall(describeRequest(options), this, settings, this.#abortController.signal);
  }

  /** A healthy call with no middleware is sent, and delivered, without a promise. Any other runs the loop. */
  start(): boolean {
    const loop = this.#loop;
    this.delivery.notifyStart();
    if (loop.pipeline !== EMPTY_PIPELINE) {
      // The hook may abort, and fetch is not ready for that until `dispatch` has returned.
      this.#deliver(loop.settings.beforeAttempt ? Promise.resolve().then(() => runCall(loop)) : runCall(loop));
      return true;
    }
    const acquired = loop.acquire();
    if (acquired instanceof Promise || isRejection(acquired)) {
      this.#deliver(loop.run(acquired));
      return true;
    }
    loop.begin(acquired);
    loop.attempt!.isSent = true;
    this.#context = new AsyncResource("backoff-fetch");
    return this.#dispatchAttempt(this, loop.operation.request);
  }

  settle(outcome: Outcome<Exchange>): void {
    const loop = this.#loop;
    if (outcome.ok) outcome = fromValue(loop.operation.receive(outcome.value, loop.attempt!));
    if (!outcome.ok || loop.operation.shouldInspect(outcome.value)) {
      return this.#context!.runInAsyncScope(() => this.#deliver(loop.retry(outcome, loop.signal)));
    }
    try {
      void loop.report(outcome);
    } catch (error) {
      loop.fail(error);
      this.delivery.abort(error as Error);
    }
    loop.close();
    this.delivery.deliver(outcome.value);
  }

  onEnd(error: unknown): void {
    this.#upload?.finish(error);
  }

  onAbort(reason: unknown): void {
    this.#abortController.abort(reason);
    this.#exchange?.abort(reason);
  }

  send(request: AttemptRequest, signal: AbortSignal | undefined): Promise<Exchange> {
    let stopListening: (() => void) | undefined;
    return new Promise<Exchange>((resolve, reject) => {
      this.#dispatchAttempt(
        { settle: (outcome) => (outcome.ok ? resolve(outcome.value) : reject(outcome.error)) },
        request,
      );
      const exchange = this.#exchange!;
      stopListening = signal && onAbort(signal, (reason) => exchange.abort(reason));
    }).finally(() => stopListening?.());
  }

  createResponse(local: LocalResponse): Exchange {
    return new Exchange(undefined, this.delivery, new SendTracker(this.#options), Infinity).receiveLocal(local);
  }

  copyResponse(exchange: Exchange): Response {
    return createResponseCopy(exchange);
  }

  decodeBody({ headers }: Exchange, body: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
    return decodeBody(body.values() as AsyncGenerator<Buffer, void>, String(headers["content-encoding"] ?? ""));
  }

  release(exchange: Exchange): void {
    if (!exchange.isEnded) exchange.abort(new errors.RequestAbortedError());
  }

  createPrefetch(exchange: Exchange): BodyPrefetch {
    return exchange;
  }

  getReader(exchange: Exchange): BodyReader {
    if (!(exchange.controller instanceof ReaderController)) this.#source = exchange;
    return exchange;
  }

  replaceBody(original: Exchange, reader: BodyReader): Exchange {
    const { status, headers, statusText, sendTracker, context } = original;
    const exchange = new Exchange(undefined, this.delivery, sendTracker, this.#loop.settings.maxBuffer);
    exchange.context = context;
    exchange.onResponseStart(
      new ReaderController(exchange, reader, original, () => this.#source ?? original),
      status,
      headers,
      statusText,
    );
    return exchange;
  }

  isUnsent(error: unknown): boolean {
    return this.#exchange?.sendTracker.isUnsent(error) ?? true;
  }

  get isUnsafe(): boolean {
    return this.#options.idempotent === false;
  }

  #deliver(result: Promise<Exchange>): void {
    const { delivery } = this;
    result
      .then((exchange) => delivery.deliver(exchange))
      .catch((error: unknown) => {
        delivery.end(fromError(error));
        this.#exchange?.abort(error);
      });
  }

  #dispatchAttempt(listener: OutcomeListener, request: AttemptRequest): boolean {
    const { recording } = request;
    const { maxBuffer } = this.#loop.settings;
    const dispatch = this.#dispatch;
    const target = request.url
      ? { ...this.#options, ...getUrlOptions(this.#options, request, this.isOriginFixed) }
      : this.#options;
    const exchange = (this.#exchange = new Exchange(listener, this.delivery, new SendTracker(target), maxBuffer));
    if (recording !== this.#upload?.recording) this.#upload = recording && new Upload(recording);
    const body = this.#upload ? this.#upload.createBody() : request.body;
    // Our copy of an iterable is an array.
    const isCopied = Array.isArray(request.headers) && isPairs(this.#options.headers);
    const headers = isCopied ? toPairs(request.headers as unknown[]) : request.headers;
    // `backoff: false` has any interceptor of ours underneath send just once.
    const options: Record<string, unknown> = { ...target };
    options.headers = headers;
    options.body = body;
    options.backoff = false;
    try {
      if (this.#loop.settings.beforeAttempt && (body instanceof FormData || body instanceof URLSearchParams)) {
        Object.assign(options, encodeForm(body, request.headers));
      }
      return dispatch(options as unknown as Options, exchange);
    } catch (error) {
      exchange.onResponseError(undefined, error as Error);
      return true;
    }
  }
}
