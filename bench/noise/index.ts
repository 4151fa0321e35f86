// Random failures with no rate limit, against plain retries, in virtual time. The argument is the seed.
import { noiseCases } from "../../simulation/index.ts";
import { filterByTitle } from "../lib/arguments.ts";
import { tunedPeers } from "../lib/peers.ts";
import { printSummary } from "../lib/results-table.ts";
import { type CaseResult, runCase } from "../lib/results.ts";

const caseResults: CaseResult[] = [];
for (const family of filterByTitle(noiseCases)) {
  console.error(`Running ${family.title}`);
  caseResults.push(await runCase(family, tunedPeers));
}
printSummary(caseResults, ["extraLostPct", "addedS", "worstAddedS"]);
