// Limits and faults of individual endpoints, each with the thresholds for backoff-fetch.
import type { Thresholds, Case } from "../case.ts";
import { createLimitedUpstream } from "../rate-limited-upstream.ts";
import { OK, UNAVAILABLE } from "../upstreams.ts";
import {
  createPoolScenario,
  type EndpointResponse,
  type EndpointServer,
  type PoolClientFactory,
  type PoolConditions,
  type PoolMetric,
} from "./scenario.ts";

const CONNECTION_REFUSED: EndpointResponse = {
  status: 0,
  error: new TypeError("fetch failed", {
    cause: Object.assign(new Error("connect ECONNREFUSED"), { code: "ECONNREFUSED", syscall: "connect" }),
  }),
};
const load = { perSecond: 50, seconds: 120 };

const healthyServer: EndpointServer = () => OK;
const createLimitedServer = (perSecond: number): EndpointServer =>
  createLimitedUpstream({ perSecond, burst: perSecond, hint: "none" });

function createFaultyServer(startMs: number, endMs: number, response: EndpointResponse): EndpointServer {
  return ({ timeMs }) => (timeMs >= startMs && timeMs < endMs ? response : OK);
}

const repeatServer = (server: EndpointServer) => [server, server, server];

/** The first of three endpoints returns `response` for a minute. */
const withOneFaulty = (response: EndpointResponse): PoolConditions => ({
  createServers: () => [createFaultyServer(20_000, 80_000, response), healthyServer, healthyServer],
  load,
});

/** In every case, each request must carry the credential of its own endpoint. */
function definePoolCase(title: string, conditions: PoolConditions, thresholds: Thresholds<PoolMetric>) {
  return { title, run: createPoolScenario(conditions), thresholds: { ...thresholds, wrongKeyCount: 0 } };
}

export const poolCases: Case<PoolClientFactory>[] = [
  definePoolCase(
    "three unequal limits",
    { createServers: () => [5, 20, 50].map(createLimitedServer), load: { callCount: 6000, idealS: 79 } },
    { lostPct: 0, timeVsIdeal: 1.1, extraPerCall: 0.12 },
  ),
  definePoolCase(
    "three keys with one shared limit",
    { createServers: () => repeatServer(createLimitedServer(30)), load: { callCount: 3000, idealS: 99 } },
    { lostPct: 0, timeVsIdeal: 1.15, extraPerCall: 0.3 },
  ),
  definePoolCase(
    "arrivals that only the sum of the limits can serve",
    { createServers: () => [10, 20, 40].map(createLimitedServer), load },
    { lostPct: 0, p99Ms: 500, extraPerCall: 0.15 },
  ),
  definePoolCase("one of three is down for a minute", withOneFaulty(CONNECTION_REFUSED), {
    lostPct: 0,
    p99Ms: 200,
    extraPerCall: 0.02,
  }),
  definePoolCase("one of three fails fast", withOneFaulty({ status: 500 }), {
    lostPct: 0,
    p99Ms: 200,
    extraPerCall: 0.02,
  }),
  definePoolCase(
    "one of three stops responding",
    { ...withOneFaulty({ status: 200, serviceMs: Infinity }), timeout: 5000 },
    { lostPct: 0, meanMs: 130, p99Ms: 200 },
  ),
  definePoolCase("one of three is 20 times slower", withOneFaulty({ status: 200, serviceMs: 1000 }), {
    lostPct: 0,
    meanMs: 110,
  }),
  definePoolCase(
    "all are down for 5 s",
    { createServers: () => repeatServer(createFaultyServer(20_000, 25_000, UNAVAILABLE)), load },
    { lostPct: 0, extraPerCall: 0.1 },
  ),
  definePoolCase(
    "a fallback is idle beside a healthy primary",
    { createServers: () => [healthyServer, healthyServer], fallbackIndex: 1, load },
    { lostPct: 0, fallbackPct: 0 },
  ),
  definePoolCase(
    "traffic returns from the fallback",
    {
      createServers: () => [createFaultyServer(10_000, 70_000, CONNECTION_REFUSED), healthyServer],
      fallbackIndex: 1,
      fallbackFromMs: 85_000,
      load,
    },
    { lostPct: 0, p99Ms: 200, fallbackPct: 1 },
  ),
  definePoolCase(
    "a POST that may have been processed is not repeated",
    { ...withOneFaulty({ status: 502, isProcessed: true }), method: "POST" },
    { duplicateCount: 0, lostPct: 2 },
  ),
];
