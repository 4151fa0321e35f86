import {
  BOOLEAN,
  checkOptions,
  checkValue,
  createIntegerRule,
  FUNCTION,
  type Rule,
  SIGNAL,
} from "@backoff-fetch/core/adapter";
import type { StatsProvider } from "./window.ts";

export interface MapConcurrentOptions {
  /** The client that the mapper's calls go through. Items are pulled only while its queue is short. */
  client: StatsProvider;
  /** The most items that have been started and not yet yielded. @default 1000 */
  maxConcurrency?: number | undefined;
  /** Yields results in source order instead of completion order. @default false */
  ordered?: boolean | undefined;
  /** Aborts the started items, yields their results, and then throws the signal's reason. */
  signal?: AbortSignal | undefined;
}

type Untyped = Record<PropertyKey, unknown> | null | undefined;

const hasMethod = (value: unknown, key: PropertyKey) => typeof (value as Untyped)?.[key] === "function";

const ITERABLE: Rule = [
  (value) => hasMethod(value, Symbol.iterator) || hasMethod(value, Symbol.asyncIterator),
  "an iterable or an async iterable",
];

const CLIENT: Rule = [
  (value) => hasMethod(value, "stats") && Number.isFinite((value as StatsProvider).stats()?.waiting),
  "a client whose stats() returns { waiting }, such as the result of createBackoffFetch()",
];

const OPTION_RULES: Record<keyof MapConcurrentOptions, Rule> = {
  client: CLIENT,
  maxConcurrency: createIntegerRule(1),
  ordered: BOOLEAN,
  signal: SIGNAL,
};

export function checkArguments(source: unknown, mapper: unknown, options: MapConcurrentOptions | undefined): void {
  // A rule skips `undefined`, so a missing argument is checked as `null`.
  checkValue("source", source ?? null, ITERABLE);
  checkValue("mapper", mapper ?? null, FUNCTION);
  if (options !== undefined) checkOptions(options, OPTION_RULES);
  if (options?.client === undefined) throw new TypeError(`The client option is required, and must be ${CLIENT[1]}`);
}
