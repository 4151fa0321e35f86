/** A queue is overloaded once its backlog has reached a new peak in this many seconds, until it has not for a time. */
const MIN_GROWTH_COUNT = 3;
const OVERLOAD_TIMEOUT = 12_000;
/** A queue that delays calls by less than this is not worth reordering. */
const MIN_DELAY = 1000;
/** One or two callers who give up say nothing of the rest. */
const MIN_ABANDONED_COUNT = 3;

/** Which calls are admitted newest first. */
export type LifoMode = "none" | "reads" | "all";

/**
 * Distinguishes calls that keep arriving faster than they are admitted from a batch, whose backlog only shrinks, and
 * from a worker pool, whose backlog is constant. Admitted oldest first, all of them would be late.
 */
export class OverloadDetector {
  /** Arrivals less admissions, so that abandoned calls still count. */
  #backlog = 0;
  #peak = 0;
  #growthCount = 0;
  #grewAt = -Infinity;
  #abandonedCount = 0;

  get lifoMode(): LifoMode {
    if (this.#growthCount < MIN_GROWTH_COUNT) return "none";
    return this.#abandonedCount < MIN_ABANDONED_COUNT ? "reads" : "all";
  }

  /** Only new calls count as growth. */
  addArrival(isNewCall: boolean): void {
    this.#backlog++;
    if (!isNewCall) this.#peak++;
  }

  /** Growth is checked only here: a queue that does not move at all is blocked, not overloaded. */
  addAdmission(delay: number, now: number): void {
    this.#backlog--;
    if (now < this.#grewAt + 1000) return;
    if (this.#backlog > this.#peak + 1) {
      if (delay >= MIN_DELAY || this.#growthCount !== MIN_GROWTH_COUNT - 1) this.#growthCount++;
    } else if (now > this.#grewAt + OVERLOAD_TIMEOUT) this.#growthCount = this.#abandonedCount = 0;
    else return;
    this.#peak = this.#backlog;
    this.#grewAt = now;
  }

  addDeparture(isAbandoned: boolean): void {
    if (isAbandoned) this.#abandonedCount++;
    else this.#backlog--;
  }
}
