// Models of the limiters that servers run. They read no clock, so a real server can use them too.

/** The state that a limiter reports in headers. `reset` and `window` are milliseconds. */
export interface QuotaState {
  limit: number;
  remaining: number;
  reset: number;
  window?: number;
}

export interface Limiter {
  /** The milliseconds until it would accept a request of `cost`, or 0 if it would now. */
  getWaitMs(timeMs: number, cost: number): number;
  /** Records an accepted request whose service time is `serviceMs`. */
  consume(timeMs: number, cost: number, serviceMs: number): void;
  /** Records a rejected request. */
  reject?(timeMs: number): void;
  /** Requires a prior call of `getWaitMs` with the same `timeMs`. */
  getQuota?(timeMs: number): QuotaState;
}

interface LimitChange {
  /** From `atMs` on, the limit is `factor` times what it was. */
  change?: { atMs: number; factor: number };
}

export interface BucketConfig extends LimitChange {
  perSecond: number;
  burst: number;
}

export interface WindowConfig {
  limit: number;
  windowMs: number;
}

export interface FixedWindowConfig extends WindowConfig, LimitChange {
  /** Windows follow the clock, shifted by this much. Without it, the first request opens each. */
  phase?: number;
}

/** Prevents a rounding error from rejecting a request that arrives exactly on time. */
const EPSILON = 1e-9;

const getLimitFactor = (timeMs: number, { change }: LimitChange) =>
  change && timeMs >= change.atMs ? change.factor : 1;

/** Refills evenly, up to `burst`. Its reset is the time until it is full again. */
export function createTokenBucket(config: BucketConfig): Limiter {
  const { perSecond, burst } = config;
  const getRate = (timeMs: number) => (perSecond * getLimitFactor(timeMs, config)) / 1000;
  let tokens = burst;
  let refilledAt = 0;
  return {
    getWaitMs(timeMs, cost) {
      tokens = Math.min(burst, tokens + (timeMs - refilledAt) * getRate(timeMs));
      refilledAt = timeMs;
      return Math.max(0, cost - tokens - EPSILON) / getRate(timeMs);
    },
    consume: (_at, cost) => void (tokens -= cost),
    getQuota: (timeMs) => ({
      limit: burst,
      remaining: Math.max(0, Math.floor(tokens)),
      reset: (burst - tokens) / getRate(timeMs),
    }),
  };
}

/** Allows `limit` a window. */
export function createFixedWindow(config: FixedWindowConfig): Limiter {
  const { windowMs, phase } = config;
  let { limit } = config;
  let endsAt = -Infinity;
  let used = 0;
  return {
    getWaitMs(timeMs, cost) {
      if (timeMs >= endsAt) {
        const start = phase === undefined ? timeMs : timeMs - ((timeMs + phase) % windowMs);
        endsAt = start + windowMs;
        limit = Math.round(config.limit * getLimitFactor(start, config));
        used = 0;
      }
      return used + cost <= limit ? 0 : endsAt - timeMs;
    },
    consume: (_at, cost) => void (used += cost),
    getQuota: (timeMs) => ({ limit, remaining: limit - used, reset: endsAt - timeMs, window: windowMs }),
  };
}

/** Allows `limit` requests in any span of `windowMs`. With `countsRejections`, rejected requests count too. */
export function createSlidingWindow({
  limit,
  windowMs,
  countsRejections,
}: WindowConfig & { countsRejections?: boolean }): Limiter {
  const times: number[] = [];
  /** Of the oldest request that was inside the window at the last `getQuota`. */
  let oldestIndex = 0;
  const recordRequest = (timeMs: number) => void times.push(timeMs);
  return {
    getWaitMs: (timeMs) => Math.max(0, (times.at(-limit) ?? -Infinity) + windowMs - timeMs),
    consume: recordRequest,
    reject: countsRejections ? recordRequest : undefined,
    getQuota(timeMs) {
      oldestIndex = Math.max(oldestIndex, times.length - limit);
      while (oldestIndex < times.length && times[oldestIndex]! <= timeMs - windowMs) oldestIndex++;
      const remaining = limit - (times.length - oldestIndex);
      return { limit, remaining, reset: (times[oldestIndex] ?? timeMs) + windowMs - timeMs, window: windowMs };
    },
  };
}

/** Allows `limit` requests in flight, at any rate. */
export function createConcurrencyCap({ limit }: { limit: number }): Limiter {
  let endTimes: number[] = [];
  return {
    getWaitMs(timeMs) {
      endTimes = endTimes.filter((end) => end > timeMs);
      return endTimes.length < limit ? 0 : Math.min(...endTimes) - timeMs;
    },
    consume: (timeMs, _cost, serviceMs) => void endTimes.push(timeMs + serviceMs),
  };
}

/** Rejects every request for `blockMs` after `inner` rejects one. */
export function createBlockingLimiter(inner: Limiter, blockMs: number): Limiter {
  let blockedUntil = 0;
  return {
    ...inner,
    getWaitMs: (timeMs, cost) => Math.max(blockedUntil - timeMs, inner.getWaitMs(timeMs, cost)),
    reject(timeMs) {
      if (timeMs >= blockedUntil) blockedUntil = timeMs + blockMs;
    },
  };
}

export const createUnlimited = (): Limiter => ({ getWaitMs: () => 0, consume() {} });
