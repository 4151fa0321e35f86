import { noop } from "../retry/standalone.ts";
import type { BodyReader } from "./transport.ts";

let cancelWhenCollected: FinalizationRegistry<ObservedReader> | undefined;

/**
 * Returns a reader of the same body, and calls `onEnd` at least once when that ends, fails or is cancelled. A body that
 * the caller drops unread is cancelled once it has been garbage collected, so `onEnd` must not reference the response.
 */
export function observeBodyEnd(reader: BodyReader, onEnd: () => void): BodyReader {
  const inner = new ObservedReader(reader, onEnd);
  const outer: BodyReader = {
    read: () => inner.read(),
    cancel: (reason) => inner.cancel(reason),
    closed: reader.closed,
  };
  // Workers with an older compatibility date have none.
  cancelWhenCollected ??= globalThis.FinalizationRegistry && new FinalizationRegistry(cancelReader);
  cancelWhenCollected?.register(outer, inner, inner);
  return outer;
}

export const cancelReader = (reader: BodyReader, reason?: unknown): void => void reader.cancel(reason).catch(noop);

class ObservedReader implements BodyReader {
  readonly #reader: BodyReader;
  readonly #onEnd: () => void;

  constructor(reader: BodyReader, onEnd: () => void) {
    this.#reader = reader;
    this.#onEnd = onEnd;
    reader.closed?.catch(() => this.#end());
  }

  async read(): ReturnType<BodyReader["read"]> {
    let result: Awaited<ReturnType<BodyReader["read"]>> | undefined;
    try {
      return (result = await this.#reader.read());
    } finally {
      if (!result || result.done) this.#end();
    }
  }

  cancel(reason: unknown): Promise<unknown> {
    // The body is cancelled first, so that the next attempt does not overlap this one.
    const cancelling = this.#reader.cancel(reason);
    this.#end();
    return cancelling;
  }

  #end(): void {
    cancelWhenCollected?.unregister(this);
    this.#onEnd();
  }
}
