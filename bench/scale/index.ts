// Whether time and memory stay in bounds at ten times the load. The argument is the larger number of waiting calls.
import { filterByTitle } from "../lib/arguments.ts";
import { createLauncher, type Remote } from "../lib/remote.ts";
import {
  getCountArgument,
  formatNumber,
  formatMebibytes,
  reportViolation,
  formatPercent,
  printTable,
} from "../lib/report.ts";
import type * as Loads from "./loads.ts";

interface Load {
  title: string;
  count: number;
  measure(loads: Remote<typeof Loads>, count: number): Promise<Loads.Cost>;
  heap?: HeapMetric;
}

interface HeapMetric {
  getBytes(heap: number, count: number): number;
  format(bytes: number): string;
  maxBytes?: number;
}

/** The time for each call may grow by this much: a logarithm, and the collector's work on a larger heap. */
const MAX_SLOWDOWN = 3;
/** If fewer calls have the expected outcome, the load has measured a different code path. */
const MIN_EXPECTED_RATIO = 0.9;
const PER_CALL: HeapMetric = {
  getBytes: (heap, count) => heap / count,
  format: (bytes) => `${formatNumber(bytes)} B a call`,
};
const PER_QUEUED_CALL: HeapMetric = { ...PER_CALL, maxBytes: 2500 };
/** The state that a client may retain, for any number of upstreams. */
const RETAINED: HeapMetric = { getBytes: (heap) => heap, format: formatMebibytes, maxBytes: 64 * 2 ** 20 };

const calls = getCountArgument(100_000);

const createDeclaredLoad = (
  title: string,
  outcome: Loads.Outcome,
  phase: "enqueueMs" | "endMs",
  heap?: HeapMetric,
): Load => ({
  title: `${title} a declared limit's queue, at mixed priority and cost`,
  count: calls,
  measure: (loads, count) => loads.measureDeclaredQueue(outcome, count).then((cost) => ({ ...cost, ms: cost[phase] })),
  heap,
});
const createWaitingLoad = (title: string, health: Loads.Health, outcome: Loads.Outcome, heap: HeapMetric): Load => ({
  title: `${title}, then ${outcome}`,
  count: calls,
  measure: (loads, count) => loads.measureWaitingCalls(health, outcome, count),
  heap,
});
const createDistinctUrlLoad = (health: Loads.Health): Load => ({
  title: `Distinct URLs, ${health}`,
  count: 10 * calls,
  measure: (loads, count) => loads.measureDistinctUrls(health, count),
  heap: RETAINED,
});

const LOADS = [
  createDeclaredLoad("Entering", "served", "enqueueMs", PER_QUEUED_CALL),
  createDeclaredLoad("Leaving", "served", "endMs"),
  createDeclaredLoad("Aborting in", "aborted", "endMs"),
  createWaitingLoad("Behind `concurrency`", "healthy", "served", PER_QUEUED_CALL),
  createWaitingLoad("Behind a 429", "limited", "served", PER_QUEUED_CALL),
  createWaitingLoad("Behind a 429", "limited", "aborted", PER_CALL),
  createWaitingLoad("In an outage", "failing", "served", PER_CALL),
  createWaitingLoad("In an outage", "failing", "aborted", PER_CALL),
  ...(["healthy", "failing", "limited"] as const).map(createDistinctUrlLoad),
];

const withLoads = createLauncher<typeof Loads>(import.meta.resolve("./loads.ts"));

/** In a fresh process. */
async function measureLoad(load: Load, count: number) {
  const { ms, heap, expectedOutcomeRatio = 1 } = await withLoads((loads) => load.measure(loads, count));
  if (expectedOutcomeRatio < MIN_EXPECTED_RATIO)
    reportViolation(`${load.title}: only ${formatPercent(expectedOutcomeRatio)} had the expected outcome`);
  return { microseconds: (ms * 1000) / count, heap };
}

const rows: string[][] = [];
for (const load of filterByTitle(LOADS)) {
  const { title, count, heap } = load;
  console.error(`Measuring: ${title}`);
  const [small, large] = [await measureLoad(load, Math.ceil(count / 10)), await measureLoad(load, count)];
  const slowdown = large.microseconds / small.microseconds;
  if (slowdown > MAX_SLOWDOWN)
    reportViolation(`${title}: each call takes ${formatNumber(slowdown, 1)} times as long at ten times the load`);
  const bytes = heap?.getBytes(large.heap, count) ?? NaN;
  if (heap?.maxBytes && bytes > heap.maxBytes) reportViolation(`${title}: the heap holds ${heap.format(bytes)}`);
  const times = [small, large].map(({ microseconds }) => formatNumber(microseconds, 1)).join(" / ");
  rows.push([
    title,
    formatNumber(count),
    times,
    formatNumber(slowdown, 1),
    heap?.format(bytes) ?? "",
    heap?.maxBytes ? heap.format(heap.maxBytes) : "",
  ]);
}
printTable(
  ["Load", "Calls", "µs a call, at a tenth / at all", `Slowdown (max ${MAX_SLOWDOWN})`, "Heap", "Threshold"],
  rows,
);
