import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { getPeakUsage } from "./queue.ts";
import {
  addCleanup,
  waitUntil,
  connectNodeRedis,
  LONG_TIMEOUT,
  startApi,
  startRedis,
  describeEachServer,
  describeWithServer,
} from "./setup.ts";

/** Loading a Redis client and stripping types is most of a worker's run time. */
const NODE_COMPILE_CACHE = fileURLToPath(new URL("../node_modules/.cache/redis-workers", import.meta.url));

async function startWorker(args: string[], timeout = LONG_TIMEOUT, file = "worker.ts") {
  const worker = fileURLToPath(new URL(file, import.meta.url));
  const env = { ...process.env, NODE_COMPILE_CACHE, STORE_TIMEOUT: String(timeout) };
  const child = spawn(process.execPath, ["--conditions=backoff-source", "--no-warnings", worker, ...args], { env });
  addCleanup(() => void child.kill("SIGKILL"));
  let [output, errors] = ["", ""];
  child.stdout.on("data", (text) => (output += text));
  child.stderr.on("data", (text) => (errors += text));
  const exit = once(child, "close").then(([code]) => ({ code, errors, lastLine: output.trim().split("\n").at(-1) }));
  const waitForOutput = (word: string) => waitUntil(() => expect(output + errors).toContain(word));
  await waitForOutput("ready");
  return { waitForOutput, finish: () => (child.stdin.end(), exit) };
}

const SUCCESS = { code: 0, errors: "", lastLine: "200" };

describeWithServer("processes with a Redis store", () => {
  describe.each(["redis", "ioredis"])("on %s", { timeout: 60_000 }, (library) => {
    test("one that starts during another's pause sends nothing", async () => {
      const [{ server, runCommand }, api] = [await startRedis(), await startApi(200)];
      const args = [library, server.url, api.url, "closed"];
      void (await startWorker(args)).finish();
      await waitUntil(async () => expect(await runCommand("DBSIZE")).toBeGreaterThan(0));

      const lateWorker = await startWorker(args);
      void lateWorker.finish();
      await lateWorker.waitForOutput("hold");
      expect(api.arrivalTimes).toHaveLength(1);
    });

    test.each(["closed", "left open"])("one exits when it is done, with its store %s", async (storeState) => {
      const [{ server }, api] = [await startRedis(), await startApi(1)];
      const worker = await startWorker([library, server.url, api.url, storeState]);
      expect(await worker.finish()).toEqual(SUCCESS);
    });

    test.each(["kill", "suspend"] as const)("one finishes and exits after a %s signal to the server", async (fault) => {
      const [{ server }, api] = [await startRedis(), await startApi(1)];
      const worker = await startWorker([library, server.url, api.url, "closed"], 500);
      await server[fault]();
      expect(await worker.finish()).toEqual(SUCCESS);
    });
  });
});

describeEachServer("processes that declare one limit", (executable) => {
  test("enforce it together from their first call, and exit when they are done", { timeout: 60_000 }, async () => {
    const [{ server }, api] = [await startRedis(connectNodeRedis, executable), await startApi()];
    const [requests, tokens] = [
      { max: 40, per: 1000 },
      { max: 500, per: 1000, burst: 250, unit: "tokens" },
    ];
    const batches = [
      ["redis", Array(70).fill(2)],
      ["ioredis", Array(25).fill(20)],
      ["redis", [150, 1, 150]],
    ];
    const workers = await Promise.all(
      batches.map(([library, costs]) => {
        const job = { library, redisUrl: server.url, url: api.url, limit: [requests, tokens], costs };
        return startWorker([JSON.stringify(job)], LONG_TIMEOUT, "batch-worker.ts");
      }),
    );
    const exits = await Promise.all(workers.map((worker) => worker.finish()));
    expect(exits).toMatchObject(batches.map(() => ({ code: 0, errors: "" })));

    const results = exits.map(({ lastLine }) => JSON.parse(lastLine));
    const sends = results.flatMap((result) => result.sends);
    expect(results.map(({ succeeded }) => succeeded)).toEqual([70, 25, 3]);
    expect(
      getPeakUsage(
        sends.map(([time]) => [time, 1]),
        requests,
      ),
    ).toBeLessThanOrEqual(40);
    expect(getPeakUsage(sends, tokens)).toBeLessThanOrEqual(250);
  });
});
