// The delay that a preset adds to a stream's first token, and a large body under `idleTimeout`. The argument is its size in MiB.
import { ADAPTER_NAMES } from "../lib/adapters.ts";
import { filterByTitle } from "../lib/arguments.ts";
import { createLauncher } from "../lib/remote.ts";
import {
  formatNumber,
  formatMebibytes,
  formatPercent,
  getCountArgument,
  reportViolation,
  printTable,
} from "../lib/report.ts";
import type * as Client from "./client.ts";

const MAX_DELAY_MS = 1;
const MIN_SPEED_RATIO = 0.9;
/** Allows for the chunks that are in flight when memory is sampled. */
const MAX_GROWTH_BYTES = 8 * 2 ** 20;

const sizeMib = getCountArgument(1024);
const size = sizeMib * 2 ** 20;
const withClient = createLauncher<typeof Client>(import.meta.resolve("./client.ts"));

const columns: string[][] = [];
for (const name of filterByTitle(ADAPTER_NAMES)) {
  console.error(`Streaming through ${name}`);
  await withClient(async (client) => {
    const delayMs = await client.measureFirstTokenDelay(name);
    const { speedRatio } = await client.measureThroughput(name, size);
    const peakBytes = [await client.measurePeakBytes(name, size / 8), await client.measurePeakBytes(name, size)];
    if (delayMs > MAX_DELAY_MS)
      reportViolation(`${name}: the first token is delayed by ${formatNumber(delayMs, 2)} ms`);
    if (speedRatio < MIN_SPEED_RATIO)
      reportViolation(`${name}: idleTimeout runs at ${formatPercent(speedRatio)} of the bare host`);
    if (peakBytes[1]! - peakBytes[0]! > MAX_GROWTH_BYTES)
      reportViolation(`${name}: memory grows with the size of the body`);
    columns.push([
      name,
      formatNumber(delayMs, 2),
      formatPercent(speedRatio),
      peakBytes.map(formatMebibytes).join(" / "),
    ]);
  });
}
const titles = [
  "Adapter",
  `First token's added delay, ms (threshold ${MAX_DELAY_MS})`,
  `Throughput under \`idleTimeout\` (threshold ${formatPercent(MIN_SPEED_RATIO)})`,
  `Peak memory for ${formatNumber(sizeMib / 8)} / ${formatNumber(sizeMib)} MiB`,
];
const [header, ...rows] = titles.map((title, index) => [title, ...columns.map((column) => column[index]!)]);
printTable(header!, rows);
