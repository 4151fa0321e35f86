import { onAbort, throwIfAborted } from "../../base/abort.ts";
import { waitFor } from "../../base/wait.ts";
import type { HttpCall } from "../../http/call.ts";
import { mergeHeaders } from "../../http/headers.ts";
import type { BodyReader, HttpResponse } from "../../http/transport.ts";
import { TimeoutError } from "../../retry/errors.ts";
import { fromError } from "../../retry/outcome.ts";
import type { Download } from "./download.ts";

const END = { done: true } as const;
const EMPTY_READER: BodyReader = { read: async () => END, cancel: async () => {} };

/** A body that re-enters its call's retry loop whenever the current response is interrupted, and continues from the new one. */
export class ResumingBody implements BodyReader {
  readonly #call: HttpCall;
  readonly #signal: AbortSignal | undefined;
  readonly #download: Download;
  #reader: BodyReader;
  #isCancelled = false;
  /** Aborts the requests for the remainder. */
  #controller: AbortController | undefined;
  /** The latest read error, which the caller gets if the download cannot continue. */
  #interruption: unknown;

  constructor(call: HttpCall, download: Download, reader: BodyReader) {
    this.#call = call;
    this.#signal = call.signal;
    this.#download = download;
    this.#reader = reader;
  }

  async read(): ReturnType<BodyReader["read"]> {
    const download = this.#download;
    while (!this.#isCancelled) {
      const result = await this.#readWithTimeout().catch((error) => void (this.#interruption = error));
      if (this.#isCancelled || (result?.done && !download.isTruncated)) break;
      const chunk = result?.value;
      const newBytes = chunk && download.takeChunk(chunk);
      if (newBytes?.length) return { done: false, value: newBytes };
      if (newBytes) continue;

      this.#cancelReader(this.#interruption);
      if (chunk) this.#giveUp();
      if (download.isComplete) break;
      await this.#reconnect();
    }
    return END;
  }

  async cancel(reason: unknown): Promise<void> {
    this.#isCancelled = true;
    this.#controller?.abort(reason);
    this.#cancelReader(reason);
  }

  /** `attemptTimeout` bounds each read. */
  async #readWithTimeout(): ReturnType<BodyReader["read"]> {
    const { attemptTimeout, clock } = this.#call.settings;
    const reading = this.#reader.read();
    const result = await (attemptTimeout < Infinity ? waitFor(reading, attemptTimeout, clock, undefined) : reading);
    if (!result) throw new TimeoutError("attemptTimeout", attemptTimeout);
    return result;
  }

  /** Replaces the reader. Both the caller's abort and `cancel` end it. */
  async #reconnect(): Promise<void> {
    const { operation } = this.#call;
    const signal = this.#signal;
    throwIfAborted(signal);
    const controller = (this.#controller = new AbortController());
    const unsubscribe = signal && onAbort(signal, (reason) => controller.abort(reason));
    try {
      const response = await this.#requestRemainder(controller.signal);
      if (signal) operation.forwardAbort(response, signal, controller);
      this.#reader = operation.transport.getReader?.(response) ?? EMPTY_READER;
    } finally {
      unsubscribe?.();
    }
    if (this.#isCancelled) this.#cancelReader(this.#interruption);
  }

  /** Returns a response that continues the download, or throws the error that interrupted it. */
  async #requestRemainder(signal: AbortSignal): Promise<HttpResponse> {
    const call = this.#call;
    const { operation } = call;
    const { request } = operation;
    const download = this.#download;
    if (download.takeProgress()) {
      call.resetRetries();
      call.admissionRequest!.outageWaitMs = 0;
      operation.classifier = undefined;
    }
    while (download.canContinue) {
      request.headers = mergeHeaders(request.headers, download.rangeHeaders, "range", "if-range");
      const response = await call.retry(fromError(this.#interruption), signal);
      const result = download.acceptResponse(response);
      if (result === "accepted") {
        call.emit({ type: "resume", offset: download.deliveredBytes });
        return response;
      }
      operation.discard(response);
      if (result === "mismatch") break;
    }
    this.#giveUp();
  }

  #giveUp(): never {
    const error = this.#interruption;
    // If the loop has given up, it has emitted the event.
    if (!this.#call.giveUpReason) this.#call.emit({ type: "give-up", reason: "permanent", error });
    throw error;
  }

  #cancelReader(reason: unknown): void {
    this.#reader.cancel(reason).catch(() => {});
  }
}
