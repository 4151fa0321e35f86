// Eight processes share one rate limit, which they declare or have to learn, with a Redis store and without.
// Usage: node --conditions=backoff-source redis.ts [--only "bucket declared"]
import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArguments } from "./lib/arguments.ts";
import { formatNumber, reportViolation, printTable } from "./lib/report.ts";
import { BUCKET, type Limiter, PER_SECOND, startApi, WINDOW } from "./redis-api.ts";
import { EXECUTABLES, RedisServer } from "./redis-server.ts";
import type { Job } from "./redis-worker.ts";

/** The total cost of a run's calls. */
const TOTAL_COST = 1600;
const MAX_TIME_RATIO = 1.25;
/** When the store is killed and restarted, as fractions of the ideal time. */
const OUTAGE = [0.35, 0.6] as const;

const createCosts = (count: number, cost = 1) => Array<number>(count).fill(cost);

/** The costs of each process's calls. */
const WORKLOADS = {
  even: createCosts(8, TOTAL_COST / 8).map((count) => createCosts(count)),
  uneven: [1000, 300, 150, 80, 40, 20, 5, 5].map((count) => createCosts(count)),
  "costs of 1 to 40": [
    createCosts(5, 40),
    createCosts(20, 10),
    createCosts(50, 4),
    ...createCosts(5, 200).map((count) => createCosts(count)),
  ],
};

type Run = [limit: "declared" | "learned", work: keyof typeof WORKLOADS, store: "none" | "on" | "restarted"];

const RUNS: Run[] = [
  ["declared", "even", "on"],
  ["declared", "uneven", "on"],
  ["declared", "costs of 1 to 40", "on"],
  ["declared", "even", "restarted"],
  ["learned", "even", "none"],
  ["learned", "even", "on"],
  ["learned", "uneven", "on"],
];

/** Starts a process and, once it is ready, returns a function that runs its job and resolves with the number of lost calls. */
async function startWorker(job: Job): Promise<() => Promise<number>> {
  const child = fork(new URL("redis-worker.ts", import.meta.url), [JSON.stringify(job)]);
  const exited = once(child, "exit").then(([code]) => {
    if (code !== 0) throw new Error(`A worker exited with ${code}`);
  });
  await Promise.race([once(child, "message"), exited]);
  return async () => {
    child.send("start");
    const [[lost]] = await Promise.all([once(child, "message"), exited]);
    return lost as number;
  };
}

async function simulateOutage(redis: RedisServer, ideal: number): Promise<void> {
  await sleep(OUTAGE[0] * ideal);
  await redis.kill();
  await sleep((OUTAGE[1] - OUTAGE[0]) * ideal);
  await redis.restart();
}

async function measureRun(limiter: Limiter, [source, work, store]: Run) {
  const ideal = limiter.getIdealTime(TOTAL_COST);
  const api = await startApi(limiter);
  const redis = store === "none" ? undefined : await RedisServer.start(EXECUTABLES.Valkey);
  try {
    const limit = source === "declared" ? limiter.limit : undefined;
    const workers = await Promise.all(
      WORKLOADS[work].map((costs) => startWorker({ api: api.url, redis: redis?.url, limit, costs })),
    );
    const outage = store === "restarted" ? simulateOutage(redis!, ideal) : undefined;
    const [losses] = await Promise.all([Promise.all(workers.map((start) => start())), outage]);
    return {
      lost: losses.reduce((sum, lost) => sum + lost),
      time: api.stats.lastAcceptedAt / ideal,
      rejectedCount: api.stats.rejectedCount,
    };
  } finally {
    api.close();
    await redis?.stop();
  }
}

const pattern = new RegExp(parseArguments().values.only ?? "");
const rows: string[][] = [];
for (const limiter of [WINDOW, BUCKET]) {
  for (const run of RUNS) {
    const name = [limiter.name, ...run].join(" ");
    if (!pattern.test(name)) continue;
    const [source, , store] = run;
    const { lost, time, rejectedCount } = await measureRun(limiter, run);
    if (lost && store !== "none") reportViolation(`${name}: ${lost} calls were lost`);
    if (source === "declared" && store === "on" && (rejectedCount || time > MAX_TIME_RATIO)) {
      reportViolation(`${name}: ${rejectedCount} rejections, in ${formatNumber(time, 2)} times the ideal`);
    }
    console.error(`${name}: ${formatNumber(time, 2)} times the ideal`);
    rows.push([limiter.name, ...run, formatNumber(lost), formatNumber(time, 2), formatNumber(rejectedCount)]);
  }
}
console.log(
  `8 processes start at once, and use ${formatNumber(TOTAL_COST)} against a limit of ${PER_SECOND} a second.\n`,
);
printTable(["Server", "Limit", "Work", "Store", "Lost", "Time / ideal", "429s"], rows, 4);
