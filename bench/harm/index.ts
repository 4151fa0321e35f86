// Servers on which coordination could make things worse, in virtual time. The argument is the seed.
import { filterByTitle } from "../lib/arguments.ts";
import { runCase, saveForChart, type CaseResult } from "../lib/results.ts";
import { printSummary } from "../lib/results-table.ts";
import { harmCases } from "../../simulation/index.ts";
import { tunedPeers } from "../lib/peers.ts";

const caseResults: CaseResult[] = [];
for (const each of filterByTitle(harmCases)) caseResults.push(await runCase(each, tunedPeers));
printSummary(caseResults);
saveForChart("harm", caseResults);
