import type { BackoffOptions, CallBackoffOptions, Controls } from "@backoff-fetch/core";
import { Client, type HttpSettings } from "@backoff-fetch/core/adapter";
import { type Fetch, sendOnce } from "@backoff-fetch/fetch/adapter";
import type { InitHook, Options, RetryOptions } from "ky";
import { CallHooks } from "./hooks.ts";
import { areOptionsValid, getRetryOptions, applyRetryLists } from "./retry-options.ts";

declare module "ky" {
  interface Options {
    /** Options of `backoffPlugin` for this call alone. `false` sends it once. */
    backoff?: CallBackoffOptions | boolean;
  }
}

/** Marks the hook that installs a plugin, in any copy of this package. */
const INSTALLER = Symbol.for("backoff-fetch.ky-installer");

/** ky rejects a longer timeout. */
const MAX_TIMEOUT = 2 ** 31 - 1;
const toKyTimeout = (ms: number) => ms <= MAX_TIMEOUT && ms;
const toKyLimit = (retries: number) => Math.min(retries, Number.MAX_SAFE_INTEGER);

/** Options for ky, with the means to see and stop the calls that are made with them. */
export interface BackoffPlugin extends Options, Controls {}

/** Options for `ky.extend` that replace ky's retry policy. The instance's calls share what they learn. */
export function backoffPlugin(options: BackoffOptions = {}): BackoffPlugin {
  const client = new Client(options);
  const { settings } = client;

  function install(kyOptions: Options): void {
    const { backoff } = kyOptions;
    if (!areOptionsValid(kyOptions)) return;
    if (backoff === false) return disable(kyOptions);
    const own = client.getCallSettings(backoff, kyOptions.priority);
    const isOwn = typeof backoff === "object";
    if (isOwn) applyLimits(kyOptions, backoff.profile ? withResolvedLimits(backoff, own) : backoff, settings.retries);
    new CallHooks(kyOptions, client, applyRetryLists(own, getRetryOptions(kyOptions), isOwn && !!backoff.methods));
  }
  Object.assign(install, { [INSTALLER]: true });
  const init: InitHook[] = [(kyOptions) => runLast(kyOptions, install)];
  const plugin: Options = { ...toKyLimits(withResolvedLimits(options, settings)), hooks: { init } };
  // Not enumerable, or ky would merge them into its options and pass them on to fetch.
  for (const [name, value] of Object.entries(client.controls)) Object.defineProperty(plugin, name, { value });
  return plugin as BackoffPlugin;
}

/**
 * Puts `install` after the call's other `init` hooks, which then see the user's options and may change any of them. Of
 * two plugins on one instance, only the later is installed.
 */
function runLast(options: Parameters<InitHook>[0], install: InitHook): void {
  // ky has made this list for the one call, and is iterating over it.
  const hooks = options.hooks!.init!;
  const index = hooks.findIndex((hook) => INSTALLER in hook);
  hooks[index < 0 ? hooks.length : index] = install;
}

/** A `profile` sets these limits in the settings, not in the options. */
function withResolvedLimits(options: CallBackoffOptions, { retries, totalTimeout }: HttpSettings): CallBackoffOptions {
  return { ...options, retries, ...(totalTimeout < Infinity && { totalTimeout }) };
}

/** The options that ky enforces itself, under its names. */
function toKyLimits({ retries, attemptTimeout, totalTimeout }: CallBackoffOptions, retry?: RetryOptions): Options {
  return {
    ...(retries !== undefined && { retry: { ...retry, limit: toKyLimit(retries) } }),
    ...(attemptTimeout && { timeout: toKyTimeout(attemptTimeout) }),
    ...(totalTimeout && { totalTimeout: toKyTimeout(totalTimeout) }),
  };
}

/** ky does not report which of `retry` and `backoff` came later, so where both set a limit the lower holds. */
function applyLimits(options: Options, backoff: CallBackoffOptions, pluginRetries: number): void {
  const retry = getRetryOptions(options);
  const { limit = Infinity } = retry;
  const maxRetries = limit === toKyLimit(pluginRetries) ? Infinity : limit;
  const retries = backoff.retries && Math.min(backoff.retries, maxRetries);
  Object.assign(options, toKyLimits({ ...backoff, retries }, retry));
}

function disable(options: Options): void {
  const ownFetch = options.fetch;
  options.retry = 0;
  options.fetch = (request, init) => sendOnce((ownFetch ?? fetch) as Fetch, request, init);
}
