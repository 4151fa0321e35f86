// The lite entry: correct retries for fetch, with no state shared between calls.
import {
  addObserver,
  BASIC_HTTP_DEFAULTS,
  BASIC_HTTP_RULES,
  type BasicHttpOptions,
  type BasicHttpSettings,
  checkOptions,
  FUNCTION,
  mergeSettings,
  normalizeMethods,
} from "@backoff-fetch/core/adapter";
import { createGlobalFetch } from "./global-fetch.ts";
import { runLiteCall } from "./lite-call.ts";
import { LiteRequest } from "./lite-request.ts";
import type { Fetch } from "./request.ts";
import { type FetchOption, wrapFetch } from "./wrap-fetch.ts";

export type { HttpFailure, RequestDetails, RetryEvent, Schedule } from "@backoff-fetch/core";
export { constant, exponential, linear, TimeoutError } from "@backoff-fetch/core";

/** The options that one call may change. */
export interface CallBackoffOptions extends BasicHttpOptions {}

export interface BackoffFetchOptions extends CallBackoffOptions, FetchOption {}

export interface BackoffRequestInit extends RequestInit {
  /** Options for this call alone. `false` sends it once, as plain fetch would. */
  backoff?: CallBackoffOptions | boolean;
}

export type BackoffFetch = (input: string | URL | Request, init?: BackoffRequestInit) => Promise<Response>;

function resolveOptions(base: BasicHttpSettings, options: BasicHttpOptions, extraRules?: object): BasicHttpSettings {
  checkOptions(options, { ...BASIC_HTTP_RULES, ...extraRules }, "", '. Import "backoff-fetch" for the other options');
  return mergeSettings(base, {
    ...options,
    methods: options.methods && normalizeMethods(options.methods),
    isRetriesSet: base.isRetriesSet || options.retries !== undefined,
    retryObservers: addObserver(base.retryObservers, options.onRetry),
  });
}

/** Creates a `fetch` that retries. Each call is independent of the others. */
export function createBackoffFetch(options: BackoffFetchOptions = {}): BackoffFetch {
  const defaults = resolveOptions(BASIC_HTTP_DEFAULTS, options, { fetch: FUNCTION });
  const fetch: Fetch = options.fetch ?? createGlobalFetch();
  return wrapFetch<CallBackoffOptions>(fetch, (input, init, callOptions, signal) => {
    const settings = callOptions === undefined ? defaults : resolveOptions(defaults, callOptions);
    return runLiteCall(new LiteRequest(fetch, input, init, settings.idempotencyKey), settings, signal);
  });
}

/** A drop-in for `fetch` with the default options. */
export const backoffFetch: BackoffFetch = /* @__PURE__ */ createBackoffFetch();
