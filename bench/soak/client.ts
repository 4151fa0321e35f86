// Soaks one adapter, and checks for leaks afterwards.
import { getEventListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type AdapterName, adapters } from "../lib/adapters.ts";
import { measureLiveHeap, measureDuration } from "../lib/measure.ts";
import { createLauncher, type Remote } from "../lib/remote.ts";
import { runWorkerPool } from "../../simulation/load.ts";
import { createCaller, type Outcome } from "./calls.ts";
import type * as Server from "./server.ts";

const CONCURRENCY = 128;
/** Enough to compile the code and to fill the pools, so that the baseline holds both. */
const WARM_UP_CALLS = 5000;
/** A client closes an idle connection after four seconds. */
const IDLE_TIMEOUT_MS = 15_000;
const POLL_MS = 250;

const withServer = createLauncher<typeof Server>(import.meta.resolve("./server.ts"));

async function measureLeaks(server: Remote<typeof Server>, signal: AbortSignal) {
  // Sockets are counted first, since collecting a leaked response would close its socket.
  for (let waited = 0; waited < IDLE_TIMEOUT_MS && (await server.countOpenSockets()); waited += POLL_MS)
    await sleep(POLL_MS);
  const sockets = await server.countOpenSockets();
  // Finalizers run in tasks of their own, and an object that one releases may have its own.
  for (let round = 0; round < 4; round++) await sleep(POLL_MS, measureLiveHeap());
  const timers = process.getActiveResourcesInfo().filter((resource) => resource === "Timeout").length;
  return { sockets, timers, listeners: getEventListeners(signal, "abort").length, heap: measureLiveHeap() };
}

export function runSoak(name: AdapterName, calls: number) {
  const processEvents = { rejections: 0, warnings: 0 };
  process.on("warning", () => processEvents.warnings++);
  process.on("unhandledRejection", (error) => processEvents.rejections++ || console.error("Unhandled:", error));

  return withServer(async (server) => {
    const { signal } = new AbortController();
    const { call, mismatches, reset } = createCaller(adapters[name], await server.listen(), signal);
    const outcomes: Partial<Record<Outcome, number>> = {};
    let id = 0;
    const run = (callCount: number) =>
      runWorkerPool({ callCount, concurrency: CONCURRENCY }, async () => {
        const outcome = await call(id++);
        outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
      });

    // State that a client retains about recent failures is not a leak, so it is measured separately.
    const measureHeapAfterReset = () => (reset(), measureLiveHeap());

    const warmUp = Math.min(WARM_UP_CALLS, calls >> 1);
    let ms = await measureDuration(() => run(warmUp));
    await measureLeaks(server, signal);
    const baseline = measureHeapAfterReset();
    ms += await measureDuration(() => run(calls - warmUp));
    const { heap, ...leaks } = await measureLeaks(server, signal);
    const counted = { outcomes, mismatches: mismatches() };
    const resetHeap = measureHeapAfterReset();
    return {
      ms,
      ...counted,
      retainedBytes: heap - resetHeap,
      heapGrowth: resetHeap - baseline,
      ...leaks,
      ...processEvents,
      ...(await server.getCounters()),
    };
  });
}
