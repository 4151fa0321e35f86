// Very many calls through one client, in virtual time, so that the real time taken is all the client's work.
import { createBackoffFetch } from "backoff-fetch";
import { measureLiveHeap, measureDuration } from "../lib/measure.ts";
import {
  inVirtualTime,
  generateName,
  getTimeMs,
  PATH_GENERATORS,
  createSeededRandom,
  sleep,
  runWorkerPool,
} from "../../simulation/index.ts";

export interface Cost {
  ms: number;
  heap: number;
  /** The fraction of the calls that had the expected outcome. */
  expectedOutcomeRatio?: number;
}

/** With no body, one response serves every call, and the metrics are the client's alone. */
const RESPONSES = {
  healthy: new Response(null),
  failing: new Response(null, { status: 503 }),
  limited: new Response(null, { status: 429, headers: { "retry-after": "1" } }),
};
export type Health = keyof typeof RESPONSES;
export type Outcome = "served" | "aborted";

const LATENCY_MS = 10;
const FAULT_MS = 2000;
const DAY_MS = 86_400_000;

const createTransport = (health: () => Health) => () => sleep(LATENCY_MS).then(() => RESPONSES[health()]);

/**
 * Makes all the calls at once, and measures the heap while they wait for a fault to end or for a concurrency permit.
 * Then they are served, or the calls are aborted.
 */
export function measureWaitingCalls(health: Health, outcome: Outcome, count: number) {
  const fetch = createTransport(() => (getTimeMs() < FAULT_MS ? health : "healthy"));
  const client = createBackoffFetch({ fetch, concurrency: health === "healthy" ? 1 : Infinity });
  const controller = new AbortController();
  const init = outcome === "aborted" ? { signal: controller.signal } : undefined;
  const outcomeCounts = { served: 0, aborted: 0, failed: 0 };
  const onResponse = (response: Response) => void outcomeCounts[response.ok ? "served" : "failed"]++;
  const onError = (error: unknown) => void outcomeCounts[error === controller.signal.reason ? "aborted" : "failed"]++;
  // Shared callbacks keep per-call closures out of the heap measurement.
  const call = (_: unknown, index: number) =>
    client(`https://api.test${PATH_GENERATORS.ids(index)}`, init).then(onResponse, onError);

  return inVirtualTime(1, async () => {
    const before = measureLiveHeap();
    let calls: Promise<void>[] = [];
    let ms = await measureDuration(() => {
      calls = Array.from({ length: count }, call);
      return sleep(FAULT_MS / 4);
    });
    const heap = measureLiveHeap() - before;
    ms += await measureDuration(() => {
      if (outcome === "aborted") controller.abort();
      return Promise.all(calls);
    });
    return { ms, heap, expectedOutcomeRatio: outcomeCounts[outcome] / count };
  });
}

const DECLARED = [
  { max: 2000, per: 1000 },
  { max: 50_000, per: 1000, burst: 1000, unit: "tokens" },
];

/**
 * Makes all the calls at once behind a declared limit, with priorities and costs at random. Then they are sent in
 * queue order, or aborted in random order. Enqueuing and settling are timed separately.
 */
export function measureDeclaredQueue(outcome: Outcome, count: number) {
  const random = createSeededRandom(1);
  const client = createBackoffFetch({ fetch: createTransport(() => "healthy"), limit: DECLARED });
  const controllers = Array.from({ length: outcome === "aborted" ? count : 0 }, () => new AbortController());
  const inits = Array.from({ length: count }, (_, index) => ({
    signal: controllers[index]?.signal,
    backoff: { priority: Math.floor(10 * random()), cost: { tokens: Math.ceil(100 * random()) } },
  }));
  const shuffled = controllers
    .map((controller) => ({ controller, sortKey: random() }))
    .sort((a, b) => a.sortKey - b.sortKey);
  const reason = new Error("Aborted");
  const outcomeCounts = { served: 0, aborted: 0, failed: 0 };
  const onResponse = (response: Response) => void outcomeCounts[response.ok ? "served" : "failed"]++;
  const onError = (error: unknown) => void outcomeCounts[error === reason ? "aborted" : "failed"]++;

  const main = async () => {
    const before = measureLiveHeap();
    let calls: Promise<void>[] = [];
    const enqueueMs = await measureDuration(() => {
      calls = inits.map((init, index) =>
        client(`https://api.test${PATH_GENERATORS.ids(index)}`, init).then(onResponse, onError),
      );
      return sleep(1);
    });
    const heap = measureLiveHeap() - before;
    const endMs = await measureDuration(() => {
      for (const { controller } of shuffled) controller.abort(reason);
      return Promise.all(calls);
    });
    return { enqueueMs, endMs, heap, expectedOutcomeRatio: outcomeCounts[outcome] / count };
  };
  return inVirtualTime(1, main, DAY_MS);
}

/** Every other URL has an origin of its own. The rest share one, and have paths made of names. */
const getUrl = (index: number) =>
  index % 2 ? `https://${generateName(index)}.test/` : `https://api.test${PATH_GENERATORS.names(index)}`;

/** Calls each URL once, with one retry, and measures the heap that the client retains afterwards. */
export function measureDistinctUrls(health: Health, count: number): Promise<Cost> {
  const client = createBackoffFetch({ fetch: createTransport(() => health), retries: 1 });
  const main = async () => {
    const before = measureLiveHeap();
    const ms = await measureDuration(() =>
      runWorkerPool({ callCount: count, concurrency: 1000 }, (index) => client(getUrl(index))),
    );
    const heap = measureLiveHeap() - before;
    // Without a later use, the client could be collected before the heap is measured.
    client.reset();
    return { ms, heap };
  };
  return inVirtualTime(1, main, DAY_MS);
}
