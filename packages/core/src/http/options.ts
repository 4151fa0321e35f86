// The HTTP options of the main entry, other than those that a middleware declares.
import { BOOLEAN, createIntegerRule, FUNCTION, type Rule } from "../base/check.ts";
import { CLIENT_RULES, type ClientOptions, resolveClientOptions } from "../retry/client-options.ts";
import { type Amounts, COST_RULES, type CostSettings, ONE_REQUEST, resolveCost } from "../retry/cost.ts";
import { CALL_DEFAULTS, type CallSettings } from "../retry/options.ts";
import {
  BASIC_HTTP_DEFAULTS,
  BASIC_HTTP_RULES,
  type BasicHttpOptions,
  type BasicHttpSettings,
  type HttpFailure,
  normalizeMethods,
  type RequestDetails,
} from "./settings.ts";

export interface HttpOptions extends ClientOptions<HttpFailure>, BasicHttpOptions {
  /** What one attempt uses: a number of requests, amounts by unit, or a function that returns either. @default 1 */
  cost?: Amounts | ((request: RequestDetails) => Amounts);
  /** A higher priority is admitted first, in every queue. @default 0 */
  priority?: number;
  /** Calls `shouldRetry` for successes too. @default false */
  inspectSuccess?: boolean;
  /** Names the calls that share a limit. `undefined` leaves it to be inferred from origin, credential and path. */
  scope?: (request: RequestDetails) => string | undefined;
  /**
   * The most bytes retained of a one-shot request body, a discarded response or a download's prefix.
   * @default 32 MiB of a request body, and 1 MiB of the others
   */
  maxBuffer?: number;
}

export type HttpSettings = CallSettings &
  BasicHttpSettings &
  CostSettings<[request: RequestDetails]> &
  Pick<HttpOptions, "scope" | "inspectSuccess"> & {
    readonly priority: number;
    readonly maxBuffer: number;
    /** Whether the user has set `maxBuffer`, which then applies to request bodies too. */
    readonly isMaxBufferSet: boolean;
  };

export const HTTP_RULES: Record<keyof HttpOptions, Rule> = {
  ...CLIENT_RULES,
  ...BASIC_HTTP_RULES,
  ...COST_RULES,
  inspectSuccess: BOOLEAN,
  scope: FUNCTION,
  maxBuffer: createIntegerRule(0),
};

export const HTTP_DEFAULTS: HttpSettings = {
  ...BASIC_HTTP_DEFAULTS,
  ...CALL_DEFAULTS,
  cost: ONE_REQUEST,
  priority: 0,
  maxBuffer: 2 ** 20,
  isMaxBufferSet: false,
};

/** Checks options, normalises them and merges them into earlier settings. */
export function resolveHttpOptions(
  base: HttpSettings,
  options: HttpOptions,
  rules: Record<string, Rule>,
): HttpSettings {
  const settings = resolveCost(resolveClientOptions(base, options, rules), options);
  const { methods, maxBuffer } = options;
  if (methods) Object.assign(settings, { methods: normalizeMethods(methods) });
  return maxBuffer === undefined ? settings : Object.assign(settings, { isMaxBufferSet: true });
}
