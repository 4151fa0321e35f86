import type { Permit } from "../admission/admission.ts";
import { throwIfAborted } from "../base/abort.ts";
import { type MaybePromise, waitFor } from "../base/wait.ts";
import {
  type Attempt,
  type Call,
  type CallCoordinator,
  type CallStage,
  type ClientAdmissionRequest,
  isRejection,
  type Operation,
  type Rejection,
} from "./contracts.ts";
import { type Classification, decideRetry, IGNORED, normalizeJudgement, PAST_DEADLINE, UNSENT } from "./decision.ts";
import { TimeoutError } from "./errors.ts";
import { type CallEvent, type GiveUpReason, notifyObserver, type RetryReason } from "./events.ts";
import { fromError, fromValue, type Outcome, unwrapOutcome } from "./outcome.ts";
import type { Pipeline } from "./pipeline.ts";
import type { RetrySettings } from "./settings.ts";

/**
 * The retry loop of one call. `run` takes the steps `acquire`, `begin`, `send`, `report` and `backOff` until the call
 * ends, and then `close`. A host with a loop of its own takes the same steps itself.
 */
export class RetryLoop<Res, Op extends Operation<Res> = Operation<Res>, Settings extends RetrySettings = RetrySettings>
  implements Call<Res>
{
  request: unknown;
  readonly operation: Op;
  readonly settings: Settings;
  readonly pipeline: Pipeline;
  coordinator: CallCoordinator;
  shouldRetry: RetrySettings["shouldRetry"];
  admissionRequest: ClientAdmissionRequest | undefined;
  signal: AbortSignal | undefined;
  deadline: number;
  waited = 0;
  stage: CallStage = "waiting";
  attempt: Attempt | undefined;
  attemptCount = 0;
  scheduleIndex = 0;
  latency = 0;
  endpoint: string | undefined;
  delay = 0;
  outcome: Outcome<Res> | undefined;
  giveUpReason: GiveUpReason | undefined;

  /** A `retries` that the user set caps the attempts, so none is exempt and the backoff has to grow. */
  #isRetryExempt = false;
  #retryReason: RetryReason | undefined;
  #emittedGiveUpReason: GiveUpReason | undefined;

  constructor(
    request: unknown,
    operation: Op,
    settings: Settings,
    coordinator: CallCoordinator,
    pipeline: Pipeline,
    signal: AbortSignal | undefined,
  ) {
    this.request = request;
    this.operation = operation;
    this.settings = settings;
    this.coordinator = coordinator;
    this.pipeline = pipeline;
    this.shouldRetry = settings.shouldRetry;
    this.signal = signal;
    this.deadline = settings.totalTimeout < Infinity ? settings.clock.now() + settings.totalTimeout : Infinity;
  }

  /** Runs the loop to its end, from the result of `acquire`. */
  run(acquired = this.acquire()): Promise<Res> {
    if (!(acquired instanceof Promise)) return this.#loop(acquired);
    // A suspended async function holds far more memory, which counts when a batch has thousands of calls queued.
    const loop = this.#loop.bind(this, acquired, undefined);
    return acquired.then(loop, loop);
  }

  retry(failure: Outcome<Res>, signal: AbortSignal | undefined): Promise<Res> {
    this.signal = signal;
    return this.#loop(undefined, failure);
  }

  async #loop(acquired: MaybePromise<Permit | Rejection> | undefined, outcome?: Outcome<Res>): Promise<Res> {
    try {
      for (; ; acquired = this.acquire()) {
        if (!outcome) {
          if (!this.begin(acquired instanceof Promise ? await acquired : acquired!)) break;
          try {
            outcome = fromValue(await this.send());
          } catch (error) {
            outcome = fromError(error);
          }
        }
        const willRetry = this.report(outcome);
        // The suspended loop must not retain the permit.
        acquired = outcome = undefined;
        if (!(willRetry instanceof Promise ? await willRetry : willRetry)) break;
        await this.backOff();
      }
    } catch (error) {
      this.fail(error);
    } finally {
      this.close();
    }
    return unwrapOutcome(this.outcome!);
  }

  /** Waits for the permit of the next attempt. It rejects, and never throws. */
  acquire(): MaybePromise<Permit | Rejection> {
    try {
      throwIfAborted(this.signal);
      return this.coordinator.acquire(this);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /** Takes the result of `acquire`. It returns false if no attempt follows, and `outcome` is then final. */
  begin(acquired: Permit | Rejection): boolean {
    if (isRejection(acquired)) return this.#reject(acquired);
    this.attempt = { number: this.attemptCount + 1, permit: acquired, isSent: false };
    throwIfAborted(this.signal);
    if (this.attemptCount) {
      // The obstacle may have arisen during the wait.
      const reason = this.operation.getObstacle();
      if (reason) return this.#reject({ reason });
      this.replaceOutcome(undefined);
      this.#emittedGiveUpReason = undefined;
    }
    this.attemptCount++;
    this.#setStage("in-flight");
    return true;
  }

  /** Sends the admitted attempt through the attempt middleware. */
  send(): Promise<Res> {
    const attempt = this.attempt!;
    const context = { call: this, signal: this.signal, attempt };
    attempt.isSent = true;
    return this.pipeline.sendAttempt(this.request, context) as Promise<Res>;
  }

  /** Classifies an outcome, and returns whether a retry follows. */
  report(outcome: Outcome<Res>): MaybePromise<boolean> {
    this.outcome = outcome;
    if (this.attempt) this.attempt.outcome = outcome;
    if (!outcome.ok) {
      throwIfAborted(this.signal);
      if (outcome.error instanceof TimeoutError && this.getTimeLeft() <= 0) return this.conclude(PAST_DEADLINE);
    }
    const isInspected = this.shouldRetry && (!outcome.ok || this.operation.shouldInspect(outcome.value));
    return isInspected ? this.#inspect() : this.conclude(this.operation.classify(outcome));
  }

  /** Gives a classification to the limiters, and returns whether a retry follows. */
  conclude(reported: Classification): boolean {
    const classification = this.#settleAttempt(reported);
    const { retry, veto, retryAfter = 0 } = classification;
    this.giveUpReason = veto;
    if (!retry) return false;

    const hasRetryLeft = this.retriesLeft > 0 || this.#isRetryExempt;
    const obstacle = classification.obstacle ?? this.coordinator.getObstacle(this);
    const decision = decideRetry(classification, this, hasRetryLeft, obstacle);
    if (typeof decision === "string") {
      this.giveUpReason = decision;
      return false;
    }
    this.#retryReason = retry;
    this.delay = decision;
    this.waited += retryAfter;
    return true;
  }

  /** Announces the retry that `conclude` has decided on, and waits for the rest of its delay. */
  backOff(elapsedMs = 0): PromiseLike<unknown> {
    const retriesLeft = Math.max(this.retriesLeft, 1);
    const event = { ...this.#getFailure(), retriesLeft, delay: this.delay, reason: this.#retryReason! };
    if (!this.#isRetryExempt) this.scheduleIndex++;
    this.#isRetryExempt = false;
    this.#setStage("waiting");
    this.emit({ type: "retry", ...event });
    for (const observer of this.settings.retryObservers ?? [])
      notifyObserver(observer, this.operation.describeFailure(event));
    return this.coordinator.wait(this, Math.max(0, this.delay - elapsedMs));
  }

  /** Ends the call with an error from outside its attempts, such as an abort. */
  fail(error: unknown): void {
    if (this.signal?.aborted) this.giveUpReason = "aborted";
    this.replaceOutcome(fromError(error));
  }

  /** Frees whatever the call still holds, and emits `give-up` if it has given up. */
  close(): void {
    try {
      this.#settleAttempt(this.attempt?.isSent ? IGNORED : UNSENT);
    } finally {
      this.#setStage("settled");
      this.operation.close();
    }
    const reason = this.giveUpReason;
    if (!reason || reason === this.#emittedGiveUpReason) return;
    this.#emittedGiveUpReason = reason;
    this.emit({ type: "give-up", reason, ...this.#getFailure(), ...(!this.attemptCount && { unsent: true }) });
  }

  // `Call` documents the remaining public members.

  get retriesLeft(): number {
    return this.settings.retries - this.scheduleIndex;
  }

  emit(event: CallEvent): void {
    this.settings.emitEvent?.(this, event);
  }

  getTimeLeft(): number {
    return this.deadline < Infinity ? this.deadline - this.settings.clock.now() : Infinity;
  }

  expire(): Error {
    this.deadline = -Infinity;
    return new TimeoutError("totalTimeout", this.settings.totalTimeout);
  }

  async waitForCallback<Result>(result: Result | PromiseLike<Result>): Promise<Result> {
    const settled = Promise.resolve(result).then(fromValue);
    const outcome = await waitFor(settled, this.getTimeLeft(), this.settings.clock, this.signal);
    if (outcome) return unwrapOutcome(outcome);
    this.giveUpReason = "deadline";
    throw this.expire();
  }

  replaceOutcome(outcome: Outcome<Res> | undefined): void {
    if (this.outcome?.ok) this.operation.discard(this.outcome.value);
    this.outcome = outcome;
  }

  resetRetries(): void {
    this.scheduleIndex = this.delay = this.waited = 0;
  }

  async #inspect(): Promise<boolean> {
    const { shouldRetry, operation } = this;
    // The slot is freed first, since `shouldRetry` may make a call of its own.
    this.attempt?.permit.markResponded();
    this.attempt?.permit.releaseSlot();
    const judgement = await this.waitForCallback(shouldRetry!(operation.describeFailure(this.#getFailure())));
    return this.conclude(operation.classify(this.outcome!, normalizeJudgement(judgement)));
  }

  #reject(rejection: Rejection): false {
    throwIfAborted(this.signal);
    this.giveUpReason = rejection.reason;
    const outcome = this.coordinator.getRejectedOutcome(this, rejection);
    if (outcome) this.replaceOutcome(outcome as Outcome<Res>);
    return false;
  }

  #settleAttempt(reported: Classification): Classification {
    if (!this.attempt) return reported;
    const classification = this.coordinator.settle(this, this.attempt, reported);
    this.#isRetryExempt = !!classification.isRetryExempt && !this.settings.isRetriesSet;
    this.attempt = undefined;
    return classification;
  }

  #getFailure(): { attempt: number; status?: number; error?: unknown } {
    const { outcome } = this;
    const fields = outcome?.ok ? this.operation.summarize(outcome.value) : outcome && { error: outcome.error };
    return { attempt: this.attemptCount, ...fields };
  }

  #setStage(stage: CallStage): void {
    const previous = this.stage;
    this.stage = stage;
    this.coordinator.onStageChange(this, previous);
  }
}
