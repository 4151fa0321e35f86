import type { Feedback, SentAttempt } from "@backoff-fetch/core/adapter";
import {
  type Amounts,
  addAmounts,
  EPSILON,
  type GrantRequest,
  type NormalizedLimit,
  subtractAmounts,
  type UsageReport,
} from "./protocol.ts";

/** A request without a response is assumed to have arrived after a tenth of `per`, within these bounds. */
const MIN_TRANSIT_TIME = 20;
export const MAX_TRANSIT_TIME = 1000;

/** The time until a call of `cost` that is sent within `sendDelay` is assumed to have reached the upstream. */
export function getArrivalDelay({ per, max, size, isBucket }: NormalizedLimit, cost: number, sendDelay = 0): number {
  const delay = sendDelay + Math.min(Math.max(per / 10, MIN_TRANSIT_TIME), MAX_TRANSIT_TIME);
  // A bucket takes the margin from its spare capacity, so that its rate is not reduced.
  return isBucket ? Math.min(delay, ((size - cost) * per) / max / 2) : delay;
}

/** Only a response proves that a request has arrived. */
export const isResponse = ({ kind }: Feedback): boolean =>
  kind === "ok" || kind === "throttled" || kind === "overloaded";

/** Capacity that this process may use between two times, and its usage so far. */
export class Grant {
  readonly startsAt: number;
  readonly expiresAt: number;
  /** The calls admitted, less those that were not sent. */
  callCount = 0;
  isClosed = false;

  readonly #id: string;
  readonly #capacity: Amounts;
  readonly #inFlight = new Map<SentAttempt, { cost: Amounts; arrivalTimes: Amounts }>();
  #used: Amounts;
  #unreportedRefund: Amounts;
  /** The latest arrival of the attempts that have ended, for each limit. */
  #arrivalTimes: Amounts;

  constructor({ id, cost }: GrantRequest, callCount: number, startsAt: number, expiresAt: number) {
    this.startsAt = startsAt;
    this.expiresAt = expiresAt;
    this.#id = id;
    this.#capacity = cost.map((amount) => amount * callCount);
    this.#used = this.#unreportedRefund = cost.map(() => 0);
    this.#arrivalTimes = cost.map(() => startsAt);
  }

  get isFinal(): boolean {
    return this.isClosed && !this.#inFlight.size;
  }

  hasCapacity(cost: Amounts): boolean {
    return cost.every((amount, index) => this.#used[index]! + amount <= this.#capacity[index]! * (1 + EPSILON));
  }

  startAttempt(attempt: SentAttempt, cost: Amounts, arrivalTimes: Amounts): void {
    this.#inFlight.set(attempt, { cost, arrivalTimes });
    this.#used = addAmounts(this.#used, cost);
    this.callCount++;
  }

  endAttempt(attempt: SentAttempt, feedback: Feedback, now: number): void {
    const { cost, arrivalTimes } = this.#inFlight.get(attempt)!;
    this.#inFlight.delete(attempt);
    if (feedback.kind === "unsent") {
      this.#used = subtractAmounts(this.#used, cost);
      this.callCount--;
      return;
    }
    const arrivedBy = isResponse(feedback) ? now : Infinity;
    this.#arrivalTimes = this.#arrivalTimes.map((at, index) => Math.max(at, Math.min(arrivalTimes[index]!, arrivedBy)));
  }

  refundUsage(amounts: Amounts): void {
    this.#used = subtractAmounts(this.#used, amounts);
    this.#unreportedRefund = addAmounts(this.#unreportedRefund, amounts);
  }

  takeReport(now: number): UsageReport {
    const refund = this.#unreportedRefund;
    this.#unreportedRefund = refund.map(() => 0);
    const arrivesIn = this.#arrivalTimes.map(
      (ended, index) =>
        this.#inFlight.values().reduce((at, { arrivalTimes }) => Math.max(at, arrivalTimes[index]!), ended) - now,
    );
    return { id: this.#id, used: this.#used, refund, arrivesIn, isFinal: this.isFinal };
  }
}
