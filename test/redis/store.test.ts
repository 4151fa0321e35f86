import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { redisStore } from "backoff-fetch/redis";
import { createClient, createClientPool, RESP_TYPES } from "redis";
import { describe, expect, test, vi } from "vitest";
import {
  advanceClock,
  SERIAL,
  ALL_CLIENTS,
  waitUntil,
  LATEST_CLIENTS,
  RATE,
  MINUTE,
  connectNodeRedis,
  startRedis,
  createStore,
  describeWithServer,
} from "./setup.ts";

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

describeWithServer("the Redis store", () => {
  describe.each(ALL_CLIENTS)("on %s", (_, connect) => {
    test("shares a pause, a rate and a lease with a running store and a later one", async () => {
      const { openStore } = await startRedis(connect);
      const [writer, running] = [await openStore(), await openStore()];
      expect(running.isEmpty).toBe(true);
      writer.pause("scope", 10 * MINUTE);
      writer.publish("scope", RATE);
      writer.renewLease("scope", MINUTE);
      await waitUntil(() => expect(running.isEmpty).toBe(false));

      for (const store of [writer, running, await openStore()]) {
        expect(store.read("scope")).toMatchObject({ members: 1, rate: RATE });
        expect(store.read("scope")!.pausedFor).toBeGreaterThan(9 * MINUTE);
        expect(store.read("another")).toBeUndefined();
        expect(store.failure).toBeUndefined();
      }
    });

    test("closes its own connections and leaves the user's client open", async () => {
      const { server, runCommand } = await startRedis();
      const client = await connect(server.url);
      const store = await createStore(client);
      expect(await runCommand("INFO", "clients")).toMatch(/^connected_clients:4\b/m);
      await Promise.all([store.close(), store.close()]);
      await waitUntil(async () => expect(await runCommand("INFO", "clients")).toMatch(/^connected_clients:2\b/m));
      expect(await client.ping()).toBe("PONG");
      store.pause("scope", MINUTE);
      expect([store.isEmpty, store.failure]).toEqual([true, undefined]);
    });
  });

  describe.each(LATEST_CLIENTS)("with the settings of %s", (_, connect) => {
    test("puts its keys and its channel under the client's keyPrefix and its own", async () => {
      const { server, runCommand } = await startRedis();
      const store = await createStore(await connect(server.url, { keyPrefix: "app:" }), { prefix: "limits:" });
      expect(await runCommand("PUBSUB", "CHANNELS")).toEqual(["app:limits:{v2}:reports:0"]);
      store.pause("scope", MINUTE);
      await store.close();
      const keys = await runCommand<string[]>("KEYS", "*");
      expect(keys.sort()).toEqual([`app:limits:{v2}:scope:${sha256("scope")}`, "app:limits:{v2}:scopes"]);
    });

    test("shares nothing with another database or prefix", async () => {
      const { server, openStore, runCommand } = await startRedis(connect);
      const unrelatedStores = [
        await createStore(await connect(server.url, { database: 1 })),
        await openStore({ prefix: "other:" }),
      ];
      const writer = await openStore();
      writer.pause("scope", MINUTE);
      await writer.close();
      // Messages arrive in order, so once these have, the first would have too.
      const marker = JSON.stringify({ scope: sha256("marker"), pausedFor: MINUTE, members: {} });
      await runCommand("PUBLISH", "backoff-fetch:{v2}:reports:1", marker);
      await runCommand("PUBLISH", "other:{v2}:reports:0", marker);
      for (const store of unrelatedStores) {
        await waitUntil(() => expect(store.read("marker")).toBeDefined());
        expect(store.read("scope")).toBeUndefined();
      }
    });
  });

  test("reads text from a client that maps replies to buffers and caches them", async () => {
    const { server, openStore } = await startRedis();
    const writer = await openStore();
    writer.pause("scope", MINUTE);
    await writer.close();
    const commandOptions = { typeMapping: { [RESP_TYPES.BLOB_STRING]: Buffer } };
    const store = await createStore(
      await connectNodeRedis(server.url, { RESP: 3, commandOptions, clientSideCache: {} }),
    );
    expect(store.read("scope")!.pausedFor).toBeGreaterThan(0);
  });

  test("keeps the longest of many pauses that are written at once", async () => {
    const { openStore } = await startRedis();
    const minutes = [3, 9, 1, 5];
    const stores = await Promise.all(minutes.map(() => openStore()));
    stores.forEach((store, index) => store.pause("scope", minutes[index]! * MINUTE));
    await Promise.all(stores.map((store) => store.close()));
    expect((await openStore()).read("scope")!.pausedFor).toBeGreaterThan(8 * MINUTE);
  });

  test("is unaffected by a process whose wall clock is wrong", SERIAL, async () => {
    const { openStore } = await startRedis();
    const writer = await openStore();
    const spy = vi.spyOn(Date, "now").mockReturnValue(0);
    writer.pause("scope", 10 * MINUTE);
    await writer.close().finally(() => spy.mockRestore());
    expect(Math.round((await openStore()).read("scope")!.pausedFor / MINUTE)).toBe(10);
  });

  test("takes the latest rate, whether it is higher or lower", async () => {
    const { openStore } = await startRedis();
    const stores = [await openStore(), await openStore()];
    for (const [index, rate] of [RATE, 2 * RATE, RATE, RATE / 2].entries()) {
      stores[index % 2].publish("scope", rate);
      await waitUntil(() => expect(stores.map((store) => store.read("scope")?.rate)).toEqual([rate, rate]));
    }
  });

  test("converges on one of many rates that are published at once", async () => {
    const { openStore } = await startRedis();
    const stores = await Promise.all([1, 2, 3, 4].map(() => openStore()));
    stores.forEach((store, index) => store.publish("scope", index + 1));
    await waitUntil(() => {
      for (const store of stores) store.renewLease("scope", 100);
      expect(new Set(stores.map((store) => store.read("scope")!.rate)).size).toBe(1);
    });
  });

  test("drops a member when it closes, and when its lease expires", SERIAL, async () => {
    const { openStore } = await startRedis();
    const [staying, closing, silent] = [await openStore(), await openStore(), await openStore()];
    staying.renewLease("scope", 10 * MINUTE);
    closing.renewLease("scope", 10 * MINUTE);
    silent.renewLease("scope", MINUTE);
    await waitUntil(() => expect(staying.read("scope")!.members).toBe(3));
    await closing.close();
    await waitUntil(() => expect(staying.read("scope")!.members).toBe(2));
    advanceClock(2 * MINUTE);
    expect(staying.read("scope")!.members).toBe(1);
  });

  test("renews a lease at most twice a second, however often renewLease is called", async () => {
    const { openStore, countCommands } = await startRedis();
    const store = await openStore();
    const startedAt = performance.now();
    for (let round = 0; round < 100; round++) {
      for (let call = 0; call < 100; call++) store.renewLease("scope", 1000);
      await sleep(2);
    }
    const renewals = Math.floor((performance.now() - startedAt) / 500);
    await store.close();
    // Joining and leaving take one each.
    expect(await countCommands("publish")).toBeLessThanOrEqual(renewals + 2);
  });

  test("expires a record soon after its pause, on the server and in memory", SERIAL, async () => {
    const { openStore, runCommand } = await startRedis();
    const [writer, reader] = [await openStore(), await openStore()];
    writer.pause("scope", MINUTE);
    await waitUntil(() => expect(reader.isEmpty).toBe(false));
    const keys = await runCommand<string[]>("KEYS", "*");
    expect(keys).toHaveLength(2);
    for (const key of keys) expect(await runCommand("PTTL", key)).toSatisfy((ttl: number) => ttl > 0 && ttl < 71_000);
    advanceClock(2 * MINUTE);
    expect([writer.isEmpty, reader.isEmpty, reader.read("scope")]).toEqual([true, true, undefined]);
  });

  test("bounds the number of scopes", async () => {
    const { openStore, runCommand } = await startRedis();
    const store = await openStore();
    for (let index = 0; index < 5000; index++) store.pause(`scope ${index}`, MINUTE);
    expect(store.read("scope 0")).toBeUndefined();
    expect(store.read("scope 4999")).toBeDefined();
    await store.close();
    expect(await runCommand("ZCARD", "backoff-fetch:{v2}:scopes")).toBe(1000);
  });

  test("writes valid data for any argument", async () => {
    const { openStore } = await startRedis();
    const writer = await openStore();
    for (const ms of [Number.NaN, -1, 0.5, Infinity]) {
      writer.pause("scope", ms);
      writer.renewLease("scope", ms);
      writer.publish("scope", ms);
    }
    await writer.close();
    const reader = await openStore();
    expect([reader.failure, reader.read("scope")!.rate]).toEqual([undefined, 0.5]);
    expect(Math.round(reader.read("scope")!.pausedFor / (60 * MINUTE))).toBe(24);
  });
});

describe("redisStore rejects", () => {
  const node = { host: "127.0.0.1", port: 1 };
  test.each<[string, () => unknown]>([
    ["undefined", () => undefined],
    ["a URL", () => "redis://127.0.0.1:1"],
    ["a promise of a client", () => Promise.resolve(createClient({ socket: node }))],
    ["a node-redis pool", () => createClientPool({ socket: node })],
  ])("%s", async (_, createArgument) => {
    await expect(redisStore(createArgument() as never)).rejects.toThrow(/client must be a client, cluster or sentinel/);
  });

  test.each([
    [{ prefix: 1 }, /prefix must be a string/],
    [{ timeout: 0 }, /timeout must be above 0/],
    [{ timeout: Infinity }, /timeout must be/],
    [{ prefx: "a" }, /Unknown option prefx/],
  ])("the options %o", async (options, message) => {
    await expect(redisStore(createClient({ socket: node }), options as never)).rejects.toThrow(message);
  });
});
