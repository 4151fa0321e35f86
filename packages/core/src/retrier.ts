// `createRetrier()`: the loop around any async work, with limits and a budget that its calls share.
import type { ScopeKey } from "./admission/admission.ts";
import { createAdmission } from "./admission/coordinator.ts";
import { checkOptions, checkValue, FUNCTION, type Rule, SIGNAL } from "./base/check.ts";
import { LIMIT } from "./limit/declared.ts";
import { holdSlotUntilDone } from "./middleware/work-slot.ts";
import { CallAdmissionRequest, type Workload } from "./retry/admission-request.ts";
import { CLIENT_RULES, type ClientOptions, resolveClientOptions } from "./retry/client-options.ts";
import { type Controls, createClientState } from "./retry/client-state.ts";
import { type Amounts, COST_RULES, isCostEstimate, type LimitOptions, normalizeCost } from "./retry/cost.ts";
import { createLimiterLogger } from "./retry/diagnostics.ts";
import { RetryLoop } from "./retry/loop.ts";
import { CALL_DEFAULTS } from "./retry/options.ts";
import { applyProfile, PROFILE_RULES, type ProfileOptions } from "./retry/profile.ts";
import { noop } from "./retry/standalone.ts";
import { WORK_OPERATION, type Work } from "./retry/work.ts";
import { createWorkPipeline } from "./retry.ts";

interface CostOptions {
  /** What one attempt uses: a number of requests, amounts by unit, or a function that returns either. @default 1 */
  cost?: Amounts | (() => Amounts);
  /** A higher priority is admitted first, in every queue. @default 0 */
  priority?: number;
}

export interface RetrierOptions extends ClientOptions, LimitOptions, ProfileOptions, CostOptions {}

export interface RunOptions extends CostOptions {
  /** Ends the call at once, with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Calls with the same scope share a budget, their limits, a breaker and a concurrency cap. @default "" */
  scope?: string | undefined;
}

export interface Retrier extends Controls {
  run<T>(work: Work<T>, options?: RunOptions): Promise<T>;
}

/** The side effects of work are unknown, so it keeps its queue order as a write does. */
const DEFAULT_KEY: ScopeKey = { origin: "", name: undefined, isRead: false, traits: [] };

function createWorkload(defaults: CostOptions, options: RunOptions = {}): Workload {
  const { cost = defaults.cost ?? 1, priority = defaults.priority ?? 0, scope } = options;
  return {
    key: scope ? { ...DEFAULT_KEY, name: scope } : DEFAULT_KEY,
    cost: normalizeCost(typeof cost === "function" ? cost() : cost),
    isCostEstimate: isCostEstimate(cost),
    priority,
    size: 0,
    retainedBytes: 0,
    isRepeatable: true,
    refresh: noop,
  };
}

/** Creates a retrier whose calls share a budget, their limits, and any wait that `shouldRetry` reports. */
export function createRetrier(options: RetrierOptions = {}): Retrier {
  const rules = { ...CLIENT_RULES, ...COST_RULES, ...PROFILE_RULES, limit: LIMIT };
  const settings = applyProfile(resolveClientOptions(CALL_DEFAULTS, options, rules), options.profile, options);
  const { clock, concurrency } = settings;
  const { cost, priority, limit, store } = options;
  const admission = createAdmission({ clock, limit, store, onLimiterChange: createLimiterLogger() });
  const { tracker, coordinator, controls } = createClientState(admission, clock);
  const innermost = concurrency ? [holdSlotUntilDone] : [];
  const plainPipeline = createWorkPipeline(settings, false, admission, innermost);
  const abortablePipeline = createWorkPipeline(settings, true, admission, innermost);
  const sharedWorkload = typeof cost === "function" ? undefined : createWorkload({ cost, priority });
  const defaults = { cost: sharedWorkload?.cost ?? cost, priority };
  const runRules: Record<keyof RunOptions, Rule> = {
    ...COST_RULES,
    signal: SIGNAL,
    scope: [(value) => typeof value === "string", "a string"],
  };

  function run<T>(work: Work<T>, runOptions?: RunOptions): Promise<T> {
    if (typeof work !== "function") checkValue("work", work ?? null, FUNCTION);
    if (runOptions) checkOptions(runOptions, runRules);
    let workload: Workload;
    try {
      workload = (!runOptions && sharedWorkload) || createWorkload(defaults, runOptions);
    } catch (error) {
      return Promise.reject(error);
    }
    const signal = runOptions?.signal;
    const pipeline = signal ? abortablePipeline : plainPipeline;
    const call = new RetryLoop<T>(work, WORK_OPERATION, settings, coordinator, pipeline, signal);
    call.admissionRequest = new CallAdmissionRequest(call, workload, settings, tracker);
    return call.run();
  }
  return { ...controls, run };
}
