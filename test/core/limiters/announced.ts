// Quota readings, for the tests of announced limits.
import { AnnouncedLimits } from "../../../packages/core/src/limit/announced-limits.ts";
import { createDemand, runAttempt } from "./driver.ts";

/** A window of 100 requests that ends at 60 s. */
export const WINDOW = { name: "window", unit: "requests", limit: 100, isMoment: false, refills: false };
/** A bucket that refills by one token a millisecond. */
export const BUCKET = { name: "bucket", unit: "tokens", limit: 60_000, isMoment: false, refills: true };

export const readWindow = (remaining, time = 0) => ({ ...WINDOW, remaining, reset: 60_000 - time });
export const readBucket = (remaining) => ({ ...BUCKET, remaining, reset: BUCKET.limit - remaining });
export const demandTokens = (tokens) => createDemand({ cost: { requests: 1, tokens } });
export const respondWith = (...quotas) => ({ kind: "ok", quotas });

/** The limits of a server whose first response, at time 0, had these readings. */
export function createLimits(...readings) {
  const limits = new AnnouncedLimits();
  runAttempt(limits, 0, respondWith(...readings), demandTokens(1));
  return limits;
}
