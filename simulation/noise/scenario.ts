// Servers that fail at random and have no rate limit. Each job runs with the client and with plain retries.
import type { Scenario } from "../case.ts";
import type { ClientFactory } from "../client-factory.ts";
import { inVirtualTime, getTimeMs, createSeededRandom } from "../clock.ts";
import { PATH_GENERATORS, runArrivals, runWorkerPool } from "../load.ts";
import { createJitteredLatency, drawLatency, createNetwork, ORIGIN } from "../network.ts";
import { plainRetries } from "../plain-retries.ts";
import { createSampler, getSampleSeeds, type Sampler } from "../sampler.ts";
import { getMean, getSum } from "../statistics.ts";
import type { UniformUpstream } from "../upstreams.ts";

const SAMPLES = 16;
const MAX_RUN_MS = 4 * 3_600_000;
const ARRIVAL_SECONDS = 120;
/** Multiples of the baseline's values. They cover the sampling error between two runs. */
const LOSS_MARGIN = 1.3;
const DELAY_MARGIN = 1.2;

export interface Noise {
  status: number;
  /** The probability that a request at time `timeMs` fails. */
  getFailureRatio(timeMs: number): number;
}

interface NoiseJob extends Noise {
  hopMs: number;
  serviceMs: number;
  failureMs: number;
  hasRetryAfter: boolean;
  shape: "arrivals" | "pool" | "all";
  /** For arrivals. */
  perSecond: number;
  /** For a pool or a `Promise.all`. */
  callCount: number;
  /** For a pool. */
  workerCount: number;
}

function drawNoiseJob(drawNoise: (sampler: Sampler) => Noise, seed: number): NoiseJob {
  const sampler = createSampler(seed);
  const { logUniform, choose } = sampler;
  const serviceMs = logUniform(20, 5000);
  return {
    ...drawNoise(sampler),
    hopMs: logUniform(3, 60),
    serviceMs,
    failureMs: choose(0, 0, serviceMs),
    hasRetryAfter: choose(false, false, true),
    shape: choose("arrivals", "arrivals", "pool", "all"),
    perSecond: logUniform(3, 40),
    callCount: Math.ceil(logUniform(400, 2000)),
    workerCount: Math.ceil(logUniform(8, 100)),
  };
}

/** `durationS` is the mean duration of a call, or of a worker's whole job in a pool. */
async function runNoiseJob(job: NoiseJob, createClient: ClientFactory, seed: number) {
  const { shape, callCount, workerCount } = job;
  const random = createSeededRandom(seed + 1);
  const headers = job.hasRetryAfter ? { "retry-after": "1" } : undefined;
  const upstream: UniformUpstream = ({ timeMs }) =>
    random() < job.getFailureRatio(timeMs)
      ? { status: job.status, headers, serviceMs: drawLatency(job.failureMs, random) }
      : { status: 200, serviceMs: drawLatency(job.serviceMs, random) };
  const client = createClient(createNetwork(upstream, createJitteredLatency(job.hopMs, random)).fetch, {});

  const durationsMs: number[] = [];
  let lostCount = 0;
  async function sendCall(index: number) {
    const startMs = getTimeMs();
    const response = await client(ORIGIN + PATH_GENERATORS.ids(index)).catch(() => undefined);
    if (!response?.ok) lostCount++;
    durationsMs.push(getTimeMs() - startMs);
  }
  await (shape === "arrivals"
    ? runArrivals({ perSecond: job.perSecond, seconds: ARRIVAL_SECONDS }, createSeededRandom(seed + 2), sendCall)
    : runWorkerPool({ callCount, concurrency: shape === "pool" ? workerCount : callCount }, sendCall));
  return {
    lostPct: (100 * lostCount) / durationsMs.length,
    durationS: getSum(durationsMs) / 1000 / (shape === "pool" ? workerCount : durationsMs.length),
  };
}

/** Each metric is the excess over plain retries and the margin. `extraLostPct` is that of the worst sample. */
export function createNoiseScenario(
  title: string,
  drawNoise: (sampler: Sampler) => Noise,
): Scenario<"extraLostPct" | "addedS" | "worstAddedS"> {
  return async (createClient, seed, sampleCount = SAMPLES) => {
    const extraLostPcts: number[] = [];
    const addedSeconds: number[] = [];
    for (const sampleSeed of getSampleSeeds(title, seed, sampleCount)) {
      const job = drawNoiseJob(drawNoise, sampleSeed);
      const measureClient = (factory: ClientFactory) =>
        inVirtualTime(sampleSeed, () => runNoiseJob(job, factory, sampleSeed), MAX_RUN_MS);
      const baseline = await measureClient(plainRetries);
      const actual = await measureClient(createClient);
      extraLostPcts.push(Math.max(0, actual.lostPct - LOSS_MARGIN * baseline.lostPct));
      addedSeconds.push(Math.max(0, actual.durationS - DELAY_MARGIN * baseline.durationS));
    }
    return {
      extraLostPct: Math.max(...extraLostPcts),
      addedS: getMean(addedSeconds),
      worstAddedS: Math.max(...addedSeconds),
    };
  };
}
