import {
  type ClientState,
  type PoolState,
  Queue,
  type QueueMember,
  type ScopeStats,
  type Upstream,
} from "@backoff-fetch/core/pool";
import { Endpoint } from "./endpoint.ts";
import type { EndpointSettings } from "./options.ts";
import { PoolStage } from "./pool-stage.ts";

/** The endpoints of one pool, and the queues of one upstream's calls for them. */
export class Balancer implements PoolState {
  readonly endpoints: readonly Endpoint[];
  readonly hasDeclaredLimits: boolean;
  readonly #stage: PoolStage;
  readonly #combinedQueue: Queue;
  /** For calls that may use only some endpoints, by their names. In the main queue they would block the calls behind. */
  readonly #subsetStages = new Map<string, PoolStage>();

  constructor(settings: readonly EndpointSettings[], upstream: Upstream, client: ClientState) {
    const queue = (this.#combinedQueue = new CombinedQueue(() => this.#getQueues(), client));
    const context = { upstream, client, queue, respondedAt: -Infinity };
    this.endpoints = settings.map((each) => new Endpoint(each, context));
    this.hasDeclaredLimits = settings.some(({ limits }) => limits.length > 0);
    this.#stage = new PoolStage(this.endpoints, (endpoint) => this.#isReserved(endpoint));
  }

  getStage(eligible: readonly Endpoint[]): PoolStage {
    if (eligible.length === this.endpoints.length) return this.#stage;
    const key = JSON.stringify(eligible.map(({ settings }) => settings.name));
    if (!this.#subsetStages.has(key)) this.#subsetStages.set(key, new PoolStage(eligible));
    return this.#subsetStages.get(key)!;
  }

  /** One entry for each endpoint, and one for the queued calls. */
  getStats(now: number): ScopeStats[] {
    const entries = this.endpoints.map((endpoint) => endpoint.getStats(now));
    const waiting = this.#combinedQueue.size;
    if (!waiting) return entries;
    const { origin, name } = entries[0]!;
    const active = entries.filter(({ ejected }) => !ejected);
    const perSecond = active.reduce((sum, { limit }) => sum + (limit?.perSecond ?? NaN), 0);
    const pausedFor = Math.min(...(active.length ? active : entries).map((entry) => entry.pausedFor));
    const eta = pausedFor + (1000 * waiting) / perSecond;
    const queue = { origin, ...(name !== undefined && { name }), waiting, inFlight: 0, pausedFor };
    return [{ ...queue, ...(eta < Infinity && { eta }) }, ...entries];
  }

  reset(now: number): void {
    for (const endpoint of this.endpoints) endpoint.reset();
    this.#combinedQueue.wake(now);
  }

  /** Also discards the stages of subsets that no call is waiting for. */
  #getQueues(): Queue[] {
    const queues = [this.#stage.queue];
    for (const [key, { queue }] of this.#subsetStages) {
      if (queue.size) queues.unshift(queue);
      else this.#subsetStages.delete(key);
    }
    return queues;
  }

  #isReserved(endpoint: Endpoint): boolean {
    for (const { queue, endpoints } of this.#subsetStages.values()) {
      if (queue.size && endpoints.includes(endpoint)) return true;
    }
    return false;
  }
}

/** All the queues of a pool, as the stages of an endpoint see them: those count and wake calls, and enqueue none. */
class CombinedQueue extends Queue {
  readonly #getQueues: () => Queue[];
  readonly #head: Pick<QueueMember, "wake">;

  constructor(getQueues: () => Queue[], { clock }: ClientState) {
    super();
    this.#getQueues = getQueues;
    this.#head = { wake: () => this.wake(clock.now()) };
  }

  override get size(): number {
    return this.#getQueues().reduce((sum, { size }) => sum + size, 0);
  }

  override get firstAttemptCount(): number {
    return this.#getQueues().reduce((sum, { firstAttemptCount }) => sum + firstAttemptCount, 0);
  }

  /** A store wakes the head when it has granted capacity. */
  override get head(): QueueMember {
    return this.#head as QueueMember;
  }

  /** One endpoint's block does not reorder the calls of all. */
  override setPreference(): void {}

  override wake(now: number): void {
    for (const queue of this.#getQueues()) queue.wake(now);
  }
}
