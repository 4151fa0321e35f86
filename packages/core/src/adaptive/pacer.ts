import { TIMER_SLACK } from "../limit/limiter.ts";
import type { Gain } from "./gain.ts";

/** Unused tokens accumulate for this long, so that irregular arrivals below the rate are not delayed. */
const BURST_DURATION = 150;
/** The tokens that the server's bucket is left to gain first. Without them, jitter alone would cause rejections. */
export const RESERVE = 2;

/** Spaces requests at a rate times its gain, plus an additive increase, from one throttle event to the next. */
export class Pacer {
  readonly gain: Gain;
  readonly #rate: number;
  readonly #increase: number;
  /** When the latest token was due, and by how much that may lag behind the present. */
  #dueAt: number;
  #maxLag: number;
  #tokenCount = 0;

  /** `rate` is per millisecond, and `increase` per square millisecond. Tokens have accumulated since `startAt`. */
  constructor(rate: number, gain: Gain, increase: number, startAt: number) {
    this.gain = gain;
    this.#rate = rate;
    this.#increase = increase;
    this.#dueAt = startAt;
    this.#maxLag = Math.max(BURST_DURATION, gain.startedAt - startAt);
  }

  /** Whether the next request exceeds the rate, and the reserve that the server had at the start. */
  isProbing(now: number): boolean {
    return this.#tokenCount >= RESERVE && this.gain.getValue(now) > 1.01;
  }

  getReadyTime(now: number): number {
    return this.#dueAt + this.#getInterval(now);
  }

  takeToken(now: number): void {
    this.#tokenCount++;
    this.#dueAt = Math.max(Math.min(now, this.getReadyTime(now)), now - this.#maxLag);
    this.#maxLag = Math.max(BURST_DURATION, Math.min(this.#maxLag, now - this.#dueAt + TIMER_SLACK));
  }

  /** The pace governs accepted requests, so random rejections cannot lower it. */
  refundToken(now: number): void {
    this.#tokenCount--;
    this.#dueAt -= this.#getInterval(now);
  }

  #getInterval(now: number): number {
    return 1 / (this.#rate * this.gain.getValue(now) + this.#increase * Math.max(0, now - this.gain.startedAt));
  }
}
