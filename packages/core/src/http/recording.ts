type Chunk = Uint8Array | string;

/** A body that can be read only once. */
export type OneShot = ReadableStream<Chunk> | AsyncIterable<Chunk> | Iterable<Chunk>;

interface Source {
  next(): IteratorResult<Chunk, unknown> | Promise<IteratorResult<Chunk, unknown>>;
  return(reason: unknown): unknown;
  unlock?(): void;
}

interface NodeStream {
  on?(event: "error", listener: () => void): unknown;
  destroy?(reason: unknown): unknown;
  /** Set on a request that a server has received. */
  method?: string | null;
}

/** Memory that recordings share. */
export interface RecordingQuota {
  /** Whether the recording may retain this many bytes in total. */
  reserve(totalBytes: number): boolean;
  release(): void;
}

/** Retains what a one-shot body yields as it is sent, up to a limit, so that a retry can send the same bytes. */
export class Recording {
  readonly body: OneShot;
  /** The bytes read so far. */
  size = 0;
  isComplete = false;
  /** Set if the body itself failed, which no retry can fix. */
  failure: { error: unknown } | undefined;
  /** Called whenever a playback yields a chunk. */
  onProgress: (() => void) | undefined;

  readonly #source: Source;
  readonly #quota: RecordingQuota | undefined;
  #limit: number;
  #chunks: Chunk[] = [];
  #reading: Promise<void> | undefined;
  /** Only the latest playback may continue reading. */
  #playback = 0;
  #isPlaying = false;
  #isCancelled = false;

  constructor(body: OneShot, limit: number, quota?: RecordingQuota) {
    this.body = body;
    this.#quota = quota;
    this.#limit = limit;
    if ("getReader" in body) {
      const reader = body.getReader();
      this.#source = {
        next: () => reader.read() as Promise<IteratorResult<Chunk>>,
        return: (reason) => reader.cancel(reason),
        unlock: () => reader.releaseLock(),
      };
    } else {
      const iterator = Symbol.asyncIterator in body ? body[Symbol.asyncIterator]() : body[Symbol.iterator]();
      // A Node stream may fail, or need closing, before its iterator has attached its listeners.
      const stream = body as NodeStream;
      stream.on?.("error", () => {});
      // Destroying a server's request would disconnect its client, which still needs a response.
      const close = (reason: unknown) => (!stream.method && stream.destroy?.(reason)) || iterator.return?.();
      this.#source = { next: () => iterator.next(), return: close };
    }
  }

  /** Whether it can still be played from the start. */
  get isReplayable(): boolean {
    return !this.failure && !this.#isCancelled && this.size <= this.#limit;
  }

  get retainedBytes(): number {
    return this.isReplayable ? this.size : 0;
  }

  /** Whether it will still be replayable once it has read this many bytes. */
  canRetain(size: number): boolean {
    return this.isReplayable && size <= this.#limit;
  }

  get isEnded(): boolean {
    return this.isComplete || !!this.failure;
  }

  get chunks(): readonly Chunk[] {
    return this.#chunks;
  }

  /** Yields the body from its start: what was retained, then the rest as it arrives. */
  play(): AsyncGenerator<Chunk, void> {
    this.#isPlaying = true;
    return this.#play(++this.#playback);
  }

  /** Reads ahead as far as the limit, without a playback. Past it, cancels the source. */
  async fill(): Promise<void> {
    while (this.isReplayable && !this.isComplete) await this.#read();
    if (this.isReplayable || this.#playback) return;
    this.#chunks = [];
    this.cancel();
  }

  /** No retry will follow. A playback in progress continues, unrecorded. */
  close(): void {
    this.#limit = -1;
    if (!this.#isPlaying) this.cancel();
  }

  cancel(reason?: unknown): void {
    if (this.isComplete || this.#isCancelled) return;
    this.#isCancelled = true;
    this.#chunks = [];
    Promise.try(() => this.#source.return(reason)).catch(() => {});
  }

  /** Releases the lock on a web stream, once it has ended or been cancelled. */
  unlock(): void {
    if (this.isEnded || this.#isCancelled) this.#source.unlock?.();
  }

  async *#play(playback: number): AsyncGenerator<Chunk, void> {
    let reason: unknown;
    try {
      for (let index = 0; ;) {
        // Ending normally would send a truncated body as if it were complete.
        if (playback !== this.#playback || this.#isCancelled)
          throw new Error("The request body of this attempt was cancelled");
        if (!this.isReplayable) index -= this.#chunks.splice(0, index).length;
        if (index < this.#chunks.length) {
          this.onProgress?.();
          yield this.#chunks[index++]!;
        } else if (this.failure) throw this.failure.error;
        else if (this.isComplete) return;
        else await this.#read();
      }
    } catch (error) {
      throw (reason = error);
    } finally {
      if (playback === this.#playback) {
        this.#isPlaying = false;
        if (!this.isReplayable) this.cancel(reason);
      }
    }
  }

  #read(): Promise<void> {
    return (this.#reading ??= this.#readChunk().finally(() => (this.#reading = undefined)));
  }

  async #readChunk(): Promise<void> {
    try {
      const { done, value } = await this.#source.next();
      if (this.#isCancelled) return;
      if (done) return void (this.isComplete = true);
      this.size += typeof value === "string" ? value.length : value.byteLength;
      if (this.#limit >= 0 && (this.size > this.#limit || this.#quota?.reserve(this.size) === false)) {
        this.#limit = -1;
        this.#quota?.release();
      }
      const chunk = value instanceof ArrayBuffer ? new Uint8Array(value) : value;
      // The producer may fill the same buffer again.
      this.#chunks.push(this.isReplayable && chunk instanceof Uint8Array ? new Uint8Array(chunk) : chunk);
    } catch (error) {
      if (!this.#isCancelled) this.failure = { error };
    }
  }
}
