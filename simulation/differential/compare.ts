// The differential test: a client may not lose calls that plain retries would usually serve.
import type { ClientFactory } from "../client-factory.ts";
import { isIdempotent, plainRetries } from "../plain-retries.ts";
import { getMean, getSum, getVariance } from "../statistics.ts";
import { getFaultKey } from "./faults.ts";
import { type CallResult, createRequestInit, type DrawnScenario, drawScenario, runScenario } from "./scenario.ts";
import type { Call } from "./traffic.ts";

/** The baseline is run again only while the client appears worse than it, up to this many times. */
const MAX_BASELINE_RUNS = 8;
/** In standard deviations. A normal variable exceeds it about 3 times in 100,000. */
const Z_SCORE = 4;
/** Covers the tail of a Poisson count whose mean is near 0, where the normal approximation fails. */
const RARE_LOSS_MARGIN = 2;

export interface Comparison {
  seed: number;
  scenario: DrawnScenario;
  lostCount: number;
  /** The mean over the baseline's runs. */
  baselineLostCount: number;
  /** The client's mean call duration minus the baseline's, over the calls that both served. */
  addedDelayMs: number;
  /** The same, over the calls that no fault applies to. */
  unaffectedAddedDelayMs: number;
  /** Empty if the client passed. */
  violations: string[];
}

/** Calls of one stream to which the same faults apply. Gains in one group cannot offset losses in another. */
interface Group {
  name: string;
  calls: Call[];
  hasRandomFault: boolean;
}

const getFaults = ({ faults }: DrawnScenario, call: Call) =>
  faults.filter((fault) => getFaultKey(fault, call) !== undefined);

function groupCalls(scenario: DrawnScenario): Group[] {
  const getGroupName = (call: Call) => {
    const faultIndexes = getFaults(scenario, call).map((fault) => scenario.faults.indexOf(fault));
    return `stream ${call.streamIndex} under faults [${faultIndexes.join()}]`;
  };
  return Array.from(Map.groupBy(scenario.calls, getGroupName), ([name, calls]) => ({
    name,
    calls,
    hasRandomFault: getFaults(scenario, calls[0]!).some(({ kind }) => kind === "noise" || kind === "episode"),
  }));
}

const countLost = (calls: Call[], results: CallResult[]) =>
  calls.filter(({ index }) => !results[index]!.isServed).length;

/** No client can predict an episode, so it is not at fault when one's 5xx ends a POST that cannot be repeated. */
function isUnavoidableLoss(scenario: DrawnScenario, call: Call, { lastFault }: CallResult): boolean {
  return lastFault?.kind === "episode" && lastFault.status >= 500 && !isIdempotent(createRequestInit(scenario, call));
}

/** The upper prediction bound for one more run of the baseline. Its variance is at least that of a Poisson count. */
function getMaxLostCount(baselineCounts: number[], hasRandomFault: boolean): number {
  const mean = getMean(baselineCounts);
  const variance = Math.max(mean, getVariance(baselineCounts)) * (1 + 1 / baselineCounts.length);
  return Math.floor(mean + Z_SCORE * Math.sqrt(variance)) + (hasRandomFault || mean > 0 ? RARE_LOSS_MARGIN : 0);
}

function findViolations(group: Group, lostCalls: Call[], results: CallResult[], baselines: CallResult[][]): string[] {
  const violations: string[] = [];
  const baselineCounts = baselines.map((baseline) => countLost(group.calls, baseline));
  const maxLostCount = getMaxLostCount(baselineCounts, group.hasRandomFault);
  if (lostCalls.length > maxLostCount) {
    const expected = `at most ${maxLostCount} (baseline ${getMean(baselineCounts).toFixed(1)})`;
    violations.push(`${group.name}: lost ${lostCalls.length} of ${group.calls.length}, expected ${expected}`);
  }
  // Chance cannot explain a call that was never sent, so this has no margin.
  const unsentCount = lostCalls.filter((call) => isLostUnsent(call, results, baselines)).length;
  if (unsentCount) violations.push(`${group.name}: ${unsentCount} failed unsent that the baseline usually serves`);
  return violations;
}

function isLostUnsent({ index }: Call, results: CallResult[], baselines: CallResult[][]): boolean {
  const servedCount = baselines.filter((baseline) => baseline[index]!.isServed).length;
  return results[index]!.attemptCount === 0 && servedCount > baselines.length / 2;
}

function getAddedDelayMs(calls: Call[], results: CallResult[], baseline: CallResult[]): number {
  const servedCalls = calls.filter(({ index }) => results[index]!.isServed && baseline[index]!.isServed);
  const differences = servedCalls.map(({ index }) => results[index]!.durationMs - baseline[index]!.durationMs);
  return getSum(differences) / (differences.length || 1);
}

/** Runs the scenario that `seed` draws with `createClient` and with plain retries. */
export async function compareWithBaseline(createClient: ClientFactory, seed: number): Promise<Comparison> {
  const scenario = drawScenario(seed);
  const { calls } = scenario;
  // A run uses its seed and the next.
  const getRunSeed = (runIndex: number) => 2 * (seed * (MAX_BASELINE_RUNS + 1) + runIndex);
  const results = await runScenario(scenario, createClient, getRunSeed(0)).catch((cause: Error) => {
    throw new Error(`Seed ${seed}: ${cause.message}`, { cause });
  });
  const isLost = (call: Call) =>
    !results[call.index]!.isServed && !isUnavoidableLoss(scenario, call, results[call.index]!);
  const losses = groupCalls(scenario).map((group) => ({ group, lostCalls: group.calls.filter(isLost) }));

  const baselines: CallResult[][] = [];
  const appearsWorse = ({ group, lostCalls }: (typeof losses)[number]) => {
    const mean = getMean(baselines.map((baseline) => countLost(group.calls, baseline)));
    return (
      lostCalls.length > mean + Math.sqrt(mean) || lostCalls.some((call) => isLostUnsent(call, results, baselines))
    );
  };
  do baselines.push(await runScenario(scenario, plainRetries, getRunSeed(baselines.length + 1)));
  while (baselines.length < MAX_BASELINE_RUNS && losses.some(appearsWorse));

  const unaffectedCalls = calls.filter((call) => getFaults(scenario, call).length === 0);
  return {
    seed,
    scenario,
    lostCount: countLost(calls, results),
    baselineLostCount: getMean(baselines.map((baseline) => countLost(calls, baseline))),
    addedDelayMs: getAddedDelayMs(calls, results, baselines[0]!),
    unaffectedAddedDelayMs: getAddedDelayMs(unaffectedCalls, results, baselines[0]!),
    violations: losses.flatMap(({ group, lostCalls }) => findViolations(group, lostCalls, results, baselines)),
  };
}

/** One line, with the seed, the outcome and every parameter of the draw. */
export function formatComparison(comparison: Comparison): string {
  const { seed, scenario, lostCount, baselineLostCount, addedDelayMs, unaffectedAddedDelayMs, violations } = comparison;
  const { calls, ...parameters } = scenario;
  const roundNumber = (_key: string, value: unknown) =>
    typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(3)) : value;
  const formatSeconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;
  return [
    `seed ${seed}: ${violations.length ? `FAILED ${violations.join("; ")}` : "passed"}`,
    `lost ${lostCount} of ${calls.length}, baseline ${baselineLostCount.toFixed(1)}`,
    `added delay ${formatSeconds(addedDelayMs)}, unaffected calls ${formatSeconds(unaffectedAddedDelayMs)}`,
    JSON.stringify(parameters, roundNumber).replaceAll('"', ""),
  ].join(" | ");
}
