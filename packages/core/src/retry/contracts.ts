// The interfaces between the retry loop and its three collaborators: an operation, a coordinator and middleware.
import type { AdmissionPolicy, AdmissionRequest, Permit } from "../admission/admission.ts";
import type { MaybePromise } from "../base/wait.ts";
import type { CallInfo } from "./call-info.ts";
import type { Classification } from "./decision.ts";
import type { CallEvent, GiveUpReason } from "./events.ts";
import type { Outcome } from "./outcome.ts";
import type { Failure, Judgement, RetrySettings } from "./settings.ts";

export type Send<Req, Res, Context> = (request: Req, context: Context) => Promise<Res>;

/** Wraps a whole call, with a `CallContext`, or each attempt, with a `SendContext`. */
export type Middleware<Req, Res, Context> = (next: Send<Req, Res, Context>) => Send<Req, Res, Context>;

export interface CallContext<CallType = Call> {
  readonly call: CallType;
  /** Aborts whatever runs inside the middleware. */
  readonly signal: AbortSignal | undefined;
}

export interface SendContext<CallType = Call> extends CallContext<CallType> {
  readonly attempt: Attempt;
}

/** An attempt that has been admitted. A hedged copy has one of its own. */
export interface Attempt {
  /** From 1. */
  readonly number: number;
  /** Middleware may replace it with `decoratePermit`, to change the feedback or to keep the slot for longer. */
  permit: Permit;
  /** False until the request is handed to the host. A permit that was not used is refunded. */
  isSent: boolean;
  /** The part of `attemptTimeout` that had passed when this copy was sent. */
  readonly elapsedMs?: number;
  /** Set by a host that enforces the timeouts of this attempt itself. */
  isTimedByHost?: boolean;
  /** The controllers that middleware has created for the attempt. Aborting them also ends a response's body. */
  controllers?: AbortController[];
  /** Set once it is known. The call may end with another. */
  outcome?: Outcome<unknown>;
}

/** The state of one call, from its first attempt to its last. */
export interface Call<Res = unknown> {
  readonly operation: Operation<Res>;
  readonly settings: RetrySettings;
  /** Call middleware may replace it with a decorated copy, to delay or to veto attempts. */
  coordinator: CallCoordinator;
  /** The user's `shouldRetry`. Middleware may replace it with a wrapper. */
  shouldRetry: RetrySettings["shouldRetry"];
  /** Undefined for a call that shares no state with others. */
  readonly admissionRequest: ClientAdmissionRequest | undefined;
  readonly signal: AbortSignal | undefined;
  /** When `totalTimeout` expires, by `settings.clock`. */
  deadline: number;
  /** The total time in server waits and queues, which `maxWait` bounds. */
  waited: number;
  readonly stage: CallStage;
  /** The attempt in flight, until its outcome has been classified. */
  readonly attempt: Attempt | undefined;
  readonly attemptCount: number;
  readonly retriesLeft: number;
  /** The index in the schedule of the next delay. */
  readonly scheduleIndex: number;
  /** The duration of the latest attempt. */
  latency: number;
  /** The pool's endpoint of the latest attempt that has ended. */
  endpoint: string | undefined;
  /** The latest retry delay. */
  readonly delay: number;
  /** The latest outcome, which the caller gets if no attempt follows. */
  readonly outcome: Outcome<Res> | undefined;
  readonly giveUpReason: GiveUpReason | undefined;

  emit(event: CallEvent): void;
  /** The milliseconds until the deadline. */
  getTimeLeft(): number;
  /** Marks the deadline as passed, since a timer may fire slightly early, and returns the error for it. */
  expire(): Error;
  /** Waits for a user's callback, and rejects on an abort or at the deadline. */
  waitForCallback<Result>(result: Result | PromiseLike<Result>): Promise<Result>;
  /** Discards the latest outcome's value, and sets another outcome. */
  replaceOutcome(outcome: Outcome<Res> | undefined): void;
  /** Re-enters the loop after the call has returned, as if its last attempt had ended with `failure`. */
  retry(failure: Outcome<Res>, signal: AbortSignal | undefined): Promise<Res>;
  /** Restores the call's full retries and `maxWait`. */
  resetRetries(): void;
}

export type CallStage = "waiting" | "in-flight" | "settled";

/** What the loop repeats, and what its outcomes mean. There are two kinds: plain work and an HTTP request. */
export interface Operation<Res> {
  /** Its `method` and `origin`, if it has them, label every event. */
  readonly request: { readonly method: string; readonly origin?: string; readonly path?: string } | undefined;
  send(request: unknown, context: SendContext): Res | PromiseLike<Res>;
  /** Whether `shouldRetry` is called for this value, as it is for every error. */
  shouldInspect(value: Res): boolean;
  /** `judgement` is the result of the user's `shouldRetry`. */
  classify(outcome: Outcome<Res>, judgement?: Judgement): Classification;
  /** Why the request cannot be sent again. */
  getObstacle(): GiveUpReason | undefined;
  /** The fields that describe a value in events. */
  summarize(value: Res): { status: number } | undefined;
  /** Adds what `shouldRetry` and `onRetry` receive beyond `failure`. */
  describeFailure<Fields extends Failure>(failure: Fields): Fields;
  /** Keeps forwarding an abort of `signal` to the controller that `value` was sent with, while `value` is in use. */
  forwardAbort(value: Res, signal: AbortSignal, controller: AbortController): void;
  /** Frees a value that the caller will not get. */
  discard(value: Res): void;
  /** Frees whatever else the call holds. It may be called more than once. */
  close(): void;
}

/** Why a call may not make its next attempt. */
export interface Rejection {
  readonly reason: GiveUpReason;
  /** The milliseconds until a request might be admitted. */
  readonly retryAfter?: number;
  /** Names the bound that was exceeded. */
  readonly detail?: string;
}

/** Decides when a call's attempts may start. It is a plain object, so that a spread decorates it. */
export interface CallCoordinator {
  /** Waits until the next attempt may start. */
  readonly acquire: (call: Call) => MaybePromise<Permit | Rejection>;
  /**
   * Reports how an attempt has ended to its permit, and frees its slot. The retry is decided from the result, so a
   * decorator may change that without changing what the limiters learn.
   */
  readonly settle: (call: Call, attempt: Attempt, classification: Classification) => Classification;
  /** Called after each transient failure. It returns a reason if the call should end instead of waiting for a retry. */
  readonly getObstacle: (call: Call) => GiveUpReason | undefined;
  /** The outcome of a call that was rejected. Undefined keeps its latest one. */
  readonly getRejectedOutcome: (call: Call, rejection: Rejection) => Outcome<unknown> | undefined;
  /** Waits outside any queue, for `ms` or until `event`. An abort rejects it, and closing the client ends it early. */
  readonly wait: (call: Call, ms: number, event?: PromiseLike<unknown>) => PromiseLike<unknown>;
  /** `call.stage` is the new stage. A change to `waiting` starts a retry delay. */
  readonly onStageChange: (call: Call, previous: CallStage) => void;
}

export interface ClientAdmissionRequest extends AdmissionRequest {
  policy: AdmissionPolicy;
  /** Created at the first wait or failure. */
  info: CallInfo | undefined;
  addWait(kind: "queuedMs" | "backoffMs", ms: number): void;
  /** Recomputes the key, cost and size if the request has changed. They must not change while it is queued. */
  refresh(): void;
}

export const isRejection = (result: Permit | Rejection): result is Rejection => "reason" in result;
