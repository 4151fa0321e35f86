/** An estimate is first enforced at slightly under its value, so that any rejection then is evidence of noise. */
const INITIAL_GAIN = 0.97;
/** At this multiple of an estimate with no throttle event, the limit no longer exists. */
const MAX_GAIN = 12;
/** An estimate that was measured once doubles within this time. Each confirmation doubles the time. */
const UNCONFIRMED_DOUBLING_TIME = 3000;
/** A confirmed estimate doubles within this time or, at a low rate, within this many requests. */
const MAX_DOUBLING_TIME = 8000;
const MAX_DOUBLING_COUNT = 100;

/** The multiple of an estimate that is enforced. As in CUBIC, it stays near 1 for a while, and then grows ever faster. */
export class Gain {
  readonly startedAt: number;
  readonly #doublingTime: number;

  /** `rate` is in requests per millisecond, and `latency` is the time that a rejection takes to return. */
  constructor(confirmationCount: number, rate: number, latency: number, now: number) {
    const maxTime = Math.max(MAX_DOUBLING_TIME, MAX_DOUBLING_COUNT / rate);
    // A faster gain would overshoot before a rejection had returned, or before a few requests had been sent.
    const minTime = Math.max(3 * latency, Math.min(5 / rate, 5000));
    this.#doublingTime = Math.max(minTime, Math.min(UNCONFIRMED_DOUBLING_TIME * 2 ** confirmationCount, maxTime));
    this.startedAt = now;
  }

  getValue(now: number): number {
    return INITIAL_GAIN + ((now - this.startedAt) / this.#doublingTime) ** 4;
  }

  getTimeOfValue(value: number): number {
    return this.startedAt + this.#doublingTime * (value - INITIAL_GAIN) ** (1 / 4);
  }

  hasExpired(now: number): boolean {
    return this.getValue(now) > MAX_GAIN;
  }
}
