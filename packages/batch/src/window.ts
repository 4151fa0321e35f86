import { globalClock, QUEUE_MONITOR, type QueueMonitor } from "@backoff-fetch/core/adapter";

export interface StatsProvider {
  stats(): { readonly waiting: number };
}

/** The queue should hold about this much work: enough to keep a limit saturated, too little for a token to age. */
const TARGET_QUEUE_MS = 500;
/** The target at zero throughput, so that a call is ready whenever a limit grants a permit. */
const MIN_TARGET_LENGTH = 2;
/** Throughput is averaged over about this long, so that an opening burst is not taken for the sustained rate. */
const AVERAGING_MS = 5000;
/** The items that start before there is any feedback. */
const INITIAL_SIZE = 8;

/** An exponentially weighted moving average of events per millisecond. */
class RateMeter {
  #rate = 0;
  #updatedAt = -Infinity;

  getRate(now: number): number {
    return this.#rate * Math.exp((this.#updatedAt - now) / AVERAGING_MS);
  }

  recordEvent(now: number): void {
    this.#rate = this.getRate(now) + 1 / AVERAGING_MS;
    this.#updatedAt = now;
  }
}

/**
 * Decides how many items may run. Like a delay-based congestion window, it grows while the client's queue is below a
 * target and shrinks in proportion to any excess. A threshold on the queue alone would not do: an item whose mapper is
 * still awaiting a token is not in the queue yet, so any number of them would start.
 */
export class ConcurrencyWindow {
  readonly #client: StatsProvider;
  readonly #monitor: QueueMonitor | undefined;
  readonly #dispatches = new RateMeter();
  readonly #completions = new RateMeter();
  #size = INITIAL_SIZE;
  #runningCount = 0;
  /** The estimated number of queued calls that belong to the client's other traffic. */
  #baseline = Infinity;

  constructor(client: StatsProvider) {
    this.#client = client;
    this.#monitor = (client.stats() as { [QUEUE_MONITOR]?: QueueMonitor })[QUEUE_MONITOR];
  }

  /** Follows the client's dispatches and calls `listener` after each, until the returned function is called. */
  subscribe(listener: () => void): (() => void) | undefined {
    const monitor = this.#monitor;
    return monitor?.subscribe(() => {
      this.#dispatches.recordEvent(globalClock.now());
      // The dispatch may be a retry or other traffic, so it shows spare capacity only if few calls wait for any reason.
      if (this.#getHeadroom(monitor.waiting) > 0) this.#grow(1);
      listener();
    });
  }

  /** With no item running there is always capacity, since no completion would come to wake the batch. */
  hasCapacity(): boolean {
    const headroom = this.#getHeadroom(this.#measureOwnQueue());
    return this.#runningCount === 0 || (this.#runningCount < this.#size && headroom > -1);
  }

  recordStart(): void {
    this.#runningCount++;
  }

  recordCompletion(durationMs: number): void {
    this.#completions.recordEvent(globalClock.now());
    const headroom = this.#getHeadroom(this.#measureOwnQueue());
    if (headroom < 0) this.#size = Math.max(1, Math.min(this.#size, this.#runningCount) + headroom);
    // A quick item may have made no call, as on a cache hit, so completions grow the window by time and not by count.
    else this.#grow(headroom * Math.min(1, durationMs / TARGET_QUEUE_MS));
    this.#runningCount--;
  }

  /** A window that is mostly unused, behind a slow source or consumer, has not been tested at its size. */
  #grow(amount: number): void {
    if (this.#runningCount * 2 >= this.#size) this.#size += amount;
  }

  /** From 1 for an empty queue, through 0 at the target, to -1 at twice the target or more. */
  #getHeadroom(queueLength: number): number {
    const now = globalClock.now();
    // Each rate overstates throughput: dispatches include failed attempts, and completions items that made no call.
    const throughput = Math.min(
      this.#monitor ? this.#dispatches.getRate(now) : Infinity,
      this.#completions.getRate(now),
    );
    return Math.max(-1, 1 - queueLength / (MIN_TARGET_LENGTH + throughput * TARGET_QUEUE_MS));
  }

  /** Updates the baseline, and returns the rest of the queue: at most one call for each running item. */
  #measureOwnQueue(): number {
    const queueLength = this.#getQueueLength();
    this.#baseline = Math.min(queueLength, Math.max(this.#baseline, queueLength - this.#runningCount));
    return queueLength - this.#baseline;
  }

  /** A call in backoff delays no other call, so it is not part of the queue. */
  #getQueueLength(): number {
    if (!this.#monitor) return this.#client.stats().waiting;
    return this.#monitor.waiting - this.#monitor.backingOff;
  }
}
