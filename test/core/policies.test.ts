import { CircuitOpenError, constant, createRetrier } from "backoff-fetch/core";
import { describe, expect } from "vitest";
import { createTokenBucket } from "../../simulation/index.ts";
import {
  runConcurrently,
  catchError,
  createLimitedHandler,
  runSequentially,
  respondInOrder,
  createRejection,
  createNetworkError,
  getTimeMs,
  createScriptedClient,
  sleep,
  runAtInterval,
  testInVirtualTime,
  createArray,
} from "./timeline.ts";

describe("the breaker", () => {
  const options = { retries: 0, breaker: { minimumCalls: 4, cooldown: 1000 } };
  async function createOpenCircuit(...later) {
    const upstream = createScriptedClient(respondInOrder(503, 503, 503, 503, ...later), options);
    await runSequentially(4, () => upstream.get());
    return upstream;
  }

  testInVirtualTime("opens after ten failures by default, for five seconds", async () => {
    const { get, sent, getEvents, getGiveUpReasons } = createScriptedClient(() => 503, { retries: 0, breaker: true });
    expect(await runSequentially(11, () => get())).toEqual([...createArray(10, () => 503), "CircuitOpenError"]);
    expect([getEvents("breaker").map(({ state }) => state), getGiveUpReasons().at(-1)]).toEqual([["open"], "breaker"]);
    await sleep(4999);
    expect((await catchError(get())).message).toMatch(/circuit is open/);
    await sleep(1);
    expect([await get(), sent.length]).toEqual([503, 11]);
  });

  for (const [failureRatio, last] of [
    [0.5, "CircuitOpenError"],
    [0.51, 200],
  ]) {
    testInVirtualTime(`with half failing and a ratio of ${failureRatio} gives ${last}`, async () => {
      const { get } = createScriptedClient(respondInOrder(200, 503, 404, 503, 200), {
        retries: 0,
        breaker: { minimumCalls: 4, failureRatio },
      });
      expect((await runSequentially(5, () => get())).at(-1)).toBe(last);
    });
  }

  testInVirtualTime("counts recent attempts only", async () => {
    const { get } = createScriptedClient(({ index }) => (index < 1000 ? 200 : 503), { retries: 0, breaker: true });
    expect((await runSequentially(1100, () => get())).indexOf("CircuitOpenError")).toBe(1050);
  });

  testInVirtualTime("admits one probe, and closes with its counts reset when it succeeds", async () => {
    const { get, getEvents } = await createOpenCircuit(200, 503, 200);
    await sleep(1000);
    expect(await runConcurrently(2, () => get().catch((error) => error.name))).toEqual([200, "CircuitOpenError"]);
    expect(await runSequentially(3, () => get())).toEqual([503, 200, 200]);
    expect(getEvents("breaker").map(({ state }) => state)).toEqual(["open", "closed"]);
  });

  testInVirtualTime("waits another cooldown after a failed probe", async () => {
    const { get } = await createOpenCircuit(503, 200);
    await sleep(1000);
    expect(await runSequentially(2, () => get())).toEqual([503, "CircuitOpenError"]);
    await sleep(1000);
    expect(await get()).toBe(200);
  });

  testInVirtualTime("releases the probe of a caller who aborts", async () => {
    const { get } = await createOpenCircuit({ ms: 500 }, 200);
    await sleep(1000);
    await catchError(get("/items", { signal: AbortSignal.timeout(50) }));
    expect(await get()).toBe(200);
  });

  testInVirtualTime("expires a probe that never settles, but not before its timeout", async () => {
    for (const [attemptTimeout, lease] of [
      [Infinity, 10_000],
      [50_000, 50_000],
    ]) {
      const { get } = createScriptedClient(respondInOrder(503, 503, 503, 503, { ms: 1e6 }, 200), {
        ...options,
        attemptTimeout,
      });
      await runSequentially(4, () => get());
      await sleep(1000);
      get().catch(() => {});
      await sleep(lease - 1);
      expect(await catchError(get())).toBeInstanceOf(CircuitOpenError);
      await sleep(1021);
      expect(await get()).toBe(200);
    }
  });

  testInVirtualTime("observes a long cooldown, and is evicted after an idle period beyond it", async () => {
    const { get, getSendTimes } = createScriptedClient(() => 503, {
      retries: 0,
      breaker: { minimumCalls: 4, cooldown: 120_000 },
    });
    await runSequentially(4, () => get());
    await runAtInterval(200, 1000, () => get().catch(() => {}));
    expect(getSendTimes().slice(4)).toEqual([120_040]);
    await sleep(600_000);
    expect(await runConcurrently(3, () => get())).toEqual([503, 503, 503]);
  });

  testInVirtualTime("is not closed by a late response", async () => {
    const { get } = createScriptedClient(respondInOrder({ ms: 100 }, 503), options);
    await runConcurrently(5, () => get());
    expect(await catchError(get())).toBeInstanceOf(CircuitOpenError);
  });

  testInVirtualTime("counts no abort, rate limit or invalid request as a failure", async () => {
    const { get } = createScriptedClient(
      ({ path }) => ({ "/slow": { ms: 500 }, "/limited": 429, "/bad": createNetworkError("CERT_HAS_EXPIRED") })[path],
      { ...options, pacing: false },
    );
    expect(new Set(await runSequentially(6, () => get("/slow", { signal: AbortSignal.timeout(5) })))).toEqual(
      new Set(["TimeoutError"]),
    );
    expect(new Set(await runSequentially(6, () => get("/limited")))).toEqual(new Set([429]));
    expect(new Set(await runSequentially(6, () => get("/bad")))).toEqual(new Set(["TypeError"]));
  });

  testInVirtualTime("ends a call that is retrying with its own last response, without a wait", async () => {
    const { get, getGiveUpReasons } = createScriptedClient(() => 503, {
      ...options,
      retries: 8,
      schedule: constant(100),
    });
    expect([await get(), getTimeMs(), getGiveUpReasons()]).toEqual([503, 340, ["breaker"]]);
  });

  testInVirtualTime("ends the calls that the budget delays", async () => {
    const { get } = createScriptedClient(() => 503, { breaker: { minimumCalls: 110 } });
    await runConcurrently(100, () => get());
    expect(getTimeMs()).toBeLessThan(3000);
  });

  testInVirtualTime("does not affect other routes, and covers paths made of names", async () => {
    const { get } = createScriptedClient(({ path }) => (path.startsWith("/users") ? 503 : 200), options);
    expect((await runSequentially(5, (index) => get(`/users/${"abcde"[index]}`))).at(-1)).toBe("CircuitOpenError");
    expect(await get("/items")).toBe(200);
  });

  testInVirtualTime("works for each scope of a retrier", async () => {
    const retrier = createRetrier(options);
    expect((await runSequentially(5, () => retrier.run(() => Promise.reject(new Error())))).at(-1)).toBe(
      "CircuitOpenError",
    );
    expect(await retrier.run(() => 1, { scope: "other" })).toBe(1);
  });
});

