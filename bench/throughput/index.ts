// Each adapter against its bare host, over loopback sockets. The argument multiplies the number of rounds.
import { ADAPTER_NAMES } from "../lib/adapters.ts";
import { filterByTitle } from "../lib/arguments.ts";
import { createLauncher } from "../lib/remote.ts";
import { getCountArgument, reportViolation, formatPercent, printDetail, printTable } from "../lib/report.ts";
import type * as Client from "./client.ts";

const MIN_SPEED_RATIO = 0.95;
const LARGE = 10 * 2 ** 20;
/** Short rounds, and many, where the load allows: the two sides of a round then have the same noise. */
const LOADS = [
  { body: "100 B", size: 100, concurrency: 1, callCount: 500, rounds: 40 },
  { body: "100 B", size: 100, concurrency: 256, callCount: 2048, rounds: 20 },
  { body: "10 MiB", size: LARGE, concurrency: 1, callCount: 8, rounds: 20 },
  { body: "10 MiB", size: LARGE, concurrency: 256, callCount: 256, rounds: 4 },
];

const formatTitle = ({ body, concurrency }: (typeof LOADS)[number]) => `${body}, ${concurrency} in flight`;

const withClient = createLauncher<typeof Client>(import.meta.resolve("./client.ts"));
const rows: string[][] = [];
for (const name of filterByTitle(ADAPTER_NAMES)) {
  console.error(`Timing ${name}`);
  const speedRatios: string[] = [];
  for (const load of LOADS) {
    const { bareMs, oursMs, speedRatio, range } = await withClient((client) =>
      client.measureThroughput(name, load, load.rounds * getCountArgument(1)),
    );
    const title = `${name}, ${formatTitle(load)}`;
    const [bare, ours] = [(load.callCount * 1000) / bareMs, (load.callCount * 1000) / oursMs];
    printDetail(title, { "bare calls/s": bare, "our calls/s": ours, "worst round": range[0], "best round": range[1] });
    if (speedRatio < MIN_SPEED_RATIO) reportViolation(`${title}: ${formatPercent(speedRatio)} of the bare host`);
    speedRatios.push(formatPercent(speedRatio));
  }
  rows.push([name, ...speedRatios, formatPercent(MIN_SPEED_RATIO)]);
}
printTable(["Speed against the bare host", ...LOADS.map(formatTitle), "Threshold"], rows);
