import { describe, expect, test } from "vitest";
import { expectToStopAt, getPeakUsage, listSends, startQueues } from "./queue.ts";
import { describeEachServer, HOUR, MINUTE, RATE, startRedis, waitUntil } from "./setup.ts";

/** Moves every stored timestamp and expiry forward, which is what a step back of the server's clock looks like. */
const STEP_BACK = `
for _, key in ipairs(redis.call('KEYS', '*')) do
  if redis.call('TYPE', key).ok == 'string' then
    local text = string.gsub(redis.call('GET', key), '([:%[])(${"%d".repeat(13)})%f[%D]', function(before, time)
      return before .. string.format('%d', time + ARGV[1])
    end)
    redis.call('SET', key, text, 'PX', redis.call('PTTL', key) + ARGV[1])
  end
end`;

describeEachServer("a step back of the server's clock", (executable) => {
  describe.each([
    ["40 s", 40_000],
    ["a week", 7 * 24 * HOUR],
  ])("by %s", (_, step) => {
    test.each([
      ["window", { max: 5, per: 200 }],
      ["bucket", { max: 5, per: 200, burst: 5 }],
    ])("neither blocks nor exceeds a %s", async (_, limit) => {
      const { queues, stores, runCommand, waitForReports } = await startQueues(2, limit, executable);
      await queues[0].sendCalls(5);
      await waitForReports();
      await runCommand("EVAL", STEP_BACK, 0, step);
      for (const queue of queues) void queue.sendCalls(5);
      await expectToStopAt(15, ...queues);
      expect(getPeakUsage(listSends(queues), limit)).toBeLessThanOrEqual(5);
      expect(stores.map(({ failure }) => failure)).toEqual([undefined, undefined]);
    });

    test("keeps the usage of a long window", async () => {
      const { queues, runCommand } = await startQueues(2, { max: 5, per: HOUR }, executable);
      await queues[0].sendCalls(3);
      await runCommand("EVAL", STEP_BACK, 0, step);
      void queues[1].sendCalls(5);
      await expectToStopAt(5, ...queues);
    });

    test("extends no pause or lease, and lets a new rate replace the old", async () => {
      const { openStore, runCommand } = await startRedis(undefined, executable);
      const [writer, reader] = [await openStore(), await openStore()];
      writer.pause("scope", MINUTE);
      writer.publish("scope", RATE);
      writer.renewLease("scope", MINUTE);
      await waitUntil(() => expect(reader.read("scope")?.rate).toBe(RATE));
      await runCommand("EVAL", STEP_BACK, 0, step);

      const lateReader = await openStore();
      lateReader.publish("scope", 2 * RATE);
      await waitUntil(() => expect(reader.read("scope").rate).toBe(2 * RATE));
      for (const store of [reader, lateReader]) {
        expect(store.read("scope").pausedFor).toSatisfy((ms) => ms > 0 && ms <= MINUTE + 1);
        expect([store.read("scope").members, store.failure]).toEqual([1, undefined]);
      }
      const [key] = await runCommand("KEYS", "*:scope:*");
      expect(await runCommand("PTTL", key)).toBeLessThan(72_000);
    });
  });
});
