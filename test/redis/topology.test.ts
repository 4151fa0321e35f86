import { AsyncLocalStorage } from "node:async_hooks";
import { subscribe } from "node:diagnostics_channel";
import { Cluster, Redis } from "ioredis";
import { Cluster as Cluster5, Redis as Redis5 } from "ioredis5";
import { createCluster, createSentinel } from "redis";
import { createCluster as createCluster5, createSentinel as createSentinel5 } from "redis5";
import { expect, test } from "vitest";
import { expectToStopAt, TestQueue } from "./queue.ts";
import { ALL_CLIENTS, connectClient, waitUntil, MINUTE, createStore, describeEachServer } from "./setup.ts";
import { CLUSTER_SETTINGS, CREDENTIALS, startCluster, startNode, startSentinel } from "./topology.ts";

const destroy = (client) => client.destroy();
const disconnect = (client) => client.disconnect();

const connectClusterClients = (root) =>
  Promise.all([
    ...[createCluster, createCluster5].map((create) =>
      connectClient(create({ rootNodes: [{ socket: root }], defaults: CREDENTIALS }), destroy),
    ),
    ...[Cluster, Cluster5].map((Client) =>
      connectClient(
        new Client([root], { lazyConnect: true, redisOptions: { ...CREDENTIALS, disconnectTimeout: 0 } }),
        disconnect,
      ),
    ),
  ]);

const connectSentinelClients = (root) =>
  Promise.all([
    ...[createSentinel, createSentinel5].map((create) =>
      connectClient(
        create({ name: "main", sentinelRootNodes: [root], nodeClientOptions: { ...CREDENTIALS, database: 2 } }),
        destroy,
      ),
    ),
    ...[Redis, Redis5].map((Client) =>
      connectClient(
        new Client({ name: "main", sentinels: [root], ...CREDENTIALS, db: 2, lazyConnect: true }),
        disconnect,
      ),
    ),
  ]);

/** Checks that every store receives every other's pause, and that they enforce one declared limit. */
async function expectToShare(stores, name) {
  stores.forEach((store, index) => store.pause(`${name} ${index}`, 10 * MINUTE));
  await waitUntil(() => {
    for (const store of stores) {
      expect(store.failure).toBeUndefined();
      for (const index of stores.keys()) expect(store.read(`${name} ${index}`)?.pausedFor).toBeGreaterThan(0);
    }
  });
  const queues = stores.map((store) => new TestQueue(store, { max: stores.length + 3, per: 10 * MINUTE }, name));
  await Promise.all(queues.map((queue) => queue.sendCall()));
  for (const queue of queues) void queue.sendCalls(10);
  await expectToStopAt(stores.length + 3, ...queues);
  for (const queue of queues) queue.clear();
}

const storeSockets = new AsyncLocalStorage();
subscribe("net.client.socket", ({ socket }) => storeSockets.getStore()?.push(socket));

/** Also checks that the stores leave no socket that would keep the process alive. */
async function openStores(clients) {
  const sockets = [];
  const stores = await storeSockets.run(sockets, () =>
    Promise.all(clients.map((client) => createStore(client, { timeout: 1000 }))),
  );
  await waitUntil(() => {
    expect(sockets.length).toBeGreaterThanOrEqual(2 * clients.length);
    expect(sockets.filter((socket) => socket._handle?.hasRef())).toHaveLength(0);
  });
  return stores;
}

describeEachServer("a store on redis and ioredis, 5 and 6,", (executable) => {
  test("shares through a cluster, and follows its slot to a new master", { timeout: 60_000 }, async () => {
    const { owner, replica, others } = await startCluster(executable, "{v2}");
    const clients = await connectClusterClients(others[0].address);
    const stores = await openStores(clients);
    await expectToShare(stores, "before");
    expect(await owner.runCommand("DBSIZE")).toBeGreaterThan(0);

    owner.process.suspend();
    await replica.runCommand("CLUSTER", "FAILOVER", "TAKEOVER");
    await expectToShare(stores, "after");
    const unconnected = createCluster({ rootNodes: [{ socket: others[0].address }], defaults: CREDENTIALS });
    for (const store of await openStores([...clients, unconnected]))
      await waitUntil(() => expect(store.read("before 0")).toBeDefined());
  });

  test("shares through sentinels, and follows a failover", { timeout: 60_000 }, async () => {
    const { master, replica, sentinel } = await startSentinel(executable);
    const clients = await connectSentinelClients(sentinel.address);
    const stores = await openStores(clients);
    await expectToShare(stores, "before");

    master.process.suspend();
    await expectToShare(stores, "after");
    expect(await replica.runCommand("INFO")).toMatch(/role:master[^]*db2:keys/);
    for (const store of await openStores(clients)) await waitUntil(() => expect(store.read("before 0")).toBeDefined());
  });

  test("shares through plain clients of a server in cluster mode", async () => {
    const { address, runCommand } = await startNode(executable, CLUSTER_SETTINGS);
    await runCommand("CLUSTER", "ADDSLOTSRANGE", 0, 16_383);
    await waitUntil(async () => expect(await runCommand("CLUSTER", "INFO")).toContain("cluster_state:ok"));
    const openPlainStores = () =>
      Promise.all(
        ALL_CLIENTS.map(async ([, connect]) =>
          createStore(
            await connect(`redis://${CREDENTIALS.username}:${CREDENTIALS.password}@${address.host}:${address.port}`),
          ),
        ),
      );
    await expectToShare(await openPlainStores(), "scope");
    for (const store of await openPlainStores()) expect(store.read("scope 0")).toBeDefined();
  });
});
