// The contract between a call and the state that calls share. Types only, so that `retry()` bundles none of it.
import type { BreakerSettings } from "../limit/breaker.ts";
import type { Cost, Demand, Feedback, LimitStats } from "../limit/limiter.ts";

/** Determines which calls can share a limit or an outage. */
export interface ScopeKey {
  /** Empty in a retrier. */
  readonly origin: string;
  /** The result of the user's `scope`. */
  readonly name: string | undefined;
  /** Whether the request has no side effect, so that an overloaded queue may reorder it. */
  readonly isRead: boolean;
  /** Hashes of the attributes that a limit could depend on. See traits.ts. */
  readonly traits: readonly string[];
  /** A hash of the request's credentials, even where `name` replaces its traits. */
  readonly credential?: string;
}

/** The options of a call that affect admission. */
export interface AdmissionPolicy {
  readonly attemptTimeout: number;
  /** Undefined unless the user has set it. */
  readonly maxWait: number | undefined;
  /** The longest server wait that a call without `maxWait` accepts. */
  readonly maxServerWait: number;
  /** How long a call waits for an outage to end. Undefined means the remaining length of its retry schedule. */
  readonly outageTimeout: number | undefined;
  readonly budget: boolean;
  readonly pacing: boolean;
  readonly breaker: BreakerSettings | false;
  readonly concurrency: { readonly max: number; readonly until: "headers" | "body" } | undefined;
  readonly hedge: { readonly after?: number } | false;
}

export type HoldReason = "budget" | "pacing" | "limit" | "concurrency";

export type AdmissionEvent =
  /** The call has entered a queue, behind about `ahead` others. */
  | { type: "hold"; reason: HoldReason; ahead: number }
  /** The call has left the queue after `waited` milliseconds, admitted or not. */
  | { type: "release"; reason: HoldReason; waited: number }
  /** The call's outcome has opened or closed a circuit. */
  | { type: "breaker"; state: "open" | "closed" }
  /** The shared store has failed, so that this client continues without it, or has recovered. */
  | { type: "store"; state: "down" | "up"; error?: unknown };

/** A call that requests a permit for its next attempt. */
export interface AdmissionRequest extends Demand {
  /** The call's sequence number in its client. Lower numbers are admitted first. */
  readonly call: number;
  readonly key: ScopeKey;
  readonly policy: AdmissionPolicy;
  /** The bytes that the client has copied for this call, which count toward its capacity. */
  readonly retainedBytes: number;
  /** False after `close()`: the request is admitted at once or rejected as `closed`. */
  readonly canWait: boolean;
  /** Whether `cost` is a preset's estimate, which is clamped to a declared limit where a user's would throw. */
  readonly isCostEstimate: boolean;
  /** The total time in server waits and queues. Admission adds the time in its queues. */
  waited: number;
  /** The part of `waited` that was spent waiting for an outage to end. Only admission writes it. */
  outageWaitMs: number;
  /** The number of the latest attempt that waited there. */
  outageAttempt: number;
  /** The duration of the remaining retries, if each took as long as the latest attempt plus `serverWait`. */
  getRemainingScheduleMs(serverWait: number): number;
  emit(event: AdmissionEvent): void;
}

/** The right to send one attempt. Every method is idempotent. */
export interface Permit {
  /** The name of the pool's endpoint that the attempt is for. */
  readonly endpoint?: string | undefined;
  /** The duration of the attempt, once `markResponded` or `settle` has been called. */
  readonly latency: number;
  /** Whether the quota headers of a successful response should be parsed. */
  readonly needsQuotas: boolean;
  /** After `settle`: whether the failure uses none of the call's default retries, as for a rejected probe. */
  readonly isRetryExempt: boolean;
  /** After `settle`: whether a rate-limit rejection ends the call, with the give-up reason `quota`. */
  readonly isLastAttempt: boolean;
  /** Records that the headers have arrived or the attempt has failed. `settle` implies it. */
  markResponded(): void;
  /** Reports the outcome to the limiters. The first feedback stands. `unsent` also releases the slot. */
  settle(feedback: Feedback): void;
  /** Frees the attempt's slot under the user's `concurrency`. It must be called for every attempt that was sent. */
  releaseSlot(): void;
  /** Reports the end of a response that was settled with `isStreaming`. */
  endStream(): void;
  /** After `settle`: replaces the estimated cost with what the attempt really used, under the declared limits. */
  correctCost(cost: Cost): void;
}

export type RejectionReason = "budget" | "quota" | "max-wait" | "deadline" | "breaker" | "overloaded" | "closed";

/** Why a call may not make its next attempt. */
export interface AdmissionRejection {
  readonly reason: RejectionReason;
  /** The milliseconds until a request might be admitted. */
  readonly retryAfter: number;
  /** Names the bound that was exceeded and its value, for the local response or the error message. */
  readonly detail: string;
}

/** One queue of a client. It contains no path, query or credential. */
export interface ScopeStats {
  origin: string;
  /** The result of `scope`. */
  name?: string;
  /** Set for one endpoint of a pool. The calls that wait for any endpoint are in the entry without it. */
  endpoint?: string;
  /** Set while failures keep that endpoint out of its pool. */
  ejected?: true;
  waiting: number;
  inFlight: number;
  /** The milliseconds for which the server's rejections block the queue. */
  pausedFor: number;
  /** The milliseconds until the queue is empty, where a rate is known. */
  eta?: number;
  limit?: LimitStats;
}

export interface Admission {
  /**
   * Waits for a permit, and rejects if the signal aborts. It throws a RangeError for a cost that a declared limit can
   * never admit. A call that settles a permit as `unsent` and acquires again at once keeps its queue position.
   */
  acquire(
    request: AdmissionRequest,
    signal: AbortSignal | undefined,
  ): Permit | AdmissionRejection | Promise<Permit | AdmissionRejection>;
  /** Returns a permit for a second copy of an attempt, if the upstream is healthy and has spare capacity. */
  acquireHedge(request: AdmissionRequest): Permit | undefined;
  /** The latency after which an attempt is hedged. Infinity until it is known. */
  getHedgeDelay(request: AdmissionRequest): number;
  /** The mean latency of the upstream's recent successes. 0 until it is known. */
  getUsualLatency(key: ScopeKey): number;
  /** Why a failed call should end instead of waiting for its retry. */
  getRetryObstacle(request: AdmissionRequest): "overloaded" | "breaker" | undefined;
  /** Counts a call that waits outside any queue toward the capacity, until `removeSleeper` with the same values. */
  addSleeper(key: ScopeKey, retainedBytes: number): void;
  removeSleeper(key: ScopeKey, retainedBytes: number): void;
  /** Whether the key's origin has ever responded. */
  hasResponded(key: ScopeKey): boolean;
  getStats(): ScopeStats[];
  /** Discards what was learned. Declared limits still apply. */
  reset(): void;
  /** Rejects every queued call as `closed`. */
  close(): void;
}

/** A change in what the adaptive limiter of a scope enforces. */
export interface LimiterChange {
  readonly origin: string;
  readonly name: string | undefined;
  readonly phase: string;
  readonly limit: LimitStats | undefined;
}
