import { findFirstIndex } from "../base/search.ts";
import type { Cost, Demand, Feedback, Limiter, SentAttempt } from "./limiter.ts";

/** How much longer than another a request may take to arrive. A long window can afford a larger margin. */
const JITTER = 30;
const JITTER_SHARE = 0.005;
/** The margin is this many times larger after an idle period, when connections have to be opened. */
const COLD_FACTOR = 8;

interface Entry {
  readonly sentAt: number;
  /** The cumulative amount, this entry included. */
  total: number;
  /** When the server has certainly stopped counting it. */
  expiresAt: number;
  hasEnded: boolean;
}

/** Keeps what the server receives, in any span of `per` milliseconds, to `max`. */
export class SlidingWindow implements Limiter {
  readonly #max: number;
  readonly #per: number;
  readonly #unit: string;
  /** The first is only a baseline for the totals. Times and totals are non-decreasing. */
  #entries: Entry[] = [{ sentAt: -Infinity, total: 0, expiresAt: -Infinity, hasEnded: true }];
  #respondedAt = -Infinity;

  constructor(max: number, per: number, unit: string) {
    this.#max = max;
    this.#per = per;
    this.#unit = unit;
  }

  /** A demand of over `max` stands for a whole queue, which needs several windows. */
  getReadyTime({ cost }: Demand, now: number): number {
    const amount = cost[this.#unit];
    if (!amount) return now;
    const entries = this.#entries;
    const windowCount = Math.ceil(amount / this.#max) - 1;
    const totalToExpire = entries.at(-1)!.total + amount - (windowCount + 1) * this.#max;
    // Sums of fractions are not exact.
    const index = findFirstIndex(entries, ({ total }) => total >= totalToExpire - 1e-9 * this.#max);
    return Math.max(now, entries[index]!.expiresAt) + windowCount * this.#per;
  }

  startAttempt({ cost, sentAt }: SentAttempt, now: number): void {
    this.#add(cost[this.#unit] ?? 0, sentAt, now);
  }

  endAttempt(attempt: SentAttempt, { kind }: Feedback, now: number): void {
    const entries = this.#entries;
    const index = this.#findEntry(attempt, false, now);
    if (index < 0) return;
    entries[index]!.hasEnded = true;
    if (kind === "unsent") {
      this.#changeAmount(index, -attempt.cost[this.#unit]!);
      entries.splice(index, 1);
    } else if (kind === "ok") {
      // It had arrived by the time of its response.
      const entry = entries[index]!;
      entry.expiresAt = Math.max(entries[index - 1]!.expiresAt, Math.min(entry.expiresAt, now + this.#per));
      this.#respondedAt = now;
    }
  }

  correctCost(attempt: SentAttempt, cost: Cost, now: number): void {
    const estimate = attempt.cost[this.#unit] ?? 0;
    const error = (cost[this.#unit] ?? estimate) - estimate;
    const index = this.#findEntry(attempt, true, now);
    if (index >= 0) this.#changeAmount(index, error);
    else if (!estimate) this.#add(error, this.#entries.at(-1)!.sentAt, now);
  }

  #add(amount: number, sentAt: number, now: number): void {
    if (!amount) return;
    const expiredCount = findFirstIndex(this.#entries, ({ expiresAt }) => expiresAt > now) - 1;
    if (expiredCount > this.#entries.length / 2) this.#entries = this.#entries.slice(expiredCount);
    const isCold = now > this.#respondedAt + 2 * this.#per;
    const margin = (JITTER + JITTER_SHARE * this.#per) * (isCold ? COLD_FACTOR : 1);
    const last = this.#entries.at(-1)!;
    const expiresAt = Math.max(last.expiresAt, now + margin + this.#per);
    this.#entries.push({ sentAt, total: last.total + amount, expiresAt, hasEnded: false });
  }

  /** The index of an attempt's unexpired entry, or -1. Entries of the same time and amount are interchangeable. */
  #findEntry({ sentAt, cost }: SentAttempt, hasEnded: boolean, now: number): number {
    const entries = this.#entries;
    const amount = cost[this.#unit];
    const start = Math.max(
      1,
      findFirstIndex(entries, (entry) => entry.sentAt >= sentAt),
    );
    for (let index = start; amount && entries[index]?.sentAt === sentAt; index++) {
      const entry = entries[index]!;
      const isSameAmount = Math.abs(entry.total - entries[index - 1]!.total - amount) < 1e-6 * amount;
      if (isSameAmount && entry.hasEnded === hasEnded && entry.expiresAt > now) return index;
    }
    return -1;
  }

  #changeAmount(index: number, change: number): void {
    for (const entry of this.#entries.slice(index)) entry.total += change;
  }
}
