import type { BackoffOptions, Failure, HttpFailure, Judgement } from "@backoff-fetch/core";
import { checkOptions, FUNCTION, isObject, normalizeJudgement } from "@backoff-fetch/core/adapter";

/**
 * Returns options for any adapter. `options` override the preset's, except that the preset's `shouldRetry` and `scope`
 * still apply where yours return `undefined`.
 */
export type Preset = <Own extends object = object>(options?: BackoffOptions & Own) => BackoffOptions & Own;

/** One provider's defaults. */
export interface Provider extends Pick<BackoffOptions, "cost" | "maxWait" | "methods" | "scope" | "streamRetry"> {
  /** The provider's `shouldRetry`. */
  classifyFailure?: (failure: Failure & HttpFailure) => Promise<Judgement>;
  /** The same for a status below 400, if the provider reports errors inside a 200. */
  classifySuccess?: (success: HttpFailure) => Promise<Judgement>;
}

/** For a provider whose own SDK retries every method. */
export const ALL_METHODS = ["GET", "HEAD", "OPTIONS", "TRACE", "QUERY", "PUT", "DELETE", "POST", "PATCH"];

/** `createProvider` runs once for each use of the preset, so that clients share no state. */
export function definePreset(createProvider: () => Provider): Preset {
  return <Own>(options = {} as BackoffOptions & Own) => {
    if (!isObject(options)) throw new TypeError("A preset's options must be an object");
    const { shouldRetry, scope, inspectSuccess } = options;
    // The adapter validates the other options, but sees only the wrappers of these two.
    checkOptions({ shouldRetry, scope }, { shouldRetry: FUNCTION, scope: FUNCTION });
    const { classifyFailure, classifySuccess, ...defaults } = createProvider();
    // The provider's value would count as the user's own, and override the profile's.
    if (options.profile) delete defaults.maxWait;

    async function classify(failure: Failure & HttpFailure): Promise<Judgement> {
      const isFailure = (failure.status ?? Infinity) >= 400;
      const presetResult = await (isFailure ? classifyFailure : classifySuccess)?.(failure);
      // A `shouldRetry` that was written for failures could repeat a successful request.
      const userResult = isFailure || inspectSuccess ? normalizeJudgement(await shouldRetry?.(failure)) : undefined;
      return userResult ?? presetResult;
    }

    const inspectsSuccess = inspectSuccess ?? !!classifySuccess;
    const chained: BackoffOptions = {
      shouldRetry: Object.assign(classify, { inspectsSuccess }),
      ...(scope && { scope: (request) => scope(request) ?? defaults.scope?.(request) }),
    };
    const overrides = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
    return { ...defaults, ...overrides, ...chained } as BackoffOptions & Own;
  };
}
