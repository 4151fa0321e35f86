import type { Limit } from "@backoff-fetch/core";
import {
  type Demand,
  type Feedback,
  type SentAttempt,
  type SharedLimiter,
  normalizeUnit,
} from "@backoff-fetch/core/adapter";
import { createMemberId, hashName } from "../ids.ts";
import { FallbackLimiter, type LedgerState } from "./fallback.ts";
import { Grant, getArrivalDelay, isResponse, MAX_TRANSIT_TIME } from "./grant.ts";
import {
  type Amounts,
  addAmounts,
  type GrantRequest,
  isZero,
  type LedgerMessage,
  type LedgerReply,
  LOOKAHEAD,
  type NormalizedLimit,
  subtractAmounts,
} from "./protocol.ts";

/** A grant expires after this long plus two round trips, and its unused capacity is returned. */
const MIN_GRANT_DURATION = 100;
/** The round-trip estimate follows a peak and decays by this factor a reply, so that it covers intermittent stalls. */
const ROUND_TRIP_DECAY = 0.75;
/** A queued process polls when capacity is almost due, and otherwise every tenth of `per`, within these bounds. */
const MIN_POLL_INTERVAL = 10;
const MAX_POLL_INTERVAL = 1000;
/** A position in the ledger's queue outlasts a missed poll by this much. */
const LEASE_MARGIN = 1000;
/** Usage reports wait this long, so that they can be batched with a grant request. */
const REPORT_DELAY = 10;
/**
 * A long queue requests at least this many milliseconds of a bucket's refill, which bounds the load on the server.
 * A window has no minimum, since it would lose any smaller remainder.
 */
const MIN_BATCH_DURATION = 20;
const INITIAL_BATCH_SIZE = 32;
/** After this long without a call, connections have to be reopened, and requests take longer to arrive. */
const COLD_START_AFTER = 10_000;

/** The part of the store that its limiters use. */
export interface LedgerClient {
  /** Identifies the current session. Undefined while disconnected. */
  getSession(): object | undefined;
  updateLedger(hash: string, message: LedgerMessage): Promise<LedgerReply>;
  /** The limiters with a sync scheduled or in flight. The store retains no others. */
  readonly activeLimiters: Set<GrantLimiter>;
}

/** Processes that declare equivalent limits, in any order or spelling, must compute the same ledger key. */
const normalizeLimits = (limits: readonly Limit[]): NormalizedLimit[] =>
  limits
    .map(({ unit = "requests", max, per, burst }) => ({
      unit: normalizeUnit(unit),
      max,
      per,
      size: burst ?? max,
      isBucket: !!burst,
    }))
    .sort((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));

/**
 * Admits what a ledger on the server has granted. It has one short grant at a time, requests capacity only for queued
 * calls, and returns what it has not used. It runs on `performance.now()`, whatever the client's clock is.
 */
export class GrantLimiter implements SharedLimiter {
  readonly #member = createMemberId();
  readonly #client: LedgerClient;
  readonly #limits: readonly NormalizedLimit[];
  readonly #hash: string;
  readonly #wakeQueue: () => void;
  readonly #pollInterval: number;

  #grant: Grant | undefined;
  readonly #grantsByAttempt = new WeakMap<SentAttempt, Grant>();
  readonly #unreportedGrants = new Set<Grant>();
  #unreportedSurcharge: Amounts | undefined;
  /** The local queue as of the last `expect`. Each sync clears it, so that nothing is requested for an emptied queue. */
  #localQueue: { headCost: Amounts; callCount: number } | undefined;
  /** Set while this process is in the ledger's queue. */
  #ledgerQueueEntry: { cost: Amounts; readyAt: number; pollAt: number } | undefined;
  /** The most calls to request. It adapts to the use of past grants, since another limiter may be the bottleneck. */
  #batchSize = INITIAL_BATCH_SIZE;
  #isReadmission = false;
  #requestCount = 0;
  #roundTripTime = 0;
  #lastRequestAt = -Infinity;
  #coldStartUntil = -Infinity;

