import { checkValue, FINITE, isObject } from "../base/check.ts";
import type { Feedback } from "../limit/limiter.ts";
import type { GiveUpReason, RetryReason } from "./events.ts";
import type { Judgement, RetrySettings } from "./settings.ts";

/** What an outcome means for its call, and as feedback for the limiters. */
export interface Classification extends Feedback {
  /** Set if the outcome is a transient failure. */
  readonly retry?: RetryReason | undefined;
  /** Set if the call must give up regardless. */
  readonly veto?: GiveUpReason | undefined;
  /** Like `veto`, except that running out of retries or of `maxWait` is reported first. */
  readonly obstacle?: GiveUpReason | undefined;
  /** Whether the retry uses none of the call's default retries. A `retries` that the user has set still counts it. */
  readonly isRetryExempt?: boolean | undefined;
  /** Whether the retry skips the schedule's delay. It still observes `retryAfter`. */
  readonly isImmediate?: boolean | undefined;
}

export const SUCCESS: Classification = { kind: "ok" };
export const PERMANENT: Classification = { kind: "ignored", veto: "permanent" };
export const PAST_DEADLINE: Classification = { kind: "failed", veto: "deadline" };
export const IGNORED: Feedback = { kind: "ignored" };
export const UNSENT: Feedback = { kind: "unsent" };

/** What a call has used up. */
interface Usage {
  readonly settings: RetrySettings;
  readonly scheduleIndex: number;
  readonly delay: number;
  readonly waited: number;
  getTimeLeft(): number;
}

/** Jitter on top of a server's wait, so that clients that got the same wait do not all return at once. */
const SERVER_WAIT_JITTER = 0.1;
const MAX_SERVER_WAIT_JITTER = 1000;

/** Returns the delay before the retry of a transient failure, or the reason to give up. It has no side effect. */
export function decideRetry(
  { veto, retryAfter = 0, isImmediate }: Classification,
  call: Usage,
  hasRetryLeft: boolean,
  obstacle: GiveUpReason | undefined,
): number | GiveUpReason {
  const { maxWait, maxServerWait, schedule, random } = call.settings;
  if (veto) return veto;
  if (!hasRetryLeft) return "retries";
  if (retryAfter > (maxWait === undefined ? maxServerWait : Math.max(0, maxWait - call.waited))) return "max-wait";
  if (obstacle) return obstacle;

  const delay = isImmediate ? 0 : schedule(call.scheduleIndex, random, call.delay);
  const timeLeft = call.getTimeLeft();
  checkValue("A schedule's delay", delay ?? null, FINITE);
  if (Math.max(delay, retryAfter) >= timeLeft) return "deadline";
  const maxJitter = Math.min(retryAfter * SERVER_WAIT_JITTER, MAX_SERVER_WAIT_JITTER, (timeLeft - retryAfter) / 2);
  // The extra millisecond covers timers, which may fire that much early.
  return Math.max(delay, retryAfter && retryAfter + 1 + maxJitter * random());
}

/** The fields of the result of a user's `shouldRetry`. */
export function parseJudgement(
  judgement: Judgement,
): Pick<Feedback, "retryAfter" | "blocks"> & { isThrottled: boolean } {
  const { after = NaN, throttled, blocks } = Object(judgement);
  // The wait often comes from a header or a body, so an invalid one is ignored, as it is there.
  return { retryAfter: after >= 0 ? Number(after) : undefined, isThrottled: !!throttled, blocks };
}

/** `{ throttled: false }` alone selects the default, although it is truthy. */
export const normalizeJudgement = (judgement: Judgement): Judgement =>
  isObject(judgement) && !parseJudgement(judgement).isThrottled && !("after" in judgement) ? undefined : judgement;
