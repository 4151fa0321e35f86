import { globalClock, waitFor } from "@backoff-fetch/core/adapter";

/** An async generator closes only after its pending read, which may never end. The batch waits this long for it. */
const PENDING_READ_TIMEOUT_MS = 1000;

export type Source<Input> = Iterable<Input> | AsyncIterable<Input>;

/** Reads a sync or async iterable. Unlike `for await`, it can be closed while a read is pending. */
export class SourceReader<Input> {
  readonly #iterator: Iterator<Input> | AsyncIterator<Input>;
  #state: "idle" | "reading" | "ended" = "idle";

  constructor(source: Source<Input>) {
    this.#iterator =
      (source as AsyncIterable<Input>)[Symbol.asyncIterator]?.() ?? (source as Iterable<Input>)[Symbol.iterator]();
  }

  async read(): Promise<IteratorResult<Input>> {
    this.#state = "reading";
    try {
      const result = await this.#iterator.next();
      this.#state = result.done ? "ended" : "idle";
      return result;
    } catch (error) {
      this.#state = "ended";
      throw error;
    }
  }

  async close(): Promise<void> {
    if (this.#state === "ended") return;
    const timeoutMs = this.#state === "reading" ? PENDING_READ_TIMEOUT_MS : Infinity;
    await waitFor(Promise.resolve(this.#iterator.return?.()), timeoutMs, globalClock, undefined);
  }
}