describe("the concurrency cap", () => {
  testInVirtualTime("covers an origin, whatever the route or credential, in order of arrival", async () => {
    const { get, sent, getEvents } = createScriptedClient(() => 200, { concurrency: 2 });
    await Promise.all([
      runConcurrently(5, (index) => get(`/${"abcde"[index]}`, { headers: { authorization: `${index}` } })),
      get("https://other.test/z"),
    ]);
    expect(sent.map(({ path, at }) => path + at).sort()).toEqual(["/a0", "/b0", "/c10", "/d10", "/e20", "/z0"]);
    expect(getEvents("hold").map(({ reason }) => reason)).toEqual(createArray(3, () => "concurrency"));
  });

  testInVirtualTime("frees a slot during a delay, and after an error, a timeout or an abort", async () => {
    const { get, getSendTimes } = createScriptedClient(
      respondInOrder(503, new RangeError(), { ms: 500 }, { ms: 500 }, 200),
      {
        concurrency: 1,
        schedule: constant(1000),
      },
    );
    const ends = [
      {},
      {},
      { backoff: { attemptTimeout: 20, retries: 0 } },
      { signal: AbortSignal.timeout(60) },
      { signal: AbortSignal.timeout(5) },
      {},
    ];
    await Promise.allSettled(ends.map((init) => get("/items", init)));
    expect(getSendTimes()).toEqual([0, 10, 20, 40, 60, 1010]);
  });

  testInVirtualTime("lets callbacks make calls of their own", async () => {
    const fetchToken = () => get("/token", { backoff: { beforeAttempt() {}, shouldRetry() {} } }).then(() => {});
    const { get } = createScriptedClient(respondInOrder(200, 503, 200), {
      concurrency: 1,
      beforeAttempt: fetchToken,
      shouldRetry: fetchToken,
    });
    expect([await get(), getTimeMs()]).toEqual([200, 150]);
  });

  for (const [backoff, reason] of [
    [{ maxWait: 500 }, "max-wait"],
    [{ totalTimeout: 500 }, "deadline"],
  ]) {
    testInVirtualTime(`is not broken by ${JSON.stringify(backoff)}, which ends the wait unsent`, async () => {
      const { get, sent, getEvents } = createScriptedClient(() => ({ ms: 1000 }), { concurrency: 1 });
      expect([await Promise.all([get(), get("/items", { backoff })]), sent.length]).toEqual([[200, 429], 1]);
      expect(getEvents("give-up")).toMatchObject([{ reason, unsent: true, at: expect.closeTo(500, -1) }]);
    });
  }

  testInVirtualTime("gives a retry that waits too long its last response", async () => {
    const { get, getGiveUpReasons } = createScriptedClient(respondInOrder(503, { ms: 5000 }), {
      concurrency: 1,
      maxWait: 1000,
    });
    void sleep(50).then(() => get());
    expect([await get(), getTimeMs(), getGiveUpReasons()]).toEqual([503, 1110, ["max-wait"]]);
  });

  testInVirtualTime("reclaims a slot that is never returned", async () => {
    const { get, getSendTimes } = createScriptedClient(respondInOrder({ ms: 1e7 }, { ms: 1e7 }, 200), {
      concurrency: 2,
    });
    void get();
    await sleep(1000);
    void get();
    await runConcurrently(2, () => get());
    expect(getSendTimes()).toEqual([0, 1000, 300_000, 300_010]);
  });

  testInVirtualTime("applies a server's wait that begins meanwhile to calls that wait for a slot", async () => {
    const { get, getSendTimes } = createScriptedClient(respondInOrder(createRejection(2), 200), {
      concurrency: 1,
      retries: 0,
    });
    await Promise.all([get(), get(), get("/other")]);
    expect([getSendTimes("/items"), getSendTimes("/other")]).toEqual([[0, 2010], [10]]);
  });
});

