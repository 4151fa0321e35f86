import { Redis } from "ioredis";
import { createClient } from "redis";
import { describe, expect, test } from "vitest";
import { getPeakUsage, listSends, TestQueue } from "./queue.ts";
import { addCleanup, createStore, describeWithServer, HOUR, SERIAL, startRedis } from "./setup.ts";

/** Longer than the shortest grant. */
const STALL_DURATION = 120;

/** Blocks the event loop once in each of its iterations, so that a test can count iterations and not time. */
function startStalls() {
  const stalls = { count: 0 };
  const cell = new Int32Array(new SharedArrayBuffer(4));
  const timer = setInterval(() => {
    stalls.count++;
    Atomics.wait(cell, 0, 0, STALL_DURATION);
  }, 1);
  addCleanup(() => clearInterval(timer));
  return stalls;
}

// These clients bypass the relay, which runs on the stalled event loop.
const CLIENTS = [
  ["redis", (path) => createClient({ socket: { path } })],
  ["ioredis", (path) => new Redis({ path, lazyConnect: true })],
];

describeWithServer("a process whose event loop stalls repeatedly", () => {
  describe.each(CLIENTS)("on %s", SERIAL, (_, createRedisClient) => {
    const startClient = async () => createRedisClient((await startRedis()).server.socketPath);

    test("gets a larger grant in each iteration", async () => {
      const queue = new TestQueue(await createStore(await startClient()), { max: 1000, per: HOUR });
      const stalls = startStalls();
      await queue.sendCalls(240);
      // One grant expires, and those of 16, 32, 64 and 128 calls follow. The margin is for a server that replies late.
      expect(stalls.count).toBeLessThanOrEqual(8);
    });

    test("stays within the limit", async () => {
      const limit = { max: 20, per: 150 };
      const queue = new TestQueue(await createStore(await startClient()), limit);
      startStalls();
      await queue.sendCalls(45);
      expect(getPeakUsage(listSends([queue]), limit)).toBeLessThanOrEqual(20);
    });

    test("does not count the stalls towards timeout", async () => {
      const client = await startClient();
      startStalls();
      expect((await createStore(client, { timeout: STALL_DURATION })).failure).toBeUndefined();
    });
  });
});
