import type { Schedule } from "./schedule.ts";

export const DEFAULT_BASE_DELAY = 100;
export const DEFAULT_MAX_DELAY = 30_000;

/** Equals `exponential()`, without the option checks and the other kinds of jitter that importing it would bundle. */
export const DEFAULT_SCHEDULE: Schedule = (index, random) => {
  const mean = Math.min(DEFAULT_BASE_DELAY * 2 ** index, DEFAULT_MAX_DELAY);
  return mean / 2 + random() * (Math.min(mean * 1.5, DEFAULT_MAX_DELAY) - mean / 2);
};
