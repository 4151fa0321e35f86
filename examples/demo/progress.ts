// Shows progress: redrawn in place on a terminal, and every two seconds in a pipe.
import { styleText } from "node:util";
import logUpdate from "log-update";
import { type Batch, CALL_COUNT } from "./batch.ts";

const BAR_WIDTH = 20;

export const formatCount = (count: number): string => String(count).padStart(4);

export function formatBar(servedCount: number, lostCount: number): string {
  const servedWidth = Math.floor((servedCount / CALL_COUNT) * BAR_WIDTH);
  const settledWidth = Math.floor(((servedCount + lostCount) / CALL_COUNT) * BAR_WIDTH);
  const bar = styleText("green", "#".repeat(servedWidth)) + styleText("red", "x".repeat(settledWidth - servedWidth));
  return `${bar}${".".repeat(BAR_WIDTH - settledWidth)} ${formatCount(servedCount)} done ${formatCount(lostCount)} lost`;
}

/** What the client itself reports of its queue. */
function formatQueue({ client }: Batch): string[] {
  const scope = client.stats?.().scopes[0];
  if (!scope) return [];
  const { waiting, limit, eta } = scope;
  const rate = limit?.perSecond ? `${limit.perSecond.toFixed(0)} a second (${limit.source})` : "not found yet";
  const queue = waiting ? `, ${waiting} queued${eta ? `, ETA ${(eta / 1000).toFixed(1)} s` : ""}` : "";
  return [`    limit: ${rate}${queue}`];
}

function formatPriorityCall({ priorityCall }: Batch): string[] {
  if (!priorityCall) return [];
  const { pendingCount, outcome } = priorityCall;
  const state = outcome ? `${outcome.ok ? "served" : "lost"} after ${outcome.durationS.toFixed(1)} s` : "waiting";
  return [`    high-priority call, made behind ${pendingCount} others: ${state}`];
}

export function formatBatch(batch: Batch): string[] {
  const { name, servedCount, lostCount, rejectionCount, elapsedS } = batch;
  const totals = `${formatCount(rejectionCount)} 429s ${elapsedS.toFixed(1).padStart(4)} s`;
  return [
    `  ${name.padEnd(14)}${formatBar(servedCount, lostCount)} ${totals}`,
    ...formatQueue(batch),
    ...formatPriorityCall(batch),
  ];
}

/** Shows the result of `getLines` until `running` settles. */
export async function showProgress(getLines: () => string[], running: Promise<unknown>): Promise<void> {
  const { isTTY } = process.stdout;
  const drawLines = () => (isTTY ? logUpdate : console.log)(`${getLines().join("\n")}\n`);
  const timer = setInterval(drawLines, isTTY ? 100 : 2000);
  await running.finally(() => clearInterval(timer));
  drawLines();
  if (isTTY) logUpdate.done();
}
