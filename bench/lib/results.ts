// Runs every client in a case, and finds the best peer.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type Thresholds, type Case, type Metrics, findViolations } from "../../simulation/case.ts";
import { type ClientFactory, createProductClient } from "../../simulation/client-factory.ts";
import { parseCount, parseArguments } from "./arguments.ts";
import { getSeed, reportViolation, PRODUCT_NAME } from "./report.ts";

/** The peer that is configured with the server's real limit. It is shown separately from those that are not. */
export const CONFIGURED_PEER = "Bottleneck, configured";

export interface CaseResult {
  title: string;
  thresholds: Thresholds;
  /** By client name. A client that did not finish has no metrics. */
  results: Record<string, Metrics>;
}

/** Runs a case on the part's seed, and reports each threshold that backoff-fetch exceeds. */
export const runCase = (each: Case, peers: Record<string, ClientFactory>): Promise<CaseResult> =>
  compareClients(each, createProductClient, peers);

/** `runCase` for clients with another kind of factory. */
export async function compareClients<Factory>(
  { title, run, thresholds }: Case<Factory>,
  ours: Factory,
  peers: Record<string, Factory>,
): Promise<CaseResult> {
  const { values } = parseArguments();
  const [seed, samples] = [getSeed(), values.samples ? parseCount(values.samples) : undefined];
  const results: CaseResult["results"] = {};
  for (const [name, createClient] of Object.entries({ [PRODUCT_NAME]: ours, ...(values.peers && peers) })) {
    results[name] = await run(createClient, seed, samples).catch((error: Error) => {
      console.error(`${title}, ${name}: ${error.message}`);
      return {};
    });
  }
  for (const missed of findViolations(results[PRODUCT_NAME]!, thresholds)) reportViolation(`${title}: ${missed}`);
  return { title, thresholds, results };
}

/** To a tenth of a percent, below which a difference is sampling error. */
export const getLostPct = (metrics: Metrics): number => Math.round(10 * (metrics.lostPct ?? 0)) / 10;

/** Losing calls improves the other metrics, so peers rank by lost calls, and then by distance from the thresholds. */
export function findBestPeer({ thresholds, results }: CaseResult): string | undefined {
  const getDistance = (metrics: Metrics) =>
    Object.entries(thresholds).reduce((sum, [name, threshold]) => sum + metrics[name]! / (threshold || 1), 0);
  const finishedPeers = Object.entries(results).filter(
    ([name, metrics]) => name !== PRODUCT_NAME && name !== CONFIGURED_PEER && !Number.isNaN(getDistance(metrics)),
  );
  return finishedPeers.sort(([, a], [, b]) => getLostPct(a) - getLostPct(b) || getDistance(a) - getDistance(b))[0]?.[0];
}

const REPORTS = new URL("../../reports/", import.meta.url);
export const getReportUrl = (part: string): URL => new URL(`${part}.json`, REPORTS);

/** With `--write`, saves a part's results for the chart, so that the parts need not be run together. */
export function saveForChart(part: string, caseResults: CaseResult[]): void {
  if (!parseArguments().values.write) return;
  mkdirSync(REPORTS, { recursive: true });
  writeFileSync(getReportUrl(part), JSON.stringify(caseResults));
}

export const loadResults = (part: string): CaseResult[] => JSON.parse(readFileSync(getReportUrl(part), "utf8"));
