import { type Demand, type Feedback, isRejection, type Limiter, type SentAttempt } from "../limit/limiter.ts";
import { SlowStart } from "../limit/slow-start.ts";
import { ConcurrencyEstimator } from "./concurrency-estimator.ts";
import { History } from "./history.ts";
import { RateEstimator } from "./rate-estimator.ts";
import { Recovery } from "./recovery.ts";
import type { AdaptiveState, Phase } from "./state.ts";
import { type Observation, ThrottleMonitor } from "./throttle-monitor.ts";
import { WindowEstimator } from "./window-estimator.ts";

/** With too few rejections in this time, plus some round trips, there is no limit to measure. */
const MEASURING_TIMEOUT = 3000;

interface Attempt extends Observation {
  readonly epoch: number;
  readonly slowStart: SlowStart;
  isObserved: boolean;
}

/**
 * Learns one scope's limit from its rejections, as a state machine. docs/algorithm.md has the diagram.
 *
 * A throttle event is only a hypothesis: the limiter slows down to the measured limit, and sees whether the rejections
 * stop. Every estimate then grows until the next event, so one that is false expires within seconds.
 */
export class AdaptiveLimiter implements Limiter {
  readonly #history = new History<Attempt>();
  readonly #monitor = new ThrottleMonitor();
  readonly #rate = new RateEstimator(this.#history);
  readonly #concurrency = new ConcurrencyEstimator(this.#history);
  readonly #window = new WindowEstimator(this.#history);
  #slowStart: SlowStart;
  #phase: Phase = "slow-start";
  #enteredAt = 0;
  /** Set in the phase `recovery`. */
  #recovery: Recovery | undefined;
  /** Counts the transitions. An attempt from an earlier epoch says nothing of the current estimate. */
  #epoch = 0;
  #acceptedCount = 0;

  constructor(slowStart = new SlowStart()) {
    this.#slowStart = slowStart;
  }

