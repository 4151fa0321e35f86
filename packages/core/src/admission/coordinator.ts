import type { Clock } from "../base/clock.ts";
import { checkCost, type Limit, normalizeUnit } from "../limit/declared.ts";
import type { Store } from "../limit/store.ts";
import type {
  Admission,
  AdmissionRejection,
  AdmissionRequest,
  LimiterChange,
  Permit,
  ScopeKey,
  ScopeStats,
} from "./admission.ts";
import { AttemptLog } from "./attempt-log.ts";
import { AttemptRecord } from "./attempt-record.ts";
import { Capacity } from "./capacity.ts";
import { ConcurrencySlots } from "./concurrency-slots.ts";
import { Hedging } from "./hedging.ts";
import { createBreakerRejection, createCapacityRejection } from "./rejections.ts";
import type { Stage } from "./stage.ts";
import { getUpstreamStats } from "./stats.ts";
import { type ClientState, getUpstreamId, type RoutedRequest, Upstream } from "./upstream.ts";
import { type AdmissionContext, Waiter } from "./waiter.ts";

/** Idle upstreams are evicted when there are this many. */
const MAX_UPSTREAM_COUNT = 10_000;

export interface CoordinatorOptions {
  readonly clock: Clock;
  readonly limit: Limit | readonly Limit[] | undefined;
  readonly store: Store | undefined;
  readonly onLimiterChange?: ((change: LimiterChange) => void) | undefined;
}

export const createAdmission = (options: CoordinatorOptions): Admission => new Coordinator(options);

const isOpen = (stages: readonly Stage[], request: AdmissionRequest, now: number): boolean =>
  stages.every(({ queue, limiter }) => !queue.size && limiter.getReadyTime(request, now) <= now);

/** The state that all calls of one client share. */
class Coordinator implements Admission, AdmissionContext {
  readonly clock: Clock;
  readonly #client: ClientState;
  readonly #upstreams = new Map<string, Upstream>();
  readonly #waiters = new Set<Waiter>();
  readonly #capacity = new Capacity();
  #latestUpstream: Upstream | undefined;
  #evictionSize = MAX_UPSTREAM_COUNT;
  #isStoreDown = false;

