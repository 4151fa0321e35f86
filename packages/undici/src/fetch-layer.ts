import { AsyncLocalStorage } from "node:async_hooks";
import { type Hop, layers } from "@backoff-fetch/core/adapter";
import { type Dispatcher, errors } from "undici";
import { SendTracker } from "./send-tracker.ts";
import type { Context, Controller, Handler, ResponseHeaders } from "./handler.ts";

/** Makes our fetch and ky adapters mark their attempts from now on, in whichever copy of this package they are. */
export function watchFetchLayers(): void {
  if (layers.markSending) return;
  const attempts = new AsyncLocalStorage<{ hops: Hop[] | undefined }>();
  layers.hops = () => attempts.getStore()?.hops;
  // A layer that sends just once leaves the hops to the one above it.
  layers.markSending = async (send, hops = layers.hops!() ?? []) => {
    const attempt: { hops: Hop[] | undefined } = { hops };
    try {
      return await attempts.run(attempt, send);
    } finally {
      // A socket keeps the context that opened it, and would pass the mark on to unrelated requests.
      attempt.hops = undefined;
    }
  };
}

/** Forwards the callbacks of a fetch layer's request, and reports to that layer whether it was sent. */
export class DispatchObserver implements Hop, Handler {
  readonly method: string;
  readonly #handler: Handler;
  readonly #sendTracker: SendTracker;
  #isCancelled = false;

  constructor(options: Dispatcher.DispatchOptions, handler: Handler) {
    this.method = options.method;
    this.#handler = handler;
    this.#sendTracker = new SendTracker(options);
  }

  neverLeft(error: unknown): boolean {
    return (this.#isCancelled = this.#sendTracker.isUnsent(error));
  }

  onRequestStart(controller: Controller, context: Context): void {
    // It was still waiting for a connection when its retry was decided on.
    if (this.#isCancelled) return controller.abort(new errors.RequestAbortedError());
    this.#sendTracker.start(context?.history);
    this.#handler.onRequestStart?.(controller, context);
  }

  onBodySent(...args: unknown[]): void {
    this.#handler.onBodySent?.(...(args as [Buffer]));
  }

  onRequestSent(): void {
    this.#handler.onRequestSent?.();
  }

  onResponseStarted(): void {
    this.#handler.onResponseStarted?.();
  }

  onResponseStart(controller: Controller, status: number, headers: ResponseHeaders, statusText?: string): void {
    this.#handler.onResponseStart?.(controller, status, headers, statusText);
  }

  onResponseData(controller: Controller, chunk: Buffer): void {
    this.#handler.onResponseData?.(controller, chunk);
  }

  onResponseEnd(controller: Controller, trailers: ResponseHeaders): void {
    this.#handler.onResponseEnd?.(controller, trailers);
  }

  onResponseError(controller: Controller, error: Error): void {
    this.#handler.onResponseError?.(controller, error);
  }
}
