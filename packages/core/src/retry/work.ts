import type { Operation } from "./contracts.ts";
import { type Classification, PERMANENT, parseJudgement, SUCCESS } from "./decision.ts";
import { TimeoutError } from "./errors.ts";
import { noop } from "./standalone.ts";

export interface AttemptContext {
  /** From 1. */
  readonly attempt: number;
  /** Aborts when the attempt times out, loses to its hedge or is cancelled. */
  readonly signal: AbortSignal;
}

export type Work<T> = (context: AttemptContext) => T | PromiseLike<T>;

const FAILED: Classification = { kind: "failed", retry: "error" };
const TIMED_OUT: Classification = { kind: "timeout", retry: "timeout" };

class WorkContext implements AttemptContext {
  readonly attempt: number;
  #signal: AbortSignal | undefined;

  constructor(attempt: number, signal: AbortSignal | undefined) {
    this.attempt = attempt;
    this.#signal = signal;
  }

  /** Created on demand, since a signal costs more than all the rest of a call. */
  get signal(): AbortSignal {
    return (this.#signal ??= new AbortController().signal);
  }
}

/** The operation whose request is any async function, and where every rejection is a transient failure. */
// oxlint-disable-next-line typescript/no-explicit-any -- it has no state, so one object serves every result type
export const WORK_OPERATION: Operation<any> = {
  request: undefined,
  send: (work, { attempt, signal }) => (work as Work<unknown>)(new WorkContext(attempt.number, signal)),
  classify(outcome, judgement) {
    if (outcome.ok) return SUCCESS;
    if (judgement === false) return PERMANENT;
    const { retryAfter, isThrottled, blocks } = parseJudgement(judgement);
    if (isThrottled || retryAfter !== undefined) return { kind: "throttled", retry: "rate-limit", retryAfter, blocks };
    return outcome.error instanceof TimeoutError ? TIMED_OUT : FAILED;
  },
  shouldInspect: () => false,
  describeFailure: (failure) => failure,
  getObstacle: noop,
  summarize: noop,
  forwardAbort: noop,
  discard: noop,
  close: noop,
};