describe("hedging", () => {
  const after50 = { hedge: { after: 50 } };

  testInVirtualTime("sends a second copy of a slow attempt, and aborts the loser", async () => {
    const { get, sent, getEvents } = createScriptedClient(respondInOrder({ ms: 500 }, 201), after50);
    expect([await get(), getTimeMs()]).toEqual([201, 60]);
    expect(sent.map(({ init }) => init.signal.aborted)).toEqual([true, false]);
    expect(getEvents("hedge")).toMatchObject([{ after: 50, at: 50, attempt: 1 }]);
  });

  for (const [title, replies, options, status, at] of [
    ["the first copy if it is sooner", [{ ms: 55, status: 201 }, 200], {}, 201, 55],
    ["a good response over an earlier bad one", [{ ms: 500 }, 503], {}, 200, 500],
    ["a good response over an earlier error", [{ ms: 500 }, createNetworkError("ECONNRESET")], {}, 200, 500],
    ["a final response at once", [{ ms: 500 }, 404], {}, 404, 60],
    ["a bad response over a timeout", [{ ms: 500 }, 503], { attemptTimeout: 200 }, 503, 200],
    [
      "a bad response that names a wait over one that does not",
      [{ ms: 500, status: 502 }, createRejection(1)],
      {},
      429,
      500,
    ],
    ["a bad response over a later error", [{ ms: 55, status: 502 }, createNetworkError("ECONNRESET")], {}, 502, 60],
    ["the later of two bad responses", [{ ms: 500, status: 502 }, 503], {}, 502, 500],
  ]) {
    testInVirtualTime(`takes ${title}`, async () => {
      const { get } = createScriptedClient(respondInOrder(...replies), { ...after50, retries: 0, ...options });
      expect([await get(), getTimeMs()]).toEqual([status, at]);
    });
  }

  testInVirtualTime("learns each route's 95th percentile, and hedges nothing before", async () => {
    const { get, getEvents } = createScriptedClient(
      ({ path, index }) => ({
        ms: index >= 200 || index === 4 ? 5000 : path === "/slow" ? 900 : 1 + ((index * 37) % 100),
      }),
      { hedge: true },
    );
    await runSequentially(100, () => get());
    await runSequentially(100, () => get("/slow", { backoff: { hedge: { after: 1e6 } } }));
    const learning = getEvents("hedge").length;
    await Promise.all([get(), get("/slow")]);
    expect(learning).toBeLessThan(10);
    expect(getEvents("hedge")[0].at).toBeGreaterThan(5000);
    expect(
      getEvents("hedge")
        .slice(learning)
        .map(({ after }) => after),
    ).toEqual([expect.closeTo(96, -1), 901]);
  });

  testInVirtualTime("uses ten saved hedges, then one for ten calls, unless the budget is off", async () => {
    for (const [budget, hedges] of [
      [true, 19],
      [false, 100],
    ]) {
      const { get, getEvents } = createScriptedClient(() => ({ ms: 100 }), { ...after50, budget });
      await runSequentially(100, () => get());
      expect(getEvents("hedge")).toHaveLength(hedges);
    }
  });

  for (const [title, failureStatus, options] of [
    ["failing", 503, {}],
    ["probed by the breaker", 503, { budget: false, breaker: { cooldown: 0 } }],
  ]) {
    testInVirtualTime(`stops while a scope is ${title}`, async () => {
      const { get, getEvents } = createScriptedClient(({ index }) => (index < 20 ? failureStatus : { ms: 500 }), {
        ...after50,
        retries: 0,
        ...options,
      });
      await runConcurrently(20, () => get());
      expect([await get(), getEvents("hedge")]).toEqual([200, []]);
    });
  }

  testInVirtualTime("stops while a scope is paced, although it has capacity", async () => {
    const limit = createLimitedHandler({ requests: createTokenBucket({ perSecond: 10, burst: 10 }) }, "retry-after", {
      ms: 20,
    });
    const { get, getEvents } = createScriptedClient((request) => (request.at < 12_000 ? limit(request) : { ms: 900 }), {
      hedge: { after: 500 },
    });
    await runConcurrently(120, () => get());
    await sleep(12_000 - getTimeMs());
    expect([await get(), getEvents("hedge")]).toEqual([200, []]);
  });

  testInVirtualTime("observes a 429 to the copy that loses", async () => {
    const { get, getSendTimes } = createScriptedClient(respondInOrder({ ms: 100 }, createRejection(2), 200), after50);
    await runSequentially(2, () => get());
    expect(getSendTimes()).toEqual([0, 50, 2060]);
  });

  testInVirtualTime("needs a slot of its own, and releases it", async () => {
    const { get, getSendTimes } = createScriptedClient(() => ({ ms: 100 }), { ...after50, concurrency: 2 });
    await runConcurrently(2, () => get());
    await get();
    await runConcurrently(2, () => get());
    expect(getSendTimes()).toEqual([0, 0, 100, 150, 200, 200]);
  });

  for (const [title, init] of [
    ["a PUT", { method: "PUT" }],
    ["a keyed POST", { method: "POST", headers: { "idempotency-key": "k" } }],
    ["a stream", { method: "QUERY", body: new Blob(["q"]).stream() }],
    ["a method that is not to be repeated", { backoff: { methods: [] } }],
    ["an attempt that times out first", { backoff: { attemptTimeout: 50, retries: 0 } }],
  ]) {
    testInVirtualTime(`never copies ${title}`, async () => {
      const { get, sent } = createScriptedClient(() => ({ ms: 500 }), after50);
      await get("/items", init).catch(() => {});
      expect(sent).toHaveLength(1);
    });
  }

  testInVirtualTime("works for a retrier", async () => {
    let copies = 0;
    expect(await createRetrier(after50).run(() => sleep(copies++ ? 10 : 500).then(getTimeMs))).toBe(60);
  });
});
