import type { Demand, Feedback, SentAttempt } from "./limiter.ts";

/** A request is large at this multiple of the usual size, which is a moving average with the next weight. */
const LARGE_FACTOR = 2;
const SIZE_WEIGHT = 0.1;
/** Capacity is reserved after these attempts. A request that is rejected even then can never fit. */
const FIRST_ATTEMPT = 2;
const LAST_ATTEMPT = 5;
/** Doubling from this covers the delay before a retry, where the server names no wait. */
const BASE_DURATION = 250;
const MAX_DURATION = 20_000;

/** Reserves capacity for a large request that is rejected repeatedly: small ones would use it up while it sleeps. */
export class Reservation {
  #usualSize = Infinity;
  #until = -Infinity;
  #size = 0;

  getReadyTime({ size }: Demand, now: number): number {
    return size >= this.#size ? now : this.#until;
  }

  startAttempt({ size }: SentAttempt): void {
    if (size >= this.#size) this.#until = -Infinity;
  }

  addAcceptance({ size }: SentAttempt): void {
    this.#usualSize = this.#usualSize < Infinity ? this.#usualSize + (size - this.#usualSize) * SIZE_WEIGHT : size;
  }

  addRejection({ attempt, size }: SentAttempt, { retryAfter = 0 }: Feedback, now: number): void {
    // The margin covers the jitter that is added to a server's wait.
    const duration = Math.max(retryAfter * 1.15, BASE_DURATION * 2 ** attempt);
    const isEligible = attempt >= FIRST_ATTEMPT && attempt <= LAST_ATTEMPT && size > LARGE_FACTOR * this.#usualSize;
    if (!isEligible || duration > MAX_DURATION) return;
    this.#until = Math.max(this.#until, now + duration);
    this.#size = size;
  }
}
