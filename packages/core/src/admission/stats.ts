import { type Demand, type LimitStats, UNIT_DEMAND } from "../limit/limiter.ts";
import type { ScopeStats } from "./admission.ts";
import type { ConcurrencySlots } from "./concurrency-slots.ts";
import type { Queue } from "./queue.ts";
import type { Upstream } from "./upstream.ts";

/** A limit, and how long a queue would take under it alone, where that is not its length over a rate. */
interface Bound {
  readonly limit: LimitStats;
  readonly drainTime?: number | undefined;
}

const getMeanDemand = ({ totalDemand, size }: Queue): Demand => ({
  ...totalDemand,
  cost: Object.fromEntries(Object.entries(totalDemand.cost).map(([unit, amount]) => [unit, amount / size])),
  size: totalDemand.size / size,
});

/** In requests per millisecond. */
const getRate = ({ perSecond = Infinity, concurrent = Infinity }: LimitStats, { usualLatency }: Upstream): number =>
  Math.min(perSecond / 1000, concurrent / usualLatency);

/** The user's `limit` and `concurrency`, as they apply to a queue. */
function getDeclaredBounds(
  upstream: Upstream,
  slots: ConcurrencySlots | undefined,
  queue: Queue,
  now: number,
): Bound[] {
  const { declared } = upstream;
  const rate = declared?.getStats(queue.size ? queue.totalDemand : UNIT_DEMAND);
  const limit = slots ? { source: "declared" as const, ...rate, concurrent: slots.max } : rate;
  if (!limit) return [];
  const isRateTightest = !!declared?.queue.size && getRate(rate!, upstream) <= getRate(limit, upstream);
  return [{ limit, drainTime: isRateTightest ? declared.getDrainTime(queue, now) : undefined }];
}

function createEntry(
  upstream: Upstream,
  counts: Pick<ScopeStats, "waiting" | "inFlight" | "pausedFor">,
  bounds: Bound[],
): ScopeStats {
  const { origin, name } = upstream;
  const [tightest] = bounds.sort((a, b) => getRate(a.limit, upstream) - getRate(b.limit, upstream));
  const drainTimes = bounds.flatMap(({ limit, drainTime }) => {
    const rate = getRate(limit, upstream);
    return drainTime ?? (rate > 0 && rate < Infinity ? counts.pausedFor + counts.waiting / rate : []);
  });
  return {
    origin,
    ...(name !== undefined && { name }),
    ...counts,
    ...(drainTimes.length > 0 && { eta: Math.max(...drainTimes) }),
    ...(tightest && { limit: tightest.limit }),
  };
}

/** One entry for each limit that an upstream's server has shown. */
function getLimitEntries(upstream: Upstream, slots: ConcurrencySlots | undefined, now: number): ScopeStats[] {
  return [...(upstream.limits?.scopes.all ?? [])].flatMap(({ state }) => {
    const { queue, limiter } = state;
    const counts = {
      waiting: queue.size,
      inFlight: limiter.announced.inFlightCount,
      pausedFor: state.getBlockEnd(now) - now,
    };
    const limit = limiter.getStats(queue.size ? getMeanDemand(queue) : undefined, now);
    if (!limit && !counts.pausedFor && !counts.waiting) return [];
    const bounds = getDeclaredBounds(upstream, slots, queue, now);
    return createEntry(upstream, counts, limit ? [...bounds, { limit }] : bounds);
  });
}

/** One entry for each limit that an upstream is known to have, one for its other calls, and those of its pools. */
export function getUpstreamStats(upstream: Upstream, slots: ConcurrencySlots | undefined, now: number): ScopeStats[] {
  const { declared, opening } = upstream;
  const entries = getLimitEntries(upstream, slots, now);
  const poolEntries = [...(upstream.pools?.values() ?? [])].flatMap((pool) => pool.getStats(now));
  let [waiting, inFlight] = [upstream.waitingCount, upstream.inFlightCount];
  for (const entry of [...entries, ...poolEntries]) {
    waiting = Math.max(0, waiting - entry.waiting);
    inFlight = Math.max(0, inFlight - entry.inFlight);
  }

  // Only the head of the opening queue is in the declared limit's.
  const bounds = getDeclaredBounds(
    upstream,
    slots,
    opening.queue.size || !declared ? opening.queue : declared.queue,
    now,
  );
  // An origin whose calls all have names exists only for their slots.
  const isUnlisted = bounds.length > 0 && upstream.usedAt > -Infinity && !entries.length;
  if (waiting || inFlight || isUnlisted)
    entries.push(createEntry(upstream, { waiting, inFlight, pausedFor: 0 }, bounds));
  return entries.concat(poolEntries);
}
