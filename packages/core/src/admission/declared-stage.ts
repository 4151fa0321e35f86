import type { Clock } from "../base/clock.ts";
import { allOf } from "../limit/all-of.ts";
import { createDeclaredLimiter, type Limit } from "../limit/declared.ts";
import type { Cost, Demand, Feedback, Limiter, LimitStats, SentAttempt } from "../limit/limiter.ts";
import type { SharedLimiter, Store } from "../limit/store.ts";
import type { AdmissionRequest } from "./admission.ts";
import type { Usage } from "./capacity.ts";
import { Queue } from "./queue.ts";
import type { Decision, Stage, Wait } from "./stage.ts";

export interface DeclaredContext {
  readonly clock: Clock;
  /** With normalized units. */
  readonly limits: readonly Limit[];
  readonly store: Store | undefined;
}

/** The limits that the user has declared, for one upstream. */
export class DeclaredStage implements Stage, Limiter {
  readonly reason = "limit";
  readonly queue: Queue;
  readonly #context: DeclaredContext;
  readonly #limiter: Limiter;
  readonly #shared: SharedLimiter | undefined;
  /** Of the upstream. Its calls behind the head may be in the queue of an earlier stage. */
  readonly #usage: Usage;
  readonly #initialSuspendedMs: number;

  constructor(name: string, usage: Usage, context: DeclaredContext, queue = new Queue()) {
    this.queue = queue;
    this.#context = context;
    this.#usage = usage;
    this.#shared = context.store?.share(name, context.limits, () => this.queue.head?.wake());
    this.#limiter = this.#shared ?? allOf(context.limits.map(createDeclaredLimiter));
    this.#initialSuspendedMs = context.clock.getSuspendedMs?.() ?? 0;
  }

  get limiter(): Limiter {
    return this;
  }

  getReadyTime(demand: Demand, now: number): number {
    const offset = this.#getOffset();
    const readyTime = this.#limiter.getReadyTime(this.#clamp(demand), now + offset);
    return readyTime > now + offset ? readyTime - offset : now;
  }

  startAttempt(attempt: SentAttempt, now: number): void {
    this.#limiter.startAttempt(attempt, now + this.#getOffset());
  }

  endAttempt(attempt: SentAttempt, feedback: Feedback, now: number): void {
    this.#limiter.endAttempt(attempt, feedback, now + this.#getOffset());
  }

  correctCost(attempt: SentAttempt, cost: Cost, now: number): void {
    this.#limiter.correctCost?.(attempt, cost, now + this.#getOffset());
    this.queue.wake(now);
  }

  /** These limits are certain, so a call that cannot be admitted in time need not wait to find out. */
  review(request: AdmissionRequest, { endsAt, isJoining, queue }: Wait, now: number): Decision | undefined {
    this.#shared?.expect(this.#clamp(queue.head!.request), Math.max(queue.size, this.#usage.waitingCount), now);
    if (this.#shared || endsAt === Infinity) return undefined;
    const readyAt = this.getReadyTime(isJoining && queue.isLast(request) ? queue.totalDemand : request, now);
    return readyAt > endsAt ? { type: "reject", reason: "too-late", readyAt } : undefined;
  }

  /** The milliseconds until a queue is empty. */
  getDrainTime({ totalDemand }: Queue, now: number): number {
    return this.#shared ? this.#getDuration(totalDemand.cost) : this.getReadyTime(totalDemand, now) - now;
  }

  /** The tightest of the limits, for calls of this cost. */
  getStats({ cost }: Demand): LimitStats {
    const duration = this.#getDuration(cost);
    return { source: "declared", ...(duration && { perSecond: (1000 * (cost.requests || 1)) / duration }) };
  }

  /** The server's window runs on while this machine is suspended. A store has its own clock. */
  #getOffset(): number {
    return this.#shared ? 0 : (this.#context.clock.getSuspendedMs?.() ?? 0) - this.#initialSuspendedMs;
  }

  /** An estimate above a limit's size waits for all of it. A user's cost that large has thrown already. */
  #clamp(demand: Demand): Demand {
    let { cost } = demand;
    for (const { unit, max, burst = max } of demand.attempt ? this.#context.limits : []) {
      if (cost[unit!]! > burst) cost = { ...cost, [unit!]: burst };
    }
    const { size, priority, deadline, attempt, isRepeatable } = demand;
    return cost === demand.cost ? demand : { cost, size, priority, deadline, attempt, isRepeatable };
  }

  #getDuration(cost: Cost): number {
    return Math.max(...this.#context.limits.map(({ max, per, unit }) => ((cost[unit!] ?? 0) * per) / max));
  }
}
