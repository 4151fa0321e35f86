// Several endpoints behind one client: simulated cases, real sockets, and the cost of choosing an endpoint.
import { poolBaselines, poolCases } from "../../simulation/index.ts";
import { filterByTitle } from "../lib/arguments.ts";
import { type CaseResult, compareClients } from "../lib/results.ts";
import { printResults } from "../lib/results-table.ts";
import { createPoolProduct } from "./product.ts";
import { printSelectionCost } from "./selection.ts";
import { printSocketResults } from "./sockets.ts";

const MEASUREMENTS = [
  { title: "selection", print: printSelectionCost },
  { title: "sockets", print: printSocketResults },
];

const caseResults: CaseResult[] = [];
// The measurements come first, since the simulation's fake timers would leave deoptimized code behind.
for (const each of filterByTitle([...MEASUREMENTS, ...poolCases])) {
  if ("print" in each) await each.print();
  else caseResults.push(await compareClients(each, createPoolProduct, poolBaselines));
}
if (caseResults.length) printResults(caseResults);
