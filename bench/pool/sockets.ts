// A pool beside undici's BalancedPool with its retry interceptor, while one of three replicas has a fault.
import { setTimeout as sleep } from "node:timers/promises";
import { createPool } from "backoff-fetch/pool";
import { backoffInterceptor } from "backoff-fetch/undici";
import { Agent, BalancedPool, type Dispatcher, interceptors } from "undici";
import { getMean, getPct, getQuantile } from "../../simulation/statistics.ts";
import { parseArguments } from "../lib/arguments.ts";
import { createLauncher } from "../lib/remote.ts";
import { formatNumber, reportViolation, PRODUCT_NAME, printTable } from "../lib/report.ts";
import type * as Replicas from "./replicas.ts";

const FAULTS: Replicas.Fault[] = ["none", "hung", "killed", "slow"];
const CALL_INTERVAL_MS = 5;
const WARM_UP_CALL_COUNT = 100;
const CALL_COUNT = 800;
const TIMEOUT_MS = 1000;

type DispatcherFactory = (origins: string[]) => Dispatcher;

const createProduct: DispatcherFactory = (origins) => {
  const pool = createPool(origins.map((baseUrl) => ({ baseUrl })));
  return new Agent().compose(backoffInterceptor({ pool, attemptTimeout: TIMEOUT_MS }));
};

/** Its retries are configured like ours: eight, from 100 ms, and after a timeout too. */
const createBalancedPool: DispatcherFactory = (origins) =>
  new BalancedPool(origins, { headersTimeout: TIMEOUT_MS }).compose(
    interceptors.retry({
      maxRetries: 8,
      minTimeout: 100,
      errorCodes: ["ECONNRESET", "ECONNREFUSED", "EPIPE", "UND_ERR_SOCKET", "UND_ERR_HEADERS_TIMEOUT"],
    }),
  );

async function sendCall(dispatcher: Dispatcher, origin: string) {
  const startMs = performance.now();
  const isServed = await dispatcher
    .request({ origin, path: "/items", method: "GET" })
    .then(async ({ body }) => (await body.text()) === "done")
    .catch(() => false);
  return { isServed, durationMs: performance.now() - startMs };
}

/** Starts calls at a fixed rate, whatever their latency. */
async function sendCalls(dispatcher: Dispatcher, origin: string, count: number) {
  const calls = [];
  const startMs = performance.now();
  for (let index = 0; index < count; index++) {
    await sleep(Math.max(0, startMs + index * CALL_INTERVAL_MS - performance.now()));
    calls.push(sendCall(dispatcher, origin));
  }
  return Promise.all(calls);
}

const withReplicas = createLauncher<typeof Replicas>(import.meta.resolve("./replicas.ts"));

const measureCalls = (createDispatcher: DispatcherFactory, fault: Replicas.Fault) =>
  withReplicas(async (replicas) => {
    const origins = await replicas.startReplicas();
    const dispatcher = createDispatcher(origins);
    await sendCalls(dispatcher, origins[0]!, WARM_UP_CALL_COUNT);
    await replicas.setFault(fault);
    const calls = await sendCalls(dispatcher, origins[0]!, CALL_COUNT).finally(() => dispatcher.destroy());
    const durationsMs = calls.map(({ durationMs }) => durationMs);
    return [getPct(calls, ({ isServed }) => !isServed), getMean(durationsMs), getQuantile(durationsMs, 0.99)];
  });

export async function printSocketResults(): Promise<void> {
  const clients = {
    [PRODUCT_NAME]: createProduct,
    ...(parseArguments().values.peers && { "undici BalancedPool": createBalancedPool }),
  };
  const rows: string[][] = [];
  for (const [name, createDispatcher] of Object.entries(clients)) {
    const cells: string[] = [];
    for (const fault of FAULTS) {
      const metrics = await measureCalls(createDispatcher, fault);
      if (name === PRODUCT_NAME && metrics[0]) reportViolation(`calls were lost with a replica ${fault}`);
      cells.push(metrics.map((value, index) => formatNumber(value, index ? 0 : 1)).join(" / "));
    }
    rows.push([name, ...cells]);
  }
  printTable(["Real sockets, by the fault of one replica in three (lost % / mean ms / p99 ms)", ...FAULTS], rows);
}
