// Runs samples of a family, and compares each with the minimum time that its limit allows.
import type { Thresholds, Case } from "../case.ts";
import { inVirtualTime, getTimeMs, type Random, createSeededRandom, sleep } from "../clock.ts";
import type { ClientFactory } from "../client-factory.ts";
import { LimitEnforcer } from "../rate-limited-upstream.ts";
import { runWorkerPool } from "../load.ts";
import { createJitteredLatency, createNetwork, ORIGIN } from "../network.ts";
import { createSampler, getSampleSeeds, type Sampler } from "../sampler.ts";
import { getMean } from "../statistics.ts";
import { type SimulatedResponse, type SimulatedRequest, OK } from "../upstreams.ts";
import type { Sample } from "./draw.ts";

export type SweepMetric =
  "lostPct" | "timeVsIdeal" | "worstTimeVsIdeal" | "rejectedPerCall" | "latePct" | "worstAddedS";

export interface Family extends Case {
  /** Whether its limit is one that Bottleneck can be configured with. */
  hasKnownLimit: boolean;
}

/** A sample, with the random parameters of its calls drawn. */
interface Plan extends Sample {
  hopMs: number;
  work: { ms: number; tokens?: number; startsAt?: number }[];
}

type ServerFactory = (
  plan: Plan,
  random: Random,
) => (request: SimulatedRequest) => SimulatedResponse | Promise<SimulatedResponse>;

const SAMPLES = 12;
/** A call that takes longer is late. */
const LATE_THRESHOLD_MS = 2000;
const MAX_RUN_MS = 4 * 3_600_000;

const toLimitedRequest = (plan: Plan, { timeMs, body, query }: SimulatedRequest) => ({
  timeMs,
  body,
  serviceMs: plan.work[Number(query.slice("?n=".length))]!.ms,
});

function drawPlan(drawSample: (sampler: Sampler) => Sample, seed: number): Plan {
  const sampler = createSampler(seed);
  const hopMs = sampler.logUniform(3, 60);
  const sample = drawSample(sampler);
  const { calls, serviceMs, meanTokens, arrivalsPerSecond } = sample;
  const drawExponential = () => -Math.log(1 - sampler.uniform());
  let timeMs = 0;
  const work = Array.from({ length: calls }, () => ({
    ms: serviceMs * (0.5 + sampler.uniform()),
    tokens: meanTokens && Math.ceil(meanTokens * Math.min(drawExponential(), 6)),
    startsAt: arrivalsPerSecond && (timeMs += (drawExponential() * 1000) / arrivalsPerSecond),
  }));
  return { ...sample, hopMs, work };
}

const createRejectingServer: ServerFactory = (plan, random) => {
  const enforcer = new LimitEnforcer(plan.createLimiters(), plan.headerFormat, plan.status);
  return (request) => {
    const work = toLimitedRequest(plan, request);
    const isNoise = !enforcer.getWaitMs(work) && random() < (plan.noiseRatio ?? 0);
    const response = isNoise ? enforcer.reject(work) : enforcer.handleRequest(work);
    return { ...response, headers: { ...response.headers, date: new Date(Date.now()).toUTCString() } };
  };
};

/** Queues each request until the limit admits it, so that a job with no client takes the minimum time. */
const createIdealServer: ServerFactory = (plan) => {
  const enforcer = new LimitEnforcer(plan.createLimiters(), "silent");
  const serve = async (request: SimulatedRequest) => {
    const getRequest = () => toLimitedRequest(plan, { ...request, timeMs: getTimeMs() });
    // Polls each second, since the limit may change.
    for (let wait; (wait = enforcer.getWaitMs(getRequest()));) await sleep(Math.min(Math.ceil(wait), 1000));
    return enforcer.handleRequest(getRequest());
  };
  let queueTail = Promise.resolve(OK);
  return (request) => (queueTail = queueTail.then(() => serve(request)));
};

function runPlan(plan: Plan, createServer: ServerFactory, createClient: ClientFactory, seed: number) {
  const main = async () => {
    const random = createSeededRandom(seed + 1);
    const { fetch, log, served } = createNetwork(createServer(plan, random), createJitteredLatency(plan.hopMs, random));
    const client = createClient(fetch, plan);
    const counts = { lost: 0, late: 0 };

    async function sendCall(index: number) {
      const { tokens } = plan.work[index]!;
      const target = `/v1/${tokens ? "chat" : `items/${index}`}?n=${index}`;
      const init = tokens ? { method: "POST", body: "word".repeat(tokens) } : undefined;
      const start = getTimeMs();
      const response = await client(ORIGIN + target, init).catch(() => undefined);
      if (!response?.ok || !served.has(target)) counts.lost++;
      if (!response?.ok || getTimeMs() - start > LATE_THRESHOLD_MS) counts.late++;
    }

    await (plan.arrivalsPerSecond
      ? Promise.all(plan.work.map(({ startsAt = 0 }, index) => sleep(startsAt).then(() => sendCall(index))))
      : runWorkerPool({ callCount: plan.calls, concurrency: plan.workerCount ?? plan.calls }, sendCall));
    return {
      ...counts,
      calls: plan.calls,
      rejectionCount: log.filter(({ status }) => status !== 200).length,
      ms: getTimeMs(),
    };
  };
  return inVirtualTime(seed, main, MAX_RUN_MS);
}

/** `timeVsIdeal` is a geometric mean. */
export function defineFamily(
  title: string,
  drawSample: (sampler: Sampler) => Sample,
  thresholds: Thresholds<SweepMetric>,
): Family {
  const idealMsBySeed = new Map<number, number>();

  async function runSample(createClient: ClientFactory, seed: number) {
    const plan = drawPlan(drawSample, seed);
    if (!idealMsBySeed.has(seed))
      idealMsBySeed.set(seed, (await runPlan(plan, createIdealServer, (fetch) => fetch, seed)).ms);
    return { ...(await runPlan(plan, createRejectingServer, createClient, seed)), idealMs: idealMsBySeed.get(seed)! };
  }

  async function run(
    createClient: ClientFactory,
    seed: number,
    samples = SAMPLES,
  ): Promise<Record<SweepMetric, number>> {
    const runs: Awaited<ReturnType<typeof runSample>>[] = [];
    for (const sampleSeed of getSampleSeeds(title, seed, samples)) runs.push(await runSample(createClient, sampleSeed));
    const times = runs.map(({ ms, idealMs }) => ms / idealMs);
    return {
      lostPct: getMean(runs.map(({ lost, calls }) => (100 * lost) / calls)),
      timeVsIdeal: Math.exp(getMean(times.map(Math.log))),
      worstTimeVsIdeal: Math.max(...times),
      rejectedPerCall:
        getMean(runs.map(({ rejectionCount }) => rejectionCount)) / getMean(runs.map(({ calls }) => calls)),
      latePct: getMean(runs.map(({ late, calls }) => (100 * late) / calls)),
      worstAddedS: Math.max(...runs.map(({ ms, idealMs }) => (ms - idealMs) / 1000)),
    };
  }
  return { title, run, thresholds, hasKnownLimit: !!drawSample(createSampler(1)).knownLimits };
}
