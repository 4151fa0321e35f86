import type { Feedback } from "@backoff-fetch/core/adapter";
import { type AttemptRecord, type Cost, IGNORED, type Permit } from "@backoff-fetch/core/pool";
import type { Endpoint } from "./endpoint.ts";

/** A call that has been rejected this often uses up its retries, as it does without a pool. */
const MAX_EXEMPT_ATTEMPTS = 32;

/** The permit of an attempt that is bound to an endpoint. It reports to that endpoint, and to the pool's upstream. */
export class PoolPermit implements Permit {
  readonly endpoint: string;
  readonly target: Endpoint;
  readonly needsQuotas = true;
  readonly #upstreamRecord: AttemptRecord;
  readonly #endpointRecord: AttemptRecord;
  /** The endpoints that the call may use, including `target`. */
  readonly #alternatives: readonly Endpoint[];

  constructor(upstreamRecord: AttemptRecord, endpointRecord: AttemptRecord, alternatives: readonly Endpoint[]) {
    this.target = endpointRecord.owner as Endpoint;
    this.endpoint = this.target.settings.name;
    this.#upstreamRecord = upstreamRecord;
    this.#endpointRecord = endpointRecord;
    this.#alternatives = alternatives;
  }

  get sentAt(): number {
    return this.#endpointRecord.sentAt;
  }

  get isSettled(): boolean {
    return !!this.#endpointRecord.feedback;
  }

  get latency(): number {
    return this.#endpointRecord.latency;
  }

  get isRetryExempt(): boolean {
    const { isRetryExempt, isLastAttempt, attempt } = this.#endpointRecord;
    return this.#upstreamRecord.isRetryExempt || isRetryExempt || (isLastAttempt && attempt < MAX_EXEMPT_ATTEMPTS);
  }

  /** An exhausted endpoint ends a call only if no other has accepted a request since. */
  get isLastAttempt(): boolean {
    const { isLastAttempt, endedAt } = this.#endpointRecord;
    if (!isLastAttempt) return false;
    const blockedAt = this.target.getBlockStart(endedAt);
    return this.#alternatives.every((other) => other.ejection.isEjected || other.getBlockStart(endedAt) <= blockedAt);
  }

  markResponded(): void {
    this.#endpointRecord.markResponded();
    this.#upstreamRecord.markResponded();
  }

  settle(feedback: Feedback): void {
    this.#endpointRecord.settle(feedback);
    this.#upstreamRecord.settle(this.#getUpstreamFeedback(feedback));
  }

  releaseSlot(): void {
    this.#upstreamRecord.releaseSlot();
  }

  endStream(): void {
    this.#endpointRecord.endStream();
    this.#upstreamRecord.endStream();
  }

  correctCost(cost: Cost): void {
    this.#endpointRecord.correctCost(cost);
    this.#upstreamRecord.correctCost(cost);
  }

  /** Limits belong to an endpoint, and so does a failure unless all the others are ejected. */
  #getUpstreamFeedback({ kind, retryAfter, isStreaming }: Feedback): Feedback {
    if (kind === "ok" || kind === "unsent" || kind === "ignored") return { kind, isStreaming };
    const isOutage = this.#alternatives.every((other) => other === this.target || other.ejection.isEjected);
    if (kind === "throttled" || !isOutage) return IGNORED;
    return { kind: kind === "timeout" ? kind : "failed", retryAfter };
  }
}
