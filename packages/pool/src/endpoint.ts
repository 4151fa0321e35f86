import type { Feedback } from "@backoff-fetch/core/adapter";
import {
  type AdmissionRequest,
  type AttemptOwner,
  AttemptRecord,
  type ClientState,
  type Cost,
  type Decision,
  DeclaredStage,
  getHeaderCredentials,
  hashString,
  INITIAL_WINDOW,
  PacingStage,
  type Queue,
  type ScopeStats,
  ServerLimiter,
  SlowStart,
  type Stage,
  UNIT_DEMAND,
  type Upstream,
  type Wait,
} from "@backoff-fetch/core/pool";
import { Ejection } from "./ejection.ts";
import type { EndpointSettings } from "./options.ts";
import { PeakEwma } from "./peak-ewma.ts";

export interface EndpointContext {
  readonly upstream: Upstream;
  readonly client: ClientState;
  /** Replaces the queues of the endpoint's own stages, since its calls wait in the pool's. */
  readonly queue: Queue;
  /** When any endpoint of the pool last accepted or throttled a request. */
  respondedAt: number;
}

/** An endpoint is stalled if it has been without a response for this many times its latency, while others responded. */
const MAX_STALL_RATIO = 2;
/** A stalled endpoint with a full initial window gets one request in this time. Slow start would send it a whole batch. */
const STALLED_INTERVAL = 1000;

/** Processes share an endpoint's limits if they agree on its scope, name, URL and static credentials. */
function getSharedName({ name, origin, basePath, query, headers }: EndpointSettings, upstream: Upstream): string {
  const credentials = typeof headers === "function" ? "" : getHeaderCredentials(headers);
  return JSON.stringify(["endpoint", upstream.name, name, origin, hashString([basePath, query, credentials].join())]);
}

/** One endpoint, as the calls of one upstream have found it: its limits, its health and its load. */
export class Endpoint implements AttemptOwner {
  readonly settings: EndpointSettings;
  readonly load = new PeakEwma();
  ejection = new Ejection();
  readonly #context: EndpointContext;
  readonly #sharedName: string;
  readonly #declared: DeclaredStage | undefined;
  #pacing: PacingStage;
  #lastSentAt = 0;

  constructor(settings: EndpointSettings, context: EndpointContext) {
    const { upstream, client, queue } = context;
    const { limits } = settings;
    this.settings = settings;
    this.#context = context;
    this.#sharedName = getSharedName(settings, upstream);
    this.#pacing = this.#createPacing();
    if (limits.length) this.#declared = new DeclaredStage(this.#sharedName, upstream, { ...client, limits }, queue);
  }

