import { findFirstIndex } from "../base/search.ts";

/** Bounds memory and the work of one scan. */
export const MAX_LOG_LENGTH = 4096;

/** The latest requests, in send order. */
export class SendLog<Send extends { readonly sentAt: number }> {
  readonly #sends: Send[] = [];

  get sends(): readonly Send[] {
    return this.#sends;
  }

  add(send: Send): void {
    if (this.#sends.push(send) >= 2 * MAX_LOG_LENGTH) this.#sends.splice(0, MAX_LOG_LENGTH);
  }

  remove(send: Send): void {
    const index = this.#sends.lastIndexOf(send);
    if (index >= 0) this.#sends.splice(index, 1);
  }

  /** The send time of the request that is `offset` from the end, where 1 is the latest. */
  getSendTime(offset: number): number {
    return this.#sends.at(-offset)?.sentAt ?? -Infinity;
  }

  /** The send time of the first request at or after `start`. */
  getFirstSendTime(start: number): number {
    return this.#sends[this.#findIndex(start)]?.sentAt ?? Infinity;
  }

  /** Counts the requests that were sent at or after `start`, and before `end`. */
  countBetween(start: number, end: number): number {
    return Math.max(0, this.#findIndex(end) - this.#findIndex(start));
  }

  #findIndex(time: number): number {
    return findFirstIndex(this.#sends, ({ sentAt }) => sentAt >= time);
  }
}
