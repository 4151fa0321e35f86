import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { collectGarbage } from "../support/time.ts";
import { countSent, expectToStopAt, getPeakUsage, listSends, startQueues, TestQueue } from "./queue.ts";
import {
  ALL_CLIENTS,
  waitUntil,
  HOUR,
  MINUTE,
  SERIAL,
  connectNodeRedis,
  startRedis,
  createStore,
  describeEachServer,
  describeWithServer,
} from "./setup.ts";

describeEachServer("a declared limit", (executable) => {
  test.each([
    ["window", { max: 50, per: HOUR }],
    ["bucket", { max: 1, per: HOUR, burst: 50 }],
  ])("shares one %s among queues that start together", async (_, limit) => {
    const { queues } = await startQueues(4, limit, executable);
    for (const queue of queues) void queue.sendCalls(100);
    await expectToStopAt(50, ...queues);
  });

  test("enforces a window and a bucket together, with mixed costs", async () => {
    const limits = [
      { max: 40, per: 500 },
      { max: 2000, per: 1000, burst: 1000, unit: "tokens" },
    ];
    const { queues } = await startQueues(3, limits, executable);
    const getTokenCount = (call) => (call < 15 ? 0.1 : ((call * 37) % 90) + 1);
    await Promise.all(
      queues.flatMap((queue) =>
        Array.from({ length: 35 }, (_, call) => queue.sendCall({ tokens: getTokenCount(call) })),
      ),
    );
    expect(getPeakUsage(listSends(queues), limits[0])).toBeLessThanOrEqual(40);
    expect(getPeakUsage(listSends(queues, "tokens"), limits[1])).toBeLessThanOrEqual(1000);
  });
});

