import { allOf } from "../limit/all-of.ts";
import { Breaker } from "../limit/breaker.ts";
import type { Feedback, Limiter } from "../limit/limiter.ts";
import { isDeferrable, RetryBudget } from "../limit/retry-budget.ts";
import type { AdmissionPolicy, AdmissionRequest } from "./admission.ts";
import type { AttemptRecord } from "./attempt-record.ts";
import { Queue } from "./queue.ts";
import type { ScopeState } from "./scope-set.ts";
import { bypassAt, type Decision, type Stage, type Wait } from "./stage.ts";

export interface OutageContext {
  getUsualLatency(): number;
  /** Whether the scope is one request's, and others have succeeded since `time`. */
  isIsolated(time: number): boolean;
}

/** Whether one scope is failing, and the calls that wait for it to recover. */
export class OutageStage implements Stage, ScopeState {
  readonly reason = "budget";
  readonly queue = new Queue();
  readonly limiter: Limiter;
  readonly budget: RetryBudget;
  readonly breaker: Breaker | undefined;
  readonly #context: OutageContext;
  /** The call whose outcome came last. If it retries before any other has an outcome, it is the only caller. */
  #lastCall = 0;
  #wasOpen = false;
  /** Until when a call may retry under its `outageTimeout`, however long it sleeps in between. */
  #coveredUntil = -Infinity;

  constructor(
    { breaker, attemptTimeout }: Pick<AdmissionPolicy, "breaker" | "attemptTimeout">,
    context: OutageContext,
  ) {
    const { queue } = this;
    const budget = new RetryBudget({
      getBacklog: () => queue.size,
      getUnsentCount: () => queue.firstAttemptCount,
      getUsualLatency: context.getUsualLatency,
    });
    this.#context = context;
    this.budget = budget;
    this.breaker = breaker ? new Breaker(breaker, attemptTimeout) : undefined;
    // An open circuit rejects calls, so none waits for it.
    this.limiter = this.breaker
      ? { ...allOf([budget, this.breaker]), getReadyTime: (demand, now) => budget.getReadyTime(demand, now) }
      : budget;
    queue.setPreference("retries", 0);
  }

  /** Whether a call has to pass through the queue. The others only report their outcomes. */
  delays(request: AdmissionRequest, isQueued: boolean, now: number): boolean {
    const { attempt, policy, call } = request;
    if (!policy.budget || !isDeferrable(request)) return false;
    if (attempt === 1) return isQueued || (this.budget.isFailing(now) && !this.#isIsolated);
    const isOnlyCaller = call === this.#lastCall && !this.queue.size && !this.#hasOutageTimeout(request);
    return this.budget.isEngaged(now) && !isOnlyCaller;
  }

  /** How long an open circuit will go on rejecting a call: 0 or less if it does not. */
  getOpenDuration(request: AdmissionRequest, now: number): number {
    return request.policy.breaker && this.breaker ? this.breaker.getReadyTime(request, now) - now : 0;
  }

  review(request: AdmissionRequest, { startedAt, endsAt }: Wait, now: number): Decision {
    const timeoutAt = startedAt + this.#getTimeout(request) - request.outageWaitMs;
    const decision = bypassAt(Math.min(timeoutAt, endsAt), this.limiter, now);
    // A retry is given up only on evidence that it would have failed too. A first attempt gets the server's own answer.
    const hasEvidence = request.outageWaitMs > 0 || this.budget.lastFailedAt >= startedAt;
    const shouldGiveUp = request.attempt > 1 && this.budget.isSaturated(now) && hasEvidence;
    return decision.type === "bypass" && shouldGiveUp ? { type: "reject", reason: "budget", readyAt: now } : decision;
  }

  /** A probe has waited in the queue, and the time there is what bounds its call. */
  classifyFailure(request: AdmissionRequest, { feedback, attempt }: AttemptRecord, now: number): "exempt" | undefined {
    const { budget } = this;
    const isFailing = budget.isFailing(now);
    if (feedback!.kind === "throttled" || !request.policy.budget) return undefined;
    const isProbe = isFailing && request.outageAttempt === attempt && request.outageWaitMs < this.#getTimeout(request);
    const isCovered =
      this.#hasOutageTimeout(request) &&
      (isFailing || budget.failureRun >= request.attempt) &&
      now < budget.failingSince + request.policy.outageTimeout!;
    if (isCovered) this.#coveredUntil = budget.failingSince + request.policy.outageTimeout!;
    return isProbe || isCovered ? "exempt" : undefined;
  }

  recordOutcome(request: AdmissionRequest, kind: Feedback["kind"]): void {
    if (kind !== "unsent") this.#lastCall = request.call;
    if (this.#wasOpen === !!this.breaker?.isOpen) return;
    this.#wasOpen = !this.#wasOpen;
    request.emit({ type: "breaker", state: this.#wasOpen ? "open" : "closed" });
  }

  isBusy(now: number): boolean {
    return (
      this.queue.size > 0 ||
      (this.budget.failureRun > 0 && now < this.#coveredUntil) ||
      !!this.breaker?.awaitsProbe(now)
    );
  }

  dispose(now: number): void {
    this.queue.wake(now);
  }

  /** One request that always fails beside others that succeed is no outage. */
  get #isIsolated(): boolean {
    return this.#context.isIsolated(this.budget.failingSince);
  }

  #hasOutageTimeout({ policy }: AdmissionRequest): boolean {
    return policy.outageTimeout !== undefined && !this.#isIsolated;
  }

  #getTimeout(request: AdmissionRequest): number {
    const { outageTimeout } = request.policy;
    return this.#hasOutageTimeout(request) ? outageTimeout! : request.getRemainingScheduleMs(this.budget.serverWait);
  }
}
