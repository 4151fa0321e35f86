import { type Demand, type Feedback, PROBE_LEASE, type Quota, type SentAttempt } from "./limiter.ts";
import { COMMON_PERIODS, HEADER_ROUNDING } from "./periods.ts";
import type { SendLog } from "./send-log.ts";

/** Requests that were sent this close together may have arrived in either order. */
const JITTER = 30;
/** Without a `cost` in the quota's unit, a request is estimated at this many bytes a token, plus an overhead. */
const BYTES_PER_TOKEN = 4;
const OVERHEAD_TOKENS = 5;
/** The share of a request's cost by which the quota must exceed it. */
const MARGIN = 0.02;
const MAX_TEST_DELAY = 10_000;
/** A quota is ignored while this many readings in a row, since it ran out, have each shown a full one. */
const MAX_UNCHANGED_COUNT = 6;
/** The share of the evidence on costs that is kept at each reading. */
const EVIDENCE_DECAY = 0.98;

interface Reading extends Quota {
  /** The send time of the request that it came with. */
  readonly time: number;
  readonly retryAfter: number;
}

/**
 * Follows one quota that the server announces: its latest reading, less what was sent since. A window frees nothing
 * before its reset, and then only what has left it. A bucket refills evenly. The first time that a window is exhausted,
 * one request tests it, and if that is accepted the quota is ignored.
 */
export class AnnouncedQuota {
  readonly #unit: string;
  readonly #accepted: SendLog<SentAttempt>;
  #reading: Reading | undefined;
  /** The earliest time that any reading has given for the current reset. */
  #resetAt = 0;
  /** Counted from a request, and from its response. A slow response inflates the first. */
  #longestReset = 0;
  #longestStatedReset = 0;
  #capacity = 0;
  /** The most that has remained. It is under the capacity if that is overstated, or shared with other clients. */
  #maxRemaining = 0;
  /** Per millisecond, if it is a bucket. */
  #refillRate = 0;
  /** The requests that the reading may not include, with their estimated costs, and the sum of those. */
  readonly #uncounted = new Map<SentAttempt, number>();
  #uncountedCost = 0;
  /** The real cost over the estimate, and its evidence: how far the readings fell over requests of what estimate. */
  #correction = 1;
  #evidence: { used: number; estimated: number } | undefined;
  /** A quota is credible once it has been seen above 0, or on a rejection. */
  #trust: "none" | "credible" | "proven" | "refuted" = "none";
  #testAttempt: SentAttempt | undefined;
  #lastSentAt = -Infinity;
  /** A quota that never falls is for something narrower than this scope, such as each id. Undefined until it runs out. */
  #unchangedCount: number | undefined;

  constructor(unit: string, accepted: SendLog<SentAttempt>) {
    this.#unit = unit;
    this.#accepted = accepted;
  }

  /** In requests like `demand` per millisecond. */
  getRate(demand: Demand): number {
    const rate = this.#refillRate || this.#capacity / this.#windowLength;
    return this.#activeReading ? rate / this.#getCost(demand) : Infinity;
  }

  /** Whether it is a bucket that held too little for a rejected request, going by that response's own reading. */
  explains(attempt: SentAttempt, { remaining, refills }: Quota): boolean {
    return refills && !!this.#refillRate && remaining < this.#getCost(attempt) * 2;
  }

