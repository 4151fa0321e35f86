import { AnnouncedQuota } from "./announced-quota.ts";
import {
  type Demand,
  type Feedback,
  isConcurrencyQuota,
  type Limiter,
  type Quota,
  type SentAttempt,
} from "./limiter.ts";
import { SendLog } from "./send-log.ts";

const MAX_QUOTA_COUNT = 8;

/** The quotas, and any concurrency cap, that a server announces in its headers. */
export class AnnouncedLimits implements Limiter {
  /** Infinity unless one is announced. */
  concurrency = Infinity;
  readonly #quotas = new Map<string, AnnouncedQuota>();
  readonly #accepted = new SendLog<SentAttempt>();
  readonly #inFlight = new Set<SentAttempt>();

  get inFlightCount(): number {
    return this.#inFlight.size;
  }

  /** The tightest quota, in requests like `demand` per millisecond. */
  getRate(demand: Demand): number {
    return Math.min(...this.#quotas.values().map((quota) => quota.getRate(demand)));
  }

  /** Whether the readings of a rejection show a bucket that held too little for the request. */
  explains(attempt: SentAttempt, { quotas = [] }: Feedback): boolean {
    return quotas.some((reading) => this.#quotas.get(reading.name)?.explains(attempt, reading));
  }

  /** The time before which a quota has no capacity. */
  getReadyTime(demand: Demand, now: number): number {
    let readyTime = now;
    for (const quota of this.#quotas.values()) readyTime = Math.max(readyTime, quota.getReadyTime(demand, now));
    return readyTime;
  }

  startAttempt(attempt: SentAttempt): void {
    this.#inFlight.add(attempt);
    if (this.#quotas.size) this.#accepted.add(attempt);
    for (const quota of this.#quotas.values()) quota.startAttempt(attempt);
  }

  endAttempt(attempt: SentAttempt, feedback: Feedback): void {
    const { kind, quotas: readings = [] } = feedback;
    for (const reading of readings) if (!isConcurrencyQuota(reading)) this.#addQuota(reading);
    if (kind === "ok") this.concurrency = readings.find(isConcurrencyQuota)?.limit || Infinity;
    else this.#accepted.remove(attempt);
    this.#inFlight.delete(attempt);
    for (const [name, quota] of this.#quotas) {
      quota.endAttempt(
        attempt,
        feedback,
        readings.find((reading) => reading.name === name),
      );
    }
  }

  #addQuota({ name, unit }: Quota): void {
    if (this.#quotas.has(name) || this.#quotas.size >= MAX_QUOTA_COUNT) return;
    const quota = new AnnouncedQuota(unit, this.#accepted);
    for (const attempt of this.#inFlight) {
      if (!this.#quotas.size) this.#accepted.add(attempt);
      quota.startAttempt(attempt);
    }
    this.#quotas.set(name, quota);
  }
}
