import { Heap, type HeapNode } from "../base/heap.ts";
import { type Demand, UNIT_DEMAND } from "../limit/limiter.ts";
import type { AdmissionRequest } from "./admission.ts";
import { type LifoMode, OverloadDetector } from "./overload-detector.ts";

/** A head that is this late is presumed gone, as when its request has ended on Cloudflare Workers. */
export const HEAD_TIMEOUT = 1000;

export interface QueueMember {
  readonly request: AdmissionRequest;
  readonly joinedAt: number;
  /** Whether it has waited so long that newest-first order no longer applies to it. */
  readonly isStarved: boolean;
  wake(): void;
}

export interface QueueEntry extends HeapNode<QueueMember> {
  readonly queue: Queue;
}

export type RemovalReason = "admitted" | "abandoned" | "moved";

/** Which kind of attempt goes first among calls of equal priority. Whatever goes first is the probe of a blocked server. */
export type Preference = "oldest" | "first-attempts" | "retries";

/** The state of a queue that is not empty. */
class Backlog {
  readonly firstAttempts = new Heap<QueueMember>((a, b) => this.precedes(a, b));
  /** Those with the fewest attempts go first, so that probing exhausts no one call's retries. */
  readonly retries = new Heap<QueueMember>((a, b) => {
    const [x, y] = [a.request, b.request];
    return x.priority === y.priority && x.attempt !== y.attempt && this.isProbing
      ? x.attempt < y.attempt
      : this.precedes(a, b);
  });
  readonly overload = new OverloadDetector();
  lifoMode: LifoMode = "none";
  isProbing = false;
  /** The total demand of the calls. */
  readonly cost: Record<string, number> = {};
  size = 0;
  lowestPriority = Infinity;

  precedes(a: QueueMember, b: QueueMember): boolean {
    if (a.request.priority !== b.request.priority) return a.request.priority > b.request.priority;
    const isLifo = this.isLifo(a);
    return isLifo !== this.isLifo(b) ? !isLifo : isLifo === a.request.call > b.request.call;
  }

  isLifo({ request, isStarved }: QueueMember): boolean {
    return !isStarved && (this.lifoMode === "all" || (this.lifoMode === "reads" && request.key.isRead));
  }

  getHeap({ request }: QueueMember): Heap<QueueMember> {
    return request.attempt > 1 ? this.retries : this.firstAttempts;
  }

  count({ cost, size }: Demand, sign: number): void {
    for (const unit in cost) this.cost[unit] = (this.cost[unit] ?? 0) + sign * cost[unit]!;
    this.size += sign * size;
  }
}

/**
 * Calls by priority, and then by age. It has no timer: the head times its own admission and wakes the next as it
 * leaves, and the others poll now and then in case it has vanished.
 */
export class Queue {
  /** When the head is expected to wake next. */
  headDueAt = Infinity;
  #preference: Preference = "oldest";
  /** Allocated only while there are calls, since a crawler has queues for each origin. */
  #backlog: Backlog | undefined;

  get size(): number {
    const backlog = this.#backlog;
    return backlog ? backlog.firstAttempts.size + backlog.retries.size : 0;
  }

  get firstAttemptCount(): number {
    return this.#backlog?.firstAttempts.size ?? 0;
  }

  get head(): QueueMember | undefined {
    const backlog = this.#backlog;
    if (!backlog) return undefined;
    const [first, retry] = [backlog.firstAttempts.first, backlog.retries.first];
    if (!first || !retry) return first ?? retry;
    if (this.#preference === "oldest" || first.request.priority !== retry.request.priority) {
      return backlog.precedes(first, retry) ? first : retry;
    }
    return this.#preference === "retries" ? retry : first;
  }

  /** The whole queue as one demand. */
  get totalDemand(): Demand {
    return { ...UNIT_DEMAND, cost: this.#backlog?.cost ?? {}, size: this.#backlog?.size ?? 0, attempt: 0 };
  }

  /** Whether a call that has just joined is behind all the others. */
  isLast({ attempt, priority, key }: AdmissionRequest): boolean {
    const { lowestPriority, lifoMode } = this.#backlog!;
    return (
      attempt === 1 && priority <= lowestPriority && (lifoMode === "none" || (lifoMode === "reads" && !key.isRead))
    );
  }

  setPreference(preference: Preference, now: number): void {
    if (preference === this.#preference) return;
    const { head } = this;
    this.#preference = preference;
    if (this.#backlog) {
      this.#backlog.isProbing = preference !== "oldest";
      this.#backlog.retries.rebuild();
    }
    this.#wakeNewHead(head, now);
  }

  /** `isNewCall` is false for a retry, and for a call that comes from another queue. */
  enqueue(member: QueueMember, isNewCall: boolean): QueueEntry {
    const backlog = (this.#backlog ??= Object.assign(new Backlog(), { isProbing: this.#preference !== "oldest" }));
    const entry = { item: member, index: -1, queue: this };
    backlog.getHeap(member).add(entry);
    backlog.count(member.request, 1);
    backlog.lowestPriority = Math.min(backlog.lowestPriority, member.request.priority);
    backlog.overload.addArrival(isNewCall);
    return entry;
  }

  /** Moves an entry whose member has become starved. */
  reorder(entry: QueueEntry): void {
    if (entry.index >= 0) this.#backlog!.getHeap(entry.item).update(entry);
  }

  remove(entry: QueueEntry, reason: RemovalReason, now: number): void {
    if (entry.index < 0) return;
    const { head } = this;
    const backlog = this.#backlog!;
    const { overload } = backlog;
    backlog.getHeap(entry.item).remove(entry);
    backlog.count(entry.item.request, -1);
    if (reason === "admitted") overload.addAdmission(now - entry.item.joinedAt, now);
    else overload.addDeparture(reason === "abandoned");

    if (!this.size) this.#backlog = undefined;
    else if (backlog.lifoMode !== overload.lifoMode) {
      backlog.lifoMode = overload.lifoMode;
      backlog.firstAttempts.rebuild();
      backlog.retries.rebuild();
    }
    this.#wakeNewHead(head, now);
  }

  /** Has the head check its limiter again. */
  wake(now: number): void {
    const { head } = this;
    if (!head) return;
    this.headDueAt = Math.min(this.headDueAt, now);
    head.wake();
  }

  /** Empties the queue and wakes every member. Those whose timers still fire are enqueued again. */
  evict(): void {
    if (!this.#backlog) return;
    const { firstAttempts, retries } = this.#backlog;
    this.#backlog = undefined;
    this.headDueAt = Infinity;
    for (const { item } of [...firstAttempts.clear(), ...retries.clear()]) item.wake();
  }

  #wakeNewHead(previous: QueueMember | undefined, now: number): void {
    if (this.head === previous) return;
    this.headDueAt = Infinity;
    this.wake(now);
  }
}
