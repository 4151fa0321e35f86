import type { Demand, Limiter } from "@backoff-fetch/core/adapter";
import {
  type AdmissionRequest,
  type Decision,
  getLatestAdmission,
  getPrecautionEnd,
  Queue,
  type RoutedRequest,
  type Stage,
  TIMER_SLACK,
  type Wait,
} from "@backoff-fetch/core/pool";
import type { Endpoint } from "./endpoint.ts";

/** A fallback takes a call that no other endpoint can take within this time. */
export const FALLBACK_DELAY = 1000;

/** What a stage needs of the router of a queued call. */
export interface QueuedRoute {
  /** Set if the call has bypassed the stage, to be sent to this endpoint. */
  bypassEndpoint: Endpoint | undefined;
  /** When an endpoint that the call avoids becomes eligible again. */
  getExclusionEnd(now: number): number;
}

/** The calls that may use the same endpoints. It is ready when any of those is, and only then is one chosen. */
export class PoolStage implements Stage, Limiter {
  readonly reason = "pacing";
  readonly queue = new Queue();
  readonly limiter: Limiter = this;
  readonly endpoints: readonly Endpoint[];
  readonly #primaries: readonly Endpoint[];
  readonly #fallbacks: readonly Endpoint[];
  /** Whether calls with fewer alternatives are waiting for an endpoint. Those go first. */
  readonly #isReserved: (endpoint: Endpoint) => boolean;

  constructor(endpoints: readonly Endpoint[], isReserved: (endpoint: Endpoint) => boolean = () => false) {
    this.endpoints = endpoints;
    this.#primaries = endpoints.filter(({ settings }) => !settings.isFallback);
    this.#fallbacks = endpoints.filter(({ settings }) => settings.isFallback);
    this.#isReserved = isReserved;
  }

  getReadyTime(demand: Demand, now: number): number {
    const request = demand as AdmissionRequest;
    const primaryAt = this.#getEarliestTime(this.#primaries, request, now);
    if (primaryAt <= now || !this.#fallbacks.length) return primaryAt;
    const fallbackAt = this.#getEarliestTime(this.#fallbacks, request, now);
    return Math.min(primaryAt, Math.max(fallbackAt, this.#getOverflowTime(request, now)));
  }

  // The limiters of the chosen endpoint count each attempt.
  startAttempt(): void {}
  endAttempt(): void {}

  /** Chooses the endpoint for a call that the stage has admitted. `failed` are where it has failed, oldest first. */
  selectEndpoint(request: AdmissionRequest, failed: readonly Endpoint[], now: number): Endpoint {
    const candidates = this.#isOutage || !this.#primaries.length ? this.endpoints : this.#primaries;
    const isReady = (endpoint: Endpoint) => this.#getEndpointTime(endpoint, request, now) <= now;
    // A limiter costs far more to consult than a score, and the best endpoint is usually ready.
    const best = findBest(candidates, now)!;
    if (!failed.includes(best) && isReady(best)) return best;
    const readyCandidates = candidates.filter(isReady);
    const ready = readyCandidates.length ? readyCandidates : this.#fallbacks.filter(isReady);
    const untried = ready.filter((endpoint) => !failed.includes(endpoint));
    return findBest(untried, now) ?? failed.find((endpoint) => ready.includes(endpoint)) ?? best;
  }

  /** Applies the rules of one server's queue to the endpoints that are likeliest to serve the call. */
  review(request: RoutedRequest, wait: Wait, now: number): Decision {
    const route = request.router as unknown as QueuedRoute;
    for (const endpoint of this.endpoints) endpoint.reportDemand(request, wait, now);
    const reviewAt = route.getExclusionEnd(now);
    if (reviewAt < Math.min(getPrecautionEnd(wait), getLatestAdmission(request, wait, now)))
      return { type: "wait", reviewAt };
    // A call with no bound waits for any endpoint that accepts requests, so the others need no review.
    const accepting = wait.endsAt === Infinity && this.endpoints.find((each) => getRank(each, now) === Infinity);
    const decision = accepting && this.#reviewEndpoint(accepting, request, wait, now);
    if (decision && decision.type === "wait") return { type: "wait", reviewAt: Math.min(reviewAt, decision.reviewAt) };
    return this.#reviewGroups(request, wait, reviewAt, now);
  }

  /** With every endpoint ejected, ejection no longer applies, and the upstream's outage rules do. */
  get #isOutage(): boolean {
    return this.endpoints.every(({ ejection }) => ejection.isEjected);
  }

  /** Endpoints of a lower rank are reviewed only if all those of a higher one reject the call. */
  #reviewGroups(request: RoutedRequest, wait: Wait, latestReviewAt: number, now: number): Decision {
    let reviewAt = latestReviewAt;
    let readyAt = Infinity;
    for (const group of groupByRank(this.endpoints, now)) {
      let isWaiting = false;
      for (const endpoint of group) {
        const decision = this.#reviewEndpoint(endpoint, request, wait, now);
        if (decision.type === "bypass") {
          (request.router as unknown as QueuedRoute).bypassEndpoint = endpoint;
          return { type: "bypass", limiter: this };
        }
        if (decision.type === "reject") readyAt = Math.min(readyAt, decision.readyAt);
        else [isWaiting, reviewAt] = [true, Math.min(reviewAt, decision.reviewAt)];
      }
      if (isWaiting) return { type: "wait", reviewAt };
    }
    return { type: "reject", reason: "too-late", readyAt };
  }

  #reviewEndpoint(endpoint: Endpoint, request: AdmissionRequest, wait: Wait, now: number): Decision {
    const declared = endpoint.reviewDeclared(request, wait, now);
    if (declared) return declared;
    // All the others have rejected the call, and an ejection is only an inference, which must not fail it.
    const isLastResort = endpoint.ejection.isEjected && !this.#isOutage;
    if (isLastResort) return { type: "bypass", limiter: this };
    return request.policy.pacing ? endpoint.reviewPacing(request, wait, now) : { type: "wait", reviewAt: Infinity };
  }

