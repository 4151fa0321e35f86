import { checkValue, FINITE, FUNCTION, NOT_NEGATIVE, type Rule, SIGNAL } from "../base/check.ts";
import { applyJitter } from "../schedule/jitter.ts";
import type { Random } from "../schedule/schedule.ts";
import type { CallCoordinator } from "./contracts.ts";
import { addObserver, type RetryEvent } from "./events.ts";
import { RetryLoop } from "./loop.ts";
import { EMPTY_PIPELINE } from "./pipeline.ts";
import { LOOP_DEFAULTS, LOOP_RULES, type RetrySettings } from "./settings.ts";
import { STANDALONE_COORDINATOR } from "./standalone.ts";
import { WORK_OPERATION, type Work } from "./work.ts";

export interface Progress {
  /** The retries that are left, the coming one included. */
  retries: number;
  backoffDelay: number;
  error: unknown;
}

type Delay = (ms: number, signal: AbortSignal) => PromiseLike<unknown>;

interface Plan {
  readonly retries: number;
  readonly baseDelay: number;
  readonly factor: number;
  readonly maxDelay: number;
  readonly random: Random;
  readonly report?: (progress: Progress) => unknown;
  readonly delay?: Delay;
  readonly signal?: AbortSignal;
}

function runPlan<T>(work: Work<T>, plan: Plan): Promise<T> {
  const { retries, baseDelay, factor, maxDelay, random, report, delay, signal } = plan;
  const settings: RetrySettings = {
    ...LOOP_DEFAULTS,
    retries,
    random,
    schedule: applyJitter((index) => baseDelay && baseDelay * factor ** index, "exponential", maxDelay),
    retryObservers: addObserver(
      [],
      report &&
        (({ retriesLeft, delay, error }: RetryEvent) => report({ retries: retriesLeft, backoffDelay: delay, error })),
    ),
  };
  const wait: CallCoordinator["wait"] = (call, ms) =>
    call.waitForCallback(delay!(ms, signal ?? new AbortController().signal));
  const coordinator = delay ? { ...STANDALONE_COORDINATOR, wait } : STANDALONE_COORDINATOR;
  // With no middleware, cancellation ends only the delays. The work observes the signal if it chooses to.
  return new RetryLoop<T>(work, WORK_OPERATION, settings, coordinator, EMPTY_PIPELINE, signal).run();
}

/** An immutable builder of one retried call. It starts when first awaited, and runs once. */
export class ExponentialBackoff<T> implements PromiseLike<T> {
  readonly #work: Work<T>;
  readonly #plan: Plan;
  #result: Promise<T> | undefined;

  private constructor(work: Work<T>, plan: Plan) {
    this.#work = work;
    this.#plan = plan;
  }

  /** Retries any rejection of `work`, and in the end throws the last error. */
  static over<T>(work: Work<T>): ExponentialBackoff<T> {
    checkValue("work", work ?? null, FUNCTION);
    const { retries, random } = LOOP_DEFAULTS;
    return new ExponentialBackoff(work, { retries, random, baseDelay: 100, factor: 2, maxDelay: Infinity });
  }

  /** @default 8 */
  withRetries(retries: number): ExponentialBackoff<T> {
    return this.#withSetting("retries", retries, LOOP_RULES.retries);
  }

  /** The mean of the first delay, in milliseconds. @default 100 */
  withBaseDelay(ms: number): ExponentialBackoff<T> {
    return this.#withSetting("baseDelay", ms, FINITE);
  }

  /** What each mean delay is multiplied by. It may be 1 or less. @default 2 */
  withFactor(factor: number): ExponentialBackoff<T> {
    return this.#withSetting("factor", factor, FINITE);
  }

  /** @default none */
  withMaxDelay(ms: number): ExponentialBackoff<T> {
    return this.#withSetting("maxDelay", ms, NOT_NEGATIVE);
  }

  /** A constant `1 - 1 / Math.E` gives the mean delays. @default Math.random */
  withCustomRng(random: Random): ExponentialBackoff<T> {
    return this.#withSetting("random", random, FUNCTION);
  }

  /** Reports before each delay. */
  withProgress(report: (progress: Progress) => unknown): ExponentialBackoff<T> {
    return this.#withSetting("report", report, FUNCTION);
  }

  /** Waits in place of the timer. */
  withCustomDelay(delay: Delay): ExponentialBackoff<T> {
    return this.#withSetting("delay", delay, FUNCTION);
  }

  /** Ends the delay. The work gets the signal too, and observes it only if it chooses to. */
  withCancellation(signal: AbortSignal): ExponentialBackoff<T> {
    return this.#withSetting("signal", signal, SIGNAL);
  }

  // oxlint-disable-next-line unicorn/no-thenable -- awaiting the builder is what starts it
  then<A = T, B = never>(
    onFulfilled?: ((value: T) => A | PromiseLike<A>) | null,
    onRejected?: ((reason: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    return (this.#result ??= runPlan(this.#work, this.#plan)).then(onFulfilled, onRejected);
  }

  catch<B = never>(onRejected?: ((reason: unknown) => B | PromiseLike<B>) | null): Promise<T | B> {
    return this.then(undefined, onRejected);
  }

  finally(onFinally?: (() => void) | null): Promise<T> {
    return this.then().finally(onFinally);
  }

  #withSetting<Name extends keyof Plan>(name: Name, value: Plan[Name], rule: Rule): ExponentialBackoff<T> {
    checkValue(name, value ?? null, rule);
    return new ExponentialBackoff(this.#work, { ...this.#plan, [name]: value });
  }
}
