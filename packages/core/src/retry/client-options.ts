// The options that need state that calls share. They are apart so that `retry()` does not bundle them.
import {
  BOOLEAN,
  checkOptions,
  createIntegerRule,
  createMethodsRule,
  createNumberTest,
  FINITE,
  isObject,
  NOT_NEGATIVE,
  type Rule,
} from "../base/check.ts";
import type { BreakerSettings } from "../limit/breaker.ts";
import type { Store } from "../limit/store.ts";
import { CALL_RULES, type CallOptions, type CallSettings, createToggleRule, resolveOptions } from "./options.ts";
import { mergeSettings } from "./settings.ts";

export interface BreakerOptions {
  /** The ratio of recent attempts that must fail for the circuit to open. @default 0.5 */
  failureRatio?: number;
  /** The fewest attempts from which that ratio is computed. @default 10 */
  minimumCalls?: number;
  /** The milliseconds from opening until a probe is admitted. @default 5000 */
  cooldown?: number;
}

export interface ConcurrencyOptions {
  max: number;
  /** Whether an attempt keeps its slot until the response headers, or until the body ends. @default "headers" */
  until?: "headers" | "body" | undefined;
}

/** The options of an HTTP client or a retrier. */
export interface ClientOptions<Extra = object> extends CallOptions<Extra> {
  /** How long a call waits for an upstream's outage to end. @default the length of its retry schedule */
  outageTimeout?: number;
  /** Delays retries while an upstream is failing. @default true */
  budget?: boolean;
  /** Queues calls behind a rate limit that they share. @default true */
  pacing?: boolean;
  /** Fails fast with `CircuitOpenError` while an upstream is failing. @default false */
  breaker?: boolean | BreakerOptions;
  /** The most attempts in flight to one origin, or in one scope of a retrier. @default Infinity */
  concurrency?: number | ConcurrencyOptions;
  /** Shares pauses, the paced rate and declared limits with other processes. See `redisStore`. @default none */
  store?: Store;
}

const SLOT_COUNT = createIntegerRule(1);

function isConcurrency(value: unknown): boolean {
  if (!isObject(value)) return SLOT_COUNT[0](value);
  const until: Rule = [(until) => until === "headers" || until === "body", '"headers" or "body"'];
  checkOptions({ ...value, max: value.max ?? null }, { max: SLOT_COUNT, until }, "concurrency.");
  return true;
}

export const CLIENT_RULES: Record<keyof ClientOptions, Rule> = {
  ...CALL_RULES,
  outageTimeout: NOT_NEGATIVE,
  budget: BOOLEAN,
  pacing: BOOLEAN,
  breaker: createToggleRule("breaker", {
    failureRatio: [createNumberTest((value) => value > 0 && value <= 1), "above 0 and at most 1"],
    minimumCalls: SLOT_COUNT,
    cooldown: FINITE,
  }),
  concurrency: [isConcurrency, `${SLOT_COUNT[1]}, or { max, until }`],
  store: createMethodsRule("read", "pause", "publish", "renewLease", "share"),
};

const BREAKER_DEFAULTS: BreakerSettings = { failureRatio: 0.5, minimumCalls: 10, cooldown: 5000 };

/** Checks options, normalises them and merges them into earlier settings. */
export function resolveClientOptions<Settings extends CallSettings>(
  base: Settings,
  options: ClientOptions<never>,
  rules: Record<string, Rule>,
): Settings {
  const settings = resolveOptions(base, options, rules);
  const { breaker, concurrency } = options;
  if (breaker) Object.assign(settings, { breaker: mergeSettings(BREAKER_DEFAULTS, Object(breaker)) });
  if (!concurrency) return settings;
  const { max, until = "headers" } = typeof concurrency === "number" ? { max: concurrency } : concurrency;
  return Object.assign(settings, { concurrency: max < Infinity ? { max, until } : undefined });
}
