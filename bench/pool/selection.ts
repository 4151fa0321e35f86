// The CPU time of a call through pools of several sizes, with a stub in place of the network.
import { createBackoffFetch } from "backoff-fetch";
import { createPool } from "backoff-fetch/pool";
import { formatNumber, reportViolation } from "../lib/report.ts";

const ENDPOINT_COUNTS = [0, 2, 100];
const MAX_SELECTION_US = 5;
const ROUND_COUNT = 15;
const CALLS_PER_ROUND = 10_000;
const CONCURRENCY = 20;

const response = new Response();
const getBaseUrl = (index: number) => `https://node${index}.test/v1`;

function createClient(endpointCount: number) {
  const endpoints = Array.from({ length: endpointCount }, (_, index) => ({ baseUrl: getBaseUrl(index) }));
  return createBackoffFetch({ fetch: async () => response, ...(endpointCount && { pool: createPool(endpoints) }) });
}

/** In microseconds for each call. */
async function measureCpuTime(client: typeof fetch): Promise<number> {
  const url = `${getBaseUrl(0)}/items`;
  const runWorker = async () => {
    for (let count = 0; count < CALLS_PER_ROUND / CONCURRENCY; count++) await client(url);
  };
  const start = process.threadCpuUsage();
  await Promise.all(Array.from({ length: CONCURRENCY }, runWorker));
  const { user, system } = process.threadCpuUsage(start);
  return (user + system) / CALLS_PER_ROUND;
}

export async function printSelectionCost(): Promise<void> {
  const clients = ENDPOINT_COUNTS.map(createClient);
  const samples = clients.map((): number[] => []);
  for (let round = 0; round < ROUND_COUNT; round++) {
    for (const [index, client] of clients.entries()) samples[index]!.push(await measureCpuTime(client));
  }
  const medians = samples.map((values) => values.sort((a, b) => a - b)[ROUND_COUNT >> 1]!);
  const selectionUs = medians[2]! - medians[1]!;
  const costs = medians.map((us) => formatNumber(us, 1)).join(" / ");
  console.log(
    `With ${ENDPOINT_COUNTS.join(" / ")} endpoints, a call takes ${costs} µs of CPU. The last two may differ by ${MAX_SELECTION_US} µs.\n`,
  );
  if (selectionUs > MAX_SELECTION_US)
    reportViolation(`choosing among 100 endpoints takes ${formatNumber(selectionUs, 1)} µs`);
}
