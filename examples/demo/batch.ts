// One client's batch of calls to a rate-limited server.
import { setTimeout as sleep } from "node:timers/promises";
import type { BackoffRequestInit, Stats } from "backoff-fetch";
import { createRateLimitedListener, startServer } from "./servers.ts";

export const CALL_COUNT = 500;
export const LIMIT_PER_SECOND = 50;
const PRIORITY_CALL_DELAY_MS = 3500;

export interface Client {
  (url: string, init?: BackoffRequestInit): Promise<Response>;
  stats?(): Stats;
}

export interface Batch {
  name: string;
  client: Client;
  servedCount: number;
  lostCount: number;
  /** The 429s that the server has sent. */
  rejectionCount: number;
  elapsedS: number;
  /** The high-priority call that is made in the middle of the batch. */
  priorityCall?: { pendingCount: number; outcome?: { ok: boolean; durationS: number } };
}

export const createBatch = (name: string, client: Client): Batch => ({
  name,
  client,
  servedCount: 0,
  lostCount: 0,
  rejectionCount: 0,
  elapsedS: 0,
});

/** Makes all the calls at once, except the high-priority one. Each batch has its own server, and so its own limit. */
export async function runBatch(batch: Batch): Promise<void> {
  const batchStartMs = performance.now();
  async function sendCall(url: string, init?: BackoffRequestInit) {
    const callStartMs = performance.now();
    const { ok, body } = await batch.client(url, init);
    await body?.cancel();
    batch[ok ? "servedCount" : "lostCount"]++;
    batch.elapsedS = (performance.now() - batchStartMs) / 1000;
    return { ok, durationS: (performance.now() - callStartMs) / 1000 };
  }
  async function sendPriorityCall(url: string) {
    await sleep(PRIORITY_CALL_DELAY_MS);
    batch.priorityCall = { pendingCount: CALL_COUNT - 1 - batch.servedCount - batch.lostCount };
    batch.priorityCall.outcome = await sendCall(url, { backoff: { priority: 1 } });
  }
  using server = await startServer(createRateLimitedListener(LIMIT_PER_SECOND, () => batch.rejectionCount++));
  await Promise.all(
    Array.from({ length: CALL_COUNT }, (_, id) => (id ? sendCall : sendPriorityCall)(`${server.origin}/items/${id}`)),
  );
}
