import { describe, expect, test } from "vitest";
import {
  advanceClock,
  SERIAL,
  ALL_CLIENTS,
  waitUntil,
  LATEST_CLIENTS,
  RATE,
  MINUTE,
  startRedis,
  createStore,
  describeWithServer,
} from "./setup.ts";

describeWithServer("a Redis store in an outage", () => {
  test("keeps its last member count, although no lease can be renewed", SERIAL, async () => {
    const { server, openStore } = await startRedis();
    const [ours, theirs] = [await openStore(), await openStore()];
    ours.renewLease("scope", 10 * MINUTE);
    theirs.renewLease("scope", MINUTE);
    await waitUntil(() => expect(ours.read("scope")!.members).toBe(2));
    await server.kill();
    await waitUntil(() => expect(ours.failure).toBeDefined());

    advanceClock(2 * MINUTE);
    expect(ours.read("scope")!.members).toBe(2);
  });

  describe.each(ALL_CLIENTS)("on %s", (_, connect) => {
    test("works from memory while the server is down, and restores what it lost", async () => {
      const { server, openStore } = await startRedis(connect);
      const [writer, reader] = [await openStore(), await openStore()];
      writer.pause("before", 10 * MINUTE);
      await waitUntil(() => expect(reader.read("before")).toBeDefined());

      await server.kill();
      await waitUntil(() => expect(writer.failure?.message).toMatch(/unavailable: \w/));
      writer.pause("during", 10 * MINUTE);
      writer.publish("during", RATE);
      expect(writer.read("during")!.pausedFor).toBeGreaterThan(9 * MINUTE);

      await server.restart();
      await waitUntil(() => expect(reader.read("during")?.rate).toEqual(RATE));
      await waitUntil(() => expect([writer.failure, reader.failure]).toEqual([undefined, undefined]));
      expect((await openStore()).read("before")!.pausedFor).toBeGreaterThan(9 * MINUTE);
    });

    test.each(["kill", "suspend"] as const)(
      "opens after a %s signal to the server, and connects later",
      async (fault) => {
        const { server, openStore } = await startRedis(connect);
        const client = await connect(server.url);
        await server[fault]();
        const store = await createStore(client, { timeout: 1000 });
        expect(store.failure).toBeInstanceOf(Error);

        await server.restart();
        (await openStore()).pause("scope", MINUTE);
        await waitUntil(() => expect([store.isEmpty, store.failure]).toEqual([false, undefined]));
      },
    );
  });

  describe.each(LATEST_CLIENTS)("on %s", (_, connect) => {
    test("detects an unresponsive server, and builds no backlog for it", async () => {
      const { server, openStore, countCommands } = await startRedis(connect);
      const [writer, reader] = [await openStore({ timeout: 1000 }), await openStore()];
      await waitUntil(() => expect(writer.failure).toBeUndefined());
      server.suspend();
      let pause = MINUTE;
      await waitUntil(() => {
        writer.pause("scope", (pause += MINUTE));
        expect(writer.failure?.message).toMatch(/No response within timeout \(1000 ms\)/);
      });
      for (let count = 0; count < 1000; count++) writer.pause("scope", pause + count);

      server.resume();
      await waitUntil(() => expect(writer.failure).toBeUndefined());
      await waitUntil(() => expect(reader.read("scope")?.pausedFor).toBeGreaterThan(pause - MINUTE));
      expect(await countCommands("publish")).toBeLessThan(10);
    });

    test("closes while the server is unresponsive", async () => {
      const { server, openStore } = await startRedis(connect);
      const store = await openStore({ timeout: 500 });
      server.suspend();
      store.renewLease("scope", MINUTE);
      await expect(store.close()).resolves.toBeUndefined();
    });

    test("catches up after its subscriber alone is disconnected", async () => {
      const { openStore, runCommand } = await startRedis(connect);
      const reader = await openStore();
      await runCommand("CLIENT", "KILL", "TYPE", "pubsub");
      const writer = await openStore();
      writer.pause("scope", MINUTE);
      await writer.close();
      await waitUntil(() => expect([reader.isEmpty, reader.failure]).toEqual([false, undefined]));
    });

    test("stays down, with one failure, for as long as writes are rejected", async () => {
      const { openStore, runCommand, countCommands } = await startRedis(connect);
      const store = await openStore();
      await runCommand("ACL", "SETUSER", "default", "-set");
      store.pause("scope", MINUTE);
      const failure = await waitUntil(() => store.failure ?? expect.unreachable());
      await waitUntil(async () => expect(await countCommands("subscribe")).toBeGreaterThan(3));
      expect(store.failure).toBe(failure);
      await runCommand("ACL", "SETUSER", "default", "+set");
      await waitUntil(() => expect(store.failure).toBeUndefined());
    });
  });
});
