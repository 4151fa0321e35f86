import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { createBackoffFetch } from "backoff-fetch";
import { constant, createRetrier } from "backoff-fetch/core";
import { expect, it } from "vitest";
import { createTokenBucket, inVirtualTime, generateName } from "../../simulation/index.ts";
import {
  runConcurrently,
  getIntervals,
  createLimitedHandler,
  runSequentially,
  createRejection,
  getTimeMs,
  NO_RETRIES,
  createScriptedClient,
  sleep,
  testInVirtualTime,
} from "./timeline.ts";

const MiB = 2 ** 20;

testInVirtualTime("past 100,000 waiting calls, failures are returned without a retry", async () => {
  const reasons = [];
  const error = new Error("down");
  const onEvent = ({ type, reason }) => type === "give-up" && reasons.push(reason);
  const retrier = createRetrier({ budget: false, retries: 1, schedule: constant(1000), onEvent });
  const work = ({ attempt }) => (attempt > 1 ? "done" : Promise.reject(error));
  const calls = runConcurrently(100_002, () => retrier.run(work).catch(() => "failed"));
  expect((await calls).filter((result) => result === "failed")).toHaveLength(2);
  expect(reasons).toEqual(["overloaded", "overloaded"]);
  expect(await retrier.run(work)).toBe("done");
});

/** A buffer is copied when the call is made, so each call retains its size. */
const upload = { method: "PUT", body: new Uint8Array(64 * MiB) };

testInVirtualTime("past 256 MiB of bodies in backoff, failures are returned without a retry", async () => {
  const { get, getGiveUpReasons } = createScriptedClient(({ at }) => (at < 100 ? 500 : 200));
  const statuses = await runConcurrently(6, (index) => get(`/items/${index}`, upload));
  expect(statuses.filter((status) => status === 200)).toHaveLength(4);
  expect(getGiveUpReasons()).toEqual(["overloaded", "overloaded"]);
});

testInVirtualTime(
  "past 256 MiB of queued bodies, a call gets the local 429 and does not bypass the limit",
  async () => {
    const { get, getSendTimes, getGiveUpReasons } = createScriptedClient(() => 200, { limit: { max: 1, per: 1000 } });
    const statuses = await runConcurrently(7, (index) => get(`/items/${index}`, upload));
    expect(statuses).toEqual([200, 200, 200, 200, 200, 429, 429]);
    expect(getGiveUpReasons()).toEqual(["overloaded", "overloaded"]);
    expect(Math.min(...getIntervals(getSendTimes()))).toBeGreaterThanOrEqual(1000);
  },
);

testInVirtualTime(
  "26 queued uploads of one 10 MiB string leave the calls to another origin their retries",
  async () => {
    const { get } = createScriptedClient(({ origin, at }) =>
      at < (origin.includes("uploads") ? 5000 : 1000) ? 500 : 200,
    );
    const init = { method: "PUT", body: "x".repeat(10 * MiB) };
    const uploads = runConcurrently(26, (index) => get(`https://uploads.test/${index}`, init));
    await sleep(50);
    const others = await Promise.all([runConcurrently(5, () => get()), get("/items", init)]);
    expect(new Set(others.flat())).toEqual(new Set([200]));
    await uploads;
  },
);

/** Whether a scope is still blocked after `count` other calls have received a response. */
async function isBlockRetainedAfter(count, getUrl, responseInit) {
  const clock = { now: () => 0, setTimeout, clearTimeout };
  const { client, get } = createScriptedClient(
    ({ path }) => (path === "/items" ? createRejection(200) : responseInit),
    {
      retries: 0,
      clock,
    },
  );
  await get();
  for (let from = 0; from < count; from += 25) await runConcurrently(25, (index) => get(getUrl(from + index)));
  return client.stats().scopes.some(({ origin, pausedFor }) => origin === "https://api.test" && pausedFor > 100_000);
}

