// One batch against a rate limit, over real sockets and in the simulation. The argument is the number of calls.
import { measureDuration } from "../lib/measure.ts";
import { createLauncher } from "../lib/remote.ts";
import { getCountArgument, formatNumber, reportViolation, PRODUCT_NAME, printTable } from "../lib/report.ts";
import {
  type ClientFactory,
  getIdealMs,
  PATH_GENERATORS,
  createProductClient,
  createRateLimitScenario,
  runWorkerPool,
} from "../../simulation/index.ts";
import { peers } from "../lib/peers.ts";
import type * as Server from "./server.ts";

const BATCH = {
  callCount: getCountArgument(1000),
  concurrency: 100,
  latencyMs: 50,
  limiter: { perSecond: 50, burst: 10, hint: "retry-after" },
} as const;
/** The maximum difference between the real and the simulated run. The two draw different random numbers. */
const TOLERANCES = { lostPct: 0, rejectedPerCall: 0.05, timeVsIdeal: 0.15 };

type Metrics = typeof TOLERANCES;

const withServer = createLauncher<typeof Server>(import.meta.resolve("./server.ts"));

function runOverSockets(createClient: ClientFactory): Promise<Metrics> {
  return withServer(async (server) => {
    const origin = await server.listen(BATCH.limiter, BATCH.latencyMs);
    const client = createClient(fetch, {});
    let failed = 0;
    const ms = await measureDuration(() =>
      runWorkerPool(BATCH, async (index) => {
        const response = await client(origin + PATH_GENERATORS.ids(index)).catch(() => undefined);
        if (!response?.ok) failed++;
      }),
    );
    const rejected = (await server.getSentStatuses()).filter((status) => status === 429).length;
    return {
      lostPct: (100 * failed) / BATCH.callCount,
      rejectedPerCall: rejected / BATCH.callCount,
      timeVsIdeal: ms / getIdealMs(BATCH.limiter, BATCH.callCount),
    };
  });
}

const clientFactories = {
  [PRODUCT_NAME]: createProductClient,
  "fetch-retry tuned": peers["fetch-retry tuned"],
  "ky tuned": peers["ky tuned"],
};
const formatCell = (metrics: Metrics) =>
  [
    formatNumber(metrics.lostPct, 1),
    formatNumber(metrics.rejectedPerCall, 2),
    formatNumber(metrics.timeVsIdeal, 2),
  ].join(" / ");

// The simulations go first, since a timer left by a real run would be cleared in virtual time.
const simulatedResults: Metrics[] = [];
for (const createClient of Object.values(clientFactories))
  simulatedResults.push(await createRateLimitScenario(BATCH)(createClient, 1));

const rows: string[][] = [];
for (const [index, [name, createClient]] of Object.entries(clientFactories).entries()) {
  console.error(`Running the batch with ${name}`);
  const [real, simulated] = [await runOverSockets(createClient), simulatedResults[index]!];
  rows.push([name, formatCell(real), formatCell(simulated), name === PRODUCT_NAME ? formatCell(TOLERANCES) : ""]);
  for (const metric of name === PRODUCT_NAME ? (Object.keys(TOLERANCES) as (keyof Metrics)[]) : []) {
    if (Math.abs(real[metric] - simulated[metric]) > TOLERANCES[metric])
      reportViolation(`the simulation's ${metric} differs from the real one`);
  }
}
printTable(["Client (lost % / rejections a call / time)", "Real sockets", "Simulated", "Maximum difference"], rows);
