// The `limit`, `cost` and `priority` options. They are apart so that `retry()` does not bundle them.
import { checkValue, FINITE, type Rule } from "../base/check.ts";
import { type Limit, normalizeUnit } from "../limit/declared.ts";
import type { Cost } from "../limit/limiter.ts";

/** A number of requests, or amounts by unit. */
export type Amounts = number | Readonly<Record<string, number>>;

export interface LimitOptions {
  /** What the server is known to accept, for each origin or each name that `scope` returns. @default none */
  limit?: Limit | readonly Limit[];
}

export const ONE_REQUEST: Cost = { requests: 1 };

/** Presets mark their `cost` functions with `isEstimate`. */
export const isCostEstimate = (cost: unknown): boolean => (cost as { isEstimate?: unknown }).isEstimate === true;

export interface CostSettings<Arguments extends unknown[]> {
  readonly cost: Cost | ((...args: Arguments) => Amounts);
}

function isAmounts(value: unknown): boolean {
  // A promise or a Map has no entries, and would count as no cost.
  if (Object.prototype.toString.call(value) !== "[object Object]") return FINITE[0](value);
  for (const [unit, amount] of Object.entries(value as object)) checkValue(`cost.${unit}`, amount ?? null, FINITE);
  return true;
}

const AMOUNTS: Rule = [isAmounts, `${FINITE[1]}, or such amounts by unit`];

export const COST_RULES = {
  cost: [(value) => typeof value === "function" || isAmounts(value), `${AMOUNTS[1]}, or a function`],
  priority: [Number.isFinite, "a finite number"],
} satisfies Record<string, Rule>;

/** Checks amounts, and normalises the name of each unit. */
export function normalizeCost(amounts: Amounts): Cost {
  checkValue("cost", amounts ?? null, AMOUNTS);
  if (typeof amounts === "number") return { requests: amounts };
  const cost: Record<string, number> = {};
  for (const [name, amount] of Object.entries(amounts)) {
    const unit = normalizeUnit(name);
    cost[unit] = amount + (Object.hasOwn(cost, unit) ? cost[unit]! : 0);
  }
  cost.requests ??= 1;
  return cost;
}

/** Normalises a fixed cost once, for all the calls that have these new settings. */
export function resolveCost<S extends object>(
  settings: S,
  { cost }: { cost?: Amounts | ((...args: never) => Amounts) },
): S {
  return cost === undefined || typeof cost === "function"
    ? settings
    : Object.assign(settings, { cost: normalizeCost(cost) });
}
