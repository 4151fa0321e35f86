import { PROBE_LEASE } from "@backoff-fetch/core/pool";

/** This many consecutive failures eject an endpoint. */
const FAILURE_THRESHOLD = 3;
/** Random failures form runs too, so the first probe comes soon. The interval doubles after each that fails. */
const MIN_PROBE_INTERVAL = 125;
const MAX_PROBE_INTERVAL = 10_000;

/** Passive outlier detection: consecutive failures eject an endpoint, and the success of a probe readmits it. */
export class Ejection {
  isEjected = false;
  /** When the next probe may be sent. */
  probeAt = -Infinity;
  #failureCount = 0;
  #ejectedAt = -Infinity;
  #interval = MIN_PROBE_INTERVAL;

  startAttempt(now: number): void {
    if (this.isEjected) this.probeAt = now + PROBE_LEASE;
  }

  addSuccess(sentAt: number): void {
    // A slow response to an earlier request does not show a recovery.
    if (this.isEjected && sentAt <= this.#ejectedAt) return;
    this.isEjected = false;
    this.probeAt = -Infinity;
    this.#failureCount = 0;
  }

  /** `isFinal` is for a failure that would recur, such as a 401. One of those ejects the endpoint. */
  addFailure(sentAt: number, isFinal: boolean, now: number): void {
    if (this.isEjected) {
      if (sentAt <= this.#ejectedAt) return;
      this.#interval = Math.min(2 * this.#interval, MAX_PROBE_INTERVAL);
    } else {
      if (++this.#failureCount < FAILURE_THRESHOLD && !isFinal) return;
      this.isEjected = true;
      this.#ejectedAt = now;
      this.#interval = MIN_PROBE_INTERVAL;
    }
    this.probeAt = now + this.#interval;
  }

  /** For an attempt that shows nothing, such as an aborted one. If it was a probe, its lease ends. */
  addInconclusive(sentAt: number): void {
    if (this.isEjected && sentAt > this.#ejectedAt) this.probeAt = sentAt + this.#interval;
  }
}
