// Many calls through each adapter to a server that misbehaves. The argument is the number of calls.
import { ADAPTER_NAMES, type AdapterName } from "../lib/adapters.ts";
import { filterByTitle } from "../lib/arguments.ts";
import { createLauncher } from "../lib/remote.ts";
import {
  getCountArgument,
  formatNumber,
  formatMebibytes,
  reportViolation,
  formatPercent,
  printDetail,
  printTable,
} from "../lib/report.ts";
import { runWorkerPool } from "../../simulation/load.ts";
import type * as Client from "./client.ts";

type Result = Awaited<ReturnType<typeof Client.runSoak>>;

const calls = getCountArgument(200_000);
/** Allows for compiled code and pools. Over the full count, a leak of 16 bytes a call exceeds it. */
const MAX_HEAP_GROWTH = 3 * 2 ** 20;
/** A run in which most calls fail proves nothing. This allows for the timeouts of a busy machine. */
const MIN_SUCCESS_RATIO = 0.8;
/** At the lowest priority, a call in a queue that never empties can reach `maxWait`. More indicates a stalled queue. */
const MAX_NOT_SENT_RATIO = 0.01;
/** The state that the clients may retain about their upstreams. */
const MAX_RETAINED_BYTES = 64 * 2 ** 20;

const VIOLATIONS: Record<string, (result: Result) => number> = {
  "Calls that never settled": ({ outcomes }) => outcomes.unsettled ?? 0,
  "Repeatable calls that ended on a 5xx or 429": ({ outcomes }) => outcomes["not retried"] ?? 0,
  "Unexpected errors": ({ outcomes }) => outcomes["wrong error"] ?? 0,
  "POSTs processed twice": ({ postsRepeated }) => postsRepeated,
  "Request bodies that differ": ({ bodiesDiffering }) => bodiesDiffering,
  "Response bodies that differ": ({ outcomes }) => outcomes["wrong body"] ?? 0,
  "Inconsistent stats": ({ mismatches }) => mismatches,
  "Unhandled rejections": ({ rejections }) => rejections,
  Warnings: ({ warnings }) => warnings,
  "Listeners left on the signal": ({ listeners }) => listeners,
  "Timers left": ({ timers }) => timers,
  "Sockets left": ({ sockets }) => sockets,
};

const withClient = createLauncher<typeof Client>(import.meta.resolve("./client.ts"));

async function measureRow(name: AdapterName): Promise<string[]> {
  console.error(`Soaking ${name}`);
  const result = await withClient((client) => client.runSoak(name, calls));
  const { outcomes, requests, faults, retainedBytes, heapGrowth, ms } = result;
  const successRatio = (outcomes.succeeded ?? 0) / calls;
  printDetail(name, { ...outcomes, requests, seconds: ms / 1000 });

  let violations = 0;
  for (const [title, count] of Object.entries(VIOLATIONS)) {
    if (count(result)) reportViolation(`${name}: ${title}: ${count(result)}`);
    violations += count(result);
  }
  if (heapGrowth > MAX_HEAP_GROWTH) reportViolation(`${name}: the heap grew by ${formatMebibytes(heapGrowth)}`);
  if (retainedBytes > MAX_RETAINED_BYTES)
    reportViolation(`${name}: the clients retain ${formatMebibytes(retainedBytes)}`);
  if ((outcomes["not sent"] ?? 0) > calls * MAX_NOT_SENT_RATIO)
    reportViolation(`${name}: too many calls were not sent`);
  if (successRatio < MIN_SUCCESS_RATIO) reportViolation(`${name}: too few calls succeeded`);
  return [
    name,
    formatNumber(calls),
    formatNumber(faults),
    formatPercent(successRatio),
    formatNumber(violations),
    formatMebibytes(retainedBytes),
    formatMebibytes(heapGrowth),
  ];
}

// Two at a time, since a soak spends much of its time waiting on stalls and idle sockets.
const names = filterByTitle(ADAPTER_NAMES);
const rows: string[][] = [];
await runWorkerPool(
  { callCount: names.length, concurrency: 2 },
  async (index) => (rows[index] = await measureRow(names[index]!)),
);
rows.push([
  "Threshold",
  "",
  "",
  formatPercent(MIN_SUCCESS_RATIO),
  "0",
  formatMebibytes(MAX_RETAINED_BYTES),
  formatMebibytes(MAX_HEAP_GROWTH),
]);
printTable(["Adapter", "Calls", "Faults injected", "Succeeded", "Violations", "Retained", "Heap growth"], rows);
