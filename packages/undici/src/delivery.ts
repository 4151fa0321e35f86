import { EventEmitter } from "node:events";
import { fromError, type Outcome } from "@backoff-fetch/core/adapter";
import { errors } from "undici";
import type { Exchange, ResponseSink } from "./exchange.ts";
import type { Controller, Handler, ResponseHeaders } from "./handler.ts";

/** The call that a delivery notifies. */
export interface DeliverySource {
  /** The caller has aborted. */
  onAbort(reason: unknown): void;
  /** Runs before the handler's `onResponseEnd` or `onResponseError`. */
  onEnd(error: unknown): void;
}

/** The caller's side of a call: its handler, and the one controller that it holds through all the attempts. */
export class Delivery implements Controller, ResponseSink {
  readonly handler: Handler;
  aborted = false;
  paused = false;
  reason: Error | null = null;
  rawHeaders: Controller["rawHeaders"] = null;
  rawTrailers: Controller["rawTrailers"] = null;
  onDone: (() => void) | undefined;
  /** Emits what the handler's `onResponseError` throws. An interceptor has no access to its dispatcher. */
  emitter: EventEmitter | undefined;

  readonly #source: DeliverySource;
  #isDone = false;
  /** The exchange whose body flows straight to the caller. */
  #exchange: Exchange | undefined;

  constructor(handler: Handler, source: DeliverySource) {
    this.handler = handler;
    this.#source = source;
  }

  abort(reason: Error | undefined): void {
    if (this.aborted || this.#isDone) return;
    this.aborted = true;
    this.reason = reason ?? new errors.RequestAbortedError();
    this.end(fromError(this.reason));
    this.#source.onAbort(this.reason);
    this.#exchange?.abort(this.reason);
  }

  pause(): void {
    this.paused = true;
    this.#exchange?.controller?.pause();
  }

  resume(): void {
    if (!this.paused) return;
    this.paused = false;
    this.#exchange?.flush();
  }

  /** Passes the controller to the handler. Fetch has no other way to abort, so this comes before any wait. */
  notifyStart(context: unknown = null): void {
    try {
      this.handler.onRequestStart?.(this, context);
    } catch (error) {
      this.abort(error as Error);
    }
  }

  /** Forwards a final or informational response head. */
  forwardHead(controller: Controller | undefined, status: number, headers: ResponseHeaders, statusText?: string): void {
    if (this.#isDone) return;
    this.rawHeaders = controller?.rawHeaders;
    try {
      this.handler.onResponseStart?.(this, status, headers, statusText);
    } catch (error) {
      this.abort(error as Error);
    }
  }

  /** Forwards the final response to the caller. */
  deliver(exchange: Exchange): void {
    if (this.#isDone) return exchange.abort(this.reason);
    this.#exchange = exchange;
    // The redirect history comes with the context, and the cache relies on it.
    if (exchange.context?.history) this.notifyStart(exchange.context);
    this.forwardHead(exchange.controller, exchange.status, exchange.headers, exchange.statusText);
    exchange.flush();
  }

  write(chunk: Buffer): void {
    if (this.#isDone) return;
    try {
      this.handler.onResponseData?.(this, chunk);
    } catch (error) {
      this.abort(error as Error);
    }
  }

  end(result: Outcome<ResponseHeaders>, controller?: Controller): void {
    if (this.#isDone) return;
    this.#isDone = true;
    this.onDone?.();
    this.#source.onEnd(result.ok ? undefined : result.error);
    this.rawTrailers = controller?.rawTrailers;
    try {
      if (result.ok) return this.handler.onResponseEnd?.(this, result.value);
    } catch (error) {
      result = fromError(error);
    }
    if (!result.ok) this.#fail(result.error as Error);
  }

  /** As in undici, what the handler throws is an `error` event, which is an uncaught exception if it has no listener. */
  #fail(error: Error): void {
    try {
      this.handler.onResponseError?.(this, error);
    } catch (handlerError) {
      queueMicrotask(() => (this.emitter ?? new EventEmitter()).emit("error", handlerError));
    }
  }
}