for (const [title, getUrl, responseInit] of [
  ["origins", (index) => `https://host${index}.test/`, 200],
  ["limited scopes", (index) => `https://host${index % 5000}.test/?key=${index}`, createRejection(1)],
]) {
  testInVirtualTime(`evicts the oldest blocked scope only past 10,000 other ${title}`, async () => {
    expect([
      await isBlockRetainedAfter(500, getUrl, responseInit),
      await isBlockRetainedAfter(10_025, getUrl, responseInit),
    ]).toEqual([true, false]);
  });
}

testInVirtualTime("does not evict a blocked scope for healthy paths", async () => {
  expect(await isBlockRetainedAfter(12_000, (index) => `/${generateName(index)}`, 200)).toBe(true);
});

it.each(["silent", "openai"])("a scope's memory does not grow with its calls, at a limit that is %s", (headerFormat) =>
  inVirtualTime(1, async () => {
    const server = createLimitedHandler({ requests: createTokenBucket({ perSecond: 200, burst: 50 }) }, headerFormat);
    const fetch = async (_, init) => {
      const responseInit = server({ at: getTimeMs(), init });
      await sleep(20);
      return new Response(null, responseInit);
    };
    const client = createBackoffFetch({ fetch, limit: { max: 400, per: 1000 } });
    let id = 0;
    const runCalls = (count) =>
      runConcurrently(50, async () => {
        for (let call = 0; call < count / 50; call++) await client(`https://api.test/items/${id++}`);
      });
    /** The logs of recent requests are trimmed in steps, so this takes the minimum of several samples. */
    const measureHeap = async () => {
      const samples = await runSequentially(6, async () => {
        await runCalls(750);
        globalThis.gc();
        return process.memoryUsage().heapUsed;
      });
      return Math.min(...samples);
    };
    await runCalls(5000);
    const before = await measureHeap();
    await runCalls(15_500);
    expect(((await measureHeap()) - before) / 20_000).toBeLessThan(40);
    expect(client.stats().scopes[0].limit.source).not.toBe("declared");
  }),
);

it("lets the process exit while a scope is blocked", async () => {
  const program = `
    import { createBackoffFetch } from "backoff-fetch";
    const fetch = async () => new Response("slow down", { status: 429, headers: { "retry-after": "200" } });
    const client = createBackoffFetch({ fetch, retries: 0, attemptTimeout: 200_000, totalTimeout: 400_000, concurrency: 1 });
    console.log((await client("https://api.test")).status);`;
  const args = ["--conditions=backoff-source", "--input-type=module", "--eval", program];
  expect((await promisify(execFile)(process.execPath, args, { cwd: import.meta.dirname })).stdout).toContain("429");
});

testInVirtualTime(
  "a call that has stopped waiting, in backoff or in a queue, no longer counts against the bounds",
  async () => {
    const { get, getEvents } = createScriptedClient(({ index }) => (index % 3 === 2 ? 200 : createRejection(1)));
    for (let round = 0; round < 6; round++) {
      await get(`/${generateName(round)}?key=${round}`, { method: "PUT", ...NO_RETRIES });
      expect(await get(`/${generateName(round)}?key=${round}`, upload)).toBe(200);
    }
    const queued = getEvents("hold").filter(({ attempt }) => attempt === 0);
    expect([queued.length, getEvents("retry").length]).toEqual([6, 6]);
  },
);

testInVirtualTime("keeps a busy origin's cap while it evicts those of idle ones", async () => {
  const { get, getSendTimes } = createScriptedClient(({ path }) => ({ ms: path === "/slow" ? 1000 : 10 }), {
    concurrency: 1,
  });
  const first = get("/slow");
  for (const round of [0, 1]) await runConcurrently(3000, (index) => get(`https://host${round}-${index}.test/`));
  await Promise.all([first, get("/slow")]);
  expect(getSendTimes("/slow")).toEqual([0, 1000]);
});
