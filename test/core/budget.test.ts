import { constant } from "backoff-fetch";
import { describe, expect } from "vitest";
import {
  runConcurrently,
  filterBetween,
  catchError,
  getIntervals,
  createNetworkError,
  getTimeMs,
  createScriptedClient,
  sleep,
  runAtInterval,
  testInVirtualTime,
  createArray,
} from "./timeline.ts";

const failUntil =
  (time) =>
  ({ at }) =>
    at < time ? 503 : 200;

describe("has no effect", () => {
  testInVirtualTime("on a single caller, however long it fails", async () => {
    const { get, getSendTimes, getEvents } = createScriptedClient(() => 503, { retries: 40, schedule: constant(20) });
    await get();
    await get();
    expect(new Set(getIntervals(getSendTimes()))).toEqual(new Set([30, 10]));
    expect([getSendTimes().length, getEvents("hold")]).toEqual([82, []]);
  });

  testInVirtualTime("on a few calls that each fail twice", async () => {
    const { get } = createScriptedClient(({ index }) => (index < 10 ? 503 : 200), {
      retries: 2,
      schedule: constant(10),
    });
    expect(await runConcurrently(5, () => get())).toEqual(createArray(5, () => 200));
  });

  testInVirtualTime("on many calls whose first retries succeed, however short its schedule", async () => {
    const { get } = createScriptedClient(({ index }) => (index < 300 ? 503 : 200), {
      retries: 1,
      schedule: constant(10),
    });
    expect(new Set(await runConcurrently(300, () => get()))).toEqual(new Set([200]));
  });

  testInVirtualTime("when it is off", async () => {
    const { get, sent } = createScriptedClient(() => 503, { budget: false, retries: 3 });
    await runConcurrently(50, () => get());
    expect(sent).toHaveLength(200);
  });

  testInVirtualTime("on first attempts", async () => {
    const { get, getSendTimes } = createScriptedClient(failUntil(5000));
    const calls = runConcurrently(100, () => get("/items/1"));
    await sleep(2000);
    await Promise.all([calls, get("/items/2")]);
    expect(getSendTimes("/items/2")[0]).toBe(2000);
  });
});

describe("while an upstream is down", () => {
  testInVirtualTime("admits eight retries, then two a second, each from another call", async () => {
    const { get, sent, getSendTimes } = createScriptedClient(failUntil(5000));
    await runConcurrently(100, (index) => get(`/items/${index}`));
    expect(filterBetween(getSendTimes(), 50, 500)).toHaveLength(8);
    expect(new Set(getIntervals(filterBetween(getSendTimes(), 500, 5000)))).toEqual(new Set([510]));
    const probes = sent.filter(({ at }) => at > 50 && at < 5000).map(({ path }) => path);
    expect(new Set(probes).size).toBe(probes.length);
  });

  testInVirtualTime("probes every two seconds when new calls are probing anyway", async () => {
    const { get, sent } = createScriptedClient(failUntil(10_000));
    await runAtInterval(500, 20, (index) => get(`/items/${index}`));
    const retries = sent.filter(({ path }, index) => sent.findIndex((other) => other.path === path) < index);
    expect(
      getIntervals(
        filterBetween(
          retries.map(({ at }) => at),
          1000,
          10_000,
        ),
      ),
    ).toEqual([2000, 2000, 2000]);
  });

  testInVirtualTime(
    "delays a retry for the rest of its schedule, then gives the call its own last response",
    async () => {
      const { get, getEvents, getGiveUpReasons } = createScriptedClient(() => 503, {
        retries: 4,
        schedule: constant(1000),
      });
      expect(new Set(await runConcurrently(100, () => get()))).toEqual(new Set([503]));
      expect(getEvents("release").at(-20)).toMatchObject({ reason: "budget", waited: 3 * 1000 + 4 * 10 });
      expect(getGiveUpReasons().filter((reason) => reason === "budget").length).toBeGreaterThan(90);
      expect(getEvents("hold")).toHaveLength(getEvents("release").length);
      expect(getTimeMs()).toBeLessThan(7000);
    },
  );

  testInVirtualTime("counts in that schedule the time that the attempts would have taken", async () => {
    const { get, getEvents } = createScriptedClient(() => ({ status: 503, ms: 100 }), {
      retries: 4,
      schedule: constant(1000),
      attemptTimeout: 500,
    });
    await runConcurrently(100, () => get());
    expect(getEvents("release").at(-20).waited).toBe(3 * 1000 + 4 * 100);
  });

  testInVirtualTime("delays none past maxWait or its deadline", async () => {
    for (const options of [{ maxWait: 2000 }, { totalTimeout: 2110 }]) {
      const start = getTimeMs();
      const { get, getEvents } = createScriptedClient(() => 503, options);
      expect(new Set(await runConcurrently(50, () => get()))).toEqual(new Set([503]));
      expect(getEvents("give-up").at(25).at - start).toBeCloseTo(2100, -2);
    }
  });

  testInVirtualTime("loses no call that has unlimited retries", async () => {
    const { get } = createScriptedClient(failUntil(280_000), { retries: Infinity, schedule: constant(100) });
    expect(new Set(await runConcurrently(30, () => get()))).toEqual(new Set([200]));
  });

  testInVirtualTime("throws the original error", async () => {
    const error = createNetworkError("ECONNRESET");
    const { get, sent } = createScriptedClient(() => error);
    expect(new Set(await runConcurrently(100, () => catchError(get())))).toEqual(new Set([error]));
    expect(sent.length).toBeLessThan(180);
  });

  testInVirtualTime("lets a queued call abort at once", async () => {
    const { get } = createScriptedClient(() => 503);
    const signal = AbortSignal.timeout(3000);
    expect(new Set(await runConcurrently(100, () => catchError(get("/items", { signal }))))).toEqual(
      new Set([signal.reason]),
    );
    expect(getTimeMs()).toBe(3000);
  });
});

