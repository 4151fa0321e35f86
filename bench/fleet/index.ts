// Outages, stalls and plain limits, in virtual time. The argument is the seed.
import { filterByTitle } from "../lib/arguments.ts";
import { runCase, type CaseResult } from "../lib/results.ts";
import { printResults } from "../lib/results-table.ts";
import { fleetCases } from "../../simulation/index.ts";
import { peers } from "../lib/peers.ts";

const caseResults: CaseResult[] = [];
for (const each of filterByTitle(fleetCases)) caseResults.push(await runCase(each, peers));
printResults(caseResults);
