// The README's chart, from what the sweep, the gateways and the harm cases last wrote.
import { existsSync, writeFileSync } from "node:fs";
import { getReportUrl, loadResults, type CaseResult, CONFIGURED_PEER } from "../lib/results.ts";
import { getMean, getSum } from "../../simulation/statistics.ts";
import { type Column, drawBars } from "./bars.ts";

const PARTS = ["sweep", "gateways", "harm"];
/** Failing is fast, so no time is shown for a client that loses more of its calls. */
const MAX_LOST_PCT = 1;

const getGeometricMean = (values: number[]) => Math.exp(getMean(values.map(Math.log)));

/** Combines one metric over the cases that have a threshold for it, and that every client finished. */
function combineMetric(
  caseResults: CaseResult[],
  metric: string,
  combine: (values: number[]) => number,
): Column["values"] {
  const cases = caseResults
    .filter(({ thresholds }) => metric in thresholds)
    .map(({ results }) => results)
    .filter((results) => Object.values(results).every((metrics) => Number.isFinite(metrics[metric])));
  return Object.fromEntries(
    Object.keys(cases[0]!).map((name) => [name, combine(cases.map((results) => results[name]![metric]!))]),
  );
}

function getLimitColumns(caseResults: CaseResult[]): Column[] {
  const lost = combineMetric(caseResults, "lostPct", getMean);
  const times = Object.entries(combineMetric(caseResults, "timeVsIdeal", getGeometricMean));
  const finished = times.filter(([name]) => lost[name]! <= MAX_LOST_PCT);
  return [
    { title: "Calls lost", unit: "%", decimals: 1, values: lost },
    {
      title: "Rejections a call",
      unit: "",
      decimals: 2,
      values: combineMetric(caseResults, "rejectedPerCall", getMean),
    },
    {
      title: "Time against the ideal",
      unit: "×",
      decimals: 2,
      values: Object.fromEntries(finished),
      absent: "job not finished",
    },
  ];
}

export function redrawChart(): void {
  const missing = PARTS.filter((part) => !existsSync(getReportUrl(part)));
  if (missing.length) return console.error(`The chart stays as it is, until --write has run ${missing.join(" and ")}.`);

  // The families in which backoff-fetch has no declared limit, and Bottleneck can be configured with the real one.
  const sweep = loadResults("sweep").filter(
    ({ title, results }) => !title.startsWith("declared") && CONFIGURED_PEER in results,
  );
  const [gateways, harm] = [loadResults("gateways"), loadResults("harm")];
  const sections = [
    {
      title: "Unknown limits",
      detail: `${sweep.length} kinds of limit, drawn at random and simulated`,
      columns: getLimitColumns(sweep),
    },
    {
      title: "Real gateways",
      detail: `one Promise.all through each of ${gateways.length} limits of nginx, Traefik and express-rate-limit`,
      columns: getLimitColumns(gateways),
    },
    {
      title: "Doing no harm",
      detail: `${harm.length} simulated cases in which delaying calls could make things worse`,
      columns: [
        { title: "Calls lost", unit: "%", decimals: 1, values: combineMetric(harm, "lostPct", getMean) },
        { title: "Writes out of order", unit: "", decimals: 0, values: combineMetric(harm, "outOfOrderCount", getSum) },
        {
          title: "Median healthy call",
          unit: " ms",
          decimals: 0,
          values: combineMetric(harm, "p50Ms", getGeometricMean),
        },
      ],
    },
  ];
  const note = `Means over the cases; shorter is better. Only Bottleneck is configured with the limit. A job is not finished if over ${MAX_LOST_PCT}% of its calls are lost.`;
  const svg = drawBars(
    "backoff-fetch and its peers at unknown limits, at real gateways, and where delaying calls could do harm",
    sections,
    note,
  );
  writeFileSync(new URL("../../docs/chart.svg", import.meta.url), svg);
}
