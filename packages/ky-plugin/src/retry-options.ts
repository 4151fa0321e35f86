import { type HttpSettings, mergeSettings } from "@backoff-fetch/core/adapter";
import type { Options, RetryOptions } from "ky";

/** In `retry.methods`, this comes before a method that we have added. */
const ADDED_MARKER = "backoff-fetch";
/** Where these are listed, core still classifies them, since it knows when the server has said not to retry. */
const DEFAULT_RETRY_STATUSES = [408, 413, 429, 500, 502, 503, 504];

/** ky takes a bare number for a limit. */
export const getRetryOptions = ({ retry }: Options): RetryOptions =>
  typeof retry === "number" ? { limit: retry } : (retry ?? {});

/** The methods that the user has listed. A hook may pass its options on to another call, with what we have added. */
export function getUserMethods(methods: RetryOptions["methods"]): string[] | undefined {
  const own = methods?.filter((method, index) => method !== ADDED_MARKER && methods[index - 1] !== ADDED_MARKER);
  return own?.length || !methods?.length ? own : undefined;
}

/** ky checks the method before it calls our predicate, which knows more about which requests are safe. */
export const addMethod = (userMethods: string[] | undefined, method: string): string[] =>
  userMethods ? [...userMethods, ADDED_MARKER, method] : [ADDED_MARKER, method];

/** Merges the user's `retry.methods` and `retry.statusCodes` into a call's settings. One may be safe only with the other. */
export function applyRetryLists(settings: HttpSettings, retry: RetryOptions, hasOwnMethods: boolean): HttpSettings {
  const { statusCodes } = retry;
  const methods = hasOwnMethods ? undefined : getUserMethods(retry.methods)?.map((method) => method.toUpperCase());
  if (methods) settings = mergeSettings(settings, { methods });
  if (!statusCodes) return settings;

  const { shouldRetry: userShouldRetry } = settings;
  const shouldRetry: typeof userShouldRetry = async (failure) => {
    const judgement = await userShouldRetry?.(failure);
    const { status = 0 } = failure as { status?: number };
    if (judgement !== undefined || status < 400) return judgement;
    return statusCodes.includes(status) && (DEFAULT_RETRY_STATUSES.includes(status) ? undefined : true);
  };
  // The user's function may have flags, such as a preset's `inspectsSuccess`.
  return mergeSettings(settings, { shouldRetry: Object.assign(shouldRetry, userShouldRetry) });
}

const isUnsetOr = (value: unknown, ...types: string[]) => value === undefined || types.includes(typeof value);
const isListOf = (value: unknown, isItem: (item: unknown) => boolean) =>
  value === undefined || (Array.isArray(value) && value.every(isItem));

/** Whether ky accepts the options that we replace. If not, they are left for it to reject. */
export function areOptionsValid(options: Options): boolean {
  const { retry, fetch, throwHttpErrors } = options;
  if (retry === null || Array.isArray(retry) || !isUnsetOr(retry, "number", "object")) return false;
  const { methods, afterStatusCodes, delay, shouldRetry, jitter } = getRetryOptions(options);
  return (
    [fetch, delay, shouldRetry].every((callback) => isUnsetOr(callback, "function")) &&
    [throwHttpErrors, jitter].every((choice) => isUnsetOr(choice, "function", "boolean")) &&
    isListOf(methods, (method) => typeof method === "string") &&
    isListOf(afterStatusCodes, Number.isInteger)
  );
}