  getState(now: number): AdaptiveState {
    this.#advance(now);
    const { count, length, isConfirmed: hasWindow } = this.#window;
    return {
      phase: this.#phase === "slow-start" && hasWindow ? "paced" : this.#phase,
      rate: Math.min(this.#rate.rate || Infinity, hasWindow ? count / length : Infinity),
      pace: this.#rate.rate,
      concurrency: this.#concurrency.cap,
      isConfirmed: hasWindow || this.#rate.confirmationCount > 0 || this.#concurrency.confirmationCount > 0,
      noiseRatio: this.#monitor.noiseRatio,
      block: this.#recovery?.getState(hasWindow ? length : 0, now),
    };
  }

  getReadyTime(demand: Demand, now: number): number {
    this.#advance(now);
    const readyTime =
      this.#recovery?.getReadyTime(now) ??
      Math.max(
        this.#slowStart.getReadyTime(demand, now),
        this.#rate.pacer?.getReadyTime(now) ?? now,
        this.#window.getReadyTime(now),
        this.#concurrency.getReadyTime(now),
      );
    return Math.min(readyTime, this.#history.sequencer.nextDueAt);
  }

  startAttempt(attempt: SentAttempt, now: number): void {
    this.#advance(now);
    const recovery = this.#recovery;
    if (recovery) recovery.probes.lastProbeAt = now;
    else if (this.#window.startRound(now)) this.#startTrial(now);
    const { pacer } = this.#rate;
    const isTrial = !recovery && this.#window.isProbing;
    this.#history.add(attempt, {
      sentAt: now,
      endedAt: Infinity,
      releasedAt: Infinity,
      outcome: undefined,
      feedback: undefined,
      isProbe: !!recovery,
      isObserved: false,
      isAboveLimit: isTrial || this.#concurrency.isProbing || !!pacer?.isProbing(now),
      phase: isTrial ? "paced" : this.#phase,
      epoch: this.#epoch,
      slowStart: this.#slowStart,
    });
    this.#slowStart.startAttempt(attempt, now);
    pacer?.takeToken(now);
  }

  endAttempt(attempt: SentAttempt, feedback: Feedback, now: number): void {
    const send = this.#history.inFlight.get(attempt)!;
    const isRejected = isRejection(feedback);
    // A rejection leaves the slow start window only once the monitor has seen it.
    if (!isRejected || send.isObserved) send.slowStart.endAttempt(attempt, feedback);
    if (isRejected || feedback.kind === "unsent") this.#rate.pacer?.refundToken(now);
    this.#history.setFeedback(send, feedback, now);
    if (!feedback.isStreaming) this.#history.release(attempt, now);
    this.#advance(now);
  }

  endStream(attempt: SentAttempt, now: number): void {
    this.#history.release(attempt, now);
  }

  /** Paces at a rate, in requests per millisecond, that some process has just measured for all of them. */
  adoptRate(rate: number, now: number): void {
    // A recovery that is under way is of the same event, and must not lower the rate again.
    this.#rate.resume(rate, this.#recovery ? undefined : { time: now, acceptedCount: this.#acceptedCount }, now);
    this.#concurrency.reset();
    this.#monitor.restart(true);
    if (!this.#recovery) this.#enter("paced", now);
  }

  /** Applies the outcomes and timeouts that are due, each as of its own time. */
  #advance(now: number): void {
    this.#history.sequencer.drain(now, (send, isRejected, dueAt) => {
      this.#expireEstimate(dueAt);
      send.isObserved = true;
      if (isRejected) send.slowStart.release();
      else this.#acceptedCount++;
      this.#observe(send, isRejected, dueAt);
    });
    this.#expireEstimate(now);
  }

  #observe(send: Attempt, isRejected: boolean, now: number): void {
    const recovery = this.#recovery;
    const isCurrent = send.epoch === this.#epoch;
    if (recovery) {
      if (isRejected) recovery.addRejection(send, isCurrent, this.#acceptedCount);
      else if (isCurrent || recovery.addAcceptance(send)) this.#exitRecovery(recovery, send, now);
      return;
    }
    const result = isCurrent && this.#monitor.observe(send, isRejected);
    if (result === "throttled") this.#enterRecovery(send, now);
    else if (result === "noise" && this.#phase === "paced") this.#discardEstimate(now);
  }

  #expireEstimate(now: number): void {
    const hasExpired =
      this.#phase === "measuring"
        ? now > this.#enteredAt + MEASURING_TIMEOUT + 6 * this.#history.latency
        : this.#phase === "paced" && (this.#rate.pacer ?? this.#concurrency).gain?.hasExpired(now);
    if (hasExpired) this.#discardEstimate(now);
  }

  #enterRecovery(send: Attempt, now: number): void {
    const { rate, confirmationCount } = this.#rate;
    const isExpected = send.isAboveLimit;
    const event = {
      time: send.sentAt,
      phase: this.#phase,
      isExpected,
      window: this.#window.getFullWindow(send.sentAt),
      rate,
      isRateConfirmed: confirmationCount > 0,
      // A cap that did not predict the event is refuted, and a confirmed rate that did needs no other explanation.
      isCapPlausible: this.#concurrency.isPlausible && (isExpected ? confirmationCount < 2 : !this.#concurrency.gain),
      noiseRatio: this.#monitor.noiseRatio,
      wasEffective: this.#monitor.endExperiment(this.#phase, isExpected),
    };
    this.#recovery = new Recovery(event, this.#history, now);
    this.#recovery.addRejection(send, false, this.#acceptedCount);
    this.#enter("recovery", now);
  }

  #exitRecovery(recovery: Recovery, send: Attempt, now: number): void {
    const hadCap = !!this.#concurrency.gain;
    const cap = recovery.getCap();
    if (!cap) this.#updateRateOrWindow(recovery, send, now);
    else {
      // Noise leaves some requests running too, so one event sets no cap.
      if (recovery.event.phase !== "slow-start") this.#concurrency.update(cap, now);
      this.#rate.suspend(recovery.checkpoint);
    }
    if (!this.#rate.pacer && !(hadCap && cap)) this.#restartSlowStart(2, recovery.event.time);
    this.#recovery = undefined;
    const isPaced = this.#rate.pacer ?? this.#concurrency.gain;
    this.#enter(isPaced ? "paced" : this.#window.isConfirmed ? "slow-start" : "measuring", now);
  }

  #updateRateOrWindow(recovery: Recovery, send: Attempt, now: number): void {
    const { event, checkpoint } = recovery;
    const block = recovery.getBlock(send.sentAt);
    this.#concurrency.refute();
    if (block) this.#window.update(event.window, block);
    else if (!event.isExpected) this.#window.isConfirmed = false;
    if (!block || !this.#window.count) this.#rate.update(checkpoint, event, now);
    // A confirmed rate is a second limit, inside the window.
    else if (event.isRateConfirmed) this.#rate.resume(event.rate, undefined, now);
    else this.#rate.reset(checkpoint);
  }

  #startTrial(now: number): void {
    this.#restartSlowStart(1, now);
    this.#monitor.restart(false);
  }

  #discardEstimate(now: number): void {
    this.#rate.reset();
    this.#concurrency.reset();
    // Noise is no reason for the caution that its throttle events brought.
    if (this.#monitor.noiseRatio > 0.1) this.#slowStart = new SlowStart();
    this.#enter("slow-start", now);
  }

  #enter(phase: Phase, now: number): void {
    this.#phase = phase;
    this.#enteredAt = now;
    this.#epoch++;
  }

  /** Where rejections are slow, a window that restarted from `minWindow` would take long to regain its throughput. */
  #restartSlowStart(minWindow: number, time: number): void {
    const { latency } = this.#history;
    this.#slowStart = new SlowStart(Math.max(minWindow, this.#history.getThroughput(time) * latency), latency);
  }
}
