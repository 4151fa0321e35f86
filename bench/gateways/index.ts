// Real nginx, Traefik and express-rate-limit. The argument is the number of calls at a rate limit.
import express from "express";
import { rateLimit } from "express-rate-limit";
import { filterByTitle } from "../lib/arguments.ts";
import { getCountArgument } from "../lib/report.ts";
import { runCase, saveForChart, type CaseResult, CONFIGURED_PEER } from "../lib/results.ts";
import { printResults } from "../lib/results-table.ts";
import type { ClientFactory } from "../../simulation/client-factory.ts";
import { configuredBottleneck, tunedPeers } from "../lib/peers.ts";
import { type Job, runJob } from "./job.ts";
import { getPathWith } from "./conda.ts";
import { isInstalled, createNginxLimitConn, createNginxLimitReq, createTraefik } from "./programs.ts";

const THRESHOLDS = { lostPct: 0, timeVsIdeal: 1.25, rejectedPerCall: 0.25 };

const calls = getCountArgument(800);
const createRateLimitedJob = (burst: number) => ({ calls, serviceMs: 20, limit: { perSecond: 50, burst } });
const concurrencyLimitedJob = { calls: Math.ceil(calls / 2), serviceMs: 300, limit: { concurrent: 8 } };

const JOBS: (Job & { title: string })[] = [
  { title: "nginx limit_req, 503", ...createRateLimitedJob(20), gateway: createNginxLimitReq(50, 20) },
  { title: "nginx limit_req, 429", ...createRateLimitedJob(20), gateway: createNginxLimitReq(50, 20, 429) },
  { title: "nginx limit_conn", ...concurrencyLimitedJob, gateway: createNginxLimitConn(8) },
  {
    title: "Traefik rateLimit",
    ...createRateLimitedJob(50),
    gateway: createTraefik({ rateLimit: { average: 50, burst: 50 } }),
  },
  { title: "Traefik inFlightReq", ...concurrencyLimitedJob, gateway: createTraefik({ inFlightReq: { amount: 8 } }) },
  {
    title: "express-rate-limit",
    ...createRateLimitedJob(50),
    gateway: async (origin) => ({ origin, close() {} }),
    wrap: (handler) => express().use(rateLimit({ limit: 50, windowMs: 1000 }), handler),
  },
];

/** Even spacing suits a window and a bucket alike, and allows for the jitter of real sockets. */
const evenlySpacedBottleneck: ClientFactory = (transport, { knownLimits }) =>
  configuredBottleneck(transport, { knownLimits: { requests: { ...knownLimits?.requests, burst: undefined } } });

if (!isInstalled("nginx") || !isInstalled("traefik")) process.env.PATH = getPathWith("gateways", ["nginx", "traefik"]);

const caseResults: CaseResult[] = [];
for (const job of filterByTitle(JOBS)) {
  console.error(`Sending through ${job.title}`);
  const run = (createClient: ClientFactory) => runJob(job, createClient);
  caseResults.push(
    await runCase(
      { title: job.title, run, thresholds: THRESHOLDS },
      { ...tunedPeers, [CONFIGURED_PEER]: evenlySpacedBottleneck },
    ),
  );
}
printResults(caseResults);
saveForChart("gateways", caseResults);
