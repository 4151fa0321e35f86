import { constant, createBackoffFetch } from "backoff-fetch";
import { describe, expect, test } from "vitest";
import { collectGarbage } from "../support/time.ts";
import {
  runConcurrently,
  catchError,
  getIntervals,
  respondInOrder,
  createRejection,
  getTimeMs,
  createScriptedClient,
  sleep,
  testInVirtualTime,
  measureDuration,
  createArray,
} from "./timeline.ts";

/** A scripted upstream with `put(body, after)`, which calls at that time and returns the status. */
function createWriter(respond, options) {
  const upstream = createScriptedClient(respond, options);
  const put = (body, after = 1, backoff = undefined, path = "/item") =>
    sleep(after)
      .then(() => upstream.client(`https://api.test${path}`, { method: "PUT", body, backoff }))
      .then(({ status }) => status);
  const getApplied = () => upstream.sent.filter(({ status }) => status === 200).map(({ init }) => init.body);
  return { ...upstream, put, getApplied };
}
const failPoison = ({ init }) => (init.body === "poison" ? 500 : 200);

testInVirtualTime("writes that were queued for a server's wait are sent one at a time, in order", async () => {
  const { put, getApplied, getSendTimes } = createWriter(() => (getTimeMs() < 2000 ? createRejection(2) : 200));
  expect(new Set(await runConcurrently(20, (index) => put(String(index), index * 50)))).toEqual(new Set([200]));
  expect(getApplied()).toEqual(Array.from({ length: 20 }, (_, index) => String(index)));
  expect(new Set(getSendTimes()).size).toBe(getSendTimes().length);
});

testInVirtualTime("healthy writes never wait", async () => {
  const { put, getSendTimes } = createWriter(({ index }) => ({ ms: index ? 1000 : 10 }));
  await runConcurrently(4, (index) => put(String(index), 100 * index));
  expect(getSendTimes()).toEqual([1, 100, 200, 300]);
});

testInVirtualTime("a queued write waits for an earlier one that fails meanwhile", async () => {
  const { put, getApplied } = createWriter(respondInOrder(200, { status: 503, ms: 100 }, 200), { concurrency: 1 });
  await put("first");
  expect(await Promise.all([put("old"), put("new", 50)])).toEqual([200, 200]);
  expect(getApplied()).toEqual(["first", "old", "new"]);
});

for (const [laterStatus, expected] of [
  [200, ["new"]],
  [400, ["old"]],
]) {
  testInVirtualTime(`a retry waits for a later PUT in flight, which gets a ${laterStatus}`, async () => {
    const { put, getApplied } = createWriter(
      respondInOrder(200, { status: 503, ms: 100 }, { status: laterStatus, ms: 1000 }, 200),
    );
    await put("first");
    expect(await Promise.all([put("old"), put("new", 50)])).toEqual([laterStatus === 200 ? 503 : 200, laterStatus]);
    expect(getApplied().slice(1)).toEqual(expected);
  });
}

testInVirtualTime("a write is not superseded by one to which beforeAttempt has given another credential", async () => {
  const { put, getApplied } = createWriter(respondInOrder(200, { status: 503, ms: 100 }, 200));
  const authorize = (authorization) => ({ beforeAttempt: () => ({ headers: { authorization } }) });
  await put("first");
  await Promise.all([put("ann", 1, authorize("ann")), put("bob", 50, authorize("bob"))]);
  expect(getApplied()).toEqual(["first", "bob", "ann"]);
});

testInVirtualTime("a long queue that makes progress stays in order", async () => {
  const { put, getApplied, getSendTimes } = createWriter(({ at }) =>
    at < 280_000 ? createRejection(280) : { ms: 10_000 },
  );
  expect(new Set(await runConcurrently(100, (index) => put(String(index), 11_000 * index)))).toEqual(new Set([200]));
  expect(getApplied().map(Number)).toEqual([...Array(100).keys()]);
  expect(Math.min(...getIntervals(getSendTimes()))).toBeGreaterThanOrEqual(10_000);
});

