import { describe, expect } from "vitest";
import { createLimitedUpstream as limiter, generateName } from "../../simulation/index.ts";
import {
  runConcurrently,
  respondInOrder,
  createRejection,
  getTimeMs,
  createScriptedClient,
  sleep,
  testInVirtualTime,
  measureDuration,
  createArray,
} from "./timeline.ts";

/** Makes stores that share their state at once, one for each process. */
function createStoreFactory() {
  const limits = new Map();
  const getEntry = (scope) =>
    limits.get(scope) ?? limits.set(scope, { until: -Infinity, members: new Map() }).get(scope);
  return () => ({
    failure: undefined,
    get isEmpty() {
      return !limits.size;
    },
    read(scope) {
      if (!limits.has(scope)) return undefined;
      const { until, members, rate } = limits.get(scope);
      const activeLeases = [...members.values()].filter((lease) => lease > getTimeMs());
      return { pausedFor: until - getTimeMs(), members: activeLeases.length, rate };
    },
    pause: (scope, ms) => void (getEntry(scope).until = Math.max(getEntry(scope).until, getTimeMs() + ms)),
    publish: (scope, rate) => void (getEntry(scope).rate = rate),
    renewLease(scope, ms) {
      getEntry(scope).members.set(this, getTimeMs() + ms);
    },
    share: () => expect.unreachable("No limit is declared"),
  });
}

describe("a process that starts while another is blocked", () => {
  const rejectFor5s = ({ at }) => (at < 5000 ? createRejection(Math.ceil(5 - at / 1000)) : 200);

  /** A new process, two seconds after another has had a batch rejected. */
  async function startLateProcess(getPath, options) {
    const createStore = createStoreFactory();
    const first = createScriptedClient(rejectFor5s, { store: createStore() });
    const batch = runConcurrently(30, (index) => first.get(getPath(index)));
    await sleep(2000);
    return { ...createScriptedClient(rejectFor5s, { store: createStore(), ...options }), batch };
  }

  for (const [title, getPath] of [
    ["of a route", (index) => `/items/${index}`],
    ["across names", (index) => `/users/${generateName(index)}`],
  ]) {
    testInVirtualTime(`${title} sends hardly anything until it ends`, async () => {
      const { get, getRejectionCount, batch } = await startLateProcess(getPath);
      expect(new Set(await runConcurrently(30, (index) => get(getPath(100 + index))))).toEqual(new Set([200]));
      expect(getRejectionCount()).toBeLessThan(10);
      await batch;
    });
  }

  testInVirtualTime("does not delay another route or tenant", async () => {
    const { get, getSendTimes, batch } = await startLateProcess((index) => `/items/${index}`, { retries: 0 });
    await Promise.all([get("/other"), get("/items/3", { headers: { authorization: "b" } })]);
    expect(getSendTimes()).toEqual([2000, 2000]);
    await batch;
  });

  testInVirtualTime("delays no call past its maxWait", async () => {
    const { get, batch } = await startLateProcess((index) => `/items/${index}`, { maxWait: 1000 });
    expect(await measureDuration(runConcurrently(10, () => get("/items/100")))).toBeLessThan(1100);
    await batch;
  });
});

async function runBatch(createStore, limit, getStartMs = () => 0, getCallCount = () => 500) {
  const start = getTimeMs();
  const upstream = limiter(limit);
  const processes = createArray(8, () =>
    createScriptedClient(({ at }) => upstream({ timeMs: at - start }), { store: createStore(), random: Math.random }),
  );
  const work = async ({ get }, index) => {
    await sleep(getStartMs(index));
    return runConcurrently(20, async () => {
      for (let call = 0; call < getCallCount(index) / 20; call++) expect(await get()).toBe(200);
    });
  };
  await Promise.all(processes.map(work));
  const rejected = processes.flatMap(({ sent }) => sent).filter(({ status, at }) => status === 429 && at - start > 500);
  return { rejectionCount: rejected.length, seconds: (getTimeMs() - start) / 1000 };
}

const bucket = { perSecond: 50, burst: 50, hint: "retry-after" };

testInVirtualTime(
  "eight processes with a store get under 0.1 rejections a call, and fewer than without one",
  async () => {
    const [shared, isolated] = [await runBatch(createStoreFactory(), bucket), await runBatch(() => undefined, bucket)];
    expect(shared.rejectionCount).toBeLessThan(Math.min(400, isolated.rejectionCount));
    expect(shared.seconds).toBeLessThan(79 * 1.05);
  },
);

testInVirtualTime("the rate is redistributed as processes join and leave", async () => {
  const { rejectionCount, seconds } = await runBatch(
    createStoreFactory(),
    bucket,
    (index) => index * 4000,
    (index) => (index % 2 ? 200 : 800),
  );
  expect(rejectionCount).toBeLessThan(120);
  expect(seconds).toBeLessThan(79 * 1.08);
});

testInVirtualTime("a long window's quota is divided, not multiplied", async () => {
  const { rejectionCount } = await runBatch(createStoreFactory(), {
    limit: 800,
    windowMs: 20_000,
    hint: "retry-after",
  });
  expect(rejectionCount).toBeLessThan(200);
});

testInVirtualTime("one event reports a store's failure, and one its recovery", async () => {
  const store = createStoreFactory()();
  const { get, getEvents } = createScriptedClient(respondInOrder(200), { store });
  await get();
  store.failure = new Error("down");
  await runConcurrently(3, () => get());
  store.failure = undefined;
  await runConcurrently(3, () => get());
  expect(getEvents("store")).toMatchObject([{ state: "down", error: new Error("down") }, { state: "up" }]);
});
