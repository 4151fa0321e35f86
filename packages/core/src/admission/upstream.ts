import { setBounded } from "../base/bounded-map.ts";
import { detachString } from "../base/strings.ts";
import type { Cost, Feedback } from "../limit/limiter.ts";
import type { AdmissionPolicy, AdmissionRequest, LimiterChange, Permit, ScopeKey, ScopeStats } from "./admission.ts";
import { type AttemptLog, replay } from "./attempt-log.ts";
import type { AttemptOwner, AttemptRecord } from "./attempt-record.ts";
import type { Usage } from "./capacity.ts";
import type { ConcurrencySlots } from "./concurrency-slots.ts";
import { CredentialBlock } from "./credential-block.ts";
import { type DeclaredContext, DeclaredStage } from "./declared-stage.ts";
import { Hedging } from "./hedging.ts";
import { LimitScopes } from "./limit-scopes.ts";
import { OpeningStage } from "./opening-stage.ts";
import { OutageStage } from "./outage-stage.ts";
import type { PacingStage } from "./pacing-stage.ts";
import { getHeadroom, isAmple, QuotaSampler } from "./quota-sampler.ts";
import { type ScopeRegistry, ScopeSet } from "./scope-set.ts";
import type { Stage } from "./stage.ts";
import { isId } from "./traits.ts";

const OUTAGE_SCOPE_LIFETIME = 30_000;
/** Failures get scopes only from this many, each within that lifetime of the last, so that one costs later calls nothing. */
const MIN_FAILURE_COUNT = 3;
/** The usual latency is a mean over about this many successes. */
const LATENCY_SAMPLE_COUNT = 256;
const MAX_BLOCK_COUNT = 1000;

/** What all the upstreams of a client have in common. */
export interface ClientState extends DeclaredContext {
  readonly onLimiterChange: ((change: LimiterChange) => void) | undefined;
  readonly log: AttemptLog;
  readonly registry: ScopeRegistry;
  /** By origin and credential. */
  readonly blocks: Map<string, CredentialBlock>;
}

/** Chooses among the endpoints of a pool for one call. */
export interface Router {
  /** The stage that replaces the upstream's pacing. Undefined if the call's URL is outside the pool. */
  getStage(upstream: Upstream, client: ClientState, now: number): Stage | undefined;
  /** Binds an attempt that has passed that stage to an endpoint. */
  bindAttempt(record: AttemptRecord, now: number): Permit;
}

export interface RoutedRequest extends AdmissionRequest {
  router?: Router;
}

/** What a pool has learned of its endpoints, from the calls of one upstream. */
export interface PoolState {
  getStats(now: number): ScopeStats[];
  reset(now: number): void;
}

const getBlockId = ({ origin, credential = "" }: ScopeKey): string => `${origin} ${credential}`;

const isFailure = ({ kind }: Feedback): boolean => kind === "failed" || kind === "timeout" || kind === "overloaded";

/** One origin, or one name that the user's `scope` returns. Until a request fails it is only a few counters. */
export class Upstream implements AttemptOwner, Usage {
  readonly id: string;
  readonly origin: string;
  readonly name: string | undefined;
  readonly declared: DeclaredStage | undefined;
  readonly opening = new OpeningStage();
  slots: ConcurrencySlots | undefined;
  limits: LimitScopes | undefined;
  outages: ScopeSet<OutageStage> | undefined;
  hedging: Hedging | undefined;
  /** By the value of the option `pool`. */
  pools: Map<object, PoolState> | undefined;
  waitingCount = 0;
  retainedBytes = 0;
  inFlightCount = 0;
  usualLatency = 0;
  hasResponded = false;
  usedAt = -Infinity;
  readonly #client: ClientState;
  readonly #sampler = new QuotaSampler();
  #latencySampleCount = 0;
  #succeededAt = -Infinity;
  #failureCount = 0;
  #failedAt = -Infinity;
  /** The breaker of the latest call to fail, which a new scope gets. */
  #breakerPolicy: Pick<AdmissionPolicy, "breaker" | "attemptTimeout"> | undefined;

