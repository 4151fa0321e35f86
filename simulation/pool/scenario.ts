// One client in front of several endpoints. A healthy request takes about 90 ms.
import type { Scenario } from "../case.ts";
import type { Client, ClientSettings } from "../client-factory.ts";
import { inVirtualTime, getTimeMs, type Random, createSeededRandom } from "../clock.ts";
import { type ArrivalRate, runArrivals, runWorkerPool } from "../load.ts";
import { drawLatency, createNetwork } from "../network.ts";
import { getMean, getPct, getQuantile } from "../statistics.ts";
import type { SimulatedRequest, SimulatedResponse } from "../upstreams.ts";

const SERVICE_MS = 50;

/** An element of `createPool`'s argument. */
export interface PoolEndpoint {
  baseUrl: string;
  headers: Record<string, string>;
  fallback?: boolean;
}

export interface PoolSettings extends ClientSettings {
  endpoints: PoolEndpoint[];
}

/** Calls are addressed to the first endpoint's `baseUrl`, and the client may send them to any endpoint. */
export type PoolClientFactory = (transport: typeof fetch, settings: PoolSettings) => Client;

export interface EndpointResponse extends SimulatedResponse {
  /** Whether the request took effect. The default is whether `status` is 200. */
  isProcessed?: boolean;
}

export type EndpointServer = (request: Pick<SimulatedRequest, "timeMs">) => EndpointResponse;

export interface PoolConditions {
  /** Returns a server for each endpoint. */
  createServers(): EndpointServer[];
  /** Poisson arrivals, or a `Promise.all` whose limits allow it to finish in `idealS`. */
  load: ArrivalRate | { callCount: number; idealS: number };
  /** @default "GET" */
  method?: string;
  /** The timeout of each attempt, in milliseconds. */
  timeout?: number;
  fallbackIndex?: number;
  /** `fallbackPct` covers the requests from this time on. @default 0 */
  fallbackFromMs?: number;
}

export type PoolMetric =
  "lostPct" | "timeVsIdeal" | "extraPerCall" | "meanMs" | "p99Ms" | "fallbackPct" | "duplicateCount" | "wrongKeyCount";

interface RequestRecord {
  timeMs: number;
  path: string;
  isProcessed: boolean;
  isFallback: boolean;
  hasWrongKey: boolean;
}

function createEndpoints({ createServers, fallbackIndex }: PoolConditions, random: Random) {
  const servers = createServers();
  const endpoints = servers.map(
    (_, index): PoolEndpoint => ({
      baseUrl: `https://node${index}.test/v1`,
      headers: { "x-api-key": `key${index}` },
      ...(index === fallbackIndex && { fallback: true }),
    }),
  );
  const requests: RequestRecord[] = [];

  function handleRequest({ timeMs, origin, path, getHeader }: SimulatedRequest): SimulatedResponse {
    const index = endpoints.findIndex(({ baseUrl }) => baseUrl.startsWith(origin));
    const {
      status,
      error,
      serviceMs = status === 200 ? SERVICE_MS : 0,
      isProcessed = status === 200,
    } = servers[index]!({ timeMs });
    const hasWrongKey = getHeader("x-api-key") !== endpoints[index]!.headers["x-api-key"];
    requests.push({ timeMs, path, isProcessed, isFallback: index === fallbackIndex, hasWrongKey });
    return { status, error, serviceMs: drawLatency(serviceMs, random) };
  }
  const { fetch } = createNetwork(handleRequest, { drawRequestMs: () => 15 + 10 * random(), drawResponseMs: () => 20 });
  return { endpoints, requests, fetch };
}

async function runPool(conditions: PoolConditions, createClient: PoolClientFactory, seed: number) {
  const { load, method = "GET", timeout, fallbackFromMs = 0 } = conditions;
  const { endpoints, requests, fetch } = createEndpoints(conditions, createSeededRandom(seed + 1));
  const client = createClient(fetch, { endpoints, timeout });

  const calls: { isServed: boolean; durationMs: number }[] = [];
  async function sendCall(index: number) {
    const startMs = getTimeMs();
    const response = await client(`${endpoints[0]!.baseUrl}/items/${index}`, { method }).catch(() => undefined);
    calls.push({ isServed: response?.ok ?? false, durationMs: getTimeMs() - startMs });
  }
  await ("callCount" in load
    ? runWorkerPool({ callCount: load.callCount, concurrency: load.callCount }, sendCall)
    : runArrivals(load, createSeededRandom(seed + 2), sendCall));

  const durationsMs = calls.map(({ durationMs }) => durationMs);
  const processedPaths = requests.filter(({ isProcessed }) => isProcessed).map(({ path }) => path);
  const lateRequests = requests.filter(({ timeMs }) => timeMs >= fallbackFromMs);
  return {
    lostPct: getPct(calls, ({ isServed }) => !isServed),
    timeVsIdeal: getTimeMs() / 1000 / ("idealS" in load ? load.idealS : load.seconds),
    extraPerCall: requests.length / calls.length - 1,
    meanMs: getMean(durationsMs),
    p99Ms: getQuantile(durationsMs, 0.99),
    fallbackPct: getPct(lateRequests, ({ isFallback }) => isFallback),
    duplicateCount: processedPaths.length - new Set(processedPaths).size,
    wrongKeyCount: requests.filter(({ hasWrongKey }) => hasWrongKey).length,
  };
}

export function createPoolScenario(conditions: PoolConditions): Scenario<PoolMetric, PoolClientFactory> {
  return (createClient, seed) => inVirtualTime(seed, () => runPool(conditions, createClient, seed));
}
