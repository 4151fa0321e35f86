// Kinds of writers to one URL, against a server whose failures are drawn from a seed.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { inVirtualTime, createSeededRandom } from "../../simulation/index.ts";
import { runConcurrently, createRejection, createScriptedClient, sleep } from "./timeline.ts";

const WRITE_COUNT = 24;
const LATENCY_MS = 100;

const server = fc.record({
  seed: fc.nat(),
  failureRatio: fc.constantFrom(0, 0.1, 0.3, 0.6),
  slowFailureMs: fc.constantFrom(LATENCY_MS, 2000),
  concurrency: fc.constantFrom(Infinity, 4),
});

/**
 * Runs a writer, and returns each call's status and the writes in the order that the server applied them. No write fails
 * more than three times, so plain retries deliver them all. A PATCH gets only 429s, since nothing else is safe to retry.
 */
function runWriter({ seed, failureRatio, slowFailureMs, concurrency }, writer) {
  return inVirtualTime(seed, async () => {
    const random = createSeededRandom(seed);
    const failureCounts = new Map();
    const applied = [];
    const respond = ({ init: { method, body } }) => {
      if (method === undefined) return { ms: LATENCY_MS };
      const failureCount = failureCounts.get(body) ?? 0;
      if (failureCount === 3 || random() >= failureRatio) {
        applied.push(Number(body));
        return { ms: LATENCY_MS * (0.8 + 0.4 * random()) };
      }
      failureCounts.set(body, failureCount + 1);
      if (method === "PATCH" || random() < 0.5) return { ...createRejection(1), ms: 5 };
      return { status: 502, ms: slowFailureMs };
    };
    const { get, client, getGiveUpReasons } = createScriptedClient(respond, { concurrency });
    await get();
    const statuses = [];
    await writer(async (index, init) => (statuses[index] = await get("/doc", { ...init, body: String(index) })));
    expect(client.stats()).toMatchObject({ waiting: 0, inFlight: 0 });
    return { statuses, applied, giveUpReasons: getGiveUpReasons() };
  });
}

const checkProperty = (...parameters) => fc.assert(fc.asyncProperty(server, ...parameters), { seed: 1, numRuns: 40 });
const writeAtIntervals = (intervalMs, createInit) => (write) =>
  runConcurrently(WRITE_COUNT, (index) => sleep(index * intervalMs).then(() => write(index, createInit(index))));
const ALL_INDEXES = [...Array(WRITE_COUNT).keys()];

function expectAllDelivered({ statuses, applied, giveUpReasons }) {
  expect(giveUpReasons).toEqual([]);
  expect(new Set(statuses)).toEqual(new Set([200]));
  expect(applied.toSorted((a, b) => a - b)).toEqual(ALL_INDEXES);
}

test("an autosave never overwrites a newer version, and its last version is stored", () =>
  checkProperty(fc.integer({ min: 150, max: 3000 }), async (server, intervalMs) => {
    const { applied, statuses } = await runWriter(
      server,
      writeAtIntervals(intervalMs, () => ({ method: "PUT" })),
    );
    expect(applied).toEqual(applied.toSorted((a, b) => a - b));
    expect([applied.at(-1), statuses.at(-1)]).toEqual([WRITE_COUNT - 1, 200]);
  }));

test("an autosave of PATCHes is applied completely and in order", () =>
  checkProperty(fc.integer({ min: 150, max: 3000 }), async (server, intervalMs) => {
    expect(
      (
        await runWriter(
          server,
          writeAtIntervals(intervalMs, () => ({ method: "PATCH" })),
        )
      ).applied,
    ).toEqual(ALL_INDEXES);
  }));

const checkWorkerPool = (pacing) =>
  checkProperty(
    fc.integer({ min: 1, max: 10 }),
    fc.constantFrom("PUT", "PATCH", "DELETE"),
    async (server, workerCount, method) => {
      const indexes = ALL_INDEXES.values();
      const runWorker = async (write, worker) => {
        await sleep(worker * 5);
        for (const index of indexes) await write(index, { method, backoff: { pacing } });
      };
      expectAllDelivered(
        await runWriter(server, (write) => runConcurrently(workerCount, (worker) => runWorker(write, worker))),
      );
    },
  );

test("a worker pool loses no write without pacing", () => checkWorkerPool(false));
test("a worker pool loses no write", () => checkWorkerPool(true));

test("a chunked upload loses no chunk, at any interval", () =>
  checkProperty(fc.integer({ min: 0, max: 1000 }), async (server, intervalMs) => {
    const createInit = (index) => ({ method: "PUT", headers: { "content-range": `bytes ${index}-${index}/*` } });
    expectAllDelivered(await runWriter(server, writeAtIntervals(intervalMs, createInit)));
  }));

test("tenants that share a URL lose no write, at any interval", () =>
  checkProperty(fc.integer({ min: 0, max: 1000 }), async (server, intervalMs) => {
    const createInit = (index) => ({ method: "PUT", headers: { authorization: `Bearer ${index}` } });
    expectAllDelivered(await runWriter(server, writeAtIntervals(intervalMs, createInit)));
  }));

test("under orderKey no write is sent after a later one, whatever fails, is aborted or times out", () => {
  const write = fc.record({
    intervalMs: fc.integer({ min: 0, max: 300 }),
    priority: fc.integer({ min: 0, max: 2 }),
    maxWait: fc.constantFrom(undefined, undefined, 200),
    hookMs: fc.constantFrom(0, 0, 100, 3000),
    abortAfterMs: fc.constantFrom(undefined, undefined, 50, 700),
  });
  const response = fc.record({ status: fc.constantFrom(200, 200, 429, 503), ms: fc.integer({ min: 1, max: 500 }) });
  const checkOrder = (writes, responses, concurrency) =>
    inVirtualTime(1, async () => {
      const { get, client, sent } = createScriptedClient(({ index }) => responses[index] ?? 200, {
        concurrency,
        orderKey: () => "doc",
      });
      const calls = [];
      for (const [index, { intervalMs, hookMs, abortAfterMs, ...options }] of writes.entries()) {
        await sleep(intervalMs);
        const signal = abortAfterMs && AbortSignal.timeout(abortAfterMs);
        const backoff = { ...options, beforeAttempt: hookMs ? () => sleep(hookMs) : undefined };
        calls.push(get("/doc", { method: "PUT", body: String(index), signal, backoff }).catch(() => {}));
      }
      await Promise.all(calls);
      const order = sent.map(({ init }) => Number(init.body));
      expect([order, client.stats().settled]).toEqual([order.toSorted((a, b) => a - b), writes.length]);
    });
  const inputs = [fc.array(write, { minLength: 2 }), fc.array(response), fc.constantFrom(1, Infinity)];
  return fc.assert(fc.asyncProperty(...inputs, checkOrder), { seed: 1, numRuns: 100 });
});
