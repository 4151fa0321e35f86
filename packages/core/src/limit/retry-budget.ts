import { type Demand, type Feedback, type Limiter, type SentAttempt, showsHealth, TIMER_SLACK } from "./limiter.ts";
import { OutcomeSequencer, type Sample } from "./outcome-sequencer.ts";

/** This many consecutive failures are an outage. */
const MIN_FAILURE_RUN = 9;
/** Random failures form runs too, so the threshold rises by this multiple of the mean run, a moving average. */
const NOISE_FACTOR = 7;
const RUN_WEIGHT = 0.15;
/** The retries that go before any is delayed, so that a handful of callers never notice the budget. */
const FREE_RETRY_COUNT = 8;
/** Probes are a share of the outage's age apart, between these. While new calls probe anyway, the larger applies. */
const MIN_PROBE_INTERVAL = 500;
const MAX_PROBE_INTERVAL = 2000;
const PROBE_BACKOFF = 0.1;
/** A probe that cannot be repeated is a lost call, so those back off by this share, without bound. */
const UNREPEATABLE_PROBE_BACKOFF = 0.25;
/** A backlog is released at this multiple of the arrival rate, which is measured over at least a duration. */
const RELEASE_FACTOR = 1.5;
const ARRIVAL_DURATION = 2000;
const MIN_RELEASE_RATE = 5 / 1000;
/** After timeouts, a success this far from the usual latency toward the timeout shows a server that is still behind. */
const SLOW_SHARE = 0.25;

/** What a budget reads of its surroundings. */
export interface BudgetGauges {
  /** The number of calls that it is delaying. */
  getBacklog(): number;
  /** The number of those that have not been sent yet. */
  getUnsentCount(): number;
  getUsualLatency(): number;
}

/** Whether a demand waits during an outage. Other first attempts cost nothing, and find the recovery. */
export const isDeferrable = ({ attempt, isRepeatable }: Demand): boolean => attempt > 1 || !isRepeatable;

/**
 * Delays retries, and requests that cannot be repeated, while an upstream fails every request. Only probes are sent
 * then. After the first success the backlog is released in proportion to the rate at which calls arrive.
 */
export class RetryBudget implements Limiter {
  /** The number of consecutive failures, in send order. */
  failureRun = 0;
  /** When the first and the latest of them were sent. */
  failingSince = 0;
  lastFailedAt = -Infinity;
  /** The longest wait that the server has asked for in the current outage. */
  serverWait = 0;
  readonly #gauges: BudgetGauges;
  readonly #sequencer = new OutcomeSequencer<Sample>();
  readonly #samples = new Map<SentAttempt, Sample>();
  #meanRun = 0;
  #freeRetryCount = FREE_RETRY_COUNT;
  /** How long attempts ran before they timed out, if any did in the current outage. */
  #timeout = Infinity;
  /** From 1, if the latest success was as fast as usual, down to 0 if it was slow. It scales the release rate. */
  #headroom = 1;
  #respondedAt = -Infinity;
  #releasedAt = -Infinity;
  #arrivalCount = 0;
  #arrivalsSince: number | undefined;
  #releaseRate = MIN_RELEASE_RATE;

  constructor(gauges: BudgetGauges) {
    this.#gauges = gauges;
  }

  isFailing(now: number): boolean {
    this.#sequencer.drain(now, ({ sentAt }, isFailed) => this.#observe(sentAt, isFailed));
    return this.failureRun >= this.#threshold;
  }

  /** Whether the server is failing or, after timeouts, is still slow. Extra requests would fail, or renew its stall. */
  isSaturated(now: number): boolean {
    return this.isFailing(now) || !this.#headroom;
  }

  isEngaged(now: number): boolean {
    return this.isFailing(now) || this.#gauges.getBacklog() > 0;
  }

