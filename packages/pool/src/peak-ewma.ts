/** A latency sample has lost half its weight after this long. */
const DECAY_TIME = 10_000;
/** The latency that is assumed until the first response, so that a burst is spread over new endpoints. */
const INITIAL_LATENCY = 1000;
/** A shorter gap between responses may be due to the event loop. */
const MIN_STALL_LATENCY = 25;

/** The load metric of Finagle's and tower's balancers: a moving average of latency that jumps to each peak. */
export class PeakEwma {
  inFlightCount = 0;
  #latency: number | undefined;
  #sampledAt = 0;
  /** Since when requests have been in flight and none has ended. */
  #stalledSince = 0;

  /** The latency times the requests that would be in flight. */
  getLoad(now: number): number {
    // The estimate of an idle endpoint decays, so that one which was slow is measured again.
    if (!this.inFlightCount) return (this.#latency ?? 0) * this.#getWeight(now);
    // An endpoint that has stopped responding is avoided before any timeout.
    return Math.max(this.#latency ?? INITIAL_LATENCY, now - this.#stalledSince, 1) * (this.inFlightCount + 1);
  }

  /** How long it had been without a response at `time`, in multiples of its latency, or else of `defaultLatency`. */
  getStallRatio(time: number, defaultLatency: number): number {
    return (time - this.#stalledSince) / Math.max(this.#latency ?? defaultLatency, MIN_STALL_LATENCY);
  }

  startAttempt(now: number): void {
    if (!this.inFlightCount++) this.#stalledSince = now;
  }

  /** `latency` is undefined for a failure, since an endpoint that fails fast must not attract requests. */
  endAttempt(latency: number | undefined, now: number): void {
    this.inFlightCount--;
    this.#stalledSince = now;
    if (latency === undefined) return;
    const excess = Math.max(0, (this.#latency ?? 0) - latency);
    this.#latency = latency + excess * this.#getWeight(now);
    this.#sampledAt = now;
  }

  #getWeight(now: number): number {
    return DECAY_TIME / (DECAY_TIME + Math.max(0, now - this.#sampledAt));
  }
}