testInVirtualTime(
  "writes that come faster than they succeed are released from a queue that quick failures began",
  async () => {
    const { put } = createWriter(respondInOrder({ status: 429, ms: 1 }, { ms: 1000 }), { pacing: false });
    const delays = await runConcurrently(300, (index) =>
      put(String(index), 20 * index).then(() => getTimeMs() - 20 * index),
    );
    expect(Math.max(...delays)).toBeLessThan(2200);
  },
);

for (const [title, options] of [
  ["no limit", {}],
  ["a declared limit", { limit: { max: 50, per: 1000 } }],
  ["a concurrency cap", { concurrency: 8 }],
]) {
  for (const method of ["PUT", "PATCH"]) {
    testInVirtualTime(
      `parallel ${method}s to one URL reach 90% of the throughput of POSTs, with ${title}`,
      async () => {
        const measure = (method) => {
          const { get } = createScriptedClient(
            ({ index }) => (index % 25 === 3 ? createRejection(0) : { ms: 200 }),
            options,
          );
          return measureDuration(
            runConcurrently(300, (index) => sleep(index).then(() => get("/item", { method, body: String(index) }))),
          );
        };
        expect((await measure("POST")) / (await measure(method))).toBeGreaterThanOrEqual(0.9);
      },
    );
  }
}

describe("orderKey", () => {
  const orderKey = ({ url }) => new URL(url).searchParams.get("key") ?? undefined;

  testInVirtualTime(
    "runs the requests of a key one at a time, in call order, whatever their method, path or priority",
    async () => {
      const { get, sent } = createScriptedClient(respondInOrder(429, 200), { orderKey, pacing: false });
      const methods = ["POST", "GET", "PUT"];
      await runConcurrently(3, (index) =>
        get(`/${index}?key=a`, { method: methods[index], backoff: { priority: index } }),
      );
      expect(sent.map(({ path, at }) => `${path} ${at}`)).toEqual(["/0 0", "/0 110", "/1 120", "/2 130"]);
    },
  );

  testInVirtualTime("leaves other keys, and undefined, unordered", async () => {
    const { put, getApplied } = createWriter(respondInOrder(503, 200), { orderKey });
    await Promise.all([put("old"), put("new", 50), put("keyed", 60, undefined, "/item?key=b")]);
    expect(getApplied()).toEqual(["new", "keyed", "old"]);
  });

  for (const [backoff, bound] of [
    [{ maxWait: 50 }, "maxWait (50 ms)"],
    [{ totalTimeout: 50 }, "totalTimeout (50 ms)"],
  ]) {
    testInVirtualTime(`never overtakes, and gives a local 429 at ${bound}`, async () => {
      const { get, client, sent } = createScriptedClient(() => ({ ms: 1000 }), { orderKey });
      const [, response] = await Promise.all([get("/?key=a"), client("https://api.test/?key=a", { backoff })]);
      expect([response.status, (await response.json()).detail, sent.length]).toEqual([
        429,
        expect.stringContaining(bound),
        1,
      ]);
    });
  }

  testInVirtualTime("fails the call if it throws or returns an object", async () => {
    const { get, client } = createScriptedClient(() => 200, { orderKey: async () => "a" });
    expect((await catchError(get())).message).toBe(
      "The result of orderKey must be a string or undefined, but is of type object",
    );
    expect(client.stats()).toMatchObject({ waiting: 0, settled: 1 });
  });

  testInVirtualTime("aborting a queue takes a constant number of steps for each call", async () => {
    let clockReadCount = 0;
    const clock = { now: () => (clockReadCount++, getTimeMs()), setTimeout, clearTimeout };
    const { get } = createScriptedClient(() => ({ ms: 1000 }), { orderKey, clock });
    const controllers = createArray(2000, () => new AbortController());
    const calls = Promise.allSettled(controllers.map(({ signal }) => get("/?key=a", { signal })));
    await sleep(1);
    clockReadCount = 0;
    for (const controller of controllers) {
      controller.abort();
      await sleep(0);
    }
    await calls;
    expect(clockReadCount).toBeLessThan(20 * controllers.length);
  });
});

