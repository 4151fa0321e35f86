// Each function runs in a fresh process.
import { Readable } from "node:stream";
import { createBackoffFetch } from "backoff-fetch";
import { mapConcurrent } from "backoff-fetch/batch";
import pMap, { pMapSkip } from "p-map";
import { inVirtualTime, getTimeMs, sleep } from "../../simulation/clock.ts";
import { getIdealMs, type LimitConfig, createLimitedUpstream } from "../../simulation/rate-limited-upstream.ts";
import { compareSpeed, measureLiveHeap, measureDuration } from "../lib/measure.ts";

type SourceKind = "generator" | "Node stream";

const MEAN_LATENCY_MS = 100;
const HEAP_SAMPLE_COUNT = 50;
const P_MAP_CONCURRENCIES = [4, 16, 64, 256, 1000];
const ROUND_COUNT = 5;

function createSource(kind: SourceKind, itemCount: number): Iterable<string> | AsyncIterable<string> {
  function* generatePaths() {
    for (let index = 0; index < itemCount; index++) yield `/items/${index}`;
  }
  return kind === "generator" ? generatePaths() : Readable.from(generatePaths());
}

/** Runs in virtual time, against a server that keeps no log, so that the heap holds only the batch and the client. */
export function measureLimited(kind: SourceKind, limit: LimitConfig, itemCount: number) {
  const upstream = createLimitedUpstream(limit);
  async function send(): Promise<Response> {
    const { status, headers } = upstream({ timeMs: getTimeMs() });
    await sleep(MEAN_LATENCY_MS * (0.5 + Math.random()));
    return new Response(null, { status, headers });
  }

  async function runBatch() {
    const client = createBackoffFetch({ fetch: send });
    const results = mapConcurrent(
      createSource(kind, itemCount),
      (path, { signal }) => client(`https://api.test${path}`, { signal }),
      { client },
    );
    const sampleInterval = Math.ceil(itemCount / HEAP_SAMPLE_COUNT);
    let [peakHeap, succeededCount] = [0, 0];
    for await (const result of results) {
      if (result.status === "fulfilled" && result.value.ok) succeededCount++;
      if (result.index % sampleInterval === 0) peakHeap = Math.max(peakHeap, measureLiveHeap());
    }
    const durationRatio = getTimeMs() / (getIdealMs(limit, itemCount) + MEAN_LATENCY_MS);
    return { peakHeap, durationRatio, failedCount: itemCount - succeededCount };
  }
  return inVirtualTime(1, runBatch, Infinity);
}

/** Both use the same client, so that only the choice of concurrency and the cost of scheduling differ. */
export async function compareWithPMap(kind: SourceKind, origin: string, itemCount: number) {
  const client = createBackoffFetch();
  const fetchText = async (path: string) => (await client(origin + path)).text();
  const runPMap = (concurrency: number) =>
    pMap(createSource(kind, itemCount), (path) => fetchText(path).then(() => pMapSkip), { concurrency });
  async function runMapConcurrent(): Promise<void> {
    for await (const result of mapConcurrent(createSource(kind, itemCount), fetchText, { client })) {
      if (result.status === "rejected") throw result.reason;
    }
  }

  await runPMap(P_MAP_CONCURRENCIES[0]!);
  let best = { concurrency: 0, durationMs: Infinity };
  for (const concurrency of P_MAP_CONCURRENCIES) {
    const durationMs = await measureDuration(() => runPMap(concurrency));
    if (durationMs < best.durationMs) best = { concurrency, durationMs };
  }
  const comparison = await compareSpeed(ROUND_COUNT, { bare: () => runPMap(best.concurrency), ours: runMapConcurrent });
  return { concurrency: best.concurrency, ...comparison };
}
