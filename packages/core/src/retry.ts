// `retry()`: the loop around any async work, with no state shared between calls.
import { checkValue, FUNCTION, type Rule, SIGNAL } from "./base/check.ts";
import { createHedge, type HedgeAdmission } from "./middleware/hedge.ts";
import { enforceTimeouts, hasTimeout } from "./middleware/timeout.ts";
import type { ClientOptions } from "./retry/client-options.ts";
import { RetryLoop } from "./retry/loop.ts";
import { CALL_DEFAULTS, CALL_RULES, type CallSettings, resolveOptions } from "./retry/options.ts";
import { type AttemptMiddleware, createPipeline, type Pipeline } from "./retry/pipeline.ts";
import { FREE_PERMIT, STANDALONE_COORDINATOR } from "./retry/standalone.ts";
import { WORK_OPERATION, type Work } from "./retry/work.ts";

export interface RetryOptions extends ClientOptions {
  /** Ends the call at once, with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** A lone call has no use for a client's options. It accepts them, so that one object can configure both. */
const UNUSED: Rule = [() => true, ""];
const RETRY_RULES: Record<keyof RetryOptions, Rule> = {
  ...CALL_RULES,
  signal: SIGNAL,
  outageTimeout: UNUSED,
  budget: UNUSED,
  pacing: UNUSED,
  breaker: UNUSED,
  concurrency: UNUSED,
  store: UNUSED,
};
const FREE_HEDGES: HedgeAdmission = { acquireHedge: () => FREE_PERMIT, getHedgeDelay: () => Infinity };

/** Work may ignore its signal, so a call with a signal needs `enforceTimeouts` to end at once. */
export const createWorkPipeline = (
  settings: CallSettings,
  hasSignal: boolean,
  admission: HedgeAdmission,
  innermost: AttemptMiddleware[] = [],
): Pipeline =>
  createPipeline(
    [],
    [
      ...(settings.hedge ? [createHedge(admission)] : []),
      ...(hasSignal || hasTimeout(settings) ? [enforceTimeouts] : []),
      ...innermost,
    ],
  );

/** Runs `work` until it succeeds or the retries are used up, and then throws its last error. */
export function retry<T>(work: Work<T>, options?: RetryOptions): Promise<T> {
  checkValue("work", work ?? null, FUNCTION);
  const settings = options === undefined ? CALL_DEFAULTS : resolveOptions(CALL_DEFAULTS, options, RETRY_RULES);
  const pipeline = createWorkPipeline(settings, !!options?.signal, FREE_HEDGES);
  return new RetryLoop<T>(work, WORK_OPERATION, settings, STANDALONE_COORDINATOR, pipeline, options?.signal).run();
}
