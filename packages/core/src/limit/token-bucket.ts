import type { Cost, Demand, Feedback, Limiter, SentAttempt } from "./limiter.ts";

/** The server's bucket starts to refill only when the first request arrives, so this one lags by this much. */
const MAX_LAG = 50;

interface Withdrawal {
  readonly time: number;
  amount: number;
  next: Withdrawal | undefined;
}

/** Holds `burst` tokens, and refills at `rate` per millisecond. */
export class TokenBucket implements Limiter {
  readonly #burst: number;
  readonly #rate: number;
  readonly #unit: string;
  /** When it was last full, and what has been withdrawn since. */
  #fullAt = -Infinity;
  #withdrawn = 0;
  /** Allocated only while attempts are in flight, since a crawler has a bucket for each origin. */
  #inFlight: Map<SentAttempt, Withdrawal> | undefined;
  #latest: Withdrawal | undefined;

  constructor(burst: number, rate: number, unit: string) {
    this.#burst = burst;
    this.#rate = rate;
    this.#unit = unit;
  }

  getReadyTime({ cost }: Demand, now: number): number {
    const amount = cost[this.#unit] ?? 0;
    const [fullAt, withdrawn] = this.#isFull(now) ? [now, 0] : [this.#fullAt, this.#withdrawn];
    const deficit = withdrawn + amount - this.#burst;
    if (!amount || deficit <= 0) return now;
    // A lag of more than the bucket holds would lower the rate.
    const lag = Math.min(MAX_LAG, Math.max(0, this.#burst - amount) / this.#rate / 2);
    return fullAt + lag + deficit / this.#rate;
  }

  startAttempt(attempt: SentAttempt, now: number): void {
    const withdrawal = { time: now, amount: attempt.cost[this.#unit] ?? 0, next: undefined };
    this.#withdraw(withdrawal.amount, now);
    if (this.#latest) this.#latest.next = withdrawal;
    (this.#inFlight ??= new Map()).set(attempt, (this.#latest = withdrawal));
  }

  endAttempt(attempt: SentAttempt, { kind }: Feedback): void {
    const withdrawal = this.#inFlight?.get(attempt);
    if (this.#inFlight?.delete(attempt) && !this.#inFlight.size) this.#inFlight = this.#latest = undefined;
    if (!withdrawal || kind !== "unsent") return;
    // Without this withdrawal the bucket might have overflowed meanwhile, and that part cannot be refunded.
    let refilledAt = this.#fullAt;
    for (let later = withdrawal.next; later; later = later.next) {
      if (later.time >= this.#fullAt) refilledAt = Math.max(refilledAt, later.time) + later.amount / this.#rate;
    }
    this.#withdrawn = Math.max(this.#withdrawn - withdrawal.amount, (refilledAt - this.#fullAt) * this.#rate);
    withdrawal.amount = 0;
  }

  correctCost(attempt: SentAttempt, cost: Cost, now: number): void {
    const estimate = attempt.cost[this.#unit] ?? 0;
    const error = (cost[this.#unit] ?? estimate) - estimate;
    // The refill has already covered an estimate from before the bucket was last full.
    if (error > 0 || attempt.sentAt >= this.#fullAt) this.#withdraw(error, now);
  }

  #withdraw(amount: number, now: number): void {
    if (this.#isFull(now)) [this.#fullAt, this.#withdrawn] = [now, 0];
    this.#withdrawn += amount;
  }

  #isFull(now: number): boolean {
    return this.#fullAt + this.#withdrawn / this.#rate <= now;
  }
}
