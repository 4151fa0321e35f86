import type { History, Send } from "./history.ts";
import { ProbeSchedule } from "./probe-schedule.ts";
import type { Checkpoint } from "./rate-estimator.ts";
import type { Block, BlockState, ThrottleEvent } from "./state.ts";

/** A block that is shorter, or has fewer rejections, is an empty token bucket or noise, and not a window. */
const MIN_BLOCK_DURATION = 250;
const MIN_BLOCK_COUNT = 5;
/** This many accepted requests show how many the server runs at once or, after the event, that it is not blocked. */
const SAMPLE_COUNT = 20;

/** The period from a throttle event until the server accepts requests again, and the evidence of what caused it. */
export class Recovery {
  readonly event: ThrottleEvent;
  readonly probes: ProbeSchedule;
  /** The latest rejection. */
  checkpoint: Checkpoint;
  readonly #history: History;
  /** The send time of the latest accepted request, or of the event. */
  #blockedAt: number;
  #acceptedCount = 0;
  #consecutiveRejectionCount = 0;
  /** Whether any rejection was an explicit rate limit, and not a 503. */
  #isExplicit = false;
  /** The requests that the server was running when it rejected. 0 once a concurrency limit is ruled out. */
  #runningCount = 0;
  /** The same, with the accepted requests that were on the network. */
  #inFlightCount = 0;

  constructor(event: ThrottleEvent, history: History, now: number) {
    this.event = event;
    this.probes = new ProbeSchedule(event, history, now);
    this.checkpoint = { time: event.time, acceptedCount: 0 };
    this.#history = history;
    this.#blockedAt = event.time;
  }

  getReadyTime(now: number): number {
    const { inFlight, sequencer } = this.#history;
    // Under a concurrency limit there is room as soon as a request ends.
    if (inFlight.size < this.#runningCount && sequencer.nextDueAt === Infinity) return now;
    return this.probes.getNextTime(this.checkpoint.time, this.#windowCount);
  }

  /** `windowLength` is that of a confirmed window, or 0. */
  getState(windowLength: number, now: number): BlockState {
    const { inFlight, latency, lastReleasedAt } = this.#history;
    const { window, time, rate } = this.event;
    const windowCount = this.#windowCount;
    const [oldest] = inFlight.values();
    const isRunning = !!oldest && oldest.sentAt < now - 2 * latency;
    const explainedDuration = Math.max(windowCount && 1000, windowLength, rate && 3 / rate);
    return {
      startedAt: this.#blockedAt,
      idleSince: isRunning ? Infinity : Math.max(this.#blockedAt, lastReleasedAt),
      outageAt: this.#isExplicit || (isRunning && this.#runningCount) ? Infinity : this.#blockedAt + explainedDuration,
      mayBeWindow: windowCount >= 3 && (window.reopensAt !== undefined || time < window.startedAt + 2000),
      nextProbeAt: this.probes.getNextTime(this.checkpoint.time, windowCount),
    };
  }

  addRejection(send: Send, isProbe: boolean, acceptedCount: number): void {
    const history = this.#history;
    const { sentAt, endedAt, feedback } = send;
    this.probes.addRejection(send);
    this.checkpoint = { time: sentAt, acceptedCount };
    this.#consecutiveRejectionCount++;
    this.#isExplicit ||= feedback!.kind === "throttled";
    if (!this.event.isCapPlausible || (isProbe && !this.#runningCount)) return;
    const runningCount = history.countRunning(sentAt + history.jitter, endedAt);
    const inFlightCount = history.countRunning(sentAt + history.jitter, sentAt);
    this.#inFlightCount = Math.max(this.#inFlightCount, inFlightCount);
    // A cap on requests in flight is no model of the server if many of them are on the network.
    if (!isProbe) this.#runningCount = runningCount > 0.6 * inFlightCount ? runningCount : 0;
    else if (inFlightCount < this.#runningCount) this.#runningCount = 0;
  }

  /** Records the acceptance of a request that was in flight at the event. Returns whether that ends the recovery. */
  addAcceptance({ sentAt }: Send): boolean {
    this.#blockedAt = sentAt;
    this.#consecutiveRejectionCount = 0;
    return ++this.#acceptedCount >= SAMPLE_COUNT && sentAt > this.event.time + this.#history.jitter;
  }

  /** The concurrency limit that explains the rejections, or 0 if the server has lately accepted more at once. */
  getCap(): number {
    if (!this.#runningCount || this.event.window.isTrial) return 0;
    const history = this.#history;
    const recent = history.accepted.sends.slice(-SAMPLE_COUNT);
    const peak = Math.max(...recent.map(({ sentAt }) => history.countRunning(sentAt, sentAt + history.latency)));
    return peak <= this.#inFlightCount ? Math.max(peak, this.#runningCount) : 0;
  }

  /** The block that ended at `reopenedAt`, if a window predicted it or no token bucket could explain it. */
  getBlock(reopenedAt: number): Block | undefined {
    const { window, time, isRateConfirmed } = this.event;
    const { retryAt } = this.probes;
    // With every call asleep no probe was sent, and the server's wait, which is rounded up, is all the evidence.
    const lastedUntil = Math.max(this.checkpoint.time, reopenedAt >= retryAt ? retryAt - 1000 : -Infinity);
    const isCertain = this.#consecutiveRejectionCount >= MIN_BLOCK_COUNT || lastedUntil > this.checkpoint.time + 1000;
    const meanInterval = (reopenedAt - window.startedAt) / this.#windowCount;
    const minDuration = Math.max(isRateConfirmed ? 1000 : MIN_BLOCK_DURATION, this.#history.latency, 2 * meanInterval);
    const isLong = isCertain && lastedUntil - this.#blockedAt > minDuration;
    return isLong || window.isTrial ? { startedAt: time, lastedUntil, reopenedAt } : undefined;
  }

  /** The requests that were accepted in the window that the event may have ended. */
  get #windowCount(): number {
    return this.#history.accepted.countBetween(this.event.window.startedAt, this.#blockedAt + 1);
  }
}
