// The fleet's scenarios at other rates and latencies, with no peers, in virtual time. The argument is the seed.
import { fleetVariations, largeVariations } from "../../simulation/index.ts";
import { filterByTitle } from "../lib/arguments.ts";
import { printResults } from "../lib/results-table.ts";
import { type CaseResult, runCase } from "../lib/results.ts";

const caseResults: CaseResult[] = [];
for (const each of filterByTitle([...fleetVariations, ...largeVariations])) caseResults.push(await runCase(each, {}));
printResults(caseResults);