  #ledgerState: LedgerState & { session?: object } = { memberCount: 1, used: [], at: 0 };
  #fallback: FallbackLimiter | undefined;

  #syncTimer: { handle: NodeJS.Timeout; at: number } | undefined;
  #syncing: Promise<void> | undefined;
  #isClosed = false;

  constructor(client: LedgerClient, name: string, limits: readonly Limit[], wakeQueue: () => void) {
    this.#client = client;
    this.#limits = normalizeLimits(limits);
    this.#hash = hashName(JSON.stringify([name, this.#limits]));
    this.#wakeQueue = wakeQueue;
    this.#pollInterval = Math.max(MIN_POLL_INTERVAL, Math.min(MAX_POLL_INTERVAL, ...limits.map(({ per }) => per / 10)));
  }

  getReadyTime(demand: Demand, clientNow: number): number {
    const [cost, now] = [this.#getCost(demand), performance.now()];
    if (isZero(cost)) return clientNow;
    const readyAt = this.#isConnected ? this.#getGrantTime(cost, now) : this.#getFallback().getReadyTime(cost, now);
    return clientNow + Math.max(0, readyAt - now);
  }

  expect(head: Demand, callCount: number): void {
    const [headCost, now] = [this.#getCost(head), performance.now()];
    if (isZero(headCost)) return;
    this.#localQueue = { headCost, callCount };
    if (this.#grant?.hasCapacity(headCost) === false) {
      this.#closeGrant(Math.max(this.#batchSize, 2 * this.#grant.callCount));
    }
    if (!this.#isConnected) this.#scheduleSync(now + this.#pollInterval);
    else if (!this.#grant) this.#scheduleSync(this.#isReadmission ? now : (this.#ledgerQueueEntry?.pollAt ?? now));
  }

  startAttempt(attempt: SentAttempt): void {
    const [cost, now] = [this.#getCost(attempt), performance.now()];
    if (isZero(cost)) return;
    if (!this.#isConnected || !this.#grant) return this.#getFallback().startAttempt(attempt, cost, now);
    const arrivalTimes = this.#limits.map((limit, index) =>
      Math.max(now + getArrivalDelay(limit, cost[index]!), this.#coldStartUntil),
    );
    this.#grant.startAttempt(attempt, cost, arrivalTimes);
    this.#grantsByAttempt.set(attempt, this.#grant);
    this.#isReadmission = false;
  }

  endAttempt(attempt: SentAttempt, feedback: Feedback): void {
    const [grant, now] = [this.#grantsByAttempt.get(attempt), performance.now()];
    if (!grant) return this.#fallback?.endAttempt(attempt, feedback, now);
    grant.endAttempt(attempt, feedback, now);
    if (feedback.kind === "unsent") this.#grantsByAttempt.delete(attempt);
    if (isResponse(feedback)) this.#coldStartUntil = -Infinity;
    const returnsCapacity = grant.isClosed && feedback.kind === "unsent";
    this.#isReadmission ||= returnsCapacity;
    if (returnsCapacity || grant.isFinal) this.#scheduleReport(grant);
  }

  /** An overestimate is refunded where it was charged. An underestimate is charged as new usage. */
  correctCost(attempt: SentAttempt, cost: Demand["cost"]): void {
    const estimate = this.#getCost(attempt);
    const actual = this.#limits.map(({ unit }, index) => (Object.hasOwn(cost, unit) ? cost[unit]! : estimate[index]!));
    const [refund, surcharge] = [subtractAmounts(estimate, actual), subtractAmounts(actual, estimate)];
    if (!isZero(refund)) this.#refundUsage(attempt, refund, actual);
    if (!isZero(surcharge)) this.#chargeUsage(surcharge);
  }

  /** Returns its grant and leaves the ledger's queue. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#syncing;
    await this.#startSync();
  }

  get #isConnected(): boolean {
    return !!this.#client.getSession();
  }

  #getCost({ cost }: Demand): Amounts {
    return this.#limits.map(({ unit, size }) => (Object.hasOwn(cost, unit) ? Math.min(cost[unit]!, size) : 0));
  }

  #getFallback(): FallbackLimiter {
    return (this.#fallback ??= new FallbackLimiter(this.#limits, this.#ledgerState));
  }

  #getGrantTime(cost: Amounts, now: number): number {
    if (this.#grant && now <= this.#grant.expiresAt && this.#grant.hasCapacity(cost)) return this.#grant.startsAt;
    const entry = this.#ledgerQueueEntry;
    if (!entry?.cost.every((amount, index) => amount <= cost[index]!)) return Infinity;
    // The ledger's estimate, less the margins that usage reports may remove.
    const earliest = entry.readyAt - MAX_TRANSIT_TIME - MIN_GRANT_DURATION;
    return earliest > now ? earliest : Infinity;
  }

  #refundUsage(attempt: SentAttempt, refund: Amounts, actual: Amounts): void {
    const grant = this.#grantsByAttempt.get(attempt);
    if (!grant) return this.#fallback?.reduceCost(attempt, actual, performance.now());
    grant.refundUsage(refund);
    if (grant.isClosed) this.#scheduleReport(grant);
  }

  #chargeUsage(amounts: Amounts): void {
    const now = performance.now();
    if (!this.#isConnected) return this.#getFallback().chargeUsage(amounts, now);
    this.#unreportedSurcharge = this.#unreportedSurcharge ? addAmounts(this.#unreportedSurcharge, amounts) : amounts;
    this.#scheduleSync(now + REPORT_DELAY);
  }

  #closeGrant(nextBatchSize: number): void {
    this.#grant!.isClosed = true;
    this.#scheduleReport(this.#grant!);
    this.#grant = undefined;
    this.#batchSize = Math.max(1, Math.floor(nextBatchSize));
  }

  #scheduleReport(grant: Grant): void {
    this.#unreportedGrants.add(grant);
    this.#scheduleSync(performance.now() + REPORT_DELAY);
  }

  /** The timer must keep the process alive, since a call that waits for a grant may have no timer of its own. */
  #scheduleSync(at: number): void {
    if (this.#syncing || at >= (this.#syncTimer?.at ?? Infinity)) return;
    const delay = at - performance.now();
    if (delay <= 0) return void this.#startSync();
    clearTimeout(this.#syncTimer?.handle);
    this.#syncTimer = { handle: setTimeout(() => void this.#startSync(), Math.ceil(delay)), at };
    this.#client.activeLimiters.add(this);
  }

  #startSync(): Promise<void> {
    clearTimeout(this.#syncTimer?.handle);
    this.#syncTimer = undefined;
    this.#client.activeLimiters.add(this);
    return (this.#syncing ??= this.#syncLedger().finally(() => {
      this.#syncing = undefined;
      this.#client.activeLimiters.delete(this);
      if (this.#unreportedGrants.size || this.#unreportedSurcharge)
        this.#scheduleSync(performance.now() + REPORT_DELAY);
      this.#scheduleSync(this.#grant?.expiresAt ?? this.#ledgerQueueEntry?.pollAt ?? Infinity);
      this.#wakeQueue();
    }));
  }

  async #syncLedger(): Promise<void> {
    await this.#refreshLocalQueue();
    const [session, sentAt] = [this.#client.getSession(), performance.now()];
    const grantDuration = MIN_GRANT_DURATION + 2 * this.#roundTripTime;
    const message = this.#takeMessage(grantDuration, sentAt);
    // A failure ends the session, so the queue continues on the fallback limiter.
    const reply = session && message && (await this.#client.updateLedger(this.#hash, message).catch(() => {}));
    const now = performance.now();
    this.#ledgerQueueEntry = undefined;
    if (!reply) return message?.surcharge && this.#getFallback().chargeUsage(message.surcharge, now);

    const { callCount, wait, memberCount, used } = reply;
    this.#roundTripTime = Math.max(now - sentAt, this.#roundTripTime * ROUND_TRIP_DECAY);
    this.#ledgerState = { memberCount: Math.max(1, memberCount), used, at: now, session };
    this.#fallback = undefined;
    const { request } = message;
    if (!request) return;
    // The script ran at some time between `sentAt` and `now`, so each time below takes the safe bound.
    if (callCount) this.#grant = new Grant(request, callCount, now + wait, sentAt + wait + grantDuration);
    else {
      const pollAt = sentAt + Math.max(MIN_POLL_INTERVAL, Math.min(wait - LOOKAHEAD / 2, this.#pollInterval));
      this.#ledgerQueueEntry = { cost: request.cost, readyAt: now + wait, pollAt };
    }
  }

  /** A queue that still has calls responds to a wake by calling `expect`, from a microtask at the latest. */
  async #refreshLocalQueue(): Promise<void> {
    // Avoids re-entering the queue from its own call to `expect`.
    await Promise.resolve();
    this.#localQueue = undefined;
    this.#wakeQueue();
    // Runs once the microtasks have drained. A full iteration of a stalling event loop would add a stall to each grant.
    await new Promise((resolve) => process.nextTick(resolve));
  }

  /** Returns undefined if there is nothing to send. */
  #takeMessage(grantDuration: number, now: number): LedgerMessage | undefined {
    if (this.#grant && (now > this.#grant.expiresAt || this.#isClosed)) {
      // At most halved, since a single stall of the event loop can expire a grant that was needed in full.
      this.#closeGrant(Math.max(this.#grant.callCount, this.#batchSize / 2));
    }
    const request = this.#createRequest(grantDuration, now);
    const reports = Array.from(this.#unreportedGrants, (grant) => grant.takeReport(now));
    const surcharge = this.#unreportedSurcharge;
    this.#unreportedGrants.clear();
    this.#unreportedSurcharge = undefined;
    if (!request && !reports.length && !surcharge && !this.#ledgerQueueEntry) return undefined;
    const outageUsage = this.#estimateOutageUsage(now);
    return { member: this.#member, limits: this.#limits, reports, outageUsage, surcharge, request };
  }

  #estimateOutageUsage(now: number): LedgerMessage["outageUsage"] {
    const session = this.#client.getSession();
    const hasReconnected = session && (this.#fallback || session !== (this.#ledgerState.session ?? session));
    return hasReconnected ? this.#getFallback().estimateUsage(now) : undefined;
  }

  #createRequest(grantDuration: number, now: number): GrantRequest | undefined {
    if (!this.#localQueue || this.#grant || this.#isClosed) return undefined;
    const { headCost: cost, callCount } = this.#localQueue;
    if (now - this.#lastRequestAt > COLD_START_AFTER) this.#coldStartUntil = now + MAX_TRANSIT_TIME;
    this.#lastRequestAt = now;
    const maxCalls = Math.min(callCount, this.#batchSize);
    const minBatchSizes = this.#limits.map(({ max, per, size, isBucket }, index) =>
      isBucket ? Math.min((MIN_BATCH_DURATION * max) / per, size / 4) / cost[index]! : 1,
    );
    const isReadmission = this.#isReadmission;
    this.#isReadmission = false;
    return {
      id: `${this.#member}${this.#requestCount++}`,
      cost,
      minCalls: Math.max(1, Math.floor(Math.min(maxCalls, ...minBatchSizes))),
      maxCalls,
      arrivalDelays: this.#limits.map((limit, index) =>
        Math.max(getArrivalDelay(limit, cost[index]!, grantDuration), this.#coldStartUntil - now),
      ),
      lease: Math.ceil(this.#pollInterval + LEASE_MARGIN),
      isReadmission,
    };
  }
}
