// The fleet's scenarios at other rates and latencies. A threshold is higher where latency or a low rate requires it.
import { type Case, defineCase, type Scenario } from "../case.ts";
import type { FixedWindow, LimitConfig, TokenBucket } from "../rate-limited-upstream.ts";
import {
  type Conditions,
  createFlakyScenario,
  type IsolationConditions,
  createIsolationScenario,
  createOutageScenario,
  createRateLimitScenario,
  createSlowTailScenario,
  createExhaustedQuotaScenario,
  createStallScenario,
} from "./scenarios.ts";

/** A comparison with no retries sums these seeds, whatever the seed of the run. */
const COMPARISON_SEEDS = [1, 2, 3, 4, 5];

function describeBucket(perSecond: number, burst: number): TokenBucket {
  return { perSecond, burst, hint: "retry-after" };
}

function describeWindow(limit: number, seconds: number, hint: FixedWindow["hint"] = "retry-after"): FixedWindow {
  return { limit, windowMs: seconds * 1000, hint };
}

function createBatch(limiter: LimitConfig, callCount: number, overrides?: Conditions & { concurrency?: number }) {
  return createRateLimitScenario({ limiter, callCount, concurrency: 100, ...overrides });
}

function createRestart(overrides: Conditions & { downMs?: number; perSecond?: number }) {
  return createOutageScenario({ downMs: 5000, perSecond: 100, ...overrides });
}

/** The server runs at 80% of its capacity, and stalls for 5 s. */
function createStall(perSecond: number, timeout: number, overrides?: Conditions) {
  const server = { perSecond: perSecond / 0.8, backlogMs: 3000, stallAt: 5000, stallMs: 5000 };
  return createStallScenario({ perSecond, timeout, seconds: 90, server, ...overrides });
}

function createSharedOrigin(overrides: Partial<IsolationConditions> & Pick<IsolationConditions, "fault">) {
  const traffic = { perSecond: 100, faultyPerSecond: 20, seconds: 30, ratio: 0.05 };
  return createIsolationScenario({ ...traffic, paths: ["/search", "/items"], ...overrides });
}

/** At a low rate, random arrivals decide how soon any client recovers, so each metric is a ratio to `retries: 0`. */
function createStallComparison(perSecond: number): Scenario<"lostRatio" | "recoveryRatio"> {
  return async (createClient) => {
    async function sumMetrics(options?: Conditions["options"]) {
      const runScenario = createStall(perSecond, 1000, { options });
      const sums = { lostPct: 0, recoveryS: 0 };
      for (const seed of COMPARISON_SEEDS) {
        const metrics = await runScenario(createClient, seed);
        sums.lostPct += metrics.lostPct;
        sums.recoveryS += metrics.recoveryS;
      }
      return sums;
    }
    const [actual, baseline] = [await sumMetrics(), await sumMetrics({ retries: 0 })];
    return { lostRatio: actual.lostPct / baseline.lostPct, recoveryRatio: actual.recoveryS / baseline.recoveryS };
  };
}

const getPacingThresholds = (timeVsIdeal: number, rejectedPerCall: number) => ({
  lostPct: 0,
  timeVsIdeal,
  rejectedPerCall,
});
const restartThresholds = { lostPct: 0, loadWhileDown: 1.1, drainS: 3.8, peakLoad: 3 };
const isolationThresholds = { lostPct: 0, p99Ms: 300 };

/** Each simulates 30,000 calls or more, so only the benchmark runs them. */
export const largeVariations: Case[] = [
  defineCase("a restart at 1,500 a second", createRestart({ perSecond: 1500, latencyMs: 10 }), restartThresholds),
  defineCase("a stall at 800 a second", createStall(800, 1000), { lostPct: 12, sentPerCall: 1.2, recoveryS: 12 }),
  defineCase(
    "a limit of 1,500 a second",
    createBatch(describeBucket(1500, 1500), 30_000, { concurrency: 1000 }),
    getPacingThresholds(1.12, 0.04),
  ),
  defineCase("a stall at 40 a second, against no retries", createStallComparison(40), {
    lostRatio: 0.65,
    recoveryRatio: 1.3,
  }),
];