describe("when the upstream recovers", () => {
  testInVirtualTime("releases the backlog at one and a half times the rate of new calls", async () => {
    const { get, getSendTimes } = createScriptedClient(({ at, index }) =>
      !index || (at > 70_000 && at < 75_000) ? 503 : 200,
    );
    // An earlier burst, and the idle period after it, do not affect the rate.
    await runAtInterval(3000, 1, () => get());
    await sleep(57_000);
    expect(new Set(await runAtInterval(2000, 10, () => get()))).toEqual(new Set([200]));
    expect(filterBetween(getSendTimes(), 76_000, 77_000).length).toBeCloseTo(250, -1.3);
  });

  testInVirtualTime("releases a batch quickly, but not all at once", async () => {
    const { get, getSendTimes } = createScriptedClient(failUntil(5000));
    await runConcurrently(1000, () => get());
    const released = filterBetween(getSendTimes(), 5000, Infinity);
    expect(released.at(-1) - released[0]).toBeGreaterThan(1200);
    expect(released.at(-1) - released[0]).toBeLessThan(1600);
  });

  testInVirtualTime("releases at a rate that follows the latency, after timeouts", async () => {
    const getLatency = (at) => (at < 1000 ? 100 : at < 3000 ? 5000 : at < 9000 ? 400 : at < 12_000 ? 300 : 100);
    const { get, getEvents } = createScriptedClient(({ at }) => ({ ms: getLatency(at) }), { attemptTimeout: 1000 });
    expect(new Set(await runAtInterval(1500, 10, () => get()))).toEqual(new Set([200]));
    const released = getEvents("release").map(({ at }) => at);
    expect(filterBetween(released, 4100, 9000).length).toBeLessThan(5);
    const fullRate = filterBetween(released, 12_200, 12_700).length * 2;
    expect(fullRate).toBeGreaterThanOrEqual(150);
    // The release stops at 325 ms, so responses of 300 ms leave a ninth of the headroom.
    expect(filterBetween(released, 10_000, 12_000).length / 2).toBeCloseTo(fullRate / 9, -1);
  });

  testInVirtualTime("ignores latency if nothing timed out", async () => {
    const { get } = createScriptedClient(({ at }) => (at < 1000 ? 200 : at < 3000 ? 503 : { ms: 800 }), {
      attemptTimeout: 1000,
    });
    await runAtInterval(500, 10, () => get());
    expect(getTimeMs()).toBeLessThan(7500);
  });

  testInVirtualTime("is not misled by a host's timeout whose duration was not measured", async () => {
    const { get } = createScriptedClient(({ at }) => (at < 50 ? createNetworkError("UND_ERR_CONNECT_TIMEOUT") : 200));
    await runConcurrently(200, () => get());
    expect(getTimeMs()).toBeLessThan(2000);
  });
});

describe("scopes", () => {
  const createName = (index) => index.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);

  testInVirtualTime("share an outage across paths made of names", async () => {
    const { get, sent } = createScriptedClient(() => 503);
    await runConcurrently(200, (index) => get(`/${createName(index)}/${createName(index + 1)}`));
    expect(sent.length).toBeLessThan(290);
  });

  for (const [title, broken, healthy] of [
    ["route", (index) => [`/v1/reports/${index}`], ["/v1/items"]],
    ["prefix of names", (index) => [`/v1/reports/${createName(index)}`], ["/v1/items"]],
    ["route that it lies under", () => ["/items"], ["/items/1"]],
    [
      "credential",
      () => ["/items", { headers: { authorization: "a" } }],
      ["/items", { headers: { authorization: "b" } }],
    ],
    ["origin", () => ["https://other.test/items"], ["/items"]],
  ]) {
    testInVirtualTime(`isolate a call from a broken ${title}`, async () => {
      const { get } = createScriptedClient(({ at }) => (at === 2110 ? 200 : 503));
      const others = runConcurrently(200, (index) => get(...broken(index)));
      await sleep(2000);
      expect([await get(...healthy), getTimeMs()]).toEqual([200, 2120]);
      await others;
    });
  }

  testInVirtualTime("isolate a route that has just succeeded from many broken ones", async () => {
    const { get } = createScriptedClient(({ at, path }) => (path === "/items" && at !== 2000 ? 200 : 503));
    const others = runConcurrently(200, (index) => get(`/${"abcd"[index % 4]}`));
    await sleep(1990);
    await get();
    await Promise.all([get(), sleep(50).then(() => get("/a", { backoff: { retries: 0 } }))]);
    expect(getTimeMs()).toBe(2120);
    await others;
  });
});
