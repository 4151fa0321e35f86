import type { Cost, Feedback, Limiter, SentAttempt } from "../limit/limiter.ts";
import type { AdmissionRequest, Permit } from "./admission.ts";
import type { Queue } from "./queue.ts";
import type { Traits } from "./traits.ts";

/** The part of a `Stage` that an attempt reports to. */
interface AttemptStage {
  readonly queue: Queue;
  readonly limiter: Limiter;
  classifyFailure?(request: AdmissionRequest, record: AttemptRecord, now: number): "exempt" | "last" | undefined;
}

const NO_STAGES: readonly AttemptStage[] = [];

/** What an attempt reports to. */
export interface AttemptOwner {
  getTime(): number;
  needsQuotas(record: AttemptRecord): boolean;
  /** Updates the scopes, and so the record's stages, before the limiters get the feedback. */
  assignScopes(record: AttemptRecord, request: AdmissionRequest, feedback: Feedback): void;
  /** Called once they have it. */
  recordOutcome(record: AttemptRecord, request: AdmissionRequest, feedback: Feedback): void;
  correctCost(record: AttemptRecord, cost: Cost): void;
}

/** One admitted attempt: the call's permit, the limiters' attempt, and afterwards a record from which a new scope learns. */
export class AttemptRecord implements Permit, SentAttempt {
  readonly owner: AttemptOwner;
  readonly call: number;
  readonly cost: Cost;
  readonly size: number;
  readonly priority: number;
  readonly deadline: number;
  readonly attempt: number;
  readonly isRepeatable: boolean;
  readonly sentAt: number;
  endedAt = Infinity;
  /** When its response ended, which for a stream is later than its headers. */
  releasedAt = Infinity;
  feedback: Feedback | undefined;
  isRetryExempt = false;
  isLastAttempt = false;
  /** The stages whose limiters still expect to hear of it. */
  stages: readonly AttemptStage[];
  /** Frees its slot under the user's `concurrency`. */
  onReleaseSlot: (() => void) | undefined;
  /** Dropped when it is settled, so that the record retains nothing of the caller's. */
  #request: AdmissionRequest | undefined;
  #traits: Traits | undefined;

  constructor(request: AdmissionRequest, owner: AttemptOwner, stages: readonly AttemptStage[], now: number) {
    this.#request = request;
    this.owner = owner;
    this.call = request.call;
    this.cost = request.cost;
    this.size = request.size;
    this.priority = request.priority;
    this.deadline = request.deadline;
    this.attempt = request.attempt;
    this.isRepeatable = request.isRepeatable;
    this.stages = stages;
    this.sentAt = now;
  }

  get latency(): number {
    return this.endedAt < Infinity ? this.endedAt - this.sentAt : 0;
  }

  get needsQuotas(): boolean {
    return this.owner.needsQuotas(this);
  }

  /** Computed on demand. Undefined for an attempt that was settled before anything needed them. */
  getTraits(): Traits | undefined {
    return (this.#traits ??= this.#request?.key.traits);
  }

  markResponded(): void {
    if (this.endedAt === Infinity) this.endedAt = this.owner.getTime();
  }

  settle(feedback: Feedback): void {
    const request = this.#request;
    if (!request) return;
    this.markResponded();
    if (feedback.kind === "unsent") this.releaseSlot();
    this.owner.assignScopes(this, request, feedback);
    this.#request = undefined;
    this.feedback = feedback;

    const now = this.endedAt;
    for (const stage of this.stages) {
      stage.limiter.endAttempt(this, feedback, now);
      stage.queue.wake(now);
      if (feedback.kind === "ok") continue;
      const classification = stage.classifyFailure?.(request, this, now);
      this.isRetryExempt ||= classification === "exempt";
      this.isLastAttempt ||= classification === "last";
    }
    if (!feedback.isStreaming) [this.stages, this.releasedAt] = [NO_STAGES, now];
    this.owner.recordOutcome(this, request, feedback);
  }

  releaseSlot(): void {
    this.onReleaseSlot?.();
    this.onReleaseSlot = undefined;
  }

  endStream(): void {
    if (!this.feedback || this.releasedAt < Infinity) return;
    const now = (this.releasedAt = this.owner.getTime());
    for (const { limiter, queue } of this.stages) {
      limiter.endStream?.(this, now);
      queue.wake(now);
    }
    this.stages = NO_STAGES;
  }

  correctCost(cost: Cost): void {
    this.owner.correctCost(this, cost);
  }
}
