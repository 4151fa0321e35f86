// Scenarios in which state that is shared between calls could perform worse than independent retries.
import type { BackoffOptions } from "backoff-fetch";
import type { Scenario } from "../case.ts";
import { inVirtualTime, getTimeMs, type Random, createSeededRandom, sleep } from "../clock.ts";
import type { ClientFactory } from "../client-factory.ts";
import { LimitEnforcer } from "../rate-limited-upstream.ts";
import { createTokenBucket } from "../limiters.ts";
import { runWorkerPool } from "../load.ts";
import { createNetwork, ORIGIN } from "../network.ts";
import { getPct, getQuantile } from "../statistics.ts";
import { type SimulatedResponse, OK, type Upstream } from "../upstreams.ts";

/** Returns the request for a call index. */
export type RequestFactory = (index: number) => [path: string, createInit?: RequestInit];

/** Starts `count` calls, `intervalMs` apart, independently of earlier results. */
export interface Stream {
  count: number;
  intervalMs?: number;
  startMs?: number;
  createRequest: RequestFactory;
}

interface Environment {
  /** Creates a new upstream for each run. */
  createServer: (random: Random) => Upstream;
  options?: BackoffOptions;
}

interface Result {
  ok: boolean;
  start: number;
  ms: number;
}

const getLatencyQuantile = (results: Result[], fraction: number) =>
  getQuantile(
    results.map(({ ms }) => ms),
    fraction,
  );
const getLostPct = (results: Result[]) => getPct(results, ({ ok }) => !ok);

function setUpClient({ createServer, options }: Environment, createClient: ClientFactory, seed: number) {
  const jitter = createSeededRandom(seed + 1);
  const { fetch, log } = createNetwork(createServer(createSeededRandom(seed + 2)), {
    drawRequestMs: () => 10 + 30 * jitter(),
    drawResponseMs: () => 20,
  });
  const client = createClient(fetch, { options });

  async function send([path, createInit]: ReturnType<RequestFactory>): Promise<Result> {
    const start = getTimeMs();
    const response = await client(ORIGIN + path, createInit).catch(() => undefined);
    return { ok: response?.status === 200, start, ms: getTimeMs() - start };
  }
  function runStream({ count, intervalMs = 0, startMs = 0, createRequest }: Stream): Promise<Result[]> {
    const call = (_: unknown, index: number) =>
      sleep(startMs + index * intervalMs).then(() => send(createRequest(index)));
    return Promise.all(Array.from({ length: count }, call));
  }
  return { send, runStream, log, countRejections: () => log.filter(({ status }) => status !== 200).length };
}

function createScenario<Metric extends string>(
  environment: Environment,
  runTraffic: (harness: ReturnType<typeof setUpClient>) => Promise<Record<Metric, number>>,
): Scenario<Metric> {
  return (createClient, seed) => inVirtualTime(seed, () => runTraffic(setUpClient(environment, createClient, seed)));
}

/** Metrics cover the `measured` calls. The `background` calls, if any, trigger the server's fault. */
export function createTrafficScenario({
  measured,
  background,
  ...environment
}: Environment & { measured: Stream; background?: Stream }) {
  return createScenario(environment, async ({ runStream, countRejections }) => {
    const [results] = await Promise.all([runStream(measured), background && runStream(background)]);
    return {
      lostPct: getLostPct(results),
      p50Ms: getLatencyQuantile(results, 0.5),
      p99Ms: getLatencyQuantile(results, 0.99),
      rejectionCount: countRejections(),
    };
  });
}

/** A worker pool makes `count` calls. */
export function createWorkerPoolScenario({
  count,
  concurrency,
  createRequest,
  ...environment
}: Environment & { count: number; concurrency: number; createRequest: RequestFactory }) {
  return createScenario(environment, async ({ send, log }) => {
    const results: Result[] = [];
    await runWorkerPool({ callCount: count, concurrency }, async (index) =>
      results.push(await send(createRequest(index))),
    );
    return { lostPct: getLostPct(results), settledS: getTimeMs() / 1000, requestCount: log.length };
  });
}

interface Overload {
  perSecond: number;
  /** The rate of calls, as a multiple of the limit. */
  load: number;
  serviceMs: number;
  options?: BackoffOptions;
  createInit?: () => RequestInit;
}

/** The offered load exceeds the limit, and calls time out. `wastedPct` is the capacity that served no caller. */
export function createOverloadScenario({ perSecond, load, serviceMs, options, createInit }: Overload) {
  const [warmUpS, seconds] = [30, 120];
  const createServer = (): Upstream => {
    const enforcer = new LimitEnforcer({ requests: createTokenBucket({ perSecond, burst: perSecond }) }, "retry-after");
    return ({ timeMs }) => enforcer.handleRequest({ timeMs, serviceMs: serviceMs });
  };
  return createScenario({ createServer, options }, async ({ runStream, countRejections }) => {
    const count = perSecond * load * seconds;
    const results = await runStream({
      count,
      intervalMs: 1000 / perSecond / load,
      createRequest: () => ["/v1/answers", createInit?.()],
    });
    const served = results.filter(({ ok, start }) => ok && start >= warmUpS * 1000);
    return {
      wastedPct: Math.max(0, 100 - (100 * served.length) / (perSecond * (seconds - warmUpS))),
      addedMs: getLatencyQuantile(served, 0.5) - serviceMs,
      rejectedPerCall: countRejections() / count,
    };
  });
}

interface Writes extends Omit<Stream, "createRequest"> {
  method: string;
  /** The failure, if any, of a write that arrives `ms` into a run. */
  getFailure(ms: number, random: Random): SimulatedResponse | false;
}

const WRITE_RUNS = 40;

/** Numbered writes go to one URL, in many runs. `outOfOrderCount` counts those that took effect after a later one. */
export function createWriteOrderScenario({
  method,
  getFailure,
  ...timing
}: Writes): Scenario<"outOfOrderCount" | "lastWriteLostCount"> {
  const createRequest: RequestFactory = (index) => ["/v1/settings/7", { method, body: String(index) }];
  return (createClient, seed) =>
    inVirtualTime(seed, async () => {
      const metrics = { outOfOrderCount: 0, lastWriteLostCount: 0 };
      for (let run = 0; run < WRITE_RUNS; run++) {
        const start = getTimeMs();
        let latest = -1;
        const applyWrite = (write: number) => {
          if (write < latest) metrics.outOfOrderCount++;
          latest = Math.max(latest, write);
          return OK;
        };
        const createServer: Environment["createServer"] = (random) => (request) =>
          getFailure(request.timeMs - start, random) || applyWrite(Number(request.body));
        await setUpClient({ createServer }, createClient, seed + run * 7).runStream({ ...timing, createRequest });
        if (latest !== timing.count - 1) metrics.lastWriteLostCount++;
      }
      return metrics;
    });
}
