// Random servers and traffic against plain retries, in virtual time. `--seed N --count 1 --each` reruns one draw.
import { type Comparison, compareWithBaseline, formatComparison, createProductClient } from "../../simulation/index.ts";
import { getQuantile, getSum } from "../../simulation/statistics.ts";
import { parseCount, parseArguments } from "../lib/arguments.ts";
import { getSeed, formatNumber, reportViolation, PRODUCT_NAME } from "../lib/report.ts";

const { values } = parseArguments();
const firstSeed = getSeed();
const drawCount = parseCount(values.count ?? "500");

const comparisons: Comparison[] = [];
for (let seed = firstSeed; seed < firstSeed + drawCount; seed++) {
  const comparison = await compareWithBaseline(createProductClient, seed);
  comparisons.push(comparison);
  if (comparison.violations.length) reportViolation(formatComparison(comparison));
  else if (values.each) console.error(formatComparison(comparison));
}

const formatTotal = (getValue: (comparison: Comparison) => number) => formatNumber(getSum(comparisons.map(getValue)));
const formatDelays = (key: "addedDelayMs" | "unaffectedAddedDelayMs") => {
  const delaysS = comparisons.map((comparison) => comparison[key] / 1000);
  return [0.5, 0.95, 1].map((fraction) => formatNumber(getQuantile(delaysS, fraction), 1)).join(" / ");
};
const callCount = formatTotal(({ scenario }) => scenario.calls.length);
const lostCount = formatTotal((comparison) => comparison.lostCount);
const baselineLostCount = formatTotal((comparison) => comparison.baselineLostCount);
const violationCount = formatTotal(({ violations }) => Math.sign(violations.length));
console.log(
  `Of ${callCount} calls in ${formatNumber(drawCount)} draws, ${PRODUCT_NAME} loses ${lostCount} and plain retries lose ${baselineLostCount}. Draws beyond the margin: ${violationCount}.`,
);
console.log(
  `A draw's mean added delay (median / p95 / max) is ${formatDelays("addedDelayMs")} s, and ${formatDelays("unaffectedAddedDelayMs")} s for calls that no fault applies to.\n`,
);