  constructor({ origin, name }: Pick<ScopeKey, "origin" | "name">, client: ClientState) {
    this.#client = client;
    this.origin = detachString(origin);
    this.name = name === undefined ? undefined : detachString(name);
    this.id = getUpstreamId(this);
    this.declared = client.limits.length ? new DeclaredStage(this.id, this, client) : undefined;
  }

  /** Whether nothing but slow start could delay a call. */
  isHealthy(now: number): boolean {
    if (this.limits?.scopes.sweep(now)) this.limits = undefined;
    if (this.outages?.sweep(now)) this.outages = undefined;
    return !this.limits && !this.outages && !this.declared && !this.#client.blocks.size;
  }

  findOutageStage({ key }: AdmissionRequest): OutageStage | undefined {
    return this.outages?.find(key.traits)?.state;
  }

  findPacingStage({ key }: AdmissionRequest): PacingStage | undefined {
    return this.limits?.scopes.find(key.traits)?.state;
  }

  getStages(request: RoutedRequest, current: Stage | undefined, now: number): Stage[] {
    const routing = request.router?.getStage(this, this.#client, now);
    const stages = routing ? [routing] : request.policy.pacing ? this.#getPacingStages(request, now) : [];
    const outage = this.findOutageStage(request);
    if (outage?.delays(request, current === outage, now)) {
      const isBatchRetry =
        request.attempt > 1 && request.policy.pacing && this.findPacingStage(request)?.hasBlockedBacklog(now);
      if (!isBatchRetry) stages.unshift(outage);
    }
    if (this.declared) stages.push(this.declared);
    return stages;
  }

  /** Discards what was learned. */
  reset(now: number): void {
    this.limits?.scopes.clear(now);
    this.outages?.clear(now);
    this.pools?.forEach((pool) => pool.reset(now));
    this.hedging = undefined;
    this.#failureCount = this.#latencySampleCount = this.usualLatency = 0;
    this.hasResponded = false;
  }

  getTime(): number {
    return this.#client.clock.now();
  }

  needsQuotas({ sentAt }: AttemptRecord): boolean {
    return !!this.limits || this.#sampler.includes(sentAt);
  }

  correctCost(record: AttemptRecord, cost: Cost): void {
    this.declared?.correctCost(record, cost, this.getTime());
  }

  assignScopes(record: AttemptRecord, request: AdmissionRequest, feedback: Feedback): void {
    const { kind, quotas } = feedback;
    const pendingCount = --this.inFlightCount + this.waitingCount;
    this.hasResponded ||= kind === "ok" || kind === "throttled" || kind === "overloaded";
    const isUneventful = kind === "ok" && (!quotas || quotas.every((quota) => isAmple(quota, record, pendingCount)));
    this.#sampler.addResponse(record.sentAt, isUneventful);
    // Computing traits would double the cost of a healthy call. In a batch they are the evidence for the first scopes.
    if (isUneventful && !this.outages && !this.limits && !this.waitingCount) return;
    record.getTraits();
    this.#assignOutageScope(request, feedback, record.endedAt);
    if (request.policy.pacing) this.#assignLimitScope(record, request, feedback, pendingCount);
  }

  recordOutcome(record: AttemptRecord, request: AdmissionRequest, { kind }: Feedback): void {
    const { policy } = request;
    const { store, onLimiterChange } = this.#client;
    const now = record.endedAt;
    const change = onLimiterChange && this.findPacingStage(request)?.limiter.takeChange(now);
    if (change) onLimiterChange({ origin: this.origin, name: this.name, ...change });
    const outage = this.findOutageStage(request);
    outage?.recordOutcome(request, kind);
    if (kind === "throttled" && policy.pacing && store) this.limits?.publish(store, record, now);
    if (kind !== "ok") return;
    this.#succeededAt = record.sentAt;
    if (policy.hedge) (this.hedging ??= new Hedging()).addLatency(request.key.traits, record.latency);
    if (outage?.budget.isEngaged(now)) return;
    this.#latencySampleCount = Math.min(this.#latencySampleCount + 1, LATENCY_SAMPLE_COUNT);
    this.usualLatency += (record.latency - this.usualLatency) / this.#latencySampleCount;
  }

  #getPacingStages(request: AdmissionRequest, now: number): Stage[] {
    const { store, blocks } = this.#client;
    if (store?.isEmpty === false) this.#getLimits().subscribe(store, request.key.traits, now);
    const pacing = this.findPacingStage(request);
    pacing?.limiter.shared?.synchronize(now);
    const stages: Stage[] = [pacing ?? this.opening];
    if (!blocks.size) return stages;
    const id = getBlockId(request.key);
    const block = blocks.get(id);
    if (block && (block.endsAt > now || block.queue.size)) stages.unshift(block);
    else blocks.delete(id);
    return stages;
  }

