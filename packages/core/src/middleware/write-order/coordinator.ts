import type { Permit } from "../../admission/admission.ts";
import type { MaybePromise } from "../../base/wait.ts";
import type { HttpCall } from "../../http/call.ts";
import { type CallCoordinator, isRejection, type Rejection } from "../../retry/contracts.ts";
import { UNSENT } from "../../retry/decision.ts";
import type { GiveUpReason } from "../../retry/events.ts";
import type { Write, WriteQueue } from "./write-queue.ts";

/** How long a write may block later ones without progress. On Workers, a call can vanish along with its request. */
const LEASE_MS = 300_000;
/** How long a write may block later ones from inside a hook, which may have made the later write and be waiting for it. */
const HOOK_LEASE_MS = 1000;
/** Behind this many writes that used up their retries, a write has waited through a whole schedule of failures. */
const MAX_FAILURES_AHEAD = 2;

/** Decorates a call's coordinator so that each attempt waits for the writes that must come before it. */
export function createOrderedCoordinator(queue: WriteQueue, write: Write, inner: CallCoordinator): CallCoordinator {
  const ordering = new WriteOrdering(queue, write, inner);
  return {
    ...inner,
    acquire: () => ordering.acquire(),
    getObstacle: (call) => ordering.getObstacle() ?? inner.getObstacle(call),
    onStageChange(call, previous) {
      inner.onStageChange(call, previous);
      ordering.onStageChange();
    },
  };
}

class WriteOrdering {
  readonly #queue: WriteQueue;
  readonly #write: Write;
  readonly #call: HttpCall;
  readonly #inner: CallCoordinator;
  readonly #failureCountAtCall: number;
  /** Set once the caller's bounds allow no more waiting for earlier writes. An inferred order must not fail a call. */
  #overtakes = false;
  #isRemoved = false;

  constructor(queue: WriteQueue, write: Write, inner: CallCoordinator) {
    this.#queue = queue;
    this.#write = write;
    this.#call = write.call;
    this.#inner = inner;
    this.#failureCountAtCall = queue.failureCount;
    this.#renewLease(HOOK_LEASE_MS);
  }