  getReadyTime(demand: Demand, now: number): number {
    if (!isDeferrable(demand) || !this.isEngaged(now)) return now;
    const isRetry = demand.attempt > 1;
    if (!this.isFailing(now)) return Math.min(this.#nextReleaseAt, this.#releasedAt + MAX_PROBE_INTERVAL);
    if (isRetry && this.#freeRetryCount > 0) return now;
    const age = this.lastFailedAt - this.failingSince;
    const interval = Math.max(MIN_PROBE_INTERVAL, age * (isRetry ? PROBE_BACKOFF : UNREPEATABLE_PROBE_BACKOFF));
    const quietAt = Math.max(this.#releasedAt, this.#respondedAt) + interval;
    return Math.min(quietAt, isRetry ? this.#releasedAt + MAX_PROBE_INTERVAL : Infinity, this.#sequencer.nextDueAt);
  }

  startAttempt(attempt: SentAttempt, now: number): void {
    const sample = { sentAt: now, endedAt: Infinity, outcome: undefined };
    if (isDeferrable(attempt) && this.isEngaged(now)) {
      const dueAt = this.#nextReleaseAt;
      const isFailing = this.isFailing(now);
      // A call that has timed out of the queue is sent early, and the next release is later for it.
      const isOnSchedule = dueAt > now - TIMER_SLACK && dueAt <= now + (isFailing ? 0 : MIN_PROBE_INTERVAL);
      this.#releasedAt = isOnSchedule ? dueAt : now;
      if (isFailing) this.#freeRetryCount--;
    }
    this.#samples.set(attempt, sample);
    this.#sequencer.add(sample);
  }

  endAttempt(attempt: SentAttempt, { kind, retryAfter = 0 }: Feedback, now: number): void {
    const sample = this.#samples.get(attempt)!;
    this.#samples.delete(attempt);
    const isEngaged = this.isEngaged(now);
    if (kind === "unsent" && isDeferrable(attempt) && this.#releasedAt >= attempt.sentAt - TIMER_SLACK) {
      this.#releasedAt = -Infinity;
    }
    if (!showsHealth(kind)) return this.#sequencer.setOutcome(sample, "void", now);
    this.#updateHeadroom(kind, now - attempt.sentAt, isEngaged);
    const isHealthy = kind === "ok" && this.#headroom > 0;
    this.#sequencer.setOutcome(sample, isHealthy ? "accepted" : "failed", now);
    this.serverWait = isHealthy && !isEngaged ? 0 : Math.max(this.serverWait, retryAfter);
    this.#respondedAt = now;
    if (attempt.attempt === 1) this.#countArrival(isEngaged, now);
    // The release rate governs successes, or random failures could keep a backlog from draining.
    else if (!isHealthy && !this.isFailing(now) && this.#headroom === 1) this.#releasedAt -= 1 / this.#releaseRate;
  }

  get #threshold(): number {
    return MIN_FAILURE_RUN + Math.floor(NOISE_FACTOR * this.#meanRun);
  }

  get #nextReleaseAt(): number {
    return this.#headroom ? this.#releasedAt + 1 / (this.#releaseRate * this.#headroom) : Infinity;
  }

  #observe(sentAt: number, isFailed: boolean): void {
    if (isFailed) {
      if (!this.failureRun++) this.failingSince = sentAt;
      this.lastFailedAt = sentAt;
      return;
    }
    this.#meanRun += (Math.min(this.failureRun, MIN_FAILURE_RUN) - this.#meanRun) * RUN_WEIGHT;
    this.failureRun = 0;
    this.#freeRetryCount = FREE_RETRY_COUNT;
  }

  /** Releasing the backlog onto a server that is still behind would renew its stall. */
  #updateHeadroom(kind: Feedback["kind"], latency: number, isEngaged: boolean): void {
    const usual = this.#gauges.getUsualLatency();
    if (kind === "timeout" && usual && latency > usual) this.#timeout = latency;
    else if (kind === "ok" && !isEngaged) this.#timeout = Infinity;
    // A request that may yet time out is not presumed accepted, however fast other failures return.
    this.#sequencer.minLatency = Math.max(
      this.#timeout < Infinity ? this.#timeout : 0,
      isEngaged ? MIN_PROBE_INTERVAL : 0,
    );
    if (kind !== "ok") return;
    const slowness = Math.max(0, latency - usual) / ((this.#timeout - usual) * SLOW_SHARE);
    this.#headroom = Math.max(0, Math.min(1, 1 - slowness));
  }

  /** Keeps the highest mean rate of the current outage: a batch arrives once, and then only waits. */
  #countArrival(isEngaged: boolean, now: number): void {
    let duration = now - (this.#arrivalsSince ??= now);
    if (!isEngaged) {
      this.#releaseRate = MIN_RELEASE_RATE;
      if (duration > 2 * ARRIVAL_DURATION) {
        this.#arrivalCount *= (ARRIVAL_DURATION / duration) ** 2 * 2;
        this.#arrivalsSince = now - (duration = ARRIVAL_DURATION);
      }
    }
    const arrivalRate = (++this.#arrivalCount + this.#gauges.getUnsentCount()) / Math.max(ARRIVAL_DURATION, duration);
    this.#releaseRate = Math.max(this.#releaseRate, RELEASE_FACTOR * arrivalRate);
  }
}
