import { onAbort, throwIfAborted } from "../base/abort.ts";
import type { Clock } from "../base/clock.ts";
import type { Limiter } from "../limit/limiter.ts";
import type { AdmissionRejection, AdmissionRequest, HoldReason, Permit, ScopeKey } from "./admission.ts";
import { HEAD_TIMEOUT, type Queue, type QueueEntry, type QueueMember, type RemovalReason } from "./queue.ts";
import { CLOSED, createBudgetRejection, createLateRejection } from "./rejections.ts";
import type { Decision, Stage, Wait } from "./stage.ts";

/** After this long, a call moves ahead of those that newest-first order would put before it. */
const STARVATION_TIMEOUT = 300_000;
const MAX_POLL_INTERVAL = 60_000;
/** A timer that is this late was frozen with its process, and that time is no evidence about the server. */
const FREEZE_THRESHOLD = 2000;

type Result = Permit | AdmissionRejection;

/** What a waiter needs of the state that calls share. */
export interface AdmissionContext {
  readonly clock: Clock;
  /** The stages that a call has to pass now. `current` is the one at which it is waiting. */
  getStages(request: AdmissionRequest, current: Stage | undefined, now: number): Stage[];
  getBreakerRejection(request: AdmissionRequest, now: number): AdmissionRejection | undefined;
  getCapacityRejection(request: AdmissionRequest): AdmissionRejection | undefined;
  getUsualLatency(key: ScopeKey): number;
  admit(request: AdmissionRequest, stages: Stage[], now: number): Permit;
  /** Counts a call as waiting, until `removeWaiter`. */
  addWaiter(waiter: Waiter): void;
  removeWaiter(waiter: Waiter): void;
}

/**
 * One call's wait for admission. It is in the queue of the first stage that delays it, and stays the head of those
 * before. Its timer is its own, since on Cloudflare Workers a timer ends with the request that set it. It is not an
 * async function, since a suspended one would double its memory.
 */
export class Waiter implements QueueMember {
  readonly request: AdmissionRequest;
  readonly joinedAt: number;
  /** What it counts toward the client's capacity. The request's own values may change meanwhile. */
  readonly key: ScopeKey;
  readonly retainedBytes: number;
  isStarved = false;
  readonly #context: AdmissionContext;
  #entries: QueueEntry[] = [];
  /** The stage at which it is waiting, and since when. */
  #stage: Stage | undefined;
  #stageEnteredAt: number;
  /** The queues that it bypasses, each with the limiter that gets its attempt. */
  #bypasses: Map<Queue, Limiter> | undefined;
  #isClosed = false;
  #holdReason!: HoldReason;
  #signal: AbortSignal | undefined;
  #stopListening: (() => void) | undefined;
  #timer: unknown;
  #wakeAt = 0;
  #wake: (() => void) | undefined;
  #resolve: ((result: Result | Promise<never>) => void) | undefined;

  constructor(request: AdmissionRequest, context: AdmissionContext, now: number) {
    this.request = request;
    this.key = request.key;
    this.retainedBytes = request.retainedBytes;
    this.#context = context;
    this.joinedAt = this.#stageEnteredAt = now;
  }

  wake(): void {
    this.#wake?.();
  }

  close(): void {
    this.#isClosed = true;
    this.wake();
  }

