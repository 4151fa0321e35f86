import { type Feedback, isRejection, type SentAttempt } from "../limit/limiter.ts";
import { OutcomeSequencer, type Sample } from "../limit/outcome-sequencer.ts";
import { SendLog } from "../limit/send-log.ts";

/** Throughput is averaged over at least this long, so that one burst does not pass for a sustained rate. */
const THROUGHPUT_DURATION = 5000;

export interface Send extends Sample {
  /** When the server stopped working on it: at its headers, or at the end of its stream. */
  releasedAt: number;
  feedback: Feedback | undefined;
}

/** What a scope has sent, and what the server made of it. The estimators only read it. */
export class History<S extends Send = Send> {
  readonly sent = new SendLog<S>();
  /** Includes the requests that have no outcome yet. */
  readonly accepted = new SendLog<S>();
  readonly sequencer = new OutcomeSequencer<S>();
  readonly inFlight = new Map<SentAttempt, S>();
  /** When the latest accepted request ended. */
  lastReleasedAt = -Infinity;

  /** An upper bound on the time that a rejection takes to return. */
  get latency(): number {
    return this.sequencer.failureLatency ?? 0;
  }

  /** Requests that were sent this close together may have arrived in either order. */
  get jitter(): number {
    return 2 + this.latency / 5;
  }

  add(attempt: SentAttempt, send: S): void {
    this.inFlight.set(attempt, send);
    this.sent.add(send);
    this.accepted.add(send);
    this.sequencer.add(send);
  }

  setFeedback(send: S, feedback: Feedback, now: number): void {
    const isAccepted = feedback.kind === "ok";
    send.feedback = feedback;
    this.sequencer.setOutcome(send, isRejection(feedback) ? "failed" : isAccepted ? "accepted" : "void", now);
    if (!isAccepted) this.accepted.remove(send);
    if (feedback.kind === "unsent") this.sent.remove(send);
  }

  release(attempt: SentAttempt, now: number): void {
    const send = this.inFlight.get(attempt);
    if (!send) return;
    send.releasedAt = now;
    if (send.outcome === "accepted") this.lastReleasedAt = now;
    this.inFlight.delete(attempt);
  }

  /** Counts the accepted requests that were sent by `sentBy`, and were still running after `runningAt`. */
  countRunning(sentBy: number, runningAt: number): number {
    let count = 0;
    for (const { sentAt, releasedAt } of this.accepted.sends) if (sentAt <= sentBy && releasedAt > runningAt) count++;
    return count;
  }

  /** The accepted requests per millisecond, shortly before `time`. */
  getThroughput(time: number): number {
    const duration = Math.max(THROUGHPUT_DURATION, 1.5 * this.latency);
    return (this.accepted.countBetween(time - duration, time + 1) + 1) / duration;
  }
}
