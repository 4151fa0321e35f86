// Random limits and jobs against the minimum time that each could take, in virtual time. The argument is the seed.
import { filterByTitle } from "../lib/arguments.ts";
import { runCase, saveForChart, type CaseResult, CONFIGURED_PEER } from "../lib/results.ts";
import { printResults } from "../lib/results-table.ts";
import { sweepCases } from "../../simulation/index.ts";
import { effectRateLimiter } from "../lib/effect-peer.ts";
import { configuredBottleneck, tunedPeers } from "../lib/peers.ts";

const caseResults: CaseResult[] = [];
for (const family of filterByTitle(sweepCases)) {
  console.error(`Sweeping ${family.title}`);
  caseResults.push(
    await runCase(family, {
      ...tunedPeers,
      "Effect withRateLimiter": effectRateLimiter,
      ...(family.hasKnownLimit && { [CONFIGURED_PEER]: configuredBottleneck }),
    }),
  );
}
printResults(caseResults);
saveForChart("sweep", caseResults);
