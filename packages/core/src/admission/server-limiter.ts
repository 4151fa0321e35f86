import { AdaptiveLimiter } from "../adaptive/adaptive-limiter.ts";
import type { AdaptiveState, Phase } from "../adaptive/state.ts";
import { AnnouncedLimits } from "../limit/announced-limits.ts";
import { type Demand, type Feedback, type Limiter, type LimitStats, UNIT_DEMAND } from "../limit/limiter.ts";
import { Reservation } from "../limit/reservation.ts";
import type { SlowStart } from "../limit/slow-start.ts";
import type { Store } from "../limit/store.ts";
import type { LimiterChange } from "./admission.ts";
import type { AttemptRecord } from "./attempt-record.ts";
import { LONG_WAIT, ServerWait } from "./server-wait.ts";
import { SharedScope } from "./shared-scope.ts";

/** A block of this length is no empty token bucket, so a wait that the server names in it is probably real. */
export const LONG_BLOCK = 1000;
/** A server that has accepted nothing gives no reason to doubt its wait, so the first probe is this late. */
const UNDISPUTED_PROBE_DELAY = 5000;
const IGNORED: Feedback = { kind: "ignored" };

/** All that a server has shown of one scope's limits: by its rejections, its quota headers and the waits that it names. */
export class ServerLimiter implements Limiter {
  readonly announced = new AnnouncedLimits();
  wait: ServerWait | undefined;
  shared: SharedScope | undefined;
  lastSentAt = -Infinity;
  acceptedCount = 0;
  hasRejected = false;
  /** Whether a limit has ever been measured twice. */
  hasConfirmedLimit = false;
  readonly #adaptive: AdaptiveLimiter;
  readonly #reservation = new Reservation();
  /** Whether all of the scope's requests are alike, so that one's wait is likely to apply to the next. */
  readonly #isExact: boolean;
  /** The latest request, which stands for those to come. */
  #usualDemand: Demand = UNIT_DEMAND;
  #isTimingOut = false;
  #reportedPhase: Phase = "slow-start";

  constructor(slowStart: SlowStart, isExact: boolean) {
    this.#adaptive = new AdaptiveLimiter(slowStart);
    this.#isExact = isExact;
  }

  getState(now: number): AdaptiveState {
    return this.#adaptive.getState(now);
  }

  /** Returns the phase and the limit, if the phase has changed since the last call. */
  takeChange(now: number): Pick<LimiterChange, "phase" | "limit"> | undefined {
    const { phase } = this.getState(now);
    if (phase === this.#reportedPhase) return undefined;
    this.#reportedPhase = phase;
    return { phase, limit: this.getStats(undefined, now) };
  }

  /** Starts to share the scope's blocks and rate with other processes. */
  share(store: Store, name: string): SharedScope {
    return (this.shared ??= new SharedScope(store, name, this.#adaptive));
  }

  /** The tightest limit, for calls like `demand`. */
  getStats(demand: Demand | undefined, now: number): LimitStats | undefined {
    const { rate, concurrency } = this.getState(now);
    const announcedRate = this.announced.getRate(demand ?? this.#usualDemand);
    // The learned rate is a measurement of the same limit, unless it is clearly lower.
    if (announcedRate < Infinity && rate > announcedRate * 0.8)
      return { source: "announced", perSecond: 1000 * announcedRate };
    if (this.announced.concurrency < Infinity) return { source: "announced", concurrent: this.announced.concurrency };
    if (concurrency < Infinity) return { source: "learned", concurrent: concurrency };
    return rate < Infinity ? { source: "learned", perSecond: 1000 * rate } : undefined;
  }

  /** When this process will next probe a blocked server, or `now` if it is not blocked. */
  getProbeTime(now: number): number {
    return Math.max(now, this.getState(now).block?.nextProbeAt ?? now, this.wait?.readyAt ?? now);
  }

  getReadyTime(demand: Demand, now: number): number {
    const { announced } = this;
    return Math.max(
      this.#adaptive.getReadyTime(demand, now),
      announced.inFlightCount < announced.concurrency ? announced.getReadyTime(demand, now) : Infinity,
      this.#reservation.getReadyTime(demand, now),
      this.wait?.readyAt ?? now,
      this.shared?.getBlockEnd(now) ?? now,
    );
  }

  startAttempt(record: AttemptRecord, now: number): void {
    this.#usualDemand = record;
    this.lastSentAt = now;
    this.#adaptive.startAttempt(record, now);
    this.announced.startAttempt(record);
    this.#reservation.startAttempt(record);
    this.wait?.startAttempt(record, now);
  }

  endAttempt(record: AttemptRecord, feedback: Feedback, now: number): void {
    const { kind } = feedback;
    this.announced.endAttempt(record, feedback);
    // A count of requests cannot explain the rejection of one that was too large for a token quota.
    const isExplained = kind === "throttled" && this.announced.explains(record, feedback);
    // A limiter serves the requests that it accepts. Where those time out, a 503 is part of an outage.
    const isSymptom = kind === "overloaded" && this.#isTimingOut;
    this.#adaptive.endAttempt(record, isExplained || isSymptom ? IGNORED : feedback, now);
    if (kind === "ok" || kind === "timeout") this.#isTimingOut = kind === "timeout";
    if (kind === "ok") this.#addAcceptance(record);
    else if (kind === "throttled") this.#addRejection(record, feedback, isExplained, now);
    else if (kind === "unsent") this.wait?.cancelProbe(record);
  }

  endStream(record: AttemptRecord, now: number): void {
    this.#adaptive.endStream(record, now);
  }

  #addAcceptance(record: AttemptRecord): void {
    const { wait } = this;
    this.acceptedCount++;
    this.#reservation.addAcceptance(record);
    if (wait && record.sentAt >= (wait.isMandatory ? wait.endsAt : wait.startedAt)) this.wait = undefined;
  }

  #addRejection(record: AttemptRecord, feedback: Feedback, isExplained: boolean, now: number): void {
    const { retryAfter, blocks } = feedback;
    const { rate, isConfirmed } = this.getState(now);
    this.hasConfirmedLimit ||= isConfirmed;
    this.hasRejected = true;
    if (isExplained || rate < Infinity) this.#reservation.addRejection(record, feedback, now);
    if (!retryAfter) return;
    if (!this.wait?.isContinuedBy(record, retryAfter)) {
      const isLong = retryAfter > LONG_WAIT;
      const isCredible = blocks || isLong || this.#isWaitSupported(record, isExplained, now);
      const probeDelay = this.acceptedCount || !this.#isExact || isLong ? LONG_BLOCK : UNDISPUTED_PROBE_DELAY;
      this.wait = isCredible ? new ServerWait(retryAfter, probeDelay, now) : undefined;
    }
    this.wait?.addRejection(record, feedback, now);
  }

  /** Without other evidence a short wait is likely to be rounded up or random, and the adaptive limiter does better. */
  #isWaitSupported(record: AttemptRecord, isExplained: boolean, now: number): boolean {
    const { block, rate } = this.getState(now);
    if (!isExplained && this.announced.getReadyTime(record, now) > now + LONG_BLOCK) return true;
    if (!block) return this.#isExact && this.announced.inFlightCount <= 1 && rate === Infinity;
    // A process that has joined a shared block has missed its beginning.
    return record.sentAt - block.startedAt >= LONG_BLOCK || (!!this.shared && !this.acceptedCount);
  }
}
