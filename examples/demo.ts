// `npm run demo`: backoffFetch beside plain fetch and plain retries, against servers on this machine.
import { setTimeout as sleep } from "node:timers/promises";
import { styleText } from "node:util";
import { backoffFetch, createBackoffFetch, type RetryEvent } from "backoff-fetch";
import { CALL_COUNT, createBatch, LIMIT_PER_SECOND, runBatch } from "./demo/batch.ts";
import { formatBatch, showProgress } from "./demo/progress.ts";
import { FAILURE_DELAY_MS, showFailover } from "./demo/regions.ts";
import { createFlakyListener, startServer } from "./demo/servers.ts";

type Fetch = (url: string) => Promise<Response>;

async function showCall(name: string, sendCall: Fetch): Promise<void> {
  console.log(`  ${name}`);
  using server = await startServer(createFlakyListener());
  const response = await sendCall(`${server.origin}/report`);
  const outcome = `${response.status} ${(await response.text()) || response.statusText}`;
  console.log(`    ${styleText(response.ok ? "green" : "red", outcome)}`);
}

function showRetry({ attempt, delay, reason, status }: RetryEvent & { status?: number }): void {
  const failure = `${status ?? "no response"} (${reason})`;
  console.log(`    attempt ${attempt}: ${failure.padEnd(22)} waiting ${Math.round(delay)} ms`);
}

/** The usual loop: eight retries, each after the server's `Retry-After` plus jitter. */
async function fetchWithPlainRetries(url: string): Promise<Response> {
  for (let retryCount = 0; ; retryCount++) {
    const response = await fetch(url);
    if (response.ok || retryCount === 8) return response;
    await response.body?.cancel();
    const retryAfterMs = Number(response.headers.get("retry-after")) * 1000;
    await sleep(retryAfterMs + 200 * Math.random());
  }
}

console.log(styleText("bold", "One call to a flaky server\n"));
await showCall("fetch", fetch);
await showCall("backoffFetch", (url) => backoffFetch(url, { backoff: { onRetry: showRetry } }));

console.log(styleText("bold", `\n${CALL_COUNT} calls to a server that allows ${LIMIT_PER_SECOND} a second\n`));
const plain = createBatch("plain retries", fetchWithPlainRetries);
const backoff = createBatch("backoffFetch", createBackoffFetch());
await showProgress(() => [plain, backoff].flatMap(formatBatch), Promise.all([plain, backoff].map(runBatch)));

console.log(`Neither was told the limit. It allows these calls in ${CALL_COUNT / LIMIT_PER_SECOND - 1} s at best.`);
console.log(
  `Plain retries wait independently: they lost ${plain.lostCount} calls and got ${plain.rejectionCount} 429s.`,
);
console.log(`backoffFetch's calls share one queue: it lost ${backoff.lostCount} and got ${backoff.rejectionCount}.`);

console.log(
  styleText("bold", `\n${CALL_COUNT} calls to three regions, and east fails after ${FAILURE_DELAY_MS / 1000} s\n`),
);
const lostCount = await showFailover();
console.log(`The pool was told no limit. It moved east's calls to the other regions, and lost ${lostCount}.`);