  #getEndpointTime(endpoint: Endpoint, request: AdmissionRequest, now: number): number {
    const { isEjected, probeAt } = endpoint.ejection;
    return Math.max(
      endpoint.getReadyTime(request, now),
      isEjected && !this.#isOutage ? probeAt : now,
      this.#isReserved(endpoint) ? now + TIMER_SLACK : now,
    );
  }

  #getEarliestTime(endpoints: readonly Endpoint[], request: AdmissionRequest, now: number): number {
    let earliest = Infinity;
    for (const endpoint of endpoints) {
      earliest = Math.min(earliest, this.#getEndpointTime(endpoint, request, now));
      if (earliest <= now) break;
    }
    return earliest;
  }

  /** When the head of the queue may use a fallback: at once, unless a primary may yet take it in time. */
  #getOverflowTime(request: AdmissionRequest, now: number): number {
    const overflowAt = (this.queue.head?.joinedAt ?? now) + FALLBACK_DELAY;
    const isExpectedInTime = (endpoint: Endpoint) => {
      if (endpoint.ejection.isEjected || endpoint.getBlockStart(now) < now - FALLBACK_DELAY) return false;
      const readyAt = endpoint.getReadyTime(request, now);
      // Infinity means that it depends on a response.
      return readyAt <= overflowAt || readyAt === Infinity;
    };
    return this.#primaries.some(isExpectedInTime) ? overflowAt : now;
  }
}

/** Endpoints that accept requests rank highest, then blocked ones from the latest to accept any, and ejected ones lowest. */
const getRank = (endpoint: Endpoint, now: number): number =>
  endpoint.ejection.isEjected ? -Infinity : endpoint.getBlockStart(now);

function groupByRank(endpoints: readonly Endpoint[], now: number): Endpoint[][] {
  const groups = new Map<number, Endpoint[]>();
  for (const endpoint of endpoints) {
    const rank = getRank(endpoint, now);
    if (!groups.get(rank)?.push(endpoint)) groups.set(rank, [endpoint]);
  }
  return [...groups].sort(([a], [b]) => b - a).map(([, group]) => group);
}

function findBest(endpoints: readonly Endpoint[], now: number): Endpoint | undefined {
  let best: Endpoint | undefined;
  let bestScore = Infinity;
  for (const endpoint of endpoints) {
    const score = endpoint.getScore(now);
    if (score >= bestScore) continue;
    best = endpoint;
    bestScore = score;
  }
  return best;
}
