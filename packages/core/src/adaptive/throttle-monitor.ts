import type { Send } from "./history.ts";
import type { Phase } from "./state.ts";
import { ThrottleDetector } from "./throttle-detector.ts";

/** A measurement ends at this many rejections beyond the noise. Under noise it has reached a harmless rate by then. */
const MEASURING_REJECTION_COUNT = 8;
/** Noise above this ratio could hide a limit, so it is retested by pacing, after a number of rejections that grows. */
export const HIGH_NOISE_RATIO = 0.25;
const INITIAL_RETEST_COUNT = 120;
/** Pacing has stopped the rejections if the next event takes this many requests, or half as many and a higher pace. */
const EFFECTIVE_COUNT = 12;
/** Each time that it has, this many more failures are put down to other clients or to a lower limit, and not to noise. */
const TRUST_STEP = 4;

/** A request, with the conditions under which it was sent. */
export interface Observation extends Send {
  readonly phase: Phase;
  /** Whether it exceeded what the server is known to accept. */
  readonly isAboveLimit: boolean;
}

/** Decides when a throttle event occurs. Each is an experiment: a limit is real only if pacing stops the rejections. */
export class ThrottleMonitor {
  readonly #detector = new ThrottleDetector();
  /** Since the latest event. */
  #sampleCount = 0;
  #rejectionCount = 0;
  #retestCount = INITIAL_RETEST_COUNT;
  #trust = 0;
  #hasRejected = false;
  /** At the event that ended slow start. */
  #initialNoiseRatio = 0;

  get noiseRatio(): number {
    return this.#detector.noiseRatio;
  }

  /** Returns `noise` if the rejections that led to the current estimate have proved to be random. */
  observe({ phase, isAboveLimit, feedback }: Observation, isRejected: boolean): "throttled" | "noise" | undefined {
    this.#sampleCount++;
    // Servers fail at random far more often than they throttle at random.
    if (isRejected && !this.#hasRejected && feedback!.kind === "overloaded") this.#detector.expectNoise();
    this.#hasRejected ||= isRejected;
    if (phase === "measuring") return this.#measure(isRejected);
    this.#rejectionCount += Number(isRejected);
    if (this.#detector.addSample(isRejected, isAboveLimit)) return "throttled";
    if (phase === "paced")
      return !this.#trust && this.noiseRatio > 2 * this.#initialNoiseRatio + 0.1 ? "noise" : undefined;
    if (!isRejected || this.noiseRatio < HIGH_NOISE_RATIO || this.#rejectionCount < this.#retestCount) return undefined;
    this.#retestCount *= 4;
    return "throttled";
  }

  /** Ends the experiment at a throttle event, and returns whether the estimate that was enforced had an effect. */
  endExperiment(phase: Phase, isExpected: boolean): boolean {
    const isEffective = this.#sampleCount >= (isExpected ? EFFECTIVE_COUNT / 4 : EFFECTIVE_COUNT);
    // It takes about two rejections to cause an event. Any others speak for noise.
    const cleanCount = this.#sampleCount - 3 * Math.max(0, this.#rejectionCount - 2);
    const isProven = cleanCount >= (isExpected ? EFFECTIVE_COUNT / 2 : EFFECTIVE_COUNT);
    if (phase === "slow-start") this.#initialNoiseRatio = this.noiseRatio;
    if (phase === "paced")
      this.#trust = Math.max(0, Math.min(this.#trust + (isProven ? TRUST_STEP : -1), 2 * TRUST_STEP));
    this.#detector.endRun(phase === "paced" && !isExpected, this.#trust > 0);
    this.#sampleCount = this.#rejectionCount = 0;
    return isEffective;
  }

  /** Starts an experiment with no throttle event, on a limit that may be known to be real. */
  restart(isKnown: boolean): void {
    if (isKnown) this.#trust = Math.max(this.#trust, TRUST_STEP);
    this.#detector.restart();
  }

  #measure(isRejected: boolean): "throttled" | undefined {
    const allowance = 1.5 * Math.min(this.noiseRatio, HIGH_NOISE_RATIO);
    this.#rejectionCount = Math.max(0, this.#rejectionCount + Number(isRejected) - allowance);
    return isRejected && this.#rejectionCount >= MEASURING_REJECTION_COUNT ? "throttled" : undefined;
  }
}
