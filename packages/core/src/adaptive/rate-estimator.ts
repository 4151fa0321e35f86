import { Gain } from "./gain.ts";
import type { History } from "./history.ts";
import { Pacer, RESERVE } from "./pacer.ts";
import type { ThrottleEvent } from "./state.ts";

/** A limiter counts whole requests in coarse time, so a measurement spans this many and this long where it can. */
const MIN_SAMPLE_COUNT = 20;
const MIN_SAMPLE_DURATION = 2000;
/** A measurement agrees with the estimate if they differ by less than this share. */
const TOLERANCE = 0.25;
/**
 * Throttling below the estimate means that other clients share the limit. They reach equal shares by AIMD, as in TCP:
 * each yields by this factor, and then adds 0.2 requests a second in each second.
 */
const DECREASE_FACTOR = 0.85;
const ADDITIVE_INCREASE = 0.2 / 1000 ** 2;

/** A time at which the server had no capacity left, and the number of requests that it had accepted by then. */
export interface Checkpoint {
  readonly time: number;
  readonly acceptedCount: number;
}

/** A token bucket is empty at every throttle event, so what it accepted between two is its rate, whatever its size. */
export class RateEstimator {
  /** In requests per millisecond. 0 while no rate is enforced. */
  rate = 0;
  pacer: Pacer | undefined;
  confirmationCount = 0;
  readonly #history: History;
  #checkpoints: Checkpoint[] = [];
  /** For how many more events other clients are presumed to share the limit. */
  #sharedCount = 0;

  constructor(history: History) {
    this.#history = history;
  }

  /** Discards the rate. The next measurement starts at `checkpoint`, if there is one. */
  reset(checkpoint?: Checkpoint): void {
    this.rate = this.confirmationCount = 0;
    this.pacer = undefined;
    this.#checkpoints = checkpoint ? [checkpoint] : [];
  }

  /** Stops pacing while a cap is tested. If that is refuted at once, the interrupted measurement continues. */
  suspend(checkpoint: Checkpoint): void {
    this.reset((this.pacer && this.#checkpoints.at(-1)) ?? checkpoint);
  }

  /** Measures the rate from an earlier throttle event to the one at `end`. The first event gives no rate. */
  update(end: Checkpoint, { isExpected, wasEffective }: ThrottleEvent, now: number): void {
    const previous = this.#checkpoints.at(-1);
    if (!previous) return this.rate ? this.resume(this.rate, end, now) : this.reset(end);
    const expectedCount = this.rate * (end.time - previous.time);
    const excess = end.acceptedCount - previous.acceptedCount - expectedCount;
    const isConsistent = this.rate > 0 && Math.abs(excess) < 1 + TOLERANCE * expectedCount;
    const isLongEnough = ({ time, acceptedCount }: Checkpoint) =>
      end.acceptedCount - acceptedCount >= MIN_SAMPLE_COUNT && end.time - time >= MIN_SAMPLE_DURATION;
    const startIndex = isConsistent ? Math.max(0, this.#checkpoints.findLastIndex(isLongEnough)) : -1;
    this.#checkpoints = [...this.#checkpoints.slice(startIndex), end];

    const start = this.#checkpoints[0]!;
    // The count is uncertain by one request, and an overestimate would cause rejections that look like noise.
    const count = Math.max(end.acceptedCount - start.acceptedCount - 0.3, 0.5);
    // A few samples may be noise, so one event at most halves the rate.
    const rate = Math.max(count / Math.max(end.time - start.time, this.#history.latency), this.rate / 2);
    const isEarly = !!this.pacer && !isExpected;
    const hasRisen = !isConsistent && excess > 0;
    this.confirmationCount = hasRisen ? 0 : Math.max(0, Math.min(8, this.confirmationCount + (wasEffective ? 1 : -1)));
    this.#sharedCount = isEarly ? 2 : this.#sharedCount - 1;
    this.#start(isEarly ? rate * DECREASE_FACTOR : rate, this.confirmationCount, end.time, now);
  }

  /** Paces at a known rate, which is retested soon. The next measurement starts at `checkpoint`, if there is one. */
  resume(rate: number, checkpoint: Checkpoint | undefined, now: number): void {
    this.#checkpoints = checkpoint ? [checkpoint] : [];
    this.confirmationCount ||= 1;
    this.#start(rate, 0, checkpoint?.time ?? now, now);
  }

  #start(rate: number, confirmationCount: number, emptyAt: number, now: number): void {
    const { latency, jitter, accepted } = this.#history;
    // Besides the probe, requests that were sent before the event was detected have used tokens.
    const usedCount = Math.max(0, accepted.countBetween(emptyAt, now) - 1);
    // A long refill may have overflowed the server's bucket.
    const startAt = Math.max(emptyAt + (RESERVE + usedCount) / rate + 1.5 * jitter, now - Math.max(1000, 2 * latency));
    const increase = this.#sharedCount > 0 ? ADDITIVE_INCREASE : 0;
    this.pacer = new Pacer(rate, new Gain(confirmationCount, rate, latency, now), increase, startAt);
    this.rate = rate;
  }
}
