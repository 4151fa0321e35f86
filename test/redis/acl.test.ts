import { inspect } from "node:util";
import { expect, test } from "vitest";
import { expectToStopAt, TestQueue } from "./queue.ts";
import {
  ALL_CLIENTS,
  createStore,
  DOCUMENTED_ACL,
  describeEachServer,
  HOUR,
  LATEST_CLIENTS,
  MINUTE,
  RATE,
  startRedis,
  waitUntil,
} from "./setup.ts";

describeEachServer("a restricted user", (executable) => {
  async function startWithUser(connect, rules) {
    const redis = await startRedis(connect, executable);
    await redis.runCommand("ACL", "SETUSER", "worker", "on", ">hunter2", ...rules);
    const url = `${redis.server.url.replace("//", "//worker:hunter2@")}/3`;
    const client = await connect(url, { pingInterval: 20, database: 3 });
    return { ...redis, client, stores: [await createStore(client), await createStore(client)] };
  }

  async function expectToShare(stores) {
    const queues = stores.map((store) => new TestQueue(store, { max: 5, per: HOUR }));
    for (const queue of queues) void queue.sendCalls(5);
    for (const store of stores) store.renewLease("scope", MINUTE);
    stores[0].pause("scope", MINUTE);
    stores[0].publish("scope", RATE);
    await expectToStopAt(5, ...queues);
    await waitUntil(() => expect(stores[1].read("scope")).toMatchObject({ members: 2, rate: RATE }));
    expect(stores[1].read("scope").pausedFor).toBeGreaterThan(0);
    expect(stores.map(({ failure }) => failure)).toEqual([undefined, undefined]);
  }

  test.each(ALL_CLIENTS)("needs only the manual's ACL, on %s", async (_, connect) => {
    const { stores, client, runCommand } = await startWithUser(connect, DOCUMENTED_ACL);
    // Replacing a corrupt index and reconnecting each use further commands.
    await runCommand("SELECT", 3);
    await runCommand("SET", "backoff-fetch:{v2}:scopes", "oops");
    stores[0].pause("other", MINUTE);
    await stores[0].close();
    await runCommand("CLIENT", "KILL", "TYPE", "pubsub");
    const lateStore = await createStore(client);
    lateStore.pause("marker", MINUTE);
    await waitUntil(() => expect([!!stores[1].read("marker"), stores[1].failure]).toEqual([true, undefined]));
    await expectToShare([lateStore, stores[1]]);
    const denied = (await runCommand("ACL", "LOG")).map((fields) => fields[fields.indexOf("object") + 1]);
    // Clients send their name and version if they may, and ignore a denial.
    expect(denied.filter((command) => command !== "client|setinfo")).toEqual([]);
  });

  const withoutChannels = [...DOCUMENTED_ACL, "resetchannels"];

  test.each([
    ...ALL_CLIENTS.map(([name, connect]) => ["channel permissions", name, connect, withoutChannels]),
    ["SUBSCRIBE", ...LATEST_CLIENTS[0], [...DOCUMENTED_ACL, "-subscribe"]],
    ["PUBLISH", ...LATEST_CLIENTS[1], [...DOCUMENTED_ACL, "-publish"]],
  ])("shares everything without %s, on %s", async (_, __, connect, rules) => {
    await expectToShare((await startWithUser(connect, rules)).stores);
  });

  test.each(LATEST_CLIENTS)("keeps receiving pauses after its channels are revoked, on %s", async (_, connect) => {
    const { stores, runCommand } = await startWithUser(connect, DOCUMENTED_ACL);
    await runCommand("ACL", "SETUSER", "worker", "resetchannels");
    for (const scope of ["first", "second"]) {
      stores[0].pause(scope, MINUTE);
      await waitUntil(() => expect(stores[1].read(scope)?.pausedFor).toBeGreaterThan(0));
    }
  });

  test.each(LATEST_CLIENTS)("gets a failure that omits a wrong password, on %s", async (_, connect) => {
    const { client, runCommand } = await startWithUser(connect, DOCUMENTED_ACL);
    await runCommand("ACL", "SETUSER", "worker", "resetpass");
    const { failure } = await createStore(client);
    expect(failure?.message).toContain("WRONGPASS");
    expect(inspect(failure, { depth: null })).not.toContain("hunter2");
  });
});