  /** The ready endpoint with the lowest score gets the call. A probe comes first, the least recently tried of several. */
  getScore(now: number): number {
    return this.ejection.isEjected ? -1 - (now - this.#lastSentAt) : this.load.getLoad(now);
  }

  /** When its limits admit the request, whether or not it is ejected. */
  getReadyTime(request: AdmissionRequest, now: number): number {
    const declaredAt = this.#declared?.getReadyTime(request, now) ?? now;
    if (!request.policy.pacing) return declaredAt;
    const { limiter } = this.#pacing;
    const { store } = this.#context.client;
    if (store?.isEmpty === false && store.read(this.#sharedName))
      limiter.share(store, this.#sharedName).synchronize(now);
    const unstalledAt = this.#isStalled ? this.#lastSentAt + STALLED_INTERVAL : now;
    return Math.max(declaredAt, unstalledAt, limiter.getReadyTime(request, now));
  }

  /** Since when it has rejected every request. Infinity if it is not blocked. */
  getBlockStart(now: number): number {
    const { limiter } = this.#pacing;
    return limiter.getState(now).block?.startedAt ?? limiter.wait?.startedAt ?? Infinity;
  }

  /** Tells the store that a call is queued, so that this process gets its share of the endpoint's limits. */
  reportDemand(request: AdmissionRequest, wait: Wait, now: number): void {
    if (!this.#context.client.store) return;
    this.#pacing.limiter.shared?.renewLease(now);
    this.#declared?.review(request, wait, now);
  }

  /** Returns the decision of the declared limits, if they delay the call. */
  reviewDeclared(request: AdmissionRequest, wait: Wait, now: number): Decision | undefined {
    const declared = this.#declared;
    if (!declared) return undefined;
    // With `isJoining` it would assume that this endpoint has to serve the whole queue.
    const decision = declared.review(request, { ...wait, isJoining: false }, now);
    if (decision || declared.getReadyTime(request, now) <= now) return decision;
    return { type: "wait", reviewAt: Infinity };
  }

  reviewPacing(request: AdmissionRequest, wait: Wait, now: number): Decision {
    return this.#pacing.review(request, wait, now);
  }

  startAttempt(request: AdmissionRequest, now: number): AttemptRecord {
    const stages: Stage[] = request.policy.pacing ? [this.#pacing] : [];
    if (this.#declared) stages.push(this.#declared);
    const record = new AttemptRecord(request, this, stages, now);
    for (const { limiter } of stages) limiter.startAttempt(record, now);
    this.load.startAttempt(now);
    this.ejection.startAttempt(now);
    this.#lastSentAt = now;
    return record;
  }

  getStats(now: number): ScopeStats {
    const { name } = this.#context.upstream;
    const pacing = this.#pacing;
    const limits = [this.#declared?.getStats(UNIT_DEMAND), pacing.limiter.getStats(undefined, now)];
    const [limit] = limits.filter((each) => !!each).sort((a, b) => (a.perSecond ?? 1e9) - (b.perSecond ?? 1e9));
    return {
      origin: this.settings.origin,
      ...(name !== undefined && { name }),
      endpoint: this.settings.name,
      ...(this.ejection.isEjected && { ejected: true }),
      waiting: 0,
      inFlight: this.load.inFlightCount,
      pausedFor: pacing.getBlockEnd(now) - now,
      ...(limit && { limit }),
    };
  }

  /** Discards what was learned. */
  reset(): void {
    this.#pacing = this.#createPacing();
    this.ejection = new Ejection();
  }

  // The remaining public members are for `AttemptRecord`.

  getTime(): number {
    return this.#context.client.clock.now();
  }

  needsQuotas(): boolean {
    return true;
  }

  assignScopes(record: AttemptRecord, _: AdmissionRequest, { kind }: Feedback): void {
    // A server wait applies to a route, and a settled record can no longer compute that.
    if (kind === "throttled") record.getTraits();
  }

  recordOutcome({ sentAt, endedAt: now }: AttemptRecord, { policy }: AdmissionRequest, { kind }: Feedback): void {
    const { client, upstream } = this.#context;
    const { limiter } = this.#pacing;
    if (kind === "ok" || kind === "throttled") this.#context.respondedAt = now;
    this.load.endAttempt(kind === "ok" || kind === "timeout" ? now - sentAt : undefined, now);
    if (kind === "ok" || kind === "throttled") this.ejection.addSuccess(sentAt);
    else if (this.#isFailure(kind, now)) this.ejection.addFailure(sentAt, false, now);
    else this.ejection.addInconclusive(sentAt);

    if (kind === "throttled" && policy.pacing && client.store)
      limiter.share(client.store, this.#sharedName).publishBlock(limiter.getProbeTime(now) - now, now);
    const change = client.onLimiterChange && limiter.takeChange(now);
    if (change) client.onLimiterChange({ origin: this.settings.origin, name: upstream.name, ...change });
  }

  correctCost(record: AttemptRecord, cost: Cost): void {
    this.#declared?.correctCost(record, cost, this.getTime());
  }

  get #isStalled(): boolean {
    const { load } = this;
    const { respondedAt, upstream } = this.#context;
    return (
      load.inFlightCount >= INITIAL_WINDOW && load.getStallRatio(respondedAt, upstream.usualLatency) > MAX_STALL_RATIO
    );
  }

  /** A 503 is how some servers enforce a limit, so it is no failure while the limiter accounts for it. */
  #isFailure(kind: Feedback["kind"], now: number): boolean {
    if (kind !== "overloaded") return kind === "failed" || kind === "timeout";
    const { rate, concurrency, block } = this.#pacing.limiter.getState(now);
    return (rate === Infinity && concurrency === Infinity) || now >= (block?.outageAt ?? Infinity);
  }

  #createPacing(): PacingStage {
    return new PacingStage(new ServerLimiter(new SlowStart(), false), this.#context.queue);
  }
}
