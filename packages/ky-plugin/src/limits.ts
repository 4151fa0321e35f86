import { type HttpSettings, mergeSettings } from "@backoff-fetch/core/adapter";

/** The limits that ky enforces for one call. */
type KyLimits = Pick<HttpSettings, "retries" | "attemptTimeout" | "isDefaultTimeout" | "totalTimeout">;

/** The calls of an instance usually have the same limits, and merging costs more than the rest of our setup. */
const latestResults = new WeakMap<HttpSettings, HttpSettings>();

const hasLimits = (settings: HttpSettings, limits: KyLimits): boolean =>
  settings.retries === limits.retries &&
  settings.attemptTimeout === limits.attemptTimeout &&
  settings.isDefaultTimeout === limits.isDefaultTimeout &&
  settings.totalTimeout === limits.totalTimeout;

/** Returns a call's settings with ky's limits in place of the plugin's. */
export function applyKyLimits(settings: HttpSettings, limits: KyLimits): HttpSettings {
  const latest = latestResults.get(settings);
  if (latest && hasLimits(latest, limits)) return latest;
  const isRetriesSet = settings.isRetriesSet || limits.retries !== settings.retries;
  const result = mergeSettings(settings, { ...limits, isRetriesSet });
  latestResults.set(settings, result);
  return result;
}
