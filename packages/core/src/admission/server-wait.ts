import { setBounded } from "../base/bounded-map.ts";
import type { Cost, Demand, Feedback } from "../limit/limiter.ts";
import type { AttemptRecord } from "./attempt-record.ts";
import { getRoute, type Traits } from "./traits.ts";

/** Probes are this far apart at first, and twice as far after each that is rejected. */
const MIN_PROBE_INTERVAL = 1000;
const MAX_PROBE_INTERVAL = 60_000;
/** A longer wait fails calls by default, so it is confirmed only once this many probes have been given one too. */
export const LONG_WAIT = 300_000;
const CONFIRMATION_COUNT = 3;
const MAX_ROUTE_COUNT = 1000;

interface RequestSize {
  readonly size: number;
  readonly cost: Cost;
}

const isSmaller = (a: RequestSize, b: RequestSize): boolean =>
  a.size < b.size || Object.keys(a.cost).some((unit) => a.cost[unit]! < (b.cost[unit] ?? 0));

/**
 * A wait that the server has named, until it accepts a later request. It may apply to the one request that got it, so
 * probes test it at doubling intervals, and only a confirmed wait may fail other calls.
 */
export class ServerWait {
  readonly startedAt: number;
  /** The end of the first wait, and of the latest. They differ if the server keeps extending it. */
  readonly firstEndsAt: number;
  endsAt = Infinity;
  /** The length of the latest wait. */
  duration = 0;
  /** Whether the server forbids early requests, so that there are no probes. */
  isMandatory = false;
  #probeCount = 0;
  #rejectedProbeCount = 0;
  #lastProbeAt: number;
  #probe: AttemptRecord | undefined;
  /** The smallest request that was rejected, for each credential and route. */
  readonly #smallestByRoute = new Map<string, RequestSize>();

  constructor(retryAfter: number, firstProbeDelay: number, now: number) {
    this.startedAt = now;
    this.#lastProbeAt = now + firstProbeDelay - MIN_PROBE_INTERVAL;
    this.firstEndsAt = now + retryAfter;
  }

  /** When the next request may be sent. */
  get readyAt(): number {
    const interval = Math.min(MIN_PROBE_INTERVAL * 2 ** this.#probeCount, MAX_PROBE_INTERVAL);
    return this.isMandatory ? this.endsAt : Math.min(this.endsAt, this.#lastProbeAt + interval);
  }

  get isConfirmed(): boolean {
    return this.isMandatory || this.#rejectedProbeCount >= (this.duration > LONG_WAIT ? CONFIRMATION_COUNT : 1);
  }

  /** Whether a rejection with this wait continues the current one, and so inherits its confirmation. */
  isContinuedBy({ sentAt }: AttemptRecord, retryAfter: number): boolean {
    return sentAt < this.endsAt + MAX_PROBE_INTERVAL && retryAfter < 2 * this.duration + MIN_PROBE_INTERVAL;
  }

  /** How a request compares with those that were rejected. A smaller one may fit where they did not. */
  compare(demand: Demand, traits: Traits): "covered" | "smaller" | "other-route" {
    if (this.isMandatory) return "covered";
    const smallest = this.#smallestByRoute.get(getRoute(traits).join());
    return !smallest ? "other-route" : isSmaller(demand, smallest) ? "smaller" : "covered";
  }

  /** Whether it is certain enough to fail a request that cannot wait. */
  covers(demand: Demand, traits: Traits): boolean {
    return this.isConfirmed && this.compare(demand, traits) === "covered";
  }

  startAttempt(record: AttemptRecord, now: number): void {
    if (now < this.readyAt) return;
    this.#probe = record;
    this.#probeCount++;
    this.#lastProbeAt = now;
  }

  /** Lets another request take the place of a probe that was never sent. */
  cancelProbe(record: AttemptRecord): void {
    if (record !== this.#probe) return;
    this.#probeCount--;
    this.#lastProbeAt = -Infinity;
  }

  addRejection(record: AttemptRecord, { retryAfter, blocks }: Feedback, now: number): void {
    const endsAt = now + retryAfter!;
    // Waits are rounded up, so of those that name the same end, the earliest is the most precise.
    const isSameEnd = record.sentAt < this.endsAt && Math.abs(endsAt - this.endsAt) < MIN_PROBE_INTERVAL;
    const isShortened = this.isMandatory && endsAt < this.endsAt;
    if (!isShortened) this.endsAt = isSameEnd && !blocks ? Math.min(this.endsAt, endsAt) : endsAt;
    this.duration = retryAfter!;
    this.isMandatory ||= !!blocks;
    if (record === this.#probe) this.#rejectedProbeCount++;

    const route = getRoute(record.getTraits()!).join();
    const smallest = this.#smallestByRoute.get(route);
    if (smallest && !isSmaller(record, smallest)) return;
    setBounded(this.#smallestByRoute, route, { size: record.size, cost: record.cost }, MAX_ROUTE_COUNT);
  }
}
