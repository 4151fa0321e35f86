import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { addCleanup, connectNodeRedis, startRedis, waitUntil } from "./setup.ts";

/** Drives a shared limiter as a client's queue does, but lets a test decide when each attempt ends. */
export class TestQueue {
  /** The admitted attempts, in order. */
  sent = [];
  /** Simulates another limiter that blocks the queue. */
  isBlocked = false;
  #waiters = [];
  #timer;

  constructor(store, limits, name = "api") {
    this.limiter = store.share(name, [limits].flat(), () => this.dispatchCalls());
    clearAfterTest(new WeakRef(this));
  }

  /** Resolves when the call is admitted, and leaves its attempt in flight. */
  startCall(cost = {}) {
    const demand = { cost: { requests: 1, ...cost }, size: 0, priority: 0, deadline: Infinity, attempt: 1 };
    const admitted = new Promise((resolve) => this.#waiters.push({ demand, resolve }));
    this.dispatchCalls();
    return admitted;
  }

  async sendCall(cost = {}, kind = "ok") {
    const attempt = await this.startCall(cost);
    this.endAttempt(attempt, kind);
    return attempt;
  }

  sendCalls(count, cost = {}) {
    return Promise.all(Array.from({ length: count }, () => this.sendCall(cost)));
  }

  endAttempt(attempt, kind = "ok") {
    attempt.endedAt = performance.now();
    this.limiter.endAttempt(attempt, { kind }, attempt.endedAt);
  }

  correctCost(attempt, cost) {
    this.limiter.correctCost(attempt, cost, performance.now());
  }

  /** Drops the waiting calls, as aborting them would. */
  clear() {
    this.#waiters = [];
    this.dispatchCalls();
  }

  dispatchCalls() {
    clearTimeout(this.#timer);
    while (this.#waiters.length) {
      const [{ demand, resolve }] = this.#waiters;
      const now = performance.now();
      const readyAt = this.limiter.getReadyTime(demand, now);
      if (readyAt > now || this.isBlocked) {
        this.limiter.expect(demand, this.#waiters.length, now);
        if (readyAt > now && readyAt < Infinity) this.#timer = setTimeout(() => this.dispatchCalls(), readyAt - now);
        return;
      }
      const attempt = { ...demand, sentAt: now, endedAt: Infinity };
      this.#waiters.shift();
      this.limiter.startAttempt(attempt, now);
      this.sent.push(attempt);
      resolve(attempt);
    }
  }
}

/** So that the queue can be garbage-collected, the reference is weak, and Vitest's captured stack must not include it. */
const clearAfterTest = (reference) => queueMicrotask(() => addCleanup(() => reference.deref()?.clear()));

export const countSent = (...queues) => queues.reduce((sum, { sent }) => sum + sent.length, 0);

/** Returns a [time, amount] pair for each admitted attempt. */
export const listSends = (queues, unit = "requests") =>
  queues.flatMap(({ sent }) => sent.map(({ sentAt, cost }) => [sentAt, cost[unit]]));

/** Waits for `count` admissions, and then long enough for any excess one. A slow machine only makes it more lenient. */
export async function expectToStopAt(count, ...queues) {
  await waitUntil(() => expect(countSent(...queues)).toBeGreaterThanOrEqual(count));
  await sleep(150);
  expect(countSent(...queues)).toBe(count);
}

/** The highest usage of a window of `per`, or of a bucket if there is a `burst`. `sends` are [time, amount] pairs. */
export function getPeakUsage(sends, { max, per, burst }) {
  const sorted = sends.toSorted(([a], [b]) => a - b);
  let level = 0;
  const levels = sorted.map(([time, amount], index) => {
    if (burst) return (level = Math.max(0, level - ((time - (sorted[index - 1]?.[0] ?? time)) * max) / per) + amount);
    return sorted.slice(0, index + 1).reduce((sum, [earlier, cost]) => sum + (earlier > time - per ? cost : 0), 0);
  });
  return Math.max(...levels);
}

/** Starts a server with `count` queues, each on a store of its own. */
export async function startQueues(count, limits, executable) {
  const redis = await startRedis(connectNodeRedis, executable);
  const stores = await Promise.all(Array.from({ length: count }, () => redis.openStore()));
  const getLedgerKey = () =>
    waitUntil(async () => (await redis.runCommand("KEYS", "*:limit:*"))[0] ?? expect.unreachable());
  const readLedger = async () => JSON.parse(await redis.runCommand("GET", await getLedgerKey()));
  /** Waits until no entry has a grant ID, which means that each grant's final usage has been reported. */
  const waitForReports = () =>
    waitUntil(async () => expect(JSON.stringify((await readLedger()).accounts)).not.toMatch(/\d,"[\w-]{13,}"/));
  const queues = stores.map((store) => new TestQueue(store, limits));
  return { ...redis, stores, queues, getLedgerKey, readLedger, waitForReports };
}
