import { getRoute, type Traits } from "./traits.ts";

/** Each call earns this share of a hedge, and this many can accumulate. */
const TOKENS_PER_CALL = 0.1;
const MAX_TOKENS = 10;
/** Past this many, they are names rather than routes. */
const MAX_ROUTE_COUNT = 64;
const QUANTILE = 0.95;
/** The quantile is taken over the latest samples, and refreshed each time that the minimum number more have come. */
const MAX_SAMPLE_COUNT = 200;
const MIN_SAMPLE_COUNT = 20;

class LatencyQuantile {
  /** Undefined until there are enough samples. */
  value: number | undefined;
  readonly #samples: number[] = [];
  #count = 0;

  add(latency: number): void {
    this.#samples[this.#count++ % MAX_SAMPLE_COUNT] = latency;
    if (this.#count % MIN_SAMPLE_COUNT) return;
    const sorted = Float64Array.from(this.#samples).sort();
    // One more millisecond, or an upstream of constant latency would have every attempt hedged just as it ends.
    this.value = sorted[Math.ceil(sorted.length * QUANTILE) - 1]! + 1;
  }
}

/** When one upstream's attempts are slow enough to hedge, and how many hedges it can be sent. */
export class Hedging {
  tokenCount = MAX_TOKENS;
  readonly #overall = new LatencyQuantile();
  readonly #byRoute = new Map<string, LatencyQuantile>();

  getDelay(traits: Traits): number {
    return this.#byRoute.get(getRoute(traits).join())?.value ?? this.#overall.value ?? Infinity;
  }

  addLatency(traits: Traits, latency: number): void {
    const route = getRoute(traits).join();
    const byRoute = this.#byRoute;
    if (!byRoute.has(route) && byRoute.size < MAX_ROUTE_COUNT) byRoute.set(route, new LatencyQuantile());
    byRoute.get(route)?.add(latency);
    this.#overall.add(latency);
    this.tokenCount = Math.min(this.tokenCount + TOKENS_PER_CALL, MAX_TOKENS);
  }
}