export const fleetVariations: Case[] = [
  defineCase("a restart at 5 a second", createRestart({ perSecond: 5 }), {
    lostPct: 0,
    loadWhileDown: 1.6,
    drainS: 4.5,
  }),
  defineCase("a restart of an upstream that takes 3 s", createRestart({ latencyMs: 3000 }), {
    lostPct: 0,
    loadWhileDown: 1.2,
    drainS: 12,
    peakLoad: 3,
  }),
  defineCase("a restart behind paths made of names", createRestart({ pathShape: "names" }), restartThresholds),
  defineCase(
    "a restart behind top-level names",
    createRestart({ pathShape: "top-level names", credential: "x-api-key" }),
    restartThresholds,
  ),
  defineCase("an outage of 20 s", createRestart({ downMs: 20_000 }), {
    lostPct: 0,
    loadWhileDown: 1.05,
    peakLoad: 3,
  }),
  defineCase("flaky and slow", createFlakyScenario({ ratio: 0.2, perSecond: 100, seconds: 60, latencyMs: 3000 }), {
    lostPct: 0,
    sentPerCall: 1.28,
  }),
  defineCase("half failing", createFlakyScenario({ ratio: 0.5, perSecond: 100, seconds: 60 }), {
    lostPct: 0.4,
    sentPerCall: 2.05,
  }),
  defineCase("a stall at 40 a second", createStall(40, 1000), { sentPerCall: 1.2, recoveryS: 16 }),
  defineCase("a stall with a tight timeout", createStall(160, 500), { lostPct: 16, sentPerCall: 1.2, recoveryS: 16 }),
  defineCase("a stall at 20 a second, against no retries", createStallComparison(20), {
    lostRatio: 0.65,
    recoveryRatio: 1.3,
  }),

  defineCase(
    "a limit of 5 a second",
    createBatch(describeBucket(5, 5), 300, { concurrency: 20 }),
    getPacingThresholds(1.1, 0.13),
  ),
  defineCase("a half-second bucket", createBatch(describeBucket(50, 25), 3000), getPacingThresholds(1.15, 0.04)),
  defineCase(
    "a limit met by one worker",
    createBatch(describeBucket(10, 10), 600, { concurrency: 1 }),
    getPacingThresholds(1.1, 0.06),
  ),
  defineCase(
    "a limit on an upstream that takes 1 s",
    createBatch(describeBucket(50, 50), 3000, { concurrency: 200, latencyMs: 1000 }),
    getPacingThresholds(1.15, 0.3),
  ),
  defineCase(
    "a limit on an upstream that takes 3 s",
    createBatch(describeBucket(50, 50), 3000, { concurrency: 400, latencyMs: 3000 }),
    getPacingThresholds(1.7, 0.25),
  ),
  defineCase("a 10 s window", createBatch(describeWindow(100, 10), 1000), getPacingThresholds(1.12, 0.1)),
  defineCase("a 60 s window", createBatch(describeWindow(100, 60), 1000), getPacingThresholds(1.05, 0.1)),
  defineCase(
    "a 1 s window with no hint",
    createBatch(describeWindow(50, 1, "none"), 3000),
    getPacingThresholds(1.15, 0.04),
  ),
  defineCase(
    "a 10 s window with no hint",
    createBatch(describeWindow(100, 10, "none"), 1000),
    getPacingThresholds(1.25, 0.14),
  ),
  defineCase(
    "a 60 s window with no hint",
    createBatch(describeWindow(100, 60, "none"), 1000),
    getPacingThresholds(1.25, 0.14),
  ),
  defineCase(
    "a 1 s window with a quota",
    createBatch(describeWindow(50, 1, "ratelimit"), 3000, { latencyMs: 300 }),
    getPacingThresholds(1.05, 0.02),
  ),
  defineCase(
    "a limit behind paths made of names",
    createBatch(describeBucket(50, 50), 3000, { pathShape: "names" }),
    getPacingThresholds(1.06, 0.05),
  ),
  defineCase(
    "a quota behind top-level names",
    createBatch(describeWindow(100, 60, "ratelimit"), 1000, { pathShape: "top-level names" }),
    getPacingThresholds(1.05, 0.03),
  ),
  defineCase(
    "a limit that doubles",
    createBatch({ ...describeBucket(50, 50), change: { atMs: 20_000, factor: 2 } }, 7000),
    getPacingThresholds(1.2, 0.03),
  ),
  defineCase(
    "a limit that falls to a fifth",
    createBatch({ ...describeBucket(50, 50), change: { atMs: 20_000, factor: 0.2 } }, 1500),
    getPacingThresholds(1.15, 0.11),
  ),
  defineCase("an exhausted quota with no hint", createExhaustedQuotaScenario({ callCount: 500, headers: {} }), {
    sentPerCall: 1.05,
    settledS: 70,
  }),

  defineCase(
    "beside a broken route that has most of the traffic",
    createSharedOrigin({ fault: "broken", perSecond: 10, faultyPerSecond: 200 }),
    { ...isolationThresholds, p99Ms: 650, faultyMaxS: 330 },
  ),
  defineCase(
    "beside a limited route of names",
    createSharedOrigin({ fault: "limited", pathShape: "names" }),
    isolationThresholds,
  ),
  defineCase(
    "beside a tenant with another API key",
    createSharedOrigin({ fault: "limited", paths: ["/items", "/items"], credential: "Private-Token" }),
    isolationThresholds,
  ),
  defineCase(
    "a slow tail on a slow upstream",
    createSlowTailScenario({
      ratio: 0.02,
      slowMs: 8000,
      perSecond: 20,
      seconds: 120,
      latencyMs: 500,
      options: { hedge: true },
    }),
    { sentPerCall: 1.08, p99Ms: 1600 },
  ),
];
