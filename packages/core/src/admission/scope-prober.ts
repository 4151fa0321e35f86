import { isRejection, type Limiter } from "../limit/limiter.ts";
import type { AdmissionRequest } from "./admission.ts";
import type { Scope } from "./scope-set.ts";
import { getKind, isId } from "./traits.ts";

/** Probes of one kind go in pairs this far apart, and twice as far after each that is rejected. */
const MIN_INTERVAL = 1000;
const MAX_INTERVAL = 32_000;
/** Ids matter to a limit if fewer than this share of the rejected requests had a different one. */
const MAX_DISTINCT_SHARE = 0.75;

interface ProbeSchedule {
  dueAt: number;
  interval: number;
}

/**
 * Tests the extent of a scope. A queued call with a trait that no rejected call had, such as another route, credential
 * or body field, may bypass the queue. If it succeeds, requests with that trait get their own scope.
 */
export class ScopeProber {
  readonly #scope: Scope<unknown>;
  readonly #split: (trait: string, now: number) => void;
  readonly #schedules = new Map<string, ProbeSchedule>();

  constructor(scope: Scope<unknown>, split: (trait: string, now: number) => void) {
    this.#scope = scope;
    this.#split = split;
  }

  /** If the call may go as a probe, returns the limiter for its attempt, which passes it on to `next`. */
  tryProbe({ key, attempt }: AdmissionRequest, next: Limiter | undefined, now: number): Limiter | undefined {
    if (attempt > 1) return undefined;
    const trait = this.#scope.getNovelTraits(key.traits).find((trait) => {
      if (isId(trait) && !this.#isRecurring(getKind(trait))) return false;
      const { dueAt, interval } = this.#getSchedule(trait);
      return now >= dueAt - interval;
    });
    if (!trait) return undefined;
    const schedule = this.#getSchedule(trait);
    schedule.dueAt = Math.max(schedule.dueAt, now) + schedule.interval;
    return {
      getReadyTime: (_, now) => now,
      startAttempt: (attempt, now) => next?.startAttempt(attempt, now),
      endAttempt: (attempt, feedback, now) => {
        // It was not paced, so its rejection says nothing of the pace.
        next?.endAttempt(attempt, isRejection(feedback) ? { ...feedback, kind: "ignored" } : feedback, now);
        if (feedback.kind === "ok") this.#split(trait, now);
        if (isRejection(feedback)) this.addRejection(trait, now);
        else schedule.dueAt -= schedule.interval;
      },
      endStream: (attempt, now) => next?.endStream?.(attempt, now),
    };
  }

  /** Records that requests with a trait are inside the limit after all. */
  addRejection(trait: string, now: number): void {
    const schedule = this.#getSchedule(trait);
    schedule.interval = Math.min(schedule.interval * 2, MAX_INTERVAL);
    schedule.dueAt = now + 2 * schedule.interval;
  }

  #getSchedule(trait: string): ProbeSchedule {
    const kind = getKind(trait);
    if (!this.#schedules.has(kind)) this.#schedules.set(kind, { dueAt: -Infinity, interval: MIN_INTERVAL });
    return this.#schedules.get(kind)!;
  }

  /** A limit for each id rejects the same few repeatedly. Where each rejection has a new one, ids do not matter. */
  #isRecurring(kind: string): boolean {
    const values = [...this.#scope.failures.values()].flat().filter((trait) => getKind(trait) === kind);
    return new Set(values).size < values.length * MAX_DISTINCT_SHARE;
  }
}
