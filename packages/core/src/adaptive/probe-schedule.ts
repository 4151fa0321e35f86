import { COMMON_PERIODS } from "../limit/periods.ts";
import type { History, Send } from "./history.ts";
import type { ThrottleEvent } from "./state.ts";

/** The first probes are this far apart, unless a confirmed rate says that the server needs longer. */
const INITIAL_INTERVAL = 100;
const MAX_INTERVAL = 60_000;
/** Rejections may count against a window, so each probe's share of the block's age is this over the window's size. */
const BACKOFF_COUNT = 15;

/** Times the probes of a blocked server: ever more rarely, and at each time when a window or a named wait would end. */
export class ProbeSchedule {
  /** The end of the wait that the server has named. */
  retryAt = -Infinity;
  lastProbeAt: number | undefined;
  readonly #event: ThrottleEvent;
  readonly #history: History;
  readonly #startedAt: number;

  constructor(event: ThrottleEvent, history: History, now: number) {
    this.#event = event;
    this.#history = history;
    this.#startedAt = now;
  }

  addRejection({ sentAt, endedAt, feedback }: Send): void {
    const retryAt = endedAt + (feedback!.retryAfter ?? -Infinity);
    // Waits are rounded up to seconds, so of those that name the same end, the earliest is the most precise.
    const isSameEnd = this.retryAt > sentAt && retryAt < this.retryAt + 1000;
    this.retryAt = isSameEnd ? Math.min(this.retryAt, retryAt) : retryAt;
  }

  getNextTime(rejectedAt: number, windowCount: number): number {
    const { startedAt, outerStartedAt, isTrial, reopensAt = -Infinity } = this.#event.window;
    const { jitter } = this.#history;
    const lastAt = this.lastProbeAt ?? rejectedAt;
    if (isTrial && reopensAt > lastAt) return reopensAt;
    const times = [
      lastAt + this.#getInterval(lastAt, reopensAt, windowCount),
      this.retryAt,
      reopensAt,
      outerStartedAt + 60_000 + jitter,
      ...COMMON_PERIODS.map((period) => startedAt + period + jitter),
      // Where rejections count, a window reopens only once those of the throttle event have left it.
      ...[10_000, 60_000].map((period) => this.#startedAt + period + 1000),
    ];
    return Math.min(...times.filter((time) => time > lastAt));
  }

  #getInterval(lastAt: number, reopensAt: number, windowCount: number): number {
    const { window, rate, isRateConfirmed, noiseRatio } = this.#event;
    const age = lastAt - Math.max(this.#startedAt, window.isTrial ? reopensAt : -Infinity);
    const minInterval = Math.min(1 / rate, isRateConfirmed ? 1000 : INITIAL_INTERVAL);
    const isEndKnown = Math.max(this.retryAt, reopensAt) > lastAt + 1000;
    const blindBackoff =
      age < 1000 || windowCount < BACKOFF_COUNT / 2 ? 0.4 : Math.max(0.25, Math.min(1, BACKOFF_COUNT / windowCount));
    // Only the probes that noise lets through test anything.
    return Math.min(Math.max(minInterval, age * (isEndKnown ? 1 : blindBackoff)) * (1 - noiseRatio), MAX_INTERVAL);
  }
}
