import type { AdmissionEvent, RejectionReason } from "../admission/admission.ts";

/** What kind of failure is being retried. `"forced"` is a retry that a host's own hook asked for. */
export type RetryReason = "status" | "rate-limit" | "network" | "timeout" | "error" | "forced";

/** Why a call ends on a failure. */
export type GiveUpReason = "retries" | "permanent" | "unsafe" | "body" | "superseded" | "aborted" | RejectionReason;

export interface RetryEvent {
  /** The attempt that has failed, from 1. */
  attempt: number;
  /** The retries that are left, the coming one included. */
  retriesLeft: number;
  /** The milliseconds until that retry, unless it is then queued. */
  delay: number;
  reason: RetryReason;
  error?: unknown;
}

export type CallEvent =
  | AdmissionEvent
  /** A write waits for another with the same key, or a call for the device to be online. */
  | { type: "hold"; reason: "order" | "offline"; ahead: number }
  | { type: "release"; reason: "order" | "offline"; waited: number }
  | ({ type: "retry"; status?: number } & RetryEvent)
  /** `unsent` is set if the call made no attempt at all. */
  | { type: "give-up"; reason: GiveUpReason; status?: number; error?: unknown; unsent?: true }
  /** A second copy of the attempt is sent, because the first has taken `after` milliseconds. */
  | { type: "hedge"; after: number; endpoint?: string }
  /** A download continues from byte `offset`. */
  | { type: "resume"; offset: number };

/** Everything that happens to a call, other than plain success. It is safe to log whole: `error` is a redacted copy. */
export type BackoffEvent = CallEvent & {
  /** The number of the call, which is unique in its client. */
  call: number;
  /** The attempts made so far. */
  attempt: number;
  /** For an HTTP call. */
  method?: string;
  origin?: string;
  /** With a pool, the endpoint of the attempt that the event is about. */
  endpoint?: string;
};

export type Observer<Event> = (event: Event) => unknown;

/** Returns a list that also has `observer`, once. */
export const addObserver = <Event>(
  observers: readonly Observer<Event>[] = [],
  observer: Observer<never> | undefined,
): readonly Observer<Event>[] => (observer ? [...new Set(observers).add(observer as Observer<Event>)] : observers);

/** An observer that fails must neither change the call's outcome nor go unnoticed. */
export function notifyObserver<Event>(observer: Observer<Event>, event: Event): void {
  Promise.try(observer, event).catch((error: unknown) => console.error("backoff-fetch: an observer failed", error));
}
