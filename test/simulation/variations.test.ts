import { test } from "vitest";
import { fleetVariations, createProductClient } from "../../simulation/index.ts";
import { expectWithinThresholds, formatTitle } from "./support.ts";

/** To run another: `npm run bench -- variations --seed N`. */
const SEED = 7;

/** The metrics that exceed their thresholds, by case. */
const KNOWN_MISSES = {
  "a restart at 5 a second": ["loadWhileDown"],
  "a restart of an upstream that takes 3 s": ["loadWhileDown", "drainS"],
  "a stall at 20 a second, against no retries": ["recoveryRatio"],
  "a limit of 5 a second": ["rejectedPerCall"],
  "a limit on an upstream that takes 3 s": ["rejectedPerCall"],
  "a 60 s window": ["rejectedPerCall"],
  "an exhausted quota with no hint": ["sentPerCall"],
};

for (const { title, run, thresholds } of fleetVariations) {
  test(formatTitle(title, KNOWN_MISSES[title]), async () => {
    expectWithinThresholds(await run(createProductClient, SEED), thresholds, KNOWN_MISSES[title]);
  });
}
