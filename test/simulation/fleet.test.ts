import { test } from "vitest";
import { fleetCases, createProductClient } from "../../simulation/index.ts";
import { getMean } from "../../simulation/statistics.ts";
import { expectWithinThresholds, formatTitle } from "./support.ts";

/** The metrics that exceed their thresholds, by case. */
const KNOWN_MISSES = { "8 processes, one limit": ["rejectedPerCall"] };

/**
 * Most cases average thousands of calls, and vary little by seed. Which of several processes a shared limit rejects
 * varies widely, so that case takes a mean. To run another seed: `npm run bench -- fleet --seed N --no-peers`.
 */
const getSeeds = (title) => (title.includes("processes") ? [1, 2, 3, 4, 5] : [1]);

for (const { title, run, thresholds } of fleetCases) {
  test(formatTitle(title, KNOWN_MISSES[title]), async () => {
    const samples = [];
    for (const seed of getSeeds(title)) samples.push(await run(createProductClient, seed));
    const means = Object.keys(thresholds).map((name) => [name, getMean(samples.map((metrics) => metrics[name]))]);
    expectWithinThresholds(Object.fromEntries(means), thresholds, KNOWN_MISSES[title]);
  });
}
