import { globalClock, onAbort } from "@backoff-fetch/core/adapter";
import type { MapConcurrentOptions } from "./arguments.ts";
import { Notifier } from "./notifier.ts";
import { type Source, SourceReader } from "./source.ts";
import { ConcurrencyWindow } from "./window.ts";

export interface ItemContext {
  /** The item's index in the source, from 0. */
  index: number;
  /** Aborts if the batch is aborted, or its loop exits early, while this item is running. */
  signal: AbortSignal;
}

export type Mapper<Input, Output> = (input: Input, context: ItemContext) => Output | PromiseLike<Output>;

export type ItemResult<Input, Output> = { index: number; input: Input } & PromiseSettledResult<Output>;

const DEFAULT_MAX_CONCURRENCY = 1000;

/** One run of `mapConcurrent`: a producer loop that starts items, and a consumer loop that yields their results. */
export class Batch<Input, Output> {
  readonly #source: Source<Input>;
  readonly #mapper: Mapper<Input, Output>;
  readonly #options: MapConcurrentOptions;
  readonly #window: ConcurrencyWindow;
  readonly #producer = new Notifier();
  readonly #consumer = new Notifier();
  /** One for each running item. A shared signal would keep every listener that an SDK does not remove. */
  readonly #controllers = new Set<AbortController>();
  /** The results that have not been yielded yet, by their index in the output. */
  readonly #results = new Map<number, ItemResult<Input, Output>>();
  #startedCount = 0;
  #settledCount = 0;
  #yieldedCount = 0;
  #isProducing = true;
  /** The first error that ended the batch. It is thrown after the last result. */
  #failure: { error: unknown } | undefined;

  constructor(source: Source<Input>, mapper: Mapper<Input, Output>, options: MapConcurrentOptions) {
    this.#source = source;
    this.#mapper = mapper;
    this.#options = { ...options };
    this.#window = new ConcurrencyWindow(options.client);
  }

  async *run(): AsyncGenerator<ItemResult<Input, Output>, void, undefined> {
    const { signal } = this.#options;
    const reader = new SourceReader(this.#source);
    const unsubscribe = this.#window.subscribe(() => this.#producer.notify());
    const removeAbortListener = signal && onAbort(signal, (reason) => this.#abort(reason));
    if (signal?.aborted) this.#abort(signal.reason);
    this.#produce(reader).catch((error: unknown) => this.#fail(error));

    try {
      while (this.#isProducing || this.#yieldedCount < this.#startedCount) {
        const result = this.#takeResult();
        if (result) yield result;
        else await this.#consumer.wait();
      }
    } finally {
      unsubscribe?.();
      removeAbortListener?.();
      this.#cancelItems(new DOMException("The loop over mapConcurrent exited early", "AbortError"));
      // As in `for await`, an error from closing the source does not replace an earlier one.
      await (this.#failure ? reader.close().catch(() => {}) : reader.close());
    }
    if (this.#failure) throw this.#failure.error;
  }

  async #produce(reader: SourceReader<Input>): Promise<void> {
    while (this.#isProducing) {
      if (!this.#hasCapacity()) {
        await this.#producer.wait();
        continue;
      }
      const { done, value } = await reader.read();
      if (done) this.#stopProducing();
      else if (this.#isProducing) this.#runItem(value).catch((error: unknown) => this.#fail(error));
    }
  }

  #hasCapacity(): boolean {
    const { maxConcurrency = DEFAULT_MAX_CONCURRENCY } = this.#options;
    return this.#startedCount - this.#yieldedCount < maxConcurrency && this.#window.hasCapacity();
  }

  async #runItem(input: Input): Promise<void> {
    const index = this.#startedCount++;
    const controller = new AbortController();
    const startedAt = globalClock.now();
    const mapper = this.#mapper;
    this.#controllers.add(controller);
    this.#window.recordStart();

    let result: ItemResult<Input, Output>;
    try {
      result = { index, input, status: "fulfilled", value: await mapper(input, { index, signal: controller.signal }) };
    } catch (reason) {
      result = { index, input, status: "rejected", reason };
    }

    this.#controllers.delete(controller);
    this.#results.set(this.#options.ordered ? index : this.#settledCount++, result);
    this.#consumer.notify();
    this.#producer.notify();
    this.#window.recordCompletion(globalClock.now() - startedAt);
  }

  #takeResult(): ItemResult<Input, Output> | undefined {
    const result = this.#results.get(this.#yieldedCount);
    if (!result) return undefined;
    this.#results.delete(this.#yieldedCount++);
    this.#producer.notify();
    return result;
  }

  #abort(reason: unknown): void {
    this.#fail(reason);
    this.#cancelItems(reason);
  }

  #fail(error: unknown): void {
    this.#failure ??= { error };
    this.#stopProducing();
  }

  #cancelItems(reason: unknown): void {
    this.#stopProducing();
    for (const controller of this.#controllers) controller.abort(reason);
  }

  #stopProducing(): void {
    this.#isProducing = false;
    this.#producer.notify();
    this.#consumer.notify();
  }
}
