import { createDeclaredLimiter, type Feedback, type Limiter, type SentAttempt } from "@backoff-fetch/core/adapter";
import { type Amounts, EPSILON, type NormalizedLimit, type UsageEstimate } from "./protocol.ts";

/** The ledger as of its last reply. */
export interface LedgerState {
  readonly memberCount: number;
  readonly used: Amounts;
  readonly at: number;
}

/** Finds a limit's usage to within a thousandth of its size. */
const BISECTION_STEPS = 10;

const createAttempt = (requests: number, now: number) => ({
  cost: { requests },
  size: 0,
  priority: 0,
  isRepeatable: true,
  deadline: Infinity,
  attempt: 1,
  sentAt: now,
  endedAt: Infinity,
});

type ScaledAttempt = ReturnType<typeof createAttempt>;

/**
 * Enforces this process's share of the limits while the ledger is unreachable. It starts from the ledger's last state,
 * and multiplies each cost by the member count, as if all members sent the same calls.
 */
export class FallbackLimiter {
  readonly #limits: readonly NormalizedLimit[];
  readonly #limiters: readonly Limiter[];
  readonly #memberCount: number;
  readonly #scaledAttempts = new WeakMap<SentAttempt, ScaledAttempt[]>();
  #lastUsedAt: number;
  /** A cost that exceeds the whole share is admitted, and blocks later calls until it is repaid. */
  #debt: { attempt?: SentAttempt; repaidAt: number } = { repaidAt: -Infinity };

  constructor(limits: readonly NormalizedLimit[], { memberCount, used, at }: LedgerState) {
    this.#limits = limits;
    this.#memberCount = memberCount;
    this.#lastUsedAt = at;
    this.#limiters = limits.map(({ max, per, size, isBucket }) =>
      createDeclaredLimiter({ max, per, burst: isBucket ? size : undefined }),
    );
    this.chargeUsage(
      limits.map(({ size }, index) => Math.min(used[index] ?? 0, size) / memberCount),
      at,
    );
  }

  getReadyTime(cost: Amounts, now: number): number {
    const readyTimes = this.#scaleCost(cost).map((amount, index) => this.#getLimitReadyTime(index, amount, now));
    return Math.max(this.#debt.repaidAt, ...readyTimes);
  }

  startAttempt(attempt: SentAttempt, cost: Amounts, now: number): void {
    const scaledAttempts = this.#scaleCost(cost).map((amount) => createAttempt(amount, now));
    this.#scaledAttempts.set(attempt, scaledAttempts);
    this.#lastUsedAt = now;
    for (const [index, scaled] of scaledAttempts.entries()) this.#limiters[index]!.startAttempt(scaled, now);
    const repaidAt = this.#getRepaymentTime(cost, now);
    if (repaidAt > this.#debt.repaidAt) this.#debt = { attempt, repaidAt };
  }

  endAttempt(attempt: SentAttempt, feedback: Feedback, now: number): void {
    if (feedback.kind === "unsent" && this.#debt.attempt === attempt) this.#debt = { repaidAt: -Infinity };
    for (const [index, scaled] of this.#scaledAttempts.get(attempt)?.entries() ?? []) {
      scaled.endedAt = now;
      this.#limiters[index]!.endAttempt(scaled, feedback, now);
    }
  }

  /** Lowers the cost of an ended attempt to `actual`, for each limit where that is less than its estimate. */
  reduceCost(attempt: SentAttempt, actual: Amounts, now: number): void {
    const scaledAttempts = this.#scaledAttempts.get(attempt);
    if (!scaledAttempts) return;
    for (const [index, requests] of this.#scaleCost(actual).entries()) {
      const scaled = scaledAttempts[index]!;
      if (requests < scaled.cost.requests) this.#limiters[index]!.correctCost?.(scaled, { requests }, now);
    }
    if (this.#debt.attempt !== attempt) return;
    this.#debt.repaidAt = Math.min(this.#debt.repaidAt, this.#getRepaymentTime(actual, scaledAttempts[0]!.sentAt));
  }

  /** Records usage that has already reached the upstream. */
  chargeUsage(amounts: Amounts, now: number): void {
    const attempt = createAttempt(0, now);
    this.startAttempt(attempt, amounts, now);
    this.endAttempt(attempt, { kind: "ok" }, now);
  }

  estimateUsage(now: number): UsageEstimate {
    const used = this.#limits.map(({ size }, index) => {
      const isAvailable = (amount: number) => this.#getLimitReadyTime(index, amount, now) <= now;
      if (isAvailable(size)) return 0;
      let available = 0;
      for (let step = 1; step <= BISECTION_STEPS; step++) {
        if (isAvailable(available + size / 2 ** step)) available += size / 2 ** step;
      }
      // Rounded down, so that nothing is added to a ledger that has kept its data.
      return size - available - size / 2 ** BISECTION_STEPS;
    });
    return { used, lastUsedAgo: now - this.#lastUsedAt };
  }

  #getLimitReadyTime(index: number, amount: number, now: number): number {
    return this.#limiters[index]!.getReadyTime(createAttempt(amount, now), now);
  }

  #scaleCost(cost: Amounts): Amounts {
    return this.#limits.map(({ size }, index) => Math.min(cost[index]! * this.#memberCount, size));
  }

  /** Returns -Infinity if `cost` is within this process's share. */
  #getRepaymentTime(cost: Amounts, sentAt: number): number {
    const times = this.#limits.map(({ max, per, size }, index) => {
      const amount = cost[index]! * this.#memberCount;
      return amount > size * (1 + EPSILON) ? sentAt + (amount * per) / max : -Infinity;
    });
    return Math.max(...times);
  }
}
