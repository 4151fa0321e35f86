/** What an attempt uses, by unit. It always has `requests`. */
export type Cost = Readonly<Record<string, number>>;

/** What an attempt requires of the limiters. */
export interface Demand {
  readonly cost: Cost;
  /** The body length in bytes, where it is known. A cost in the server's own units is estimated from it. */
  readonly size: number;
  readonly priority: number;
  /** When the call must end, by the client's clock. */
  readonly deadline: number;
  /** From 1. */
  readonly attempt: number;
  /** False if a 5xx or a lost connection would end the call, as for a POST with no idempotency key. */
  readonly isRepeatable: boolean;
}

/** A server's statement of its remaining capacity. */
export interface Quota {
  /** Distinguishes it from the server's other quotas. */
  readonly name: string;
  /** What it counts, such as `requests` or `input-tokens`. */
  readonly unit: string;
  readonly remaining: number;
  readonly limit: number | undefined;
  /** The milliseconds until its window ends or its bucket is full. */
  readonly reset: number;
  /** Whether the reset was a timestamp, and so counts from the response. A duration may count from the request. */
  readonly isMoment: boolean;
  readonly window: number | undefined;
  /** Whether its header family is known to describe a bucket that refills evenly. */
  readonly refills: boolean;
}

/** What an attempt has shown about its upstream. */
export interface Feedback {
  /**
   * - `ok`: a response, including an ordinary 4xx
   * - `throttled`: a rate-limit rejection
   * - `overloaded`: a 503, which may be a limit or an outage
   * - `failed`, `timeout`: any other transient failure
   * - `ignored`: it was sent and shows nothing, as after an abort or a rejection by a redirect's target
   * - `unsent`: it was never sent, so its cost is refunded
   */
  readonly kind: "ok" | "throttled" | "overloaded" | "failed" | "timeout" | "ignored" | "unsent";
  /** The wait that the server asked for. */
  readonly retryAfter?: number | undefined;
  readonly quotas?: readonly Quota[] | undefined;
  /** The server's name for the limit that the request counted against. */
  readonly bucket?: string | undefined;
  /**
   * Set if `retryAfter` is certain to apply to other requests, so that no probe may test it: to the requests of the
   * same scope, or to all requests with the same origin and credential.
   */
  readonly blocks?: "scope" | "credential" | undefined;
  /** Whether an accepted request occupies the server until its permit's `endStream`. */
  readonly isStreaming?: boolean | undefined;
}

/** An admitted attempt. A limiter gets the same object in every call about it. */
export interface SentAttempt extends Demand {
  readonly sentAt: number;
  /** When its headers arrived or it failed. Infinity until then. */
  readonly endedAt: number;
}

/** One reason to delay attempts. It has no timer, does no I/O, and knows neither a call nor a client. */
export interface Limiter {
  /** The earliest time at which it could admit the demand: Infinity if that depends on a response. */
  getReadyTime(demand: Demand, now: number): number;
  /** Counts an attempt, even one that it was not ready for. */
  startAttempt(attempt: SentAttempt, now: number): void;
  endAttempt(attempt: SentAttempt, feedback: Feedback, now: number): void;
  /** Reports the end of a response whose feedback had `isStreaming`. */
  endStream?(attempt: SentAttempt, now: number): void;
  /** Replaces an ended attempt's estimate with what it really used. Units that `cost` lacks keep their estimate. */
  correctCost?(attempt: SentAttempt, cost: Cost, now: number): void;
}

/** A limit, as `stats()` reports it. */
export interface LimitStats {
  source: "declared" | "announced" | "learned";
  perSecond?: number;
  concurrent?: number;
}

/** The demand of a first attempt with the default cost. */
export const UNIT_DEMAND: Demand = {
  cost: { requests: 1 },
  size: 0,
  priority: 0,
  deadline: Infinity,
  attempt: 1,
  isRepeatable: true,
};

/** Timers fire late. A limiter that spaces attempts lets them catch up by this much, or it could not reach a high rate. */
export const TIMER_SLACK = 20;

/** A probe with no outcome after this long is presumed lost. */
export const PROBE_LEASE = 10_000;

export const isRejection = ({ kind }: Feedback): boolean => kind === "throttled" || kind === "overloaded";

/** Whether an outcome says anything about an outage. */
export const showsHealth = (kind: Feedback["kind"]): boolean =>
  kind !== "unsent" && kind !== "ignored" && kind !== "throttled";

/** The IETF unit for a cap on requests in progress. Its capacity returns as they end, and not at a reset. */
export const isConcurrencyQuota = ({ unit }: Pick<Quota, "unit">): boolean => unit === "concurrent-requests";
