// Each scenario takes its parameters, and returns a function that runs a client's traffic and returns metrics.
import type { BackoffOptions } from "backoff-fetch";
import type { Scenario } from "../case.ts";
import { inVirtualTime, getTimeMs, type Random, createSeededRandom } from "../clock.ts";
import type { ClientFactory } from "../client-factory.ts";
import { getIdealMs, createLimitedUpstream, type LimitConfig } from "../rate-limited-upstream.ts";
import { runArrivals, type Batch, generateName, PATH_GENERATORS, type ArrivalRate, runWorkerPool } from "../load.ts";
import { drawLatency, createNetwork, ORIGIN } from "../network.ts";
import { getPct, getQuantile } from "../statistics.ts";
import {
  createOutageUpstream,
  createFlakyUpstream,
  OK,
  type QueueConfig,
  createQueueingUpstream,
  UNAVAILABLE,
  type Upstream,
} from "../upstreams.ts";

/** The parameters of every scenario. */
export interface Conditions {
  /** The mean response time. @default 50 */
  latencyMs?: number;
  /** @default "ids" */
  pathShape?: keyof typeof PATH_GENERATORS;
  /** The header in which calls carry a credential. @default none, but "authorization" in `createIsolationScenario` */
  credential?: string;
  /** The clients that make the calls, each with its own state. @default 1 */
  processes?: number;
  /** The timeout of each attempt, in milliseconds. */
  timeout?: number;
  /** For backoff-fetch alone. */
  options?: BackoffOptions;
}

interface CallResult {
  ok: boolean;
  start: number;
  end: number;
}

const getMax = (values: number[]) => values.reduce((max, value) => Math.max(max, value), 0);
const getDuration = (call: CallResult) => call.end - call.start;
const getLostPct = (calls: CallResult[]) => getPct(calls, (call) => !call.ok);
const getP99Ms = (calls: CallResult[]) => getQuantile(calls.map(getDuration), 0.99);
const getLastEndMs = (calls: CallResult[]) => getMax(calls.map((call) => call.end));

function setUpFleet(
  conditions: Conditions,
  createUpstream: (random: Random) => Upstream,
  createClient: ClientFactory,
  seed: number,
) {
  const { latencyMs = 50, pathShape = "ids", credential, processes = 1 } = conditions;
  const jitter = createSeededRandom(seed + 3);
  const { fetch, log, served } = createNetwork(createUpstream(createSeededRandom(seed + 2)), {
    drawServiceMs: () => drawLatency(latencyMs, jitter),
  });
  const clients = Array.from({ length: processes }, () => createClient(fetch, conditions));
  const calls: CallResult[] = [];

  async function request(path: string, processIndex: number, tenant = "a"): Promise<CallResult> {
    const start = getTimeMs();
    const init = credential ? { headers: { [credential]: `Bearer ${tenant}` } } : undefined;
    const response = await clients[processIndex % processes]!(ORIGIN + path, init).catch(() => undefined);
    // A call counts as a success only if the upstream really served its path.
    const call = { ok: !!response?.ok && served.has(path), start, end: getTimeMs() };
    calls.push(call);
    return call;
  }
  const send = (index: number, processIndex = index) => request(PATH_GENERATORS[pathShape](index), processIndex);
  const getTotals = () => ({ lostPct: getLostPct(calls), sentPerCall: log.length / calls.length });
  return { random: createSeededRandom(seed + 1), log, calls, request, send, getTotals };
}

function createScenario<Metric extends string>(
  conditions: Conditions,
  createUpstream: (random: Random) => Upstream,
  runTraffic: (fleet: ReturnType<typeof setUpFleet>) => Promise<Record<Metric, number>>,
): Scenario<Metric> {
  return (createClient, seed) =>
    inVirtualTime(seed, () => runTraffic(setUpFleet(conditions, createUpstream, createClient, seed)));
}

function createSteadyScenario(params: Conditions & ArrivalRate, createUpstream: (random: Random) => Upstream) {
  return createScenario(params, createUpstream, async ({ random, send, getTotals }) => {
    const calls = await runArrivals(params, random, send);
    return { ...getTotals(), p99Ms: getP99Ms(calls) };
  });
}

/** A fraction `ratio` of requests fails at random. */
export function createFlakyScenario(params: Conditions & ArrivalRate & { ratio: number }) {
  return createSteadyScenario(params, (random) => createFlakyUpstream(params.ratio, random));
}

/** A fraction `ratio` of requests is very slow, at random. */
export function createSlowTailScenario(params: Conditions & ArrivalRate & { ratio: number; slowMs: number }) {
  return createSteadyScenario(
    params,
    (random) => () => (random() < params.ratio ? { ...OK, serviceMs: params.slowMs } : OK),
  );
}

