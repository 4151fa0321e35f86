import { COMMON_PERIODS } from "../limit/periods.ts";
import { MAX_LOG_LENGTH } from "../limit/send-log.ts";
import type { History } from "./history.ts";
import type { Block, FullWindow } from "./state.ts";

const MINUTE = 60_000;
/** A window of fewer requests is as good as a rate. */
const MIN_COUNT = 3;
/** The search for a window's length stops within this share of it. */
const PRECISION = 0.1;
/** A length that was rejected is tried again after this many times the block that it caused. */
const RETEST_FACTOR = 30;

/** The common period that a window which began at `startedAt` could have, given when it reopened. */
const findPeriod = (startedAt: number, { lastedUntil, reopenedAt }: Block): number | undefined =>
  COMMON_PERIODS.findLast(
    (period) => period <= reopenedAt - startedAt && period >= (lastedUntil - startedAt) * (1 - PRECISION),
  );

/**
 * Models a server that accepts `count` requests and then blocks. Each request waits until the one `count` before it is
 * `length` old, which suits fixed and sliding windows. A block may also be a penalty, and longer than the window, so
 * each round of `count` requests bisects for a shorter length. A window that was seen only once delays nothing.
 */
export class WindowEstimator {
  /** 0 while no window is known. */
  count = 0;
  length = 0;
  isConfirmed = false;
  readonly #history: History;
  /** Whether rejected requests use up the window too. */
  #countsRejections = false;
  /** The bounds of the search: the length that worked before `length` did, and the longest that was rejected. */
  #previousLength = 0;
  #rejectedLength = 0;
  #retestAt = 0;
  #outerStartedAt = -Infinity;
  #round = { startedAt: 0, previousStartedAt: 0, length: 0, isTrial: false };

  constructor(history: History) {
    this.#history = history;
  }

  /** Whether the next request is among the first of a round that may be rejected. */
  get isProbing(): boolean {
    return this.#round.isTrial && this.#isEarlyInRound;
  }

  getReadyTime(now: number): number {
    if (!this.isConfirmed) return now;
    return this.#getSendTime(this.count) + (this.#isRoundComplete ? this.#getNextLength(now) : this.#round.length);
  }

  /** Called before each request is logged. Returns whether it starts a round that may be rejected. */
  startRound(now: number): boolean {
    const round = this.#round;
    if (!this.count || !this.#isRoundComplete) return false;
    if (round.isTrial && (!this.isConfirmed || round.length < 2 * this.#history.latency)) {
      this.#reset();
      return false;
    }
    const length = Math.min(this.#getNextLength(now), now - round.startedAt);
    if (round.isTrial) [this.#previousLength, this.length] = [this.length, round.length];
    if (now > this.#retestAt) this.#rejectedLength = 0;
    const isTrial = !this.isConfirmed || length < this.length;
    this.#round = { startedAt: now, previousStartedAt: round.startedAt, length, isTrial };
    return isTrial;
  }

  getFullWindow(rejectedAt: number): FullWindow {
    const { accepted } = this.#history;
    const getStart = (time: number) => Math.min(accepted.getFirstSendTime(time), rejectedAt);
    const outerStartedAt = getStart(Math.max(this.#outerStartedAt, rejectedAt - MINUTE));
    const isEarly = this.#isEarlyInRound;
    const roundStartedAt = isEarly ? this.#round.previousStartedAt : this.#round.startedAt;
    const startedAt = this.count ? getStart(roundStartedAt) : outerStartedAt;
    const count = accepted.countBetween(startedAt, rejectedAt + 1);
    const reopensAt = this.count && count > this.count / 2 ? startedAt + this.length : undefined;
    return { startedAt, reopensAt, outerStartedAt, isTrial: this.isProbing && this.isConfirmed };
  }

  /** Explains a block by a longer window, by a penalty, by rejections that count, or by a new measurement. */
  update(window: FullWindow, block: Block): void {
    const duration = block.lastedUntil - block.startedAt;
    const isTooLong = this.isConfirmed && duration > this.length;
    const isLate = window.isTrial && this.#previousLength > 0 && block.lastedUntil > window.startedAt + this.length;
    if (isTooLong && findPeriod(window.outerStartedAt, block)! >= MINUTE) {
      // Each round repeats the timing of the last, so the shorter window is respected too.
      this.#measure(window.outerStartedAt, block, true);
      this.isConfirmed = true;
    } else if (isTooLong || isLate) this.#recordPenalty();
    else if (!this.#countsRejections && this.#isFilledByRejections(block.startedAt)) {
      this.#countsRejections = this.isConfirmed = true;
      this.#rejectedLength = this.length;
    } else this.#measure(window.startedAt, block, window.isTrial);

    const { reopenedAt } = block;
    if (duration > COMMON_PERIODS[0]!) this.#outerStartedAt = reopenedAt;
    this.#retestAt = reopenedAt + RETEST_FACTOR * Math.max(duration, this.length);
    this.#round = { startedAt: reopenedAt, previousStartedAt: reopenedAt, length: this.length, isTrial: false };
    if (this.count < MIN_COUNT || this.count > MAX_LOG_LENGTH) this.#reset();
  }

  #measure(startedAt: number, block: Block, isSearchOver: boolean): void {
    const { accepted, jitter } = this.#history;
    const count = accepted.countBetween(startedAt, block.reopenedAt);
    const period = findPeriod(startedAt, block);
    const length = period ? period + jitter : block.reopenedAt - startedAt;
    // A first count may include other traffic, so it is only an upper bound. A far longer window was another one.
    this.isConfirmed = count <= 2 * this.count && length >= this.length / 2;
    this.length = length;
    const isExact = period && (isSearchOver || block.reopenedAt < startedAt + this.length + jitter);
    this.#rejectedLength = isExact ? this.length : block.startedAt - startedAt;
    this.#previousLength = 0;
    this.#countsRejections &&= count <= this.count;
    this.count = count;
  }

  /** The server has punished a breach, so the search backs away from the length that caused it. */
  #recordPenalty(): void {
    this.#rejectedLength = this.#round.length * 1.3;
    if (!this.#round.isTrial) this.length = Math.max(this.#previousLength, this.length * 1.1);
  }

  #isFilledByRejections(rejectedAt: number): boolean {
    const { accepted, sent, jitter } = this.#history;
    const [start, end] = [rejectedAt - this.length, rejectedAt + jitter];
    return accepted.countBetween(start, end) < this.count - 1 && sent.countBetween(start, end) >= this.count;
  }

  #reset(): void {
    this.count = this.#previousLength = 0;
    this.isConfirmed = this.#countsRejections = false;
  }

  #getNextLength(now: number): number {
    const length = this.#round.isTrial ? this.#round.length : this.length;
    const rejectedLength = now > this.#retestAt ? 0 : this.#rejectedLength;
    return length - rejectedLength > length * PRECISION ? (length + rejectedLength) / 2 : length;
  }

  #getSendTime(offset: number): number {
    return (this.#countsRejections ? this.#history.sent : this.#history.accepted).getSendTime(offset);
  }

  get #isRoundComplete(): boolean {
    return this.#getSendTime(this.count) >= this.#round.startedAt;
  }

  get #isEarlyInRound(): boolean {
    return this.count > 0 && this.#getSendTime(Math.ceil(this.count / 2) + 1) < this.#round.startedAt;
  }
}
