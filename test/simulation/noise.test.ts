import { test } from "vitest";
import { noiseCases, createProductClient } from "../../simulation/index.ts";
import { expectWithinThresholds, formatTitle } from "./support.ts";

/** Each sample has its own seed. The benchmark draws more of them. */
const SAMPLE_COUNT = 3;

/** The metrics that exceed their thresholds over these samples, by family. */
const KNOWN_MISSES = { "503s after a restart": ["addedS"] };

for (const { title, run, thresholds } of noiseCases) {
  test(formatTitle(`${title}: little loss or delay beyond plain retries`, KNOWN_MISSES[title]), async () => {
    expectWithinThresholds(await run(createProductClient, 1, SAMPLE_COUNT), thresholds, KNOWN_MISSES[title]);
  });
}
