// Draws one server and its traffic from a seed, and runs a client against them.
import { inVirtualTime, getTimeMs, type Random, createSeededRandom, sleep } from "../clock.ts";
import type { ClientFactory } from "../client-factory.ts";
import { LimitEnforcer } from "../rate-limited-upstream.ts";
import {
  createTokenBucket,
  createConcurrencyCap,
  createFixedWindow,
  type Limiter,
  createSlidingWindow,
} from "../limiters.ts";
import { runWorkerPool } from "../load.ts";
import { createJitteredLatency, drawLatency, createNetwork, ORIGIN } from "../network.ts";
import { createSampler } from "../sampler.ts";
import type { SimulatedResponse } from "../upstreams.ts";
import { drawFault, type Fault, getFaultKey, type LimitModel, type Rejection } from "./faults.ts";
import { type Call, drawCalls, drawStream, type Stream } from "./traffic.ts";

/** Longer than the slowest job that can be drawn: one worker, 600 calls and 9 attempts of 2 minutes each. */
const MAX_RUN_MS = 14 * 86_400_000;
const OVERSIZED_PADDING = "word".repeat(5000);

export interface DrawnScenario {
  /** The mean time that the server takes for a success. */
  serviceMs: number;
  /** The mean time that it takes for a rejection. */
  rejectionMs: number;
  /** The mean network latency in each direction. */
  hopMs: number;
  faults: Fault[];
  streams: Stream[];
  calls: Call[];
}

export interface CallResult {
  isServed: boolean;
  /** The requests that reached the server. */
  attemptCount: number;
  durationMs: number;
  /** The fault that rejected the last attempt, if one did. */
  lastFault?: Fault | undefined;
}

export function drawScenario(seed: number): DrawnScenario {
  const sampler = createSampler(seed);
  const { logUniform, choose } = sampler;
  const serviceMs = choose(logUniform(10, 1000), logUniform(10, 10_000), logUniform(1000, 120_000));
  const streams = Array.from({ length: choose(1, 1, 2, 3) }, () => drawStream(sampler));
  const calls = drawCalls(sampler, streams);
  const faults = Array.from({ length: choose(1, 1, 2, 3) }, () => drawFault(sampler, calls, serviceMs));
  return { serviceMs, rejectionMs: choose(0, 0, serviceMs), hopMs: logUniform(3, 60), faults, streams, calls };
}

function createLimiter(limit: LimitModel): Limiter {
  if (limit.model === "bucket") return createTokenBucket(limit);
  if (limit.model === "concurrency") return createConcurrencyCap(limit);
  return limit.model === "fixed window" ? createFixedWindow(limit) : createSlidingWindow(limit);
}

const createRejection = ({ status, retryAfterS }: Rejection): SimulatedResponse => ({
  status,
  headers: retryAfterS ? { "retry-after": `${retryAfterS}` } : undefined,
});

/** Returns the fault's response to a request that it applies to, or `undefined` if it has no effect. */
type FaultHandler = (key: string, timeMs: number, serviceMs: number) => SimulatedResponse | undefined;

function createFaultHandler(fault: Fault, random: Random): FaultHandler {
  switch (fault.kind) {
    case "limit": {
      const enforcers = new Map<string, LimitEnforcer>();
      const createEnforcer = () =>
        new LimitEnforcer({ requests: createLimiter(fault) }, fault.headerFormat, fault.status);
      return (key, timeMs, serviceMs) => {
        if (!enforcers.has(key)) enforcers.set(key, createEnforcer());
        return enforcers.get(key)!.handleRequest({ timeMs, serviceMs });
      };
    }
    case "noise":
      return () => (random() < fault.ratio ? createRejection(fault) : undefined);
    case "episode":
      return (_key, timeMs) =>
        timeMs >= fault.startMs && timeMs < fault.endMs && random() < fault.ratio ? createRejection(fault) : undefined;
    case "false quota": {
      const headers = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": `${fault.resetS}` };
      return () => (random() < fault.ratio ? { status: 200, headers } : undefined);
    }
    default:
      return () => createRejection(fault);
  }
}

/** Faults apply in order, and the first that rejects a request ends it. */
function createServer({ faults, serviceMs, rejectionMs }: DrawnScenario, random: Random) {
  const handlers = faults.map((fault) => createFaultHandler(fault, random));
  return (call: Call, timeMs: number): SimulatedResponse & { fault?: Fault } => {
    const drawnServiceMs = drawLatency(serviceMs, random);
    let headers: SimulatedResponse["headers"];
    for (const [index, fault] of faults.entries()) {
      const key = getFaultKey(fault, call);
      const response = key === undefined ? undefined : handlers[index]!(key, timeMs, drawnServiceMs);
      if (!response) continue;
      if (response.status !== 200)
        return { ...response, serviceMs: drawLatency(rejectionMs, random) || undefined, fault };
      headers = { ...headers, ...response.headers };
    }
    return { status: 200, headers, serviceMs: drawnServiceMs };
  };
}

export function createRequestInit({ streams, faults }: DrawnScenario, call: Call): RequestInit {
  const { index, method, tenant, operation } = call;
  const headers: Record<string, string> = { authorization: `Bearer ${tenant}`, "x-call-index": `${index}` };
  if (method === "GET") return { headers };
  if (streams[call.streamIndex]!.hasIdempotencyKey) headers["idempotency-key"] = `key-${index}`;
  const isOversized = faults.some((fault) => fault.kind === "poisoned bodies" && getFaultKey(fault, call));
  const input = `${index}${isOversized ? OVERSIZED_PADDING : ""}`;
  return { method, headers, body: JSON.stringify({ model: operation || undefined, input }) };
}

/** `seed` determines the noise, the latencies and the jitter. Results are in the order of `scenario.calls`. */
export async function runScenario(
  scenario: DrawnScenario,
  createClient: ClientFactory,
  seed: number,
): Promise<CallResult[]> {
  const { calls, streams, hopMs } = scenario;
  const results = calls.map((): CallResult => ({ isServed: false, attemptCount: 0, durationMs: 0 }));
  const random = createSeededRandom(seed + 1);
  const handleRequest = createServer(scenario, random);
  const { fetch } = createNetwork(
    ({ timeMs, getHeader }) => {
      const index = Number(getHeader("x-call-index"));
      const response = handleRequest(calls[index]!, timeMs);
      results[index]!.attemptCount++;
      results[index]!.lastFault = response.fault;
      return response;
    },
    createJitteredLatency(hopMs, random),
  );

  async function runStreams() {
    const client = createClient(fetch, {});
    async function sendCall(call: Call) {
      const startMs = getTimeMs();
      const response = await client(ORIGIN + call.path, createRequestInit(scenario, call)).catch(() => undefined);
      Object.assign(results[call.index]!, { isServed: response?.ok ?? false, durationMs: getTimeMs() - startMs });
    }
    async function runStream({ startMs, workerCount }: Stream, streamIndex: number) {
      const streamCalls = calls.filter((call) => call.streamIndex === streamIndex);
      if (!workerCount) return Promise.all(streamCalls.map((call) => sleep(call.startMs).then(() => sendCall(call))));
      await sleep(startMs);
      return runWorkerPool({ callCount: streamCalls.length, concurrency: workerCount }, (index) =>
        sendCall(streamCalls[index]!),
      );
    }
    await Promise.all(streams.map(runStream));
  }
  await inVirtualTime(seed, runStreams, MAX_RUN_MS);
  return results;
}
