/** Past either of these a client queues no more calls, so that an outage cannot exhaust its memory. */
const MAX_WAITING_COUNT = 100_000;
const MAX_RETAINED_MIB = 256;
const MAX_RETAINED_BYTES = MAX_RETAINED_MIB * 2 ** 20;
/** Upstreams that use less than their share may continue until the client is at this multiple of a bound. */
const HARD_FACTOR = 2;

/** The calls that are waiting, and the bytes that the client has copied for them. */
export interface Usage {
  waitingCount: number;
  retainedBytes: number;
}

/** Shares a client's memory between its upstreams: the one that fills it is the one whose calls are rejected. */
export class Capacity {
  readonly #total: Usage = { waitingCount: 0, retainedBytes: 0 };
  #upstreamCount = 0;

  count(usage: Usage, sign: 1 | -1, retainedBytes: number): void {
    this.#upstreamCount -= Math.sign(usage.waitingCount);
    for (const each of [usage, this.#total]) {
      each.waitingCount += sign;
      each.retainedBytes += sign * retainedBytes;
    }
    this.#upstreamCount += Math.sign(usage.waitingCount);
  }

  /** Describes the bound that one more waiting call would exceed, if there is one. */
  getExceededBound(usage: Usage, retainedBytes: number): string | undefined {
    const isExceeded = (measure: keyof Usage, max: number) => {
      const total = this.#total[measure];
      return total >= max && (usage[measure] * (this.#upstreamCount + 1) >= total || total >= max * HARD_FACTOR);
    };
    if (isExceeded("waitingCount", MAX_WAITING_COUNT)) return `${MAX_WAITING_COUNT} waiting calls`;
    // A call with almost no body is bounded by the count alone.
    const isLarge = retainedBytes > MAX_RETAINED_BYTES / MAX_WAITING_COUNT;
    return isLarge && isExceeded("retainedBytes", MAX_RETAINED_BYTES)
      ? `${MAX_RETAINED_MIB} MiB of copied bodies`
      : undefined;
  }
}
