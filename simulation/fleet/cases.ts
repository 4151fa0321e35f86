// Outages, stalls and plain limits, each with the thresholds for backoff-fetch.
import { type Case, defineCase } from "../case.ts";
import type { TokenBucket } from "../rate-limited-upstream.ts";
import {
  createFlakyScenario,
  createSequentialScenario,
  createIsolationScenario,
  createOutageScenario,
  createRateLimitScenario,
  createSlowTailScenario,
  createExhaustedQuotaScenario,
  createStallScenario,
} from "./scenarios.ts";

const batch = { callCount: 3000, concurrency: 100 };
const bucket: TokenBucket = { perSecond: 50, burst: 50, hint: "retry-after" };
const server = { perSecond: 200, backlogMs: 3000, stallAt: 5000, stallMs: 5000 };
const sharedOrigin = { perSecond: 100, faultyPerSecond: 20, seconds: 30, ratio: 0.05 };
/** One case is a small sample of an adaptive limiter, so these thresholds are loose. The sweep's are strict. */
const paced = { lostPct: 0, rejectedPerCall: 0.1, timeVsIdeal: 1.2 };
const unaffected = { lostPct: 0, p99Ms: 300, faultyMaxS: 700 };

export const fleetCases: Case[] = [
  // 0.8% of calls need a third retry. In a shorter run, chance alone can make that 1% and so move the p99.
  defineCase("flaky 20%", createFlakyScenario({ ratio: 0.2, perSecond: 100, seconds: 180 }), {
    lostPct: 0,
    sentPerCall: 1.28,
    p99Ms: 650,
  }),
  defineCase(
    "flaky 10%, 3 s latency",
    createFlakyScenario({ ratio: 0.1, perSecond: 100, seconds: 90, latencyMs: 3000 }),
    {
      lostPct: 0.1,
      p99Ms: 12_000,
    },
  ),
  defineCase("sequential caller", createSequentialScenario({ callCount: 200, downMs: 3000 }), {
    lostPct: 0,
    sentPerCall: 2.2,
  }),
  defineCase("5 s restart", createOutageScenario({ downMs: 5000, perSecond: 100 }), {
    lostPct: 0,
    loadWhileDown: 1.1,
    drainS: 3.8,
    peakLoad: 3,
  }),
  defineCase("90 s outage", createOutageScenario({ downMs: 90_000, perSecond: 50 }), {
    lostPct: 78,
    loadWhileDown: 1.05,
    peakLoad: 3.2,
  }),
  defineCase("stall at 80% load", createStallScenario({ perSecond: 160, seconds: 90, timeout: 1000, server }), {
    lostPct: 12,
    sentPerCall: 1.2,
    recoveryS: 12,
  }),

  defineCase(
    "window limit, Retry-After",
    createRateLimitScenario({ ...batch, limiter: { limit: 50, windowMs: 1000, hint: "retry-after" } }),
    paced,
  ),
  defineCase(
    "minute limit, RateLimit",
    createRateLimitScenario({
      ...batch,
      callCount: 1000,
      limiter: { limit: 100, windowMs: 60_000, hint: "ratelimit" },
    }),
    { lostPct: 0, rejectedPerCall: 0.02, timeVsIdeal: 1.05 },
  ),
  defineCase(
    "bucket limit, Retry-After",
    createRateLimitScenario({ ...batch, limiter: { ...bucket, burst: 10 } }),
    paced,
  ),
  defineCase(
    "bucket limit, no hint",
    createRateLimitScenario({ ...batch, limiter: { ...bucket, hint: "none" } }),
    paced,
  ),
  defineCase(
    "Promise.all of 2000",
    createRateLimitScenario({ callCount: 2000, concurrency: 2000, limiter: bucket }),
    paced,
  ),
  defineCase(
    "8 processes, one limit",
    createRateLimitScenario({ ...batch, concurrency: 160, processes: 8, limiter: bucket }),
    {
      ...paced,
      rejectedPerCall: 0.15,
    },
  ),
  defineCase("exhausted quota", createExhaustedQuotaScenario({ callCount: 500, headers: { "retry-after": "1" } }), {
    sentPerCall: 1.3,
    settledS: 90,
  }),

  defineCase(
    "next to a broken route",
    createIsolationScenario({ ...sharedOrigin, fault: "broken", paths: ["/v1/reports", "/v1/items"] }),
    unaffected,
  ),
  defineCase(
    "next to a limited route",
    createIsolationScenario({ ...sharedOrigin, fault: "limited", paths: ["/v1/search", "/v1/items"] }),
    unaffected,
  ),
  defineCase(
    "next to a limited tenant",
    createIsolationScenario({ ...sharedOrigin, fault: "limited", paths: ["/v1/items", "/v1/items"] }),
    unaffected,
  ),

  defineCase(
    "hedged slow tail",
    createSlowTailScenario({ ratio: 0.03, slowMs: 2000, perSecond: 100, seconds: 60, options: { hedge: true } }),
    { lostPct: 0, sentPerCall: 1.08, p99Ms: 200 },
  ),
];