  start(signal: AbortSignal | undefined): Result | Promise<Result> {
    const now = this.joinedAt;
    const result = this.#tryAdmission(now);
    if (typeof result !== "number") return result;
    const rejection = this.request.canWait ? this.#context.getCapacityRejection(this.request) : CLOSED;
    if (rejection) return this.#reject(rejection, now);

    const { queue } = this.#stage!;
    const reason = (this.#holdReason = this.#bottleneck.reason);
    const promise = new Promise<Result>((resolve) => (this.#resolve = resolve));
    this.#signal = signal;
    this.#stopListening = signal && onAbort(signal, this.wake.bind(this));
    this.#context.addWaiter(this);
    this.#sleep(result, now);
    this.request.emit({ type: "hold", reason, ahead: queue.head === this ? 0 : queue.size - 1 });
    if (signal?.aborted) this.wake();
    return promise;
  }

  /** Whoever wakes it, a promise has it continue in its own async context. */
  #sleep(wakeAt: number, now: number): void {
    void new Promise<void>((resolve) => (this.#wake = resolve)).then(this.#poll.bind(this));
    this.#wakeAt = wakeAt;
    this.#timer = this.#context.clock.setTimeout(this.#wake!, Math.ceil(wakeAt - now));
  }

  #poll(): void {
    const { clock } = this.#context;
    clock.clearTimeout(this.#timer);
    const now = clock.now();
    const lateness = now - this.#wakeAt;
    try {
      throwIfAborted(this.#signal);
      if (lateness > FREEZE_THRESHOLD) this.#stageEnteredAt += lateness;
      if (!this.isStarved && now >= this.joinedAt + STARVATION_TIMEOUT) this.#markStarved();
      const result = this.#tryAdmission(now);
      if (typeof result === "number") this.#sleep(result, now);
      else this.#end(result, now);
    } catch (error) {
      this.#end(Promise.reject(error), now);
    }
  }

  #markStarved(): void {
    this.isStarved = true;
    for (const entry of this.#entries) entry.queue.reorder(entry);
  }

  #end(result: Result | Promise<never>, now: number): void {
    const { request } = this;
    const waited = now - this.joinedAt;
    this.#dequeue(0, "abandoned", now);
    this.#setStage(undefined, now);
    this.#context.removeWaiter(this);
    this.#stopListening?.();
    request.waited += waited;
    request.emit({ type: "release", reason: this.#holdReason, waited });
    this.#resolve!(result);
  }

  /** Returns the call's permit or rejection, or else the time at which to try again. */
  #tryAdmission(now: number): Result | number {
    const { request } = this;
    const rejection = this.#isClosed ? CLOSED : this.#context.getBreakerRejection(request, now);
    if (rejection) return this.#reject(rejection, now);

    const stages = this.#context.getStages(request, this.#stage, now);
    let depth = 0;
    for (const [index, stage] of stages.entries()) {
      const { queue } = stage;
      if (!this.#bypasses?.has(queue)) {
        const readyAt = this.#enqueue(depth++, stage, now);
        if (readyAt <= now) continue;
        this.#dequeue(depth, "moved", now);
        const result = this.#waitAt(stage, readyAt, now);
        if (result !== undefined) return result;
        this.#dequeue(--depth, "moved", now);
      }
      const limiter = this.#bypasses!.get(queue)!;
      if (limiter !== stage.limiter) stages[index] = { reason: stage.reason, queue, limiter };
    }
    this.#dequeue(depth, "moved", now);
    const permit = this.#context.admit(request, stages, now);
    this.#dequeue(0, "admitted", now);
    return permit;
  }

  /** Returns when to wake, a rejection, or undefined if the call bypasses the stage. */
  #waitAt(stage: Stage, readyAt: number, now: number): AdmissionRejection | number | undefined {
    const { request, joinedAt } = this;
    const { queue } = stage;
    this.#setStage(stage, now);
    // A request that is sent with no time left for its response only wastes the server's capacity.
    const reserve = Math.min(this.#context.getUsualLatency(request.key), (request.deadline - joinedAt) / 2);
    const maxWaitAt = joinedAt + (request.policy.maxWait ?? Infinity) - request.waited;
    const endsAt = Math.min(maxWaitAt, request.deadline - Math.max(reserve, 2));
    const isBottleneck = this.#bottleneck.queue === queue;
    const decision = this.#review(
      { startedAt: this.#stageEnteredAt, endsAt, isJoining: !this.#resolve, isBottleneck, queue },
      now,
    );

    if (decision?.type === "bypass") return void (this.#bypasses ??= new Map()).set(queue, decision.limiter);
    if (decision?.type === "reject" && decision.reason === "budget")
      return this.#reject(createBudgetRejection(request), now);
    if (decision?.type === "reject" || now >= endsAt) {
      const retryAfter = (decision?.type === "reject" ? decision.readyAt : readyAt) - now;
      return this.#reject(createLateRejection(request, endsAt < maxWaitAt, retryAfter), now);
    }
    return this.#scheduleWake(Math.min(readyAt, endsAt, decision?.reviewAt ?? Infinity), now);
  }

  #scheduleWake(time: number, now: number): number {
    // Polling ever more rarely keeps the cost of a long queue near-linear.
    const interval = Math.min(Math.max(HEAD_TIMEOUT, (now - this.joinedAt) / 2), MAX_POLL_INTERVAL);
    const wakeAt = Math.min(time, now + interval, this.isStarved ? Infinity : this.joinedAt + STARVATION_TIMEOUT);
    for (const { queue } of this.#entries) if (queue.head === this) queue.headDueAt = wakeAt;
    return wakeAt;
  }

  /** Behind another call, it waits for whatever that one waits for. */
  get #bottleneck(): Stage {
    return (this.#stage!.queue.head as Waiter).#stage ?? this.#stage!;
  }

  /** A declared limit also decides about the calls that are queued behind the one that it delays. */
  #review(wait: Wait, now: number): Decision | undefined {
    const decision = this.#stage!.review?.(this.request, wait, now);
    const bottleneck = this.#bottleneck;
    if (wait.isBottleneck || bottleneck.reason !== "limit" || decision?.type === "bypass") return decision;
    return bottleneck.review?.(this.request, wait, now) ?? decision;
  }

  /** Enters a stage's queue, unless it is there already, and returns when the stage could admit it. */
  #enqueue(depth: number, { queue, limiter }: Stage, now: number): number {
    // A call that has just joined may be in a synchronous loop, during which the head could not have woken.
    if (this.#resolve && now > queue.headDueAt + HEAD_TIMEOUT && queue.head !== this) queue.evict();
    // Asked before entering an empty queue, since a budget is stricter once it has a backlog.
    const isOpen = !queue.size && limiter.getReadyTime(this.request, now) <= now;
    const entries = this.#entries;
    const index = entries.findIndex((entry) => entry.queue === queue && entry.index >= 0);
    // A stage may have been added before, or removed from before, one whose queue it is in.
    if (index !== depth) {
      const entry =
        index < 0 ? queue.enqueue(this, this.request.attempt === 1 && !this.#resolve) : entries.splice(index, 1)[0]!;
      // An array that grew in place would reserve room for many more.
      this.#entries = entries.toSpliced(depth, 0, entry);
    }
    return isOpen ? now : queue.head === this ? limiter.getReadyTime(this.request, now) : Infinity;
  }

  /** Leaves the queues from `depth` on. */
  #dequeue(depth: number, reason: RemovalReason, now: number): void {
    if (depth >= this.#entries.length) return;
    for (const entry of this.#entries.splice(depth)) entry.queue.remove(entry, reason, now);
  }

  #setStage(stage: Stage | undefined, now: number): void {
    if (stage?.queue === this.#stage?.queue) return;
    if (this.#stage?.reason === "budget") this.request.outageWaitMs += now - this.#stageEnteredAt;
    if (stage?.reason === "budget") this.request.outageAttempt = this.request.attempt;
    this.#stage = stage;
    this.#stageEnteredAt = now;
  }

  #reject(rejection: AdmissionRejection, now: number): AdmissionRejection {
    this.#dequeue(0, "abandoned", now);
    return rejection;
  }
}