  constructor({ clock, limit = [], store, onLimiterChange }: CoordinatorOptions) {
    const limits = [limit].flat().map((each) => ({ ...each, unit: normalizeUnit(each.unit ?? "requests") }));
    this.clock = clock;
    this.#client = {
      clock,
      limits,
      store,
      onLimiterChange,
      log: new AttemptLog(),
      registry: new Map(),
      blocks: new Map(),
    };
  }

  acquire(request: RoutedRequest, signal: AbortSignal | undefined): ReturnType<Admission["acquire"]> {
    const { policy } = request;
    const { store, limits } = this.#client;
    const upstream = this.#getUpstream(request.key);
    const now = this.clock.now();
    if (store) this.#reportStoreState(store, request);
    if (
      upstream.isHealthy(now) &&
      policy.pacing &&
      !policy.concurrency &&
      store?.isEmpty !== false &&
      !request.router
    ) {
      const { opening } = upstream;
      if (!opening.queue.size && opening.limiter.getReadyTime(request, now) <= now)
        return this.admit(request, [opening], now);
    }

    if (!request.isCostEstimate) for (const limit of limits) checkCost(request.cost, limit);
    const rejection = this.getBreakerRejection(request, now);
    if (rejection) return rejection;
    const stages = this.getStages(request, undefined, now);
    return isOpen(stages, request, now)
      ? this.admit(request, stages, now)
      : new Waiter(request, this, now).start(signal);
  }

  acquireHedge(request: AdmissionRequest): Permit | undefined {
    const now = this.clock.now();
    const upstream = this.#getUpstream(request.key);
    const hedging = (upstream.hedging ??= new Hedging());
    const outage = upstream.findOutageStage(request);
    const phase = upstream.findPacingStage(request)?.limiter.getState(now).phase ?? "slow-start";
    const isUnhealthy = outage?.budget.isEngaged(now) || outage?.breaker?.isOpen || phase !== "slow-start";
    if (isUnhealthy || (request.policy.budget && hedging.tokenCount < 1)) return undefined;
    const stages = this.getStages(request, undefined, now);
    if (!isOpen(stages, request, now)) return undefined;
    if (request.policy.budget) hedging.tokenCount--;
    return this.admit(request, stages, now);
  }

  getHedgeDelay({ key }: AdmissionRequest): number {
    return this.#getUpstream(key).hedging?.getDelay(key.traits) ?? Infinity;
  }

  getUsualLatency(key: ScopeKey): number {
    return this.#getUpstream(key).usualLatency;
  }

  getRetryObstacle(request: AdmissionRequest): "overloaded" | "breaker" | undefined {
    if (this.getCapacityRejection(request)) return "overloaded";
    return this.getBreakerRejection(request, this.clock.now()) && "breaker";
  }

  addSleeper(key: ScopeKey, retainedBytes: number): void {
    this.#capacity.count(this.#getUpstream(key), 1, retainedBytes);
  }

  removeSleeper(key: ScopeKey, retainedBytes: number): void {
    this.#capacity.count(this.#getUpstream(key), -1, retainedBytes);
  }

  hasResponded(key: ScopeKey): boolean {
    return this.#getUpstream(key).hasResponded;
  }

  getStats(): ScopeStats[] {
    const now = this.clock.now();
    const upstreams = this.#upstreams;
    const getSlots = ({ slots, origin }: Upstream) => slots ?? upstreams.get(origin)?.slots;
    const scopes = [...upstreams.values()].flatMap((upstream) => getUpstreamStats(upstream, getSlots(upstream), now));
    return scopes.sort((a, b) => b.waiting - a.waiting);
  }

  reset(): void {
    const now = this.clock.now();
    const { log, blocks } = this.#client;
    for (const upstream of this.#upstreams.values()) upstream.reset(now);
    for (const { queue } of blocks.values()) queue.wake(now);
    blocks.clear();
    log.clear();
  }

  close(): void {
    for (const waiter of this.#waiters) waiter.close();
  }

  getBreakerRejection(request: AdmissionRequest, now: number): AdmissionRejection | undefined {
    if (!request.policy.breaker) return undefined;
    const duration = this.#getUpstream(request.key).findOutageStage(request)?.getOpenDuration(request, now) ?? 0;
    return duration > 0 ? createBreakerRejection(duration) : undefined;
  }

  getCapacityRejection({ key, retainedBytes }: AdmissionRequest): AdmissionRejection | undefined {
    const bound = this.#capacity.getExceededBound(this.#getUpstream(key), retainedBytes);
    return bound === undefined ? undefined : createCapacityRejection(bound);
  }

  getStages(request: AdmissionRequest, current: Stage | undefined, now: number): Stage[] {
    const stages = this.#getUpstream(request.key).getStages(request, current, now);
    if (request.policy.concurrency) stages.push(this.#getSlots(request.key).getStage(request));
    return stages;
  }

  admit(request: RoutedRequest, stages: Stage[], now: number): Permit {
    const upstream = this.#getUpstream(request.key);
    // An outage is detected from all of a scope's attempts, and not only from those that it delays.
    const outage = upstream.findOutageStage(request);
    if (outage && !stages.includes(outage)) stages.push(outage);
    const record = new AttemptRecord(request, upstream, stages, now);
    for (const { limiter } of stages) limiter.startAttempt(record, now);
    if (request.policy.concurrency) {
      const slots = this.#getSlots(request.key);
      record.onReleaseSlot = () => slots.release(record, this.clock.now());
    }
    upstream.inFlightCount++;
    upstream.usedAt = now;
    this.#client.log.add(record);
    return request.router?.bindAttempt(record, now) ?? record;
  }

  addWaiter(waiter: Waiter): void {
    this.addSleeper(waiter.key, waiter.retainedBytes);
    this.#waiters.add(waiter);
  }

  removeWaiter(waiter: Waiter): void {
    this.removeSleeper(waiter.key, waiter.retainedBytes);
    this.#waiters.delete(waiter);
  }

  /** `concurrency` is for an origin, whatever the names of its calls. A retrier has only names. */
  #getSlots(key: ScopeKey): ConcurrencySlots {
    const upstream = this.#getUpstream(key.origin ? { origin: key.origin, name: undefined } : key);
    return (upstream.slots ??= new ConcurrencySlots());
  }

  #getUpstream(key: Pick<ScopeKey, "origin" | "name">): Upstream {
    const latest = this.#latestUpstream;
    if (latest && (key.name === undefined ? latest.id === key.origin : latest.name === key.name)) return latest;
    let upstream = this.#upstreams.get(getUpstreamId(key));
    if (!upstream) {
      if (this.#upstreams.size >= this.#evictionSize) this.#evictIdleUpstreams();
      upstream = new Upstream(key, this.#client);
      this.#upstreams.set(upstream.id, upstream);
    }
    return (this.#latestUpstream = upstream);
  }

  /** Evicts the least recently used half. An upstream whose declared limit is still counting is not idle. */
  #evictIdleUpstreams(): void {
    const now = this.clock.now();
    const span = Math.max(0, ...this.#client.limits.map(({ max, per, burst = max }) => (per * burst) / max));
    const isIdle = ({ inFlightCount, waitingCount, slots, usedAt }: Upstream) =>
      !inFlightCount && !waitingCount && !slots?.semaphore.usedCount && !slots?.queue.size && now >= usedAt + span;
    const idle = [...this.#upstreams.values()].filter(isIdle).sort((a, b) => a.usedAt - b.usedAt);
    for (const upstream of idle.slice(0, Math.max(MAX_UPSTREAM_COUNT / 2, idle.length - MAX_UPSTREAM_COUNT / 2))) {
      upstream.reset(now);
      this.#upstreams.delete(upstream.id);
    }
    this.#evictionSize = Math.max(MAX_UPSTREAM_COUNT, 2 * this.#upstreams.size);
  }

  #reportStoreState({ failure: error }: Store, request: AdmissionRequest): void {
    if (this.#isStoreDown === !!error) return;
    this.#isStoreDown = !!error;
    request.emit(error ? { type: "store", state: "down", error } : { type: "store", state: "up" });
  }
}
