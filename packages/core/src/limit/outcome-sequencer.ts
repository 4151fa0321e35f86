import { PROBE_LEASE } from "./limiter.ts";

/** The bound on the failure latency exceeds the slowest recent failure by this factor, and decays by the next. */
const LATENCY_MARGIN = 1.3;
const LATENCY_DECAY = 0.99;

/** An attempt, as a sequential test sees it. */
export interface Sample {
  readonly sentAt: number;
  /** Whether much depends on its outcome, so that it is presumed accepted only after twice as long. */
  readonly isProbe?: boolean;
  /** Infinity until it has an outcome. */
  endedAt: number;
  /** Undefined while it is in flight. A `void` outcome shows nothing about the server. */
  outcome: "accepted" | "failed" | "void" | undefined;
}

/**
 * Puts outcomes in send order. Failures usually return sooner than successes, so in order of arrival they would form
 * runs that the server never produced. An attempt that outlasts the failure latency counts as accepted, for good.
 */
export class OutcomeSequencer<S extends Sample> {
  /** An upper bound on the time that a failure takes to return. Undefined until one has. */
  failureLatency: number | undefined;
  /** The bound does not decay below this. */
  minLatency = 0;
  #samples: S[] = [];
  #headIndex = 0;

  /** When the oldest pending sample can be taken. */
  get nextDueAt(): number {
    const head = this.#samples[this.#headIndex];
    if (!head) return Infinity;
    return Math.min(head.endedAt, head.sentAt + (this.failureLatency ?? PROBE_LEASE) * (head.isProbe ? 2 : 1));
  }

  add(sample: S): void {
    this.#samples.push(sample);
  }

  setOutcome(sample: S, outcome: Sample["outcome"], now: number): void {
    sample.outcome = outcome;
    sample.endedAt = now;
    if (outcome !== "failed") return;
    // The two milliseconds cover the resolution of timers.
    const bound = (now - sample.sentAt) * LATENCY_MARGIN + 2;
    this.failureLatency = Math.max(bound, this.minLatency * LATENCY_MARGIN, (this.failureLatency ?? 0) * LATENCY_DECAY);
  }

  /** Passes on every sample that is due, with the time at which it became so. */
  drain(now: number, observe: (sample: S, isFailed: boolean, dueAt: number) => void): void {
    for (let dueAt = -Infinity; this.nextDueAt <= now;) {
      dueAt = Math.max(dueAt, this.nextDueAt);
      const sample = this.#samples[this.#headIndex++]!;
      if (sample.outcome !== "void") observe(sample, sample.outcome === "failed", dueAt);
    }
    if (this.#headIndex * 2 <= this.#samples.length) return;
    this.#samples.splice(0, this.#headIndex);
    this.#headIndex = 0;
  }
}
