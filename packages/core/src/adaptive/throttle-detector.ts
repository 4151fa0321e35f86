/** The background rejection ratios that the filter distinguishes. */
const NOISE_RATIOS = [0.001, 0.02, 0.08, 0.2, 0.35, 0.5, 0.65, 0.8];
/** The probability, per sample, that the background ratio changes to a given other one. */
const TRANSITION_PROBABILITY = 1e-5;
/** The same at a throttle event, which may have been the onset of noise. */
const ONSET_PROBABILITY = 0.003;
/** The alternative hypothesis: a limit rejects this share of the requests that noise would let through. */
const THROTTLED_SHARE = 0.5;
/** The threshold is this plus the log of the sample count, since every sample is a chance of a false alarm. */
const BASE_THRESHOLD = 2;
const MAX_THRESHOLD = 9;
const TRUSTED_RUN_WEIGHT = 0.3;

/** The probability of each of `NOISE_RATIOS`. */
type Distribution = readonly number[];

function normalize(weights: Distribution): Distribution {
  const sum = weights.reduce((a, b) => a + b);
  return weights.map((weight) => weight / sum + TRANSITION_PROBABILITY);
}

const getMeanRatio = (distribution: Distribution): number =>
  distribution.reduce((sum, weight, index) => sum + weight * NOISE_RATIOS[index]!, 0);

/**
 * Separates throttling from random rejections with Page's CUSUM test. Its null hypothesis is a background rejection
 * ratio, which a hidden Markov filter estimates from the runs of samples that did not cross the threshold.
 */
export class ThrottleDetector {
  /** The log likelihood ratio of throttling over noise, for the current run. */
  #score = 0;
  /** A server that has not throttled yet gets the benefit of a long history. */
  #sampleCount = 100;
  /** The background ratio before the current run, and after it if the run is noise. Each higher ratio is rarer. */
  #prior = normalize(NOISE_RATIOS.map((_, index) => 4 ** -index));
  #posterior = this.#prior;

  get noiseRatio(): number {
    return getMeanRatio(this.#prior);
  }

  /** Returns whether the server is throttling. Rejections above a known limit are expected, and teach no noise. */
  addSample(isRejected: boolean, isAboveLimit: boolean): boolean {
    const getLikelihood = (ratio: number) => (isRejected ? ratio : 1 - ratio);
    const noiseRatio = getMeanRatio(this.#posterior);
    const throttledRatio = noiseRatio + (1 - noiseRatio) * THROTTLED_SHARE;
    this.#score = Math.max(0, this.#score + Math.log(getLikelihood(throttledRatio) / getLikelihood(noiseRatio)));
    this.#posterior = normalize(this.#posterior.map((weight, index) => weight * getLikelihood(NOISE_RATIOS[index]!)));
    if (!this.#score) this.#prior = this.#posterior = isAboveLimit ? this.#prior : this.#posterior;
    return this.#score >= Math.min(MAX_THRESHOLD, BASE_THRESHOLD + Math.log(++this.#sampleCount));
  }

  /** Makes every moderate background ratio equally likely. */
  expectNoise(): void {
    this.#prior = this.#posterior = normalize(NOISE_RATIOS.map((ratio) => (ratio <= 0.2 ? 1 : 0)));
  }

  /**
   * Ends a run that crossed the threshold. One that no limit explains is evidence of noise. Under a limit that is
   * trusted, other clients are the likelier cause, and the run counts only as a fraction of one rejection.
   */
  endRun(isUnexplained: boolean, isTrusted: boolean): void {
    const weigh = (weight: number, index: number) => weight * NOISE_RATIOS[index]! ** TRUSTED_RUN_WEIGHT;
    const mix = (weight: number) => weight + ONSET_PROBABILITY * (1 / NOISE_RATIOS.length - weight);
    if (isUnexplained) this.#prior = isTrusted ? normalize(this.#prior.map(weigh)) : this.#posterior;
    if (!isTrusted) this.#prior = this.#prior.map(mix);
    this.restart();
  }

  restart(): void {
    this.#posterior = this.#prior;
    this.#score = this.#sampleCount = 0;
  }
}
