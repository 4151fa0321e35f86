import { isConcurrencyQuota } from "../limit/limiter.ts";
import type { Demand, Quota } from "../limit/limiter.ts";
import { INITIAL_WINDOW } from "../limit/slow-start.ts";

/** Sampling begins after this many consecutive responses with no quota, or only ample ones. */
const MIN_UNEVENTFUL_COUNT = 32;
const SAMPLING_PERIOD = 16;
/** So traffic of up to 100 calls a second is read in full. */
const MAX_GAP = 10;
/** A quota is ample while it is half full, and has room for this many more calls. */
const AMPLE_HEADROOM = 256;

/**
 * How many more such requests a quota would admit. Below 0, the `pendingCount` calls that are under way, or a new burst,
 * could exhaust it before their responses have widened a scope for it.
 */
export function getHeadroom(quota: Quota, { cost, size }: Demand, pendingCount: number): number {
  const reserve = isConcurrencyQuota(quota) ? pendingCount : Math.max(INITIAL_WINDOW, 2 * (2 + pendingCount));
  return quota.remaining / (isConcurrencyQuota(quota) ? 1 : (cost[quota.unit] ?? 1 + size / 4)) - reserve;
}

export const isAmple = (quota: Quota, demand: Demand, pendingCount: number): boolean =>
  2 * quota.remaining >= (quota.limit ?? 0) && getHeadroom(quota, demand, pendingCount) > AMPLE_HEADROOM;

/**
 * Selects the successes whose headers are searched for a quota, which costs more than the rest of a call. All are,
 * unless they come at a high rate from an upstream whose quotas, if it has any, are ample.
 */
export class QuotaSampler {
  #uneventfulCount = 0;
  #sampledAt = -Infinity;

  includes(sentAt: number): boolean {
    const count = this.#uneventfulCount;
    return count < MIN_UNEVENTFUL_COUNT || count % SAMPLING_PERIOD === 0 || sentAt >= this.#sampledAt + MAX_GAP;
  }

  /** Counts a response, whether or not it was sampled. */
  addResponse(sentAt: number, isUneventful: boolean): void {
    if (this.includes(sentAt)) this.#sampledAt = sentAt;
    this.#uneventfulCount = isUneventful ? this.#uneventfulCount + 1 : 0;
  }
}
