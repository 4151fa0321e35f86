import { checkValue, type HttpCall } from "@backoff-fetch/core/adapter";
import {
  type AttemptRecord,
  checkCost,
  type ClientState,
  type Permit,
  type PoolOptions,
  type Router,
  type Stage,
  type Upstream,
} from "@backoff-fetch/core/pool";
import { Balancer } from "./balancer.ts";
import type { Endpoint } from "./endpoint.ts";
import type { EndpointSettings } from "./options.ts";
import { PoolPermit } from "./permit.ts";
import { FALLBACK_DELAY, type PoolStage, type QueuedRoute } from "./pool-stage.ts";
import { getRelativePath } from "./rewrite.ts";

/** The time for which a call avoids an endpoint at which it has failed. */
interface Exclusion {
  readonly endsAt: number;
  /** The end of the server's own wait, which is part of it. */
  readonly retryAt: number;
}

/** Where one call may be sent, and where it has been. */
export class Route implements Router, QueuedRoute {
  bypassEndpoint: Endpoint | undefined;
  /** Of the latest attempt. Undefined if the call's URL is outside the pool. */
  permit: PoolPermit | undefined;
  /** The name of the only endpoint that the call may use. */
  pinnedName: string | undefined;
  /** Whether the latest attempt was not sent, since the endpoint's `headers` or `transformRequest` failed. */
  hasCallbackFailed = false;
  readonly #settings: readonly EndpointSettings[];
  readonly #call: HttpCall<PoolOptions>;
  #balancer!: Balancer;
  #stage: PoolStage | undefined;
  /** Where the call has failed, oldest first. It prefers others even after their exclusions have ended. */
  #failedEndpoints: readonly Endpoint[] = [];
  /** By name, since a change of scope gives a call another balancer. */
  #exclusions: Map<string, Exclusion> | undefined;

  constructor(settings: readonly EndpointSettings[], call: HttpCall<PoolOptions>) {
    this.#settings = settings;
    this.#call = call;
    this.pinnedName = call.settings.endpoint;
  }

  getStage(upstream: Upstream, client: ClientState, now: number): Stage | undefined {
    // Hooks may change the URL between attempts.
    if (getRelativePath(this.#call.operation.request, this.#settings[0]!) === undefined)
      return (this.#stage = undefined);
    const pools = (upstream.pools ??= new Map());
    if (!pools.has(this.#settings)) pools.set(this.#settings, new Balancer(this.#settings, upstream, client));
    this.#balancer = pools.get(this.#settings) as Balancer;
    return (this.#stage = this.#balancer.getStage(this.#getEligible(now)));
  }

  bindAttempt(record: AttemptRecord, now: number): Permit {
    if (!this.#stage) {
      this.permit = undefined;
      return record;
    }
    const request = this.#call.admissionRequest!;
    const endpoint = this.bypassEndpoint ?? this.#stage.selectEndpoint(request, this.#failedEndpoints, now);
    const permit = new PoolPermit(record, endpoint.startAttempt(request, now), this.#getPermitted());
    this.bypassEndpoint = undefined;
    this.hasCallbackFailed = false;
    if (!this.#isHedging) this.permit = permit;
    return permit;
  }

  getExclusionEnd(now: number): number {
    const ends = [...(this.#exclusions?.values() ?? [])].map(({ endsAt }) => endsAt);
    return Math.min(...ends.filter((endsAt) => endsAt > now));
  }

  /** Keeps the call from an endpoint for the longer of the two durations. */
  exclude(endpoint: Endpoint, backoff: number, retryAfter: number, now: number): void {
    const exclusion = { endsAt: now + Math.max(backoff, retryAfter), retryAt: now + retryAfter };
    (this.#exclusions ??= new Map()).set(endpoint.settings.name, exclusion);
    this.#failedEndpoints = [...this.#failedEndpoints.filter((other) => other !== endpoint), endpoint];
  }

  /**
   * Finds the endpoint that can take a retry soonest, and lifts its exclusion, since the retry loop observes the wait
   * that this returns. It returns undefined if every endpoint is excluded for good.
   */
  planRetry(now: number): { endpoint: Endpoint; isImmediate: boolean; retryAfter: number } | undefined {
    const getFreeTime = (each: Endpoint) => Math.max(now, this.#getExclusionEnd(each), each.ejection.probeAt);
    const getRank = (each: Endpoint) => getFreeTime(each) + (each.settings.isFallback ? FALLBACK_DELAY : 0);
    const endpoint = this.#getPermitted().reduce((best, each) => (getRank(each) < getRank(best) ? each : best));
    const freeAt = getFreeTime(endpoint);
    if (freeAt === Infinity) return undefined;
    const { retryAt = now } = this.#exclusions?.get(endpoint.settings.name) ?? {};
    this.#exclusions?.delete(endpoint.settings.name);
    return { endpoint, isImmediate: freeAt <= now, retryAfter: Math.max(0, retryAt - now) };
  }

  /** Whether an attempt is in flight, so that another permit is for a copy of it. */
  get #isHedging(): boolean {
    return this.permit?.isSettled === false;
  }

  #getExclusionEnd({ settings }: Endpoint): number {
    return this.#exclusions?.get(settings.name)?.endsAt ?? -Infinity;
  }

  #getEligible(now: number): readonly Endpoint[] {
    // The first copy's permit reports the outcome of either, so both must go to the same endpoint.
    if (this.#isHedging) return [this.permit!.target];
    const permitted = this.#getPermitted();
    const eligible = this.#exclusions && permitted.filter((endpoint) => this.#getExclusionEnd(endpoint) <= now);
    return eligible?.length ? eligible : permitted;
  }

  /** The endpoints that the call's pin and cost allow. It throws if there is none. */
  #getPermitted(): readonly Endpoint[] {
    let { endpoints } = this.#balancer;
    const { cost, isCostEstimate } = this.#call.admissionRequest!;
    if (this.pinnedName !== undefined) {
      const names = this.#settings.map(({ name }) => name);
      checkValue("endpoint", this.pinnedName, [(name) => names.includes(name as string), `one of ${names.join(", ")}`]);
      endpoints = [endpoints[names.indexOf(this.pinnedName)]!];
    }
    if (isCostEstimate || !this.#balancer.hasDeclaredLimits) return endpoints;
    const sufficient = endpoints.filter(({ settings }) =>
      settings.limits.every(({ max, burst = max, unit }) => (cost[unit!] ?? 0) <= burst),
    );
    if (!sufficient.length) for (const limit of endpoints[0]!.settings.limits) checkCost(cost, limit);
    return sufficient;
  }
}