testInVirtualTime("a URL is the same however it is encoded", async () => {
  const { put, getApplied } = createWriter(respondInOrder(503, 200));
  await Promise.all([put("old", 1, undefined, "/café"), put("new", 20, undefined, "/a/../caf%C3%A9")]);
  expect(getApplied()).toEqual(["old", "new"]);
});

for (const [title, backoff, at] of [
  ["half its totalTimeout", { totalTimeout: 4000 }, 2020],
  ["its maxWait", { maxWait: 3000 }, 3020],
  ["five minutes", undefined, 300_000],
]) {
  testInVirtualTime(
    `a write that always fails blocks a later one for at most ${title}, and is then superseded`,
    async () => {
      const { put, sent, getGiveUpReasons } = createWriter(failPoison, {
        retries: Infinity,
        schedule: constant(500),
        budget: false,
      });
      expect(await Promise.all([put("poison"), put("new", 20, backoff)])).toEqual([500, 200]);
      expect(sent.at(-1).init.body).toBe("new");
      expect(Math.abs(sent.at(-1).at - at)).toBeLessThanOrEqual(10);
      expect(getGiveUpReasons()).toEqual(["superseded"]);
    },
  );
}

testInVirtualTime(
  "writes that keep coming to a broken URL do not each wait for all the retries of the earlier ones",
  async () => {
    const { put, sent } = createWriter(() => 500);
    const late = await runConcurrently(300, (index) =>
      put(String(index), 1 + 1000 * index).then(() => getTimeMs() - 1000 * index),
    );
    expect(Math.max(...late)).toBeLessThan(80_000);
    expect(sent.filter(({ init }) => init.body === "299").length).toBeGreaterThan(1);
    const order = sent.map(({ init }) => Number(init.body));
    expect([new Set(order).size, order]).toEqual([300, order.toSorted((a, b) => a - b)]);
  },
);

testInVirtualTime("a write keeps its retries behind those whose callers aborted", async () => {
  const { get, put, getApplied } = createWriter(({ at }) => (at < 1000 ? 500 : 200));
  const sendAbortedWrite = (ms) => get("/item", { method: "PUT", signal: AbortSignal.timeout(ms) }).catch(() => {});
  await Promise.all([sendAbortedWrite(50), sleep(20).then(() => sendAbortedWrite(80)), put("a", 40), put("b", 60)]);
  expect(getApplied()).toEqual(["a", "b"]);
});

testInVirtualTime("the number of timers grows linearly with the length of a queue", async () => {
  let timers = 0;
  const clock = { now: getTimeMs, setTimeout: (callback, ms) => (timers++, setTimeout(callback, ms)), clearTimeout };
  const { put } = createWriter(respondInOrder(503, 200), { clock, schedule: constant(50_000) });
  await runConcurrently(2000, (index) => put(String(index), 20 * index));
  expect(timers).toBeLessThan(3 * 2000);
});

test("nothing is kept of writes that have ended, even while their URL stays busy", async () => {
  const hung = Promise.withResolvers();
  const client = createBackoffFetch({ fetch: async (_, { body }) => (body ? hung.promise : { status: 200 }) });
  const pending = client("https://api.test/0", { method: "PUT", body: "hung" });
  async function measureHeapAfter(count) {
    for (let index = 0; index < count; index++) {
      await client(`https://api.test/${index % 2 && Math.random()}`, { method: "PUT" });
      await new Promise(setImmediate);
    }
    await collectGarbage();
    return process.memoryUsage().heapUsed;
  }
  const before = await measureHeapAfter(10_000);
  expect((await measureHeapAfter(30_000)) - before).toBeLessThan(1_000_000);
  hung.resolve({ status: 200 });
  await pending;
});
