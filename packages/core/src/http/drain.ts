import { waitFor } from "../base/wait.ts";
import type { Outcome } from "../retry/outcome.ts";
import { createLocalOutcome, type HttpCall } from "./call.ts";
import { createNotRetriedResponse } from "./local-response.ts";
import type { ResponseDrain } from "./operation.ts";
import type { BodyPrefetch, HttpResponse } from "./transport.ts";

/** A failed response's body may take as long as the retry delay to arrive, but within these bounds. */
export const MIN_DRAIN_MS = 250;
const MAX_DRAIN_MS = 1000;

/** Starts to read the call's latest response to its end, which frees its connection and keeps it returnable. */
export function drainResponse(call: HttpCall): void {
  const { operation, outcome, settings } = call;
  if (!outcome?.ok || operation.drain) return;
  const prefetch = operation.transport.createPrefetch?.(outcome.value, settings.maxBuffer);
  operation.drain = prefetch && new Drain(call, outcome.value, prefetch);
}

class Drain implements ResponseDrain<HttpResponse> {
  isDropped = false;
  readonly #call: HttpCall;
  readonly #response: HttpResponse;
  readonly #prefetch: BodyPrefetch;
  readonly #endWait: (isStopped: boolean) => void;

  constructor(call: HttpCall, response: HttpResponse, prefetch: BodyPrefetch) {
    const { promise, resolve } = Promise.withResolvers<boolean>();
    this.#call = call;
    this.#response = response;
    this.#prefetch = prefetch;
    this.#endWait = resolve;
    void prefetch.fill().then(() => resolve(false));
    const ms = Math.min(Math.max(call.delay, MIN_DRAIN_MS), MAX_DRAIN_MS);
    void waitFor(promise, ms, call.settings.clock, undefined).then((isStopped) => {
      if (!isStopped && !prefetch.isEnded) this.#drop();
    });
  }

  get size(): number {
    return this.#prefetch.size;
  }

  createSubstitute(): Outcome<HttpResponse> | undefined {
    if (this.#prefetch.isEnded && !this.isDropped) return undefined;
    return createLocalOutcome(this.#call, createNotRetriedResponse(this.#response.status, 0));
  }

  stop(): void {
    this.#endWait(true);
    this.#prefetch.close?.();
  }

  #drop(): void {
    const { operation } = this.#call;
    const { request, transport } = operation;
    this.stop();
    // The response is kept if it may be the last: the request's body cannot be sent again, or may yet prove too long.
    if (operation.getObstacle() || request.recording?.isEnded === false || transport.hostBody?.isUploading) return;
    transport.release?.(this.#response);
    this.isDropped = true;
  }
}
