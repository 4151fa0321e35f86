import { describe, expect, test } from "vitest";
import { expectToStopAt, startQueues } from "./queue.ts";
import { describeWithServer, HOUR, waitUntil } from "./setup.ts";

/** Checks that exactly `tokens` are left, in calls of 10. */
async function expectRemaining(tokens, queue) {
  const sentCount = queue.sent.length;
  void queue.sendCalls(20, { tokens: 10 });
  await expectToStopAt(sentCount + tokens / 10, queue);
}

const CORRECTIONS = [
  ["refunds an overestimate", { tokens: 20 }, 80],
  ["charges an underestimate", { tokens: 70 }, 30],
  ["charges more than the limit admits at once", { tokens: 1e12 }, 0],
  ["keeps the estimate of a unit that is not named", { requests: 1 }, 50],
];

describeWithServer("correctCost", () => {
  describe.each([
    ["window", { max: 100, per: HOUR, unit: "tokens" }],
    ["bucket", { max: 1, per: HOUR, burst: 100, unit: "tokens" }],
  ])("on a shared %s", (_, limit) => {
    describe.each(["before", "after"])("%s the grant's final report", (timing) => {
      test.each(CORRECTIONS)("%s", async (_, actual, remaining) => {
        const { queues, stores, waitForReports } = await startQueues(2, limit);
        const attempt = await queues[0].sendCall({ tokens: 50 });
        if (timing === "after") await waitForReports();
        queues[0].correctCost(attempt, actual);
        await stores[0].close();
        await expectRemaining(remaining, queues[1]);
        expect(stores[1].failure).toBeUndefined();
      });
    });

    test("refunds once when its grant has another attempt in flight", async () => {
      const { queues, stores, readLedger } = await startQueues(2, limit);
      const [ended, inFlight] = await Promise.all([1, 2].map(() => queues[0].startCall({ tokens: 40 })));
      queues[0].endAttempt(ended);
      queues[0].correctCost(ended, { tokens: 10 });
      await waitUntil(async () => expect((await readLedger()).accounts[0].entries[0][1]).toBe(50));
      queues[0].endAttempt(inFlight);
      await stores[0].close();
      await expectRemaining(50, queues[1]);
    });

    test("charges a call that had no estimate, without another call to trigger it", async () => {
      const { queues, readLedger } = await startQueues(2, limit);
      queues[0].correctCost(await queues[0].sendCall(), { tokens: 70 });
      await readLedger();
      await expectRemaining(30, queues[1]);
    });

    test.each(CORRECTIONS)("%s in an outage", async (_, actual, remaining) => {
      const { queues, stores, server } = await startQueues(1, limit);
      await server.kill();
      await waitUntil(() => expect(stores[0].failure).toBeDefined());
      queues[0].correctCost(await queues[0].sendCall({ tokens: 50 }), actual);
      await expectRemaining(remaining, queues[0]);
    });
  });

  test("refunds nothing once the attempt has left the window", async () => {
    const limit = { max: 100, per: 200, unit: "tokens" };
    const { queues, waitForReports } = await startQueues(1, limit);
    const [queue] = queues;
    const first = await queue.sendCall({ tokens: 100 });
    const second = await queue.sendCall({ tokens: 100 });
    await waitForReports();
    queue.correctCost(first, { tokens: 0 });
    const third = await queue.sendCall({ tokens: 100 });
    expect(third.sentAt - second.sentAt).toBeGreaterThanOrEqual(199);
  });

  test("cancels the debt of an estimate that exceeded the process's share in an outage", async () => {
    const { queues, stores, server } = await startQueues(2, { max: 100, per: HOUR, unit: "tokens" });
    for (const queue of queues) await queue.sendCall({ tokens: 1e-12 });
    await server.kill();
    await waitUntil(() => expect(stores[1].failure).toBeDefined());
    queues[1].correctCost(await queues[1].sendCall({ tokens: 80 }), { tokens: 20 });
    await expectRemaining(30, queues[1]);
  });
});
