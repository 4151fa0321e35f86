// One batch of calls to three rate-limited regions, of which one fails in the middle.
import { styleText } from "node:util";
import { type BackoffFetch, createBackoffFetch } from "backoff-fetch";
import { createPool } from "backoff-fetch/pool";
import { CALL_COUNT } from "./batch.ts";
import { formatBar, formatCount, showProgress } from "./progress.ts";
import { createRateLimitedListener, startServer } from "./servers.ts";

export const FAILURE_DELAY_MS = 2000;

type Region = Awaited<ReturnType<typeof startRegion>>;

/** From `failsAtMs` on, it resets every connection. */
async function startRegion(name: string, limitPerSecond: number, failsAtMs = Infinity) {
  const respond = createRateLimitedListener(limitPerSecond);
  const counts = { served: 0, reset: 0 };
  const server = await startServer((request, response) => {
    if (performance.now() >= failsAtMs) {
      counts.reset++;
      response.destroy();
      return;
    }
    respond(request, response);
    if (response.statusCode === 200) counts.served++;
  });
  return { ...server, name, limitPerSecond, counts };
}

function formatRegion({ name, limitPerSecond, counts }: Region, client: BackoffFetch): string {
  const isEjected = client.stats().scopes.some(({ endpoint, ejected }) => endpoint === name && ejected);
  const state = isEjected ? styleText("red", `  ejected, ${counts.reset} connections reset`) : "";
  return `    ${name.padEnd(6)}allows ${limitPerSecond} a second ${formatCount(counts.served)} served${state}`;
}

/** Resolves to the number of calls that were lost. */
export async function showFailover(): Promise<number> {
  using east = await startRegion("east", 50, performance.now() + FAILURE_DELAY_MS);
  using west = await startRegion("west", 40);
  using north = await startRegion("north", 20);
  const regions = [east, west, north];
  const client = createBackoffFetch({
    pool: createPool(regions.map(({ name, origin }) => ({ name, baseUrl: origin }))),
  });

  const counts = { served: 0, lost: 0 };
  const calls = Array.from({ length: CALL_COUNT }, async (_, id) => {
    const response = await client(`${east.origin}/items/${id}`).catch(() => Response.error());
    await response.body?.cancel();
    counts[response.ok ? "served" : "lost"]++;
  });
  const getLines = () => [
    `  ${"backoffFetch".padEnd(14)}${formatBar(counts.served, counts.lost)}`,
    ...regions.map((region) => formatRegion(region, client)),
  ];
  await showProgress(getLines, Promise.all(calls));
  return counts.lost;
}
