// The `profile` option: defaults for a kind of job. It is apart so that `retry()` does not bundle it.
import type { Rule } from "../base/check.ts";
import { CALL_DEFAULTS, type CallSettings } from "./options.ts";
import { mergeSettings } from "./settings.ts";

export interface ProfileOptions {
  /**
   * Defaults for a kind of job, which any option that you set overrides. `"interactive"` fails quickly, because somebody
   * is waiting. `"batch"` waits out an outage of an hour, and a server's wait of a day. @default none
   */
  profile?: "interactive" | "batch";
}

type Values = Readonly<Record<string, unknown>>;

const HOUR = 3_600_000;
const PROFILES: Record<NonNullable<ProfileOptions["profile"]>, Values> = {
  interactive: { retries: 2, maxWait: 2000, totalTimeout: 10_000, idleTimeout: 10_000 },
  batch: { outageTimeout: HOUR, maxServerWait: 24 * HOUR },
};

export const PROFILE_RULES: Record<keyof ProfileOptions, Rule> = {
  profile: [(value) => value === "interactive" || value === "batch", '"interactive" or "batch"'],
};

/** Returns settings in which `profile` replaces any other. The values that the user has set in `options` are kept. */
export function applyProfile<Settings extends CallSettings>(
  base: Settings,
  profile: ProfileOptions["profile"],
  options: { retries?: number },
): Settings {
  if (!profile) return base;
  const values = PROFILES[profile];
  const settings = mergeSettings(base, { isRetriesSet: (options.retries ?? values.retries) !== undefined });
  for (const name of Object.values(PROFILES).flatMap(Object.keys)) {
    if (Reflect.get(options, name) !== undefined) continue;
    Reflect.set(settings, name, values[name] ?? Reflect.get(CALL_DEFAULTS, name));
  }
  return settings;
}
