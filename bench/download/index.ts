// A large download with `resume`, with and without disconnects, through each adapter. The argument is its size in MiB.
import { ADAPTER_NAMES } from "../lib/adapters.ts";
import { filterByTitle } from "../lib/arguments.ts";
import { createLauncher } from "../lib/remote.ts";
import {
  getCountArgument,
  formatNumber,
  formatMebibytes,
  reportViolation,
  formatPercent,
  printTable,
} from "../lib/report.ts";
import type * as Client from "./client.ts";

const DISCONNECTS = 50;
const MIN_SPEED_RATIO = 0.9;
/** Allows for the chunks that are in flight when memory is sampled. */
const MAX_GROWTH_BYTES = 8 * 2 ** 20;

const sizeMib = getCountArgument(1024);
const size = sizeMib * 2 ** 20;
const withClient = createLauncher<typeof Client>(import.meta.resolve("./client.ts"));

const rows: string[][] = [];
for (const name of filterByTitle(ADAPTER_NAMES)) {
  console.error(`Downloading through ${name}`);
  const small = await withClient((client) => client.measureInterrupted(name, size / 8, DISCONNECTS));
  const large = await withClient((client) => client.measureInterrupted(name, size, DISCONNECTS));
  const { oursMs, speedRatio } = await withClient((client) => client.measureUninterrupted(name, size));
  const isIntact = small.isIntact && large.isIntact;
  if (!isIntact) reportViolation(`${name}: the hash is wrong`);
  if (large.peakBytes - small.peakBytes > MAX_GROWTH_BYTES)
    reportViolation(`${name}: memory grows with the size of the download`);
  if (speedRatio < MIN_SPEED_RATIO)
    reportViolation(`${name}: an uninterrupted download runs at ${formatPercent(speedRatio)} of plain fetch`);
  const memory = [small, large].map(({ peakBytes }) => formatMebibytes(peakBytes));
  rows.push([
    name,
    isIntact ? "right" : "wrong",
    formatNumber(large.disconnects),
    ...memory,
    formatNumber((sizeMib * 1000) / oursMs),
    formatPercent(speedRatio),
    formatPercent(MIN_SPEED_RATIO),
  ]);
}
const memoryTitles = [sizeMib / 8, sizeMib].map((mib) => `Memory for ${formatNumber(mib)} MiB`);
printTable(
  ["Adapter", "Hash", "Disconnects", ...memoryTitles, "Uninterrupted, MiB/s", "Relative to plain fetch", "Threshold"],
  rows,
  2,
);
