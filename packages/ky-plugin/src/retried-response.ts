import { createPullStream, createResponseProxy } from "@backoff-fetch/fetch/adapter";

/** What ky gets in place of a response that is to be retried. ky reads it to its end first, unless it is discarded. */
export class RetriedResponse {
  readonly response: Response;
  readonly #reader: ReadableStreamDefaultReader<Uint8Array>;
  #isDiscarded = false;

  constructor(original: Response) {
    this.#reader = original.clone().body!.getReader();
    const body = createPullStream(this.#readChunk.bind(this), this.discard.bind(this));
    this.response = createResponseProxy(original, body);
  }

  discard(): void {
    this.#isDiscarded = true;
    this.#reader.cancel().catch(() => {});
  }

  async #readChunk(): Promise<Uint8Array | undefined> {
    const { value } = await this.#reader.read();
    // Closing the stream would present a truncated body as complete.
    if (this.#isDiscarded) throw new Error("This response was discarded for a retry");
    return value;
  }
}