  acquire(): MaybePromise<Permit | Rejection> {
    if (this.#queue.isSuperseded(this.#write)) return { reason: "superseded" };
    if (this.#getBlocker()) return this.#waitForBlockers().then((rejection) => rejection ?? this.acquire());
    const acquired = this.#inner.acquire(this.#call);
    const isQueued = acquired instanceof Promise;
    this.#write.isDelayed ||= isQueued;
    this.#renewLease(isQueued ? LEASE_MS : HOOK_LEASE_MS);
    return isQueued ? acquired.then((result) => this.#confirm(result)) : acquired;
  }

  /** Called after each transient failure. */
  getObstacle(): GiveUpReason | undefined {
    const queue = this.#queue;
    const write = this.#write;
    write.isDelayed = true;
    queue.recordFailure(write);
    if (queue.isSuperseded(write)) return "superseded";
    // If each write to a broken URL ran its whole schedule in sequence, the queue would grow without bound.
    const failuresAhead = queue.failureCount - Math.max(this.#failureCountAtCall, queue.failureCountAtSuccess);
    const hasWaitedOutRetries = failuresAhead >= MAX_FAILURES_AHEAD && this.#call.attemptCount === 1;
    return hasWaitedOutRetries && write.next && !queue.isStrict && queue.isOrdered(write) ? "retries" : undefined;
  }

  onStageChange(): void {
    if (this.#isRemoved) return;
    const queue = this.#queue;
    const write = this.#write;
    const { stage, delay, settings } = this.#call;
    if (stage === "in-flight") {
      write.firstSentAt = Math.min(write.firstSentAt, settings.clock.now());
      if (write.isFull) queue.inFlight.add(write);
    } else queue.inFlight.delete(write);
    if (stage === "settled") this.#remove();
    this.#renewLease(stage === "waiting" ? delay + HOOK_LEASE_MS : LEASE_MS);
  }

  #remove(): void {
    const { outcome, giveUpReason, attemptCount } = this.#call;
    if (outcome?.ok && outcome.value.status < 300 && !giveUpReason) this.#queue.recordSuccess(this.#write);
    else if (giveUpReason === "budget" || (giveUpReason === "retries" && attemptCount > 1)) this.#queue.failureCount++;
    this.#queue.remove(this.#write);
    this.#isRemoved = true;
  }

  /** Another write may have failed or succeeded while this one was queued. */
  #confirm(acquired: Permit | Rejection): MaybePromise<Permit | Rejection> {
    this.#renewLease(HOOK_LEASE_MS);
    if (isRejection(acquired) || !(this.#getBlocker() || this.#queue.isSuperseded(this.#write))) return acquired;
    acquired.settle(UNSENT);
    return this.acquire();
  }

  /** The write to wait for, and the time at which to stop waiting for it. */
  #getBlocker(): { write: Write; until: number } | undefined {
    const queue = this.#queue;
    const write = this.#write;
    if (this.#isRemoved || queue.size === 1 || !queue.isOrdered(write)) return undefined;
    if (queue.isStrict) return write.previous && { write: write.previous, until: Infinity };
    const now = this.#call.settings.clock.now();
    for (let earlier = write.previous; earlier && !this.#overtakes; earlier = earlier.previous) {
      const until = this.#getBlockingEnd(earlier);
      if (until > now) return { write: earlier, until };
    }
    if (!write.isFull || !this.#call.attemptCount) return undefined;
    // If a later write that is in flight succeeds, this one must not be retried.
    const later = queue.inFlight.values().find((other) => other.index > write.index && other.expiresAt > now);
    return later && { write: later, until: later.expiresAt };
  }

  #getBlockingEnd(earlier: Write): number {
    const isInFlight = earlier.call.stage === "in-flight";
    if ((isInFlight && !earlier.isDelayed) || (!isInFlight && this.#queue.isSuperseded(earlier))) return -Infinity;
    // A write that fails for ever must not block one that would replace it.
    const isReplaceable = !isInFlight && earlier.isFull && this.#write.isFull;
    return Math.min(earlier.expiresAt, isReplaceable ? earlier.firstSentAt + LEASE_MS : Infinity);
  }

  async #waitForBlockers(): Promise<Rejection | undefined> {
    const call = this.#call;
    const { clock } = call.settings;
    const obstacle = this.#inner.getObstacle(call);
    if (obstacle && obstacle !== "body") return { reason: obstacle, detail: "too many calls are waiting" };
    const startedAt = clock.now();
    const { limitAt, rejection } = this.#getWaitLimit(startedAt);
    this.#write.isDelayed = true;
    call.emit({ type: "hold", reason: "order", ahead: this.#queue.size - 1 });
    try {
      for (let blocker; (blocker = this.#getBlocker());) {
        const now = clock.now();
        if (this.#inner.getObstacle(call) === "closed") return { reason: "closed" };
        if (now < limitAt) {
          const wakeAt = Math.min(blocker.until, limitAt);
          this.#write.expiresAt = Math.max(wakeAt + HOOK_LEASE_MS, now + LEASE_MS);
          await this.#inner.wait(call, Math.max(0, wakeAt - now), blocker.write.waitForChange());
        } else if (this.#queue.isStrict || this.#overtakes) return rejection;
        else this.#overtakes = true;
      }
      return undefined;
    } finally {
      const waited = clock.now() - startedAt;
      call.waited += waited;
      call.emit({ type: "release", reason: "order", waited });
    }
  }

  /** When the caller's bounds end the wait. Under an inferred order, half of `totalTimeout` is left for the attempts. */
  #getWaitLimit(now: number): { limitAt: number; rejection: Rejection } {
    const { settings, waited, deadline } = this.#call;
    const { maxWait = Infinity, totalTimeout } = settings;
    const maxWaitAt = now + maxWait - waited;
    const deadlineAt = this.#queue.isStrict || deadline === Infinity ? deadline : deadline - totalTimeout / 2;
    const [reason, bound] =
      maxWaitAt < deadlineAt
        ? (["max-wait", `maxWait (${maxWait} ms)`] as const)
        : (["deadline", `totalTimeout (${totalTimeout} ms)`] as const);
    const detail = `the wait for an earlier request with the same orderKey would exceed ${bound}`;
    return { limitAt: Math.min(maxWaitAt, deadlineAt), rejection: { reason, detail } };
  }

  #renewLease(ms: number): void {
    this.#write.expiresAt = this.#call.settings.clock.now() + ms;
    this.#write.notifyChange();
  }
}
