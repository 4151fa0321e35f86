import type { BodyReader } from "@backoff-fetch/core/adapter";
import type { Exchange } from "./exchange.ts";
import type { Controller } from "./handler.ts";

/** Feeds an exchange from a body reader, as a connection would. It reads only while it is not paused. */
export class ReaderController implements Controller {
  aborted = false;
  paused = true;
  reason: Error | null = null;
  readonly rawHeaders: Controller["rawHeaders"];
  rawTrailers: Controller["rawTrailers"];

  readonly #target: Exchange;
  readonly #reader: BodyReader;
  readonly #getSource: () => Exchange;
  #isReading = false;

  /** `getSource` returns the exchange that the reader currently reads from, whose trailers end the response. */
  constructor(target: Exchange, reader: BodyReader, original: Exchange, getSource: () => Exchange) {
    this.rawHeaders = original.controller?.rawHeaders;
    this.#target = target;
    this.#reader = reader;
    this.#getSource = getSource;
  }

  abort(reason: Error): void {
    this.aborted = true;
    this.reason = reason;
    this.#reader.cancel(reason).catch(() => {});
  }

  pause(): void {
    this.paused = true;
  }

  resume(): void {
    this.paused = false;
    if (!this.#isReading) void this.#pump();
  }

  async #pump(): Promise<void> {
    const target = this.#target;
    this.#isReading = true;
    try {
      while (!this.paused && !target.isEnded) {
        const { value } = await this.#reader.read();
        if (value) target.onResponseData(this, Buffer.from(value.buffer, value.byteOffset, value.byteLength));
        else this.#end();
      }
    } catch (error) {
      target.abort(error);
    } finally {
      this.#isReading = false;
    }
  }

  #end(): void {
    const { result, controller } = this.#getSource();
    this.rawTrailers = controller?.rawTrailers;
    this.#target.onResponseEnd(this, result?.ok ? result.value : {});
  }
}
