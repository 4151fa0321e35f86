import type { AttemptOwner, AttemptRecord } from "./attempt-record.ts";
import type { Stage } from "./stage.ts";

const MAX_LENGTH = 1024;
/** Older attempts say nothing of a limit that has only now been reached. */
const MAX_AGE = 65_000;

/** A client's latest attempts, in a ring buffer. A new scope reads here what led up to its first failure. */
export class AttemptLog {
  #records: AttemptRecord[] = [];
  #nextIndex = 0;

  add(record: AttemptRecord): void {
    this.#records[this.#nextIndex] = record;
    this.#nextIndex = (this.#nextIndex + 1) % MAX_LENGTH;
  }

  /** The attempts that were sent to one upstream, in send order. */
  getRecent(owner: AttemptOwner, now: number): AttemptRecord[] {
    const records = this.#records;
    return [...records.slice(this.#nextIndex), ...records.slice(0, this.#nextIndex)].filter(
      (record) => record.owner === owner && record.sentAt > now - MAX_AGE && record.feedback?.kind !== "unsent",
    );
  }

  clear(): void {
    this.#records = [];
    this.#nextIndex = 0;
  }
}

/** Reports earlier attempts to a new stage's limiter as they happened. Those that have not ended will report to it. */
export function replay(records: readonly AttemptRecord[], stage: Stage): void {
  const { limiter } = stage;
  const events: [time: number, report: () => void][] = [];
  for (const record of records) {
    const { sentAt, endedAt, releasedAt, feedback } = record;
    events.push([sentAt, () => limiter.startAttempt(record, sentAt)]);
    if (feedback) events.push([endedAt, () => limiter.endAttempt(record, feedback, endedAt)]);
    if (releasedAt === Infinity) record.stages = [...record.stages, stage];
    else if (feedback!.isStreaming) events.push([releasedAt, () => limiter.endStream?.(record, releasedAt)]);
  }
  for (const [, report] of events.sort((a, b) => a[0] - b[0])) report();
}