  #assignOutageScope({ call, key, policy }: AdmissionRequest, feedback: Feedback, now: number): void {
    if (isFailure(feedback)) {
      this.#failureCount = now > this.#failedAt + OUTAGE_SCOPE_LIFETIME ? 1 : this.#failureCount + 1;
      this.#failedAt = now;
      this.#breakerPolicy = { breaker: policy.breaker, attemptTimeout: policy.attemptTimeout };
      const isWatched = this.#failureCount >= MIN_FAILURE_COUNT || policy.outageTimeout !== undefined;
      if (policy.breaker || (policy.budget && isWatched))
        this.#getOutages().recordFailure(call, key.traits, undefined, now);
    } else if (feedback.kind === "ok") {
      // A request that succeeds during an outage, and differs from those that fail, is outside it.
      const scope = this.outages?.find(key.traits);
      const [trait] = scope?.state.budget.isFailing(now) ? scope.getNovelTraits(key.traits) : [];
      if (trait && !isId(trait)) this.outages!.add([...scope!.pattern, trait], now, { isSplit: true });
    }
  }

  #assignLimitScope(
    record: AttemptRecord,
    { call, key }: AdmissionRequest,
    feedback: Feedback,
    pendingCount: number,
  ): void {
    const { kind, quotas, retryAfter } = feedback;
    const now = record.endedAt;
    const isRejected = kind === "throttled" || (kind === "overloaded" && this.#failureCount >= MIN_FAILURE_COUNT);
    if (isRejected || kind === "ok") this.limits?.correctScope(key.traits, feedback, now);
    if (isRejected || quotas?.some((quota) => getHeadroom(quota, record, pendingCount) < 0)) {
      this.#getLimits().scopes.recordFailure(call, key.traits, feedback.bucket, now);
      this.opening.queue.wake(now);
    }
    if (feedback.blocks !== "credential" || !retryAfter) return;
    const { blocks } = this.#client;
    const block = blocks.get(getBlockId(key)) ?? new CredentialBlock();
    block.endsAt = Math.max(block.endsAt, now + retryAfter);
    setBounded(blocks, detachString(getBlockId(key)), block, MAX_BLOCK_COUNT);
  }

  #getLimits(): LimitScopes {
    const { log, registry } = this.#client;
    return (this.limits ??= new LimitScopes(this.id, {
      registry,
      getRecentAttempts: (now) => log.getRecent(this, now),
    }));
  }

  #getOutages(): ScopeSet<OutageStage> {
    const { log, registry } = this.#client;
    return (this.outages ??= new ScopeSet({
      lifetime: OUTAGE_SCOPE_LIFETIME,
      registry,
      getRecentAttempts: (now) => log.getRecent(this, now),
      createState: (scope, history) => {
        const stage = new OutageStage(this.#breakerPolicy!, {
          getUsualLatency: () => this.usualLatency,
          isIsolated: (time) => scope.isExact && this.#succeededAt > time,
        });
        replay(history, stage);
        return stage;
      },
    }));
  }
}

/** No origin contains a space. A store's keys are derived from this id. */
export const getUpstreamId = ({ origin, name }: Pick<ScopeKey, "origin" | "name">): string =>
  name === undefined ? origin : `scope ${name}`;
