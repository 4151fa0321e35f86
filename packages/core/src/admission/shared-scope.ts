import type { AdaptiveLimiter } from "../adaptive/adaptive-limiter.ts";
import type { Store } from "../limit/store.ts";
import { HEAD_TIMEOUT } from "./queue.ts";
import { getRoute, isBodyField, isCredential, matches, type Traits } from "./traits.ts";

/** Processes must be able to find a scope from a request alone, so it is shared as one of these, narrowest first. */
export const getSharedPatterns = (traits: Traits): Traits[] => [
  traits.filter((trait) => !isBodyField(trait)),
  getRoute(traits),
  traits.filter(isCredential),
];

/** The narrowest of those that contains a whole scope. */
export const findSharedPattern = (pattern: Traits, traits: Traits): Traits | undefined =>
  getSharedPatterns(traits).find((shared) => matches(shared, pattern));

export const getSharedName = (upstream: string, pattern: Traits): string => JSON.stringify([upstream, ...pattern]);

/**
 * Keeps one scope in step with other processes. All stop while any is blocked. Whichever measures the limit publishes
 * its rate times their number, and each continues from an equal share of that.
 */
export class SharedScope {
  readonly #store: Store;
  readonly #name: string;
  readonly #limiter: AdaptiveLimiter;
  /** This process's rate, and the store's values, when they were last synchronized. */
  #ownRate = 0;
  #totalRate: number | undefined;
  #memberCount = 1;

  constructor(store: Store, name: string, limiter: AdaptiveLimiter) {
    this.#store = store;
    this.#name = name;
    this.#limiter = limiter;
  }

  getBlockEnd(now: number): number {
    return now + (this.#store.read(this.#name)?.pausedFor ?? 0);
  }

  /** Claims a share of the rate, until a little after the current block. */
  renewLease(now: number): void {
    this.#store.renewLease(this.#name, Math.max(0, this.getBlockEnd(now) - now) + HEAD_TIMEOUT);
  }

  publishBlock(duration: number, now: number): void {
    this.renewLease(now);
    if (duration > 0) this.#store.pause(this.#name, duration);
  }

  /** Adopts a rate that another process has published, or else publishes a new measurement of this one's. */
  synchronize(now: number): void {
    const { rate: totalRate, members = 1 } = this.#store.read(this.#name) ?? {};
    const memberCount = Math.max(1, members);
    if (totalRate && (totalRate !== this.#totalRate || memberCount !== this.#memberCount)) {
      this.#limiter.adoptRate((this.#ownRate = totalRate / memberCount), now);
    }
    this.#totalRate = totalRate;
    this.#memberCount = memberCount;

    const { pace, isConfirmed } = this.#limiter.getState(now);
    if (!pace || pace === this.#ownRate || !(isConfirmed || totalRate)) return;
    this.#limiter.adoptRate((this.#ownRate = pace), now);
    this.#store.publish(this.#name, (this.#totalRate = pace * memberCount));
  }
}