/** The upstream is down for a while. Metrics cover the calls made during that time. */
export function createOutageScenario(params: Conditions & { downMs: number; perSecond: number }) {
  const [from, until] = [5000, 5000 + params.downMs];
  const upstream = () => createOutageUpstream(from, until);
  return createScenario(params, upstream, async ({ random, log, send }) => {
    const calls = await runArrivals({ ...params, seconds: until / 1000 + 15 }, random, send);
    const affectedCalls = calls.filter((call) => call.start >= from && call.start < until);
    const seconds = Map.groupBy(log, (request) => Math.floor(request.timeMs / 1000));
    return {
      lostPct: getLostPct(affectedCalls),
      loadWhileDown: log.filter((request) => request.status !== 200).length / affectedCalls.length,
      drainS: Math.max(0, getLastEndMs(affectedCalls.filter((call) => call.ok)) - until) / 1000,
      peakLoad: getMax([...seconds.values()].map((second) => second.length)) / params.perSecond,
    };
  });
}

/** A server near capacity stalls once. Retries can keep it overloaded indefinitely. */
export function createStallScenario(params: Conditions & ArrivalRate & { timeout: number; server: QueueConfig }) {
  const { server, timeout, latencyMs } = params;
  const upstream = () => createQueueingUpstream({ latencyMs, ...server });
  return createScenario(params, upstream, async ({ random, send, getTotals }) => {
    const calls = await runArrivals(params, random, send);
    const seconds = Map.groupBy(calls, (call) => Math.floor(call.start / 1000));
    const isOnTime = (call: CallResult) => call.ok && getDuration(call) <= timeout;
    const lastDegradedS = getMax(
      [...seconds].filter(([, callsInSecond]) => getPct(callsInSecond, isOnTime) < 95).map(([timeMs]) => timeMs + 1),
    );
    const resumedS = (server.stallAt + server.stallMs) / 1000;
    return {
      ...getTotals(),
      recoveryS: lastDegradedS >= params.seconds ? Infinity : Math.max(0, lastDegradedS - resumedS),
    };
  });
}

/** A batch job reaches an undeclared rate limit. */
export function createRateLimitScenario(params: Conditions & Batch & { limiter: LimitConfig }) {
  const upstream = () => createLimitedUpstream(params.limiter);
  return createScenario(params, upstream, async ({ log, calls, send, getTotals }) => {
    await runWorkerPool(params, send);
    return {
      ...getTotals(),
      rejectedPerCall: log.filter((request) => request.status === 429).length / calls.length,
      timeVsIdeal: getLastEndMs(calls) / getIdealMs(params.limiter, params.callCount),
    };
  });
}

/** A quota is permanently exhausted. Every call must settle soon, after few requests. */
export function createExhaustedQuotaScenario(
  params: Conditions & { callCount: number; headers: Record<string, string> },
) {
  const upstream = () => () => ({ status: 429, headers: params.headers });
  return createScenario(params, upstream, async ({ calls, send, getTotals }) => {
    await runWorkerPool({ ...params, concurrency: params.callCount }, send);
    return { sentPerCall: getTotals().sentPerCall, settledS: getLastEndMs(calls) / 1000 };
  });
}

/** A script makes one call at a time, and the upstream restarts before every fifth. */
export function createSequentialScenario(params: Conditions & { callCount: number; downMs: number }) {
  let upAt = 0;
  const upstream: Upstream = ({ timeMs }) => (timeMs < upAt ? UNAVAILABLE : OK);
  return createScenario(
    params,
    () => upstream,
    async ({ send, getTotals }) => {
      await runWorkerPool({ ...params, concurrency: 1 }, (index) => {
        if (index % 5 === 0) upAt = getTimeMs() + params.downMs;
        return send(index);
      });
      return getTotals();
    },
  );
}

export interface IsolationConditions extends Conditions, ArrivalRate {
  fault: "broken" | "limited";
  /** If they are equal, the fault applies to a tenant instead of a route. */
  paths: [faulty: string, healthy: string];
  faultyPerSecond: number;
  /** The fraction of the healthy calls' requests that fails at random. */
  ratio: number;
}

/** One route or tenant is faulty. Metrics cover the other calls to that origin, and the longest faulty call. */
export function createIsolationScenario(params: IsolationConditions) {
  const { fault, credential = "authorization", pathShape = "ids" } = params;
  const [faultyPath, healthyPath] = params.paths;
  const healthyTenant = faultyPath === healthyPath ? "b" : "a";
  const formatSegment = pathShape === "ids" ? String : generateName;
  const createUpstream = (random: Random): Upstream => {
    const healthy = createFlakyUpstream(params.ratio, random);
    const faulty =
      fault === "broken"
        ? () => ({ status: 500 })
        : createLimitedUpstream({ limit: 10, windowMs: 10_000, hint: "retry-after" });
    return (request) =>
      request.getHeader(credential) === "Bearer a" && request.path.startsWith(faultyPath) ? faulty(request) : healthy();
  };
  return createScenario({ ...params, credential }, createUpstream, async ({ random, request }) => {
    const faultyRate = { ...params, perSecond: params.faultyPerSecond };
    const [faulty, healthy] = await Promise.all([
      runArrivals(faultyRate, random, (index) => request(`${faultyPath}/${formatSegment(2 * index)}`, 0)),
      runArrivals(params, random, (index) =>
        request(`${healthyPath}/${formatSegment(2 * index + 1)}`, 0, healthyTenant),
      ),
    ]);
    return {
      lostPct: getLostPct(healthy),
      p99Ms: getP99Ms(healthy),
      faultyMaxS: getMax(faulty.map(getDuration)) / 1000,
    };
  });
}
