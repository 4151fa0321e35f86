import type { Limiter, SentAttempt } from "./limiter.ts";

const hasResponded = (attempt: SentAttempt): boolean => attempt.endedAt < Infinity;
const getEarliest = (times: number[]): number => times.reduce((a, b) => Math.min(a, b), Infinity);

/** Counts the attempts that have a slot. */
export class Semaphore {
  /** When each slot is reclaimed if no response comes: on Cloudflare Workers a request can vanish. */
  readonly #leases = new Map<SentAttempt, number>();
  #firstExpiry = Infinity;

  get usedCount(): number {
    return this.#leases.size;
  }

  /** A limiter that admits while fewer than `max` slots are used. Only `release` or the end of `lease` frees one. */
  createLimiter(max: number, lease: number): Limiter {
    return {
      getReadyTime: (_, now) => {
        if (this.usedCount < max) return now;
        if (now < this.#firstExpiry) return this.#firstExpiry;
        const unexpired = this.#getExpiries().filter((expiry) => expiry > now);
        return unexpired.length < max ? now : getEarliest(unexpired);
      },
      startAttempt: (attempt, now) => {
        if (now >= this.#firstExpiry) this.#reclaim(now);
        this.#leases.set(attempt, now + lease);
        this.#firstExpiry = Math.min(this.#firstExpiry, now + lease);
      },
      endAttempt() {},
    };
  }

  release(attempt: SentAttempt): void {
    this.#leases.delete(attempt);
  }

  #reclaim(now: number): void {
    for (const [attempt, expiry] of this.#leases) if (expiry <= now && !hasResponded(attempt)) this.release(attempt);
    this.#firstExpiry = getEarliest(this.#getExpiries());
  }

  #getExpiries(): number[] {
    return Array.from(this.#leases, ([attempt, expiry]) => (hasResponded(attempt) ? Infinity : expiry));
  }
}
