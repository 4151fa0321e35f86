// mapConcurrent's heap and duration behind a limit, and its throughput with none. The argument is the item count.
import { createLauncher } from "../lib/remote.ts";
import {
  formatNumber,
  formatMebibytes,
  formatPercent,
  getCountArgument,
  reportViolation,
  printDetail,
  printTable,
} from "../lib/report.ts";
import type * as Server from "../throughput/server.ts";
import type * as Loads from "./loads.ts";

const MAX_HEAP_BYTES = 50_000_000;
const MAX_DURATION_RATIO = 1.05;
const MIN_THROUGHPUT_RATIO = 0.8;
const LIMITS = {
  "Bucket of 500 a second": { perSecond: 500, burst: 500, hint: "retry-after" },
  "Window of 5,000 in 10 s": { limit: 5000, windowMs: 10_000, hint: "retry-after" },
} as const;
const SOURCES = ["generator", "Node stream"] as const;

const itemCount = getCountArgument(1_000_000);
/** Real sockets are far slower than virtual time, and each contender runs several rounds. */
const loopbackItemCount = Math.ceil(itemCount / 50);
const withLoads = createLauncher<typeof Loads>(import.meta.resolve("./loads.ts"));
const withServer = createLauncher<typeof Server>(import.meta.resolve("../throughput/server.ts"));

const rows: string[][] = [];
for (const [limitName, limit] of Object.entries(LIMITS)) {
  const cells: string[] = [];
  for (const source of SOURCES) {
    const title = `${limitName}, from a ${source}`;
    console.error(`Measuring: ${title}`);
    const { peakHeap, durationRatio, failedCount } = await withLoads((loads) =>
      loads.measureLimited(source, limit, itemCount),
    );
    if (peakHeap > MAX_HEAP_BYTES) reportViolation(`${title}: the heap reached ${formatMebibytes(peakHeap)}`);
    if (durationRatio > MAX_DURATION_RATIO)
      reportViolation(`${title}: ${formatNumber(durationRatio, 3)} times the ideal duration`);
    if (failedCount) reportViolation(`${title}: ${failedCount} items failed`);
    cells.push([formatNumber(failedCount), formatMebibytes(peakHeap), formatNumber(durationRatio, 3)].join(" / "));
  }
  rows.push([
    `${limitName}, ${formatNumber(itemCount)} items (lost / peak heap / time)`,
    ...cells,
    `0 / ${formatMebibytes(MAX_HEAP_BYTES)} / ${MAX_DURATION_RATIO}`,
  ]);
}

const speedCells: string[] = [];
for (const source of SOURCES) {
  console.error(`Measuring: no limit, from a ${source}`);
  const { concurrency, bareMs, oursMs, speedRatio, range } = await withServer(async (server) => {
    const url = await server.listen(100);
    return withLoads((loads) => loads.compareWithPMap(source, url, loopbackItemCount));
  });
  printDetail(source, {
    "p-map's best concurrency": concurrency,
    "p-map items/s": (loopbackItemCount * 1000) / bareMs,
    "mapConcurrent items/s": (loopbackItemCount * 1000) / oursMs,
    "worst round": range[0],
    "best round": range[1],
  });
  if (speedRatio < MIN_THROUGHPUT_RATIO)
    reportViolation(`No limit, from a ${source}: ${formatPercent(speedRatio)} of p-map's throughput`);
  speedCells.push(formatPercent(speedRatio));
}
rows.push([
  `No limit, ${formatNumber(loopbackItemCount)} items (throughput against p-map at its best concurrency)`,
  ...speedCells,
  formatPercent(MIN_THROUGHPUT_RATIO),
]);
printTable(["Case", ...SOURCES.map((source) => `From a ${source}`), "Threshold"], rows);