  getReadyTime(demand: Demand, now: number): number {
    const reading = this.#activeReading;
    if (!reading) return now;
    const cost = this.#getCost(demand);
    const deficit = this.#uncountedCost * this.#correction + cost + this.#getMargin(demand) - reading.remaining;
    // What can never fit is for the server to reject. The demand of a whole queue has no attempt number.
    if (deficit <= 0 || (cost > this.#capacity && demand.attempt)) return now;
    if (this.#refillRate) return reading.time + JITTER + deficit / this.#refillRate;
    const probeAt = this.#lastSentAt < this.#resetAt ? this.#resetAt : this.#lastSentAt + PROBE_LEASE;
    // In a sliding window, the oldest request leaves before the reset.
    const oldest = this.#unit === "requests" ? this.#accepted.sends.at(-this.#maxRemaining) : undefined;
    const leavesAt = (oldest?.sentAt ?? Infinity) + this.#windowLength + JITTER;
    return Math.min(probeAt, Math.max(leavesAt, this.#resetAt - HEADER_ROUNDING), this.#getTestTime(cost));
  }

  startAttempt(attempt: SentAttempt): void {
    const reading = this.#activeReading;
    // It may also have bypassed the queue, before the test was due.
    if (reading && this.#getTestTime(this.#getCost(attempt)) < Infinity) this.#testAttempt = attempt;
    const estimate = this.#getEstimate(attempt);
    this.#uncounted.set(attempt, estimate);
    this.#uncountedCost += estimate;
    this.#lastSentAt = attempt.sentAt;
    if (reading && this.#unit === "requests" && this.#uncountedCost >= reading.remaining) this.#unchangedCount ??= 0;
  }

  endAttempt(attempt: SentAttempt, { kind, retryAfter }: Feedback, quota: Quota | undefined): void {
    this.#markCounted(attempt, kind === "ok");
    if (attempt === this.#testAttempt) {
      this.#testAttempt = undefined;
      if (kind === "ok" || kind === "throttled") this.#trust = kind === "ok" ? "refuted" : "proven";
    }
    const expiresAt = kind === "ok" ? (this.#reading?.time ?? 0) + JITTER : this.#resetAt;
    if (kind === "unsent") this.#lastSentAt = this.#accepted.getSendTime(1);
    else if (quota) this.#addReading(quota, attempt, kind !== "ok", retryAfter);
    // A quota that is not repeated has expired: at a success, or at any outcome after its reset.
    else if (attempt.sentAt >= expiresAt) this.#reading = undefined;
  }

  /** A window of a second or two is lost in the rounding of its reset, and is left to the adaptive limiter. */
  get #activeReading(): Reading | undefined {
    const isTrusted = this.#trust === "credible" || this.#trust === "proven";
    const minLength = Math.min(this.#windowLength, this.#longestStatedReset);
    const isPrecise = this.#refillRate || this.#reading?.window || minLength > 1.5 * HEADER_ROUNDING;
    return isTrusted && isPrecise && (this.#unchangedCount ?? 0) < MAX_UNCHANGED_COUNT ? this.#reading : undefined;
  }

  get #windowLength(): number {
    const longest = this.#longestReset;
    const isNear = (period: number) => period <= longest && period >= longest - HEADER_ROUNDING;
    return this.#reading?.window ?? COMMON_PERIODS.findLast(isNear) ?? longest;
  }

  /** A large request that falls just short loses its capacity to small ones, so each rejection widens its margin. */
  #getMargin(demand: Demand): number {
    if (this.#unit === "requests") return 0;
    const cost = this.#getCost(demand);
    // Some servers round to thousands.
    const roundingError = this.#reading!.remaining % 1000 ? 0 : 500;
    return Math.max(0, Math.min(cost * MARGIN * demand.attempt ** 2 + roundingError, this.#capacity - cost));
  }

  /** When a bucket would have room, were the reset the time until it is full, or when the server has said to retry. */
  #getTestTime(cost: number): number {
    const { time, remaining, reset, retryAfter } = this.#reading!;
    if (this.#trust !== "credible" || this.#testAttempt || this.#refillRate || remaining >= cost) return Infinity;
    const delay = Math.min((reset * cost) / this.#capacity, retryAfter, MAX_TEST_DELAY);
    const testAt = Math.max(time, this.#lastSentAt) + JITTER + delay;
    return testAt < this.#resetAt - HEADER_ROUNDING ? testAt : Infinity;
  }

  #addReading(quota: Quota, attempt: SentAttempt, wasRejected: boolean, retryAfter = Infinity): void {
    const { sentAt: time, endedAt } = attempt;
    const { remaining } = quota;
    const previous = this.#reading;
    // From the request, which is when the server looked.
    const reset = quota.reset + (quota.isMoment ? endedAt - time : 0);
    this.#longestStatedReset = Math.max(this.#longestStatedReset, quota.reset);
    this.#updateModel(quota, reset, wasRejected);

    const refilled = previous ? previous.remaining + this.#refillRate * (time - previous.time) : Infinity;
    const expected = Math.min(this.#capacity, refilled);
    const isNewer = !previous || time > previous.time + JITTER;
    if (!isNewer && (time < previous.time - JITTER || remaining > expected)) return;

    const resetAt = time + reset + JITTER;
    const hasFallen = !!previous && remaining < previous.remaining + Number(wasRejected);
    const isSameReset = hasFallen && time < this.#resetAt && resetAt < this.#resetAt + HEADER_ROUNDING;
    this.#resetAt = isSameReset ? Math.min(this.#resetAt, resetAt) : resetAt;
    this.#reading = { ...quota, time, retryAfter };
    this.#markCountedBefore(time - JITTER);
    // A count of requests is no estimate. It falls faster only because of other clients.
    if (previous && this.#unit !== "requests") this.#updateCorrection(expected - remaining, attempt, isNewer);
    else this.#evidence = undefined;
  }

  /** Learns what kind of quota it is. This does not depend on the order of the readings. */
  #updateModel({ limit, remaining, refills }: Quota, reset: number, wasRejected: boolean): void {
    if (this.#trust === "none" && (remaining > 0 || wasRejected)) this.#trust = "credible";
    this.#maxRemaining = Math.min(limit ?? Infinity, Math.max(this.#maxRemaining, remaining + 1));
    this.#capacity = limit ?? this.#maxRemaining;
    this.#updateUnchangedCount(remaining, wasRejected);
    this.#longestReset = Math.max(this.#longestReset, reset);
    // Resets are rounded, so only a bucket that is far from full shows its rate well.
    if (refills && limit && reset && (!this.#refillRate || reset > this.#longestReset / 2)) {
      this.#refillRate = Math.max(0, limit - remaining) / reset;
    }
  }

  #updateUnchangedCount(remaining: number, wasRejected: boolean): void {
    const count = this.#unchangedCount;
    if (remaining < this.#capacity - 1) this.#unchangedCount = undefined;
    // A quota of one cannot fall, so only its rejections support it.
    else if (wasRejected) this.#unchangedCount = Math.max((count ?? 0) - MAX_UNCHANGED_COUNT, -2 * MAX_UNCHANGED_COUNT);
    else if (count !== undefined) this.#unchangedCount = count + 1;
  }

  /** `used` is how far the reading has fallen since the previous one. */
  #updateCorrection(used: number, attempt: SentAttempt, isNewer: boolean): void {
    const evidence = this.#evidence;
    if (evidence && (this.#refillRate || used >= 0)) {
      evidence.used = (evidence.used + used) * EVIDENCE_DECAY;
      evidence.estimated *= EVIDENCE_DECAY;
      this.#correction = Math.max(0, evidence.used / evidence.estimated);
      return;
    }
    // The evidence starts from a reading with no simultaneous request, which it might or might not include.
    const [next] = this.#uncounted.keys();
    const isAlone = isNewer && !(next && next.sentAt < attempt.sentAt + JITTER);
    const estimated = 2 * this.#getEstimate(attempt);
    this.#evidence = isAlone && estimated ? { used: estimated * this.#correction, estimated } : undefined;
  }

  #markCountedBefore(time: number): void {
    for (const [attempt] of this.#uncounted) {
      if (attempt.sentAt >= time) break;
      this.#markCounted(attempt, true);
    }
  }

  #markCounted(attempt: SentAttempt, wasAccepted: boolean): void {
    const estimate = this.#uncounted.get(attempt) ?? 0;
    this.#uncounted.delete(attempt);
    this.#uncountedCost -= estimate;
    if (wasAccepted && this.#evidence) this.#evidence.estimated += estimate;
  }

  #getEstimate({ cost, size }: Demand): number {
    return cost[this.#unit] ?? size / BYTES_PER_TOKEN + OVERHEAD_TOKENS * cost.requests!;
  }

  #getCost(demand: Demand): number {
    return this.#getEstimate(demand) * this.#correction;
  }
}
