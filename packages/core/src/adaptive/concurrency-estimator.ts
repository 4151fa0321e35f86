import { Gain } from "./gain.ts";
import type { History } from "./history.ts";

/** A measurement confirms the cap if they differ by at most this share. */
const TOLERANCE = 0.2;

/**
 * Caps the requests in flight at the number that the server was running when it rejected one. A rate limit looks the
 * same at that moment, so a cap stands only while requests below it succeed and requests above it fail.
 */
export class ConcurrencyEstimator {
  /** Infinity while no cap is enforced. */
  cap = Infinity;
  gain: Gain | undefined;
  confirmationCount = 0;
  readonly #history: History;
  #refutationCount = 0;
  /** The throttle events to skip before a cap is considered again. */
  #skipCount = 0;

  constructor(history: History) {
    this.#history = history;
  }

  get isPlausible(): boolean {
    return this.#skipCount <= 0;
  }

  /** Whether the next request would exceed the cap. */
  get isProbing(): boolean {
    return this.#history.inFlight.size >= this.cap;
  }

  getReadyTime(now: number): number {
    return this.isProbing ? this.gain!.getTimeOfValue((this.#history.inFlight.size + 1) / this.cap) : now;
  }

  update(cap: number, now: number): void {
    const history = this.#history;
    this.confirmationCount = Math.abs(cap - this.cap) <= cap * TOLERANCE ? this.confirmationCount + 1 : 0;
    if (this.confirmationCount > 1) this.#refutationCount = 0;
    // The requests below the current cap were accepted, so it can only rise.
    this.cap = this.gain ? Math.max(this.cap, cap) : cap;
    this.gain = new Gain(this.confirmationCount, history.getThroughput(now), history.latency, now);
  }

  /** Records a throttle event that no cap explains. A cap is considered again after exponentially more of them. */
  refute(): void {
    this.#skipCount = this.isPlausible ? 3 ** this.#refutationCount++ : this.#skipCount - 1;
    this.reset();
  }

  reset(): void {
    this.cap = Infinity;
    this.gain = undefined;
    this.confirmationCount = 0;
  }
}
