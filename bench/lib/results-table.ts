// Prints results: one row a case, with backoff-fetch, the best peer and the thresholds.
import { type Metrics, findViolations } from "../../simulation/case.ts";
import { parseArguments } from "./arguments.ts";
import { formatNumber, PRODUCT_NAME, printTable } from "./report.ts";
import { findBestPeer, getLostPct, type CaseResult, CONFIGURED_PEER } from "./results.ts";

const METRIC_FORMATS: Record<string, [title: string, decimals: number]> = {
  lostPct: ["lost %", 1],
  latePct: ["late %", 0],
  wastedPct: ["limit wasted %", 0],
  timeVsIdeal: ["time", 2],
  worstTimeVsIdeal: ["worst time", 2],
  worstAddedS: ["max added s", 1],
  addedS: ["added s", 1],
  extraLostPct: ["extra lost %", 1],
  lostRatio: ["lost against no retries", 2],
  recoveryRatio: ["recovery against no retries", 2],
  rejectedPerCall: ["rejections a call", 3],
  rejectionCount: ["rejections", 0],
  requestCount: ["requests", 0],
  sentPerCall: ["requests a call", 2],
  loadWhileDown: ["load while down", 2],
  peakLoad: ["peak load", 1],
  drainS: ["catch-up s", 1],
  recoveryS: ["recovery s", 0],
  settledS: ["all settled s", 0],
  faultyMaxS: ["longest faulty call s", 0],
  addedMs: ["added ms", 0],
  p50Ms: ["p50 ms", 0],
  p99Ms: ["p99 ms", 0],
  meanMs: ["mean ms", 0],
  extraPerCall: ["extra requests a call", 3],
  fallbackPct: ["fallback %", 1],
  duplicateCount: ["duplicates", 0],
  wrongKeyCount: ["wrong credentials", 0],
  outOfOrderCount: ["writes out of order", 0],
  lastWriteLostCount: ["last writes lost", 0],
};

const formatLegend = ({ thresholds }: CaseResult) =>
  Object.keys(thresholds)
    .map((name) => METRIC_FORMATS[name]![0])
    .join(" / ");

function formatMetric(name: string, value = NaN): string {
  if (value === Infinity) return "never";
  return value === 0 ? "0" : formatNumber(value, METRIC_FORMATS[name]![1]);
}

/** The metrics that have thresholds. A peer's is bold where it beats ours and the peer loses no more calls. */
function formatCell({ thresholds, results }: CaseResult, clientName: string | undefined): string {
  const [ours, metrics] = [results[PRODUCT_NAME]!, clientName && results[clientName]];
  if (!metrics) return "";
  if (!Object.keys(metrics).length) return "did not finish";
  const shown = Object.keys(thresholds).map((name) => {
    const text = formatMetric(name, metrics[name]);
    const isBetter =
      getLostPct(metrics) <= getLostPct(ours) &&
      metrics[name]! < ours[name]! &&
      text !== formatMetric(name, ours[name]);
    return isBetter ? `**${text}**` : text;
  });
  return shown.join(" / ");
}

const meetsThresholds = ({ thresholds }: CaseResult, metrics: Metrics): boolean =>
  !findViolations(metrics, thresholds).length;

const formatThresholds = ({ thresholds }: CaseResult) =>
  Object.values(thresholds)
    .map((threshold) => threshold!.toLocaleString("en-US"))
    .join(" / ");

/** With `--each`, prints every client of each case to stderr, which `--write` does not capture. */
function printEach(caseResults: CaseResult[]): void {
  for (const caseResult of parseArguments().values.each ? caseResults : []) {
    console.error(`${caseResult.title}: ${formatLegend(caseResult)}`);
    for (const name of Object.keys(caseResult.results))
      console.error(`  ${name.padEnd(28)}${formatCell(caseResult, name)}`);
    console.error(`  ${"threshold".padEnd(28)}${formatThresholds(caseResult)}\n`);
  }
}

/** Prints a column for each client: how many cases are within every threshold, and the maximum of each named metric. */
export function printSummary(caseResults: CaseResult[], metricNames: string[] = []): void {
  printEach(caseResults);
  const clientNames = Object.keys(caseResults[0]!.results);
  const countPassed = (client: string) =>
    caseResults.filter((caseResult) => meetsThresholds(caseResult, caseResult.results[client]!)).length;
  const formatMaximum = (client: string, metric: string) =>
    formatMetric(metric, Math.max(...caseResults.map(({ results }) => results[client]![metric] ?? Infinity)));
  const metricRows = metricNames.map((metric) => [
    `Worst case: ${METRIC_FORMATS[metric]![0]}`,
    ...clientNames.map((client) => formatMaximum(client, metric)),
  ]);
  printTable(
    [`${caseResults.length} cases`, ...clientNames],
    [["Within every threshold", ...clientNames.map((client) => String(countPassed(client)))], ...metricRows],
  );
}

export function printResults(caseResults: CaseResult[]): void {
  printEach(caseResults);
  const [commonLegend] = [...Map.groupBy(caseResults, formatLegend)].sort(([, a], [, b]) => b.length - a.length)[0]!;
  const configuredColumns = caseResults.some(({ results }) => CONFIGURED_PEER in results) ? [CONFIGURED_PEER] : [];
  const rows = caseResults.map((caseResult) => {
    const [legend, best] = [formatLegend(caseResult), findBestPeer(caseResult)];
    return [
      legend === commonLegend ? caseResult.title : `${caseResult.title} (${legend})`,
      formatCell(caseResult, PRODUCT_NAME) +
        (meetsThresholds(caseResult, caseResult.results[PRODUCT_NAME]!) ? "" : " (missed)"),
      best ? `${formatCell(caseResult, best)}, ${best}` : "",
      ...configuredColumns.map((name) => formatCell(caseResult, name)),
      formatThresholds(caseResult),
    ];
  });
  const header = [`Case (${commonLegend})`, PRODUCT_NAME, "Best peer", ...configuredColumns, "Threshold"];
  printTable(header, rows, header.length);
}