describeWithServer("a declared limit in a store", () => {
  test.each(ALL_CLIENTS)("is enforced through %s", async (_, connect) => {
    const { openStore } = await startRedis(connect);
    const queues = [await openStore(), await openStore()].map((store) => new TestQueue(store, { max: 3, per: HOUR }));
    for (const queue of queues) void queue.sendCalls(3);
    await expectToStopAt(3, ...queues);
  });

  test("is available in full to the only busy process", async () => {
    const { queues } = await startQueues(4, { max: 200, per: HOUR });
    await Promise.all(queues.map((queue) => queue.sendCall()));
    void queues[0].sendCalls(500);
    await expectToStopAt(200, ...queues);
  });

  test("is used up to its last call, however long the queue", async () => {
    const [first, second] = (await startQueues(2, { max: 1000, per: 10_000 })).queues;
    await first.sendCalls(999);
    void second.sendCalls(100);
    await expectToStopAt(1, second);
  });

  test("is divided among the waiting processes", async () => {
    const { queues } = await startQueues(3, { max: 30, per: 1000 });
    await queues[0].sendCalls(30);
    for (const queue of queues) void queue.sendCalls(100);
    await waitUntil(() => expect(countSent(...queues)).toBeGreaterThanOrEqual(60));
    expect(Math.min(queues[0].sent.length - 30, queues[1].sent.length, queues[2].sent.length)).toBeGreaterThan(0);
  });

  test.each([
    ["window", { max: 100, per: 300, unit: "tokens" }],
    ["bucket", { max: 100, per: 300, burst: 100, unit: "tokens" }],
  ])("does not let small calls starve one that needs a whole %s", async (_, limit) => {
    const [large, ...small] = (await startQueues(3, limit)).queues;
    for (const queue of small) void queue.sendCalls(2000, { tokens: 2 });
    await waitUntil(() => expect(countSent(...small)).toBeGreaterThan(50));
    await large.sendCall({ tokens: 100 });
    expect(countSent(...small)).toBeLessThan(2000);
  });

  test("is shared across spellings, and separate for another name or limit", async () => {
    const store = await (await startRedis()).openStore();
    const [requests, tokens] = [
      { max: 2, per: HOUR },
      { max: 9, per: HOUR, unit: "input-tokens" },
    ];
    const equivalent = [
      new TestQueue(store, [requests, tokens]),
      new TestQueue(store, [
        { unit: " Input_Tokens", per: HOUR, max: 9 },
        { ...requests, unit: "requests" },
      ]),
    ];
    const separate = [new TestQueue(store, [requests, tokens], "other"), new TestQueue(store, requests)];
    for (const queue of [...equivalent, ...separate]) void queue.sendCalls(5);
    await expectToStopAt(2, ...equivalent);
    for (const queue of separate) await expectToStopAt(2, queue);
  });

  test("sums fractions, and never delays a call that costs none of its unit", async () => {
    const [queue, other] = (await startQueues(2, { max: 3, per: HOUR, unit: "points" })).queues;
    void queue.sendCalls(40, { points: 0.1 });
    await expectToStopAt(30, queue);
    void other.sendCall();
    expect(other.sent).toHaveLength(1);
  });

  test("reclaims the unused part of a grant", async () => {
    const [first, second] = (await startQueues(2, { max: 1000, per: HOUR, unit: "tokens" })).queues;
    await Promise.all([first.sendCall({ tokens: 100 }), first.sendCalls(9, { tokens: 1 })]);
    await expect(second.sendCall({ tokens: 891 })).resolves.toBeDefined();
    void second.sendCall({ tokens: 1 });
    await expectToStopAt(1, second);
  });

  test.each([
    ["at once", 0],
    ["after its grant has expired", 300],
  ])("refunds a call that is unsent %s, and readmits it first", async (_, delay) => {
    const {
      queues: [ours, theirs],
      readLedger,
    } = await startQueues(2, { max: 1, per: HOUR });
    const attempt = await ours.startCall();
    void theirs.sendCall();
    await waitUntil(async () => expect((await readLedger()).queue).toHaveLength(1));
    await sleep(delay);
    ours.endAttempt(attempt, "unsent");
    await ours.sendCall({}, "unsent");
    await expectToStopAt(1, theirs);
  });

  test("releases capacity that a queue blocked by another limiter cannot use", async () => {
    const [blocked, free] = (await startQueues(2, { max: 20, per: HOUR })).queues;
    blocked.isBlocked = true;
    void blocked.sendCalls(100);
    await sleep(20);
    await expect(free.sendCalls(19)).resolves.toHaveLength(19);
  });

  test("counts a slow first request from its response", async () => {
    const [queue] = (await startQueues(1, { max: 1, per: 200 })).queues;
    const first = await queue.startCall();
    const second = queue.sendCall();
    await sleep(400);
    queue.endAttempt(first);
    expect((await second).sentAt).toBeGreaterThan(Math.min(first.endedAt, first.sentAt + 500) + 199);
  });

  test("estimates the wait of a queued call", async () => {
    const [queue] = (await startQueues(1, { max: 1, per: HOUR })).queues;
    const attempt = await queue.sendCall();
    void queue.sendCall();
    await waitUntil(() => expect(Math.round(queue.limiter.getReadyTime(attempt, 0) / MINUTE)).toBe(60));
  });

  test("is enforced through a high-latency connection", async () => {
    const { queues, server } = await startQueues(2, { max: 5, per: HOUR });
    server.latency = 100;
    for (const queue of queues) void queue.sendCalls(5);
    await expectToStopAt(5, ...queues);
  });

  test("leaves the ledger's queue when its own queue empties or its store closes", async () => {
    const { queues, stores, readLedger } = await startQueues(2, { max: 1, per: HOUR });
    for (const queue of queues) void queue.sendCalls(2);
    await waitUntil(async () => expect((await readLedger()).queue).toHaveLength(2));
    await stores[0].close();
    expect((await readLedger()).queue).toHaveLength(1);
    queues[1].clear();
    await waitUntil(async () => expect((await readLedger()).queue).toEqual({}));
  });

  test("is not blocked by a process that crashed in the ledger's queue", async () => {
    const {
      queues: [queue],
      runCommand,
      readLedger,
      getLedgerKey,
    } = await startQueues(1, { max: 10, per: HOUR });
    await queue.sendCall();
    const waiter = { member: "crashed", lease: Date.now() + 500, cost: [10] };
    await runCommand(
      "SET",
      await getLedgerKey(),
      JSON.stringify({ ...(await readLedger()), queue: [waiter] }),
      "KEEPTTL",
    );
    await queue.sendCall();
    expect(Date.now()).toBeGreaterThanOrEqual(waiter.lease - 1);
  });

  test("batches grant requests, and keeps a small ledger that expires", async () => {
    const { queues, runCommand, countCommands, getLedgerKey } = await startQueues(1, { max: 100_000, per: MINUTE });
    await queues[0].sendCalls(5000);
    expect(await countCommands("eval")).toBeLessThan(100);
    for (let call = 0; call < 300; call++) await queues[0].sendCall();
    expect(await runCommand("STRLEN", await getLedgerKey())).toBeLessThan(2000);
    expect(await runCommand("PTTL", await getLedgerKey())).toSatisfy((ttl) => ttl > 50_000 && ttl < 72_000);
  });

  test.each([
    ["text that is not JSON", "{oops"],
    ["JSON that is not a ledger", "[]"],
    ["an entry that never expires", '{"accounts":[{"level":0,"at":0,"entries":[[1e300,5]]}],"queue":[],"members":{}}'],
    [
      "a waiter that never expires",
      '{"accounts":[{"level":0,"at":0,"entries":[]}],"queue":[{"cost":[5],"lease":1e300}],"members":{}}',
    ],
  ])("reports %s in its ledger, and resets it", async (_, text) => {
    const { queues, stores, runCommand, getLedgerKey } = await startQueues(2, { max: 5, per: HOUR });
    await queues[0].sendCall();
    await stores[0].close();
    await runCommand("SET", await getLedgerKey(), text);
    await queues[1].sendCall();
    expect(stores[1].failure?.message).toMatch(/corrupt/);
    void queues[1].sendCalls(10);
    await expectToStopAt(5, queues[1]);
  });

  describe.each([
    ["window", { max: 40, per: HOUR }],
    ["bucket", { max: 1, per: HOUR, burst: 40 }],
  ])("that is a %s, in an outage", (_, limit) => {
    async function startUsedQueues() {
      const started = await startQueues(2, limit);
      for (const queue of [...started.queues, ...started.queues]) await queue.sendCalls(2);
      await started.waitForReports();
      return started;
    }

    test("gives each process its share of the remainder, and restores the usage to a new server", async () => {
      const { queues, stores, server, openStore } = await startUsedQueues();
      await server.kill();
      await waitUntil(() => expect(stores.map(({ failure }) => !!failure)).toEqual([true, true]));
      for (const queue of queues) void queue.sendCalls(100);
      await sleep(50);
      const counts = queues.map(({ sent }) => sent.length);
      // One of them may not have seen the other's last two calls.
      for (const count of counts) expect(count).toBeOneOf([20, 21]);

      await server.restart();
      const admin = await connectNodeRedis(server.url);
      await waitUntil(async () => expect(await admin.keys("*:limit:*")).toHaveLength(1));
      const late = new TestQueue(await openStore(), limit);
      void late.sendCalls(10);
      await expectToStopAt(counts[0] + counts[1], ...queues, late);
    });

    test("is enforced locally by a process that starts meanwhile", async () => {
      const { server } = await startRedis();
      const client = await connectNodeRedis(server.url);
      await server.kill();
      const queue = new TestQueue(await createStore(client), limit);
      void queue.sendCalls(100);
      await expectToStopAt(40, queue);
    });
  });

  test.each(["kill", "suspend"])("loses no queued call at a %s signal to the server", async (fault) => {
    const { server, openStore } = await startRedis();
    const limit = { max: 10, per: 200 };
    const queues = [await openStore({ timeout: 500 }), await openStore({ timeout: 500 })].map(
      (store) => new TestQueue(store, limit),
    );
    const done = Promise.all(queues.map((queue) => queue.sendCalls(30)));
    await waitUntil(() => expect(countSent(...queues)).toBeGreaterThan(10));
    await server[fault]();
    expect((await done).flat()).toHaveLength(60);
  });

  test("sends a call that is larger than its share in an outage, and then waits to repay it", async () => {
    const { queues, stores, server } = await startQueues(2, { max: 10, per: 200, unit: "tokens" });
    for (const queue of queues) await queue.sendCall({ tokens: 1 });
    await server.kill();
    await waitUntil(() => expect(stores[1].failure).toBeDefined());
    const [first, second] = await queues[1].sendCalls(2, { tokens: 10 });
    expect(second.sentAt - first.sentAt).toBeGreaterThanOrEqual(399);
  });

  test("is garbage-collected once it is idle", SERIAL, async () => {
    const store = await (await startRedis()).openStore();
    const reference = await (async () => {
      const queue = new TestQueue(store, { max: 1, per: HOUR });
      await queue.sendCall();
      return new WeakRef(queue.limiter);
    })();
    await waitUntil(async () => {
      await collectGarbage();
      expect(!!reference.deref()).toBe(false);
    });
  });
});
