import type { Limiter } from "../limit/limiter.ts";
import type { AdmissionRequest, HoldReason } from "./admission.ts";
import type { AttemptRecord } from "./attempt-record.ts";
import type { Queue } from "./queue.ts";

/** A queue and the limiter that its head waits for. A call passes several, and is counted by all their limiters at once. */
export interface Stage {
  readonly reason: HoldReason;
  readonly queue: Queue;
  readonly limiter: Limiter;
  /** Decides whether a call that is queued here stops waiting. By default it waits for as long as it can. */
  review?(request: AdmissionRequest, wait: Wait, now: number): Decision | undefined;
  /** Decides what a failure that the limiter has just been told of means for the call's retries. */
  classifyFailure?(request: AdmissionRequest, record: AttemptRecord, now: number): "exempt" | "last" | undefined;
}

/** A call's wait at one stage. */
export interface Wait {
  readonly startedAt: number;
  /** When the call's `maxWait` or deadline ends it. */
  readonly endsAt: number;
  /** Whether the call has just asked for admission. */
  readonly isJoining: boolean;
  /** False if the head of this queue is itself waiting at a later stage. */
  readonly isBottleneck: boolean;
  /** The queue that the call is in. It belongs to an earlier stage if only that queue's head has reached this one. */
  readonly queue: Queue;
}

export type Decision =
  /** The call passes the stage at once, and its attempt is reported to `limiter`. */
  | { readonly type: "bypass"; readonly limiter: Limiter }
  /** The call cannot be admitted before `readyAt`, which is too late, or has waited out an outage. */
  | { readonly type: "reject"; readonly reason: "too-late" | "budget"; readonly readyAt: number }
  | { readonly type: "wait"; readonly reviewAt: number };

/** Has the call bypass the stage at `time`. */
export const bypassAt = (time: number, limiter: Limiter, now: number): Decision =>
  now < time ? { type: "wait", reviewAt: time } : { type: "bypass", limiter };

/** A delay that is only a precaution takes at most half of the time that a call can wait, and so fails no call. */
export const getPrecautionEnd = ({ startedAt, endsAt, isBottleneck }: Wait): number =>
  isBottleneck ? (startedAt + endsAt) / 2 : Infinity;

/** The latest end of a server's wait that a call accepts. */
export const getLatestAdmission = ({ policy }: AdmissionRequest, { endsAt }: Wait, now: number): number =>
  policy.maxWait === undefined ? Math.min(endsAt, now + policy.maxServerWait) : endsAt;
