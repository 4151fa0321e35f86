// What calls tell admission, and how they handle its results, against an admission that the test scripts.
import { createBackoffFetch } from "backoff-fetch";
import { backoffPlugin } from "backoff-fetch/ky";
import { CircuitOpenError, constant, createRetrier, RateLimitError, retry } from "backoff-fetch/core";
import ky from "ky";
import { beforeEach, describe, expect, it, vi } from "vitest";
import {
  createFailingWork,
  catchError,
  respondInOrder,
  createRejection,
  createNetworkError,
  getTimeMs,
  createScriptedClient,
  sleep,
  testInVirtualTime,
} from "./timeline.ts";

const log = vi.hoisted(() => ({ requests: [], feedback: [], sleeperCount: 0, reject: undefined, flags: undefined }));

vi.mock("../../packages/core/src/admission/coordinator.ts", () => {
  function createPermit() {
    const index = log.feedback.push(undefined) - 1;
    return {
      ...log.flags?.(index),
      latency: 0,
      markResponded() {},
      releaseSlot() {},
      settle: (feedback) => void (log.feedback[index] ??= feedback),
    };
  }
  const acquire = (request) => {
    const { cost, size, priority, attempt, key, isRepeatable, retainedBytes, isCostEstimate, canWait, policy } =
      request;
    const flags = { isRepeatable, retainedBytes, isCostEstimate, canWait };
    log.requests.push({ cost, size, priority, attempt, name: key.name, policy, ...flags });
    return log.reject?.(request) ?? createPermit();
  };
  const others = {
    getHedgeDelay: () => Infinity,
    getRetryObstacle() {},
    hasResponded: () => true,
    getUsualLatency: () => 0,
    close() {},
  };
  const sleeping = { addSleeper: () => log.sleeperCount++, removeSleeper: () => log.sleeperCount-- };
  return { createAdmission: () => ({ acquire, acquireHedge: createPermit, ...others, ...sleeping }) };
});

beforeEach(
  () => void Object.assign(log, { requests: [], feedback: [], sleeperCount: 0, reject: undefined, flags: undefined }),
);

const getKinds = () => log.feedback.map((feedback) => feedback?.kind);
const withRetryDecision = (retryDecision) => ({ shouldRetry: () => retryDecision });

describe("feedback", () => {
  for (const [title, response, options, expected] of [
    ["a 404", 404, {}, { kind: "ok" }],
    ["a 429", createRejection(2), {}, { kind: "throttled", retryAfter: 2000 }],
    ["a 429 that is final", createRejection(2), withRetryDecision(false), { kind: "ignored" }],
    ["a 503", { ...createRejection(2), status: 503 }, {}, { kind: "overloaded", retryAfter: 2000 }],
    ["a 503 with the user's wait", 503, withRetryDecision({ after: 5 }), { kind: "throttled", retryAfter: 5 }],
    [
      "a 403 that blocks",
      403,
      withRetryDecision({ throttled: true, after: 5, blocks: "credential" }),
      { kind: "throttled", blocks: "credential" },
    ],
    ["a 500", 500, {}, { kind: "failed" }],
    ["a timeout", { ms: 100 }, { attemptTimeout: 50 }, { kind: "timeout" }],
  ]) {
    testInVirtualTime(`of ${title} is ${expected.kind}`, async () => {
      await createScriptedClient(() => response, { retries: 0, ...options })
        .get()
        .catch(() => {});
      expect(log.feedback).toMatchObject([expected]);
    });
  }

  it.each([
    ["https://api.test/moved", "throttled"],
    ["https://api.test.example/moved", "ignored"],
  ])("of a 429 from a redirect to %s is %s", async (url, kind) => {
    const response = Object.defineProperties(new Response(null, { status: 429 }), {
      redirected: { value: true },
      url: { value: url },
    });
    await createBackoffFetch({ fetch: async () => response, retries: 0 })("https://api.test/");
    expect(getKinds()).toEqual([kind]);
  });

  testInVirtualTime("has the quotas of a success, but not of a 5xx or with pacing off", async () => {
    const headers = { "x-ratelimit-remaining": "5", "x-ratelimit-reset": "10" };
    for (const [status, pacing] of [
      [200, true],
      [500, true],
      [200, false],
    ]) {
      await createScriptedClient(() => ({ status, headers }), { retries: 0, pacing }).get();
    }
    expect(log.feedback.map(({ quotas }) => quotas?.[0].remaining)).toEqual([5, undefined, undefined]);
  });

  testInVirtualTime("comes for every permit: a hedge's, an aborted attempt's and one that was never used", async () => {
    await createScriptedClient(() => ({ ms: 100 }), { hedge: { after: 10 } }).get();
    const [inFlight, queued] = [new AbortController(), new AbortController()];
    setTimeout(() => inFlight.abort(), 5);
    await catchError(createScriptedClient(() => 200).get("/items", { signal: inFlight.signal }));
    log.reject = () => queued.abort();
    await catchError(createScriptedClient(() => 200).get("/items", { signal: queued.signal }));
    expect(getKinds()).toEqual(["ok", "ignored", "ignored", "unsent"]);
  });
});

describe("an admission request", () => {
  testInVirtualTime("has the size of the body, where that is known", async () => {
    const { get } = createScriptedClient(() => 200);
    const stream = { body: new ReadableStream(), headers: { "Content-Length": "7" } };
    for (const init of [
      {},
      { body: "four" },
      { body: new Blob(["three"]) },
      { body: new URLSearchParams("a=1") },
      stream,
    ]) {
      await get("/items", { method: "PUT", ...init });
    }
    expect(log.requests.map(({ size }) => size)).toEqual([0, 4, 5, 3, 7]);
  });

  testInVirtualTime("has a run's own cost, priority and scope, or else its retrier's", async () => {
    const retrier = createRetrier({ cost: { Tokens: 5 }, priority: 2 });
    await retrier.run(createFailingWork(1));
    await retrier.run(createFailingWork(0), { cost: 0, priority: 0, scope: "a" });
    await expect(retrier.run(createFailingWork(0), { cost: () => -1 })).rejects.toThrow(/^cost must be/);
    expect(log.requests).toMatchObject([
      { cost: { requests: 1, tokens: 5 }, priority: 2, attempt: 1, name: undefined },
      { attempt: 2 },
      { cost: { requests: 0 }, priority: 0, name: "a" },
    ]);
  });

  testInVirtualTime("says whether the request is repeatable", async () => {
    const { get } = createScriptedClient(() => 200, { maxBuffer: 4 });
    const createStream = (length) => ({
      method: "PUT",
      body: new ReadableStream(),
      headers: { "content-length": length },
    });
    const keyed = { method: "POST", headers: { "idempotency-key": "k" } };
    for (const init of [{}, { method: "POST" }, { method: "PATCH" }, keyed, createStream(4), createStream(5)])
      await get("/items", init);
    await createRetrier().run(createFailingWork(0));
    expect(log.requests.map(({ isRepeatable }) => isRepeatable)).toEqual([true, false, false, true, true, false, true]);
  });

  testInVirtualTime("counts only the bytes that the client has copied", async () => {
    const { get } = createScriptedClient(() => 200);
    for (const body of ["text", new Blob(["blob"]), new Uint8Array(7)]) await get("/items", { method: "POST", body });
    expect(log.requests.map(({ retainedBytes }) => retainedBytes)).toEqual([0, 0, 7]);
  });

  testInVirtualTime("marks a preset's cost as an estimate, and passes on outageTimeout", async () => {
    await createScriptedClient(() => 200, {
      cost: Object.assign(() => 1, { isEstimate: true }),
      outageTimeout: 5,
    }).get();
    await createScriptedClient(() => 200, { cost: () => 1 }).get();
    expect(log.requests).toMatchObject([
      { isCostEstimate: true, policy: { outageTimeout: 5 } },
      { isCostEstimate: false, policy: { outageTimeout: undefined } },
    ]);
  });

  testInVirtualTime("cannot wait after close, and keeps its pacing", async () => {
    const { get, client } = createScriptedClient(() => 200);
    await get();
    await client.close();
    await get();
    expect(log.requests).toMatchObject([{ canWait: true }, { canWait: false, policy: { pacing: true } }]);
  });

  testInVirtualTime("counts as waiting while its call backs off", async () => {
    const call = createRetrier({ random: () => 0.5 }).run(createFailingWork(1));
    await sleep(50);
    expect([log.sleeperCount, await call, log.sleeperCount]).toEqual([1, "done", 0]);
  });
});

describe("a permit", () => {
  const exemptFirst = (count) => (index) => ({ isRetryExempt: index < count });

  testInVirtualTime("that exempts a failure uses no default retry and no delay of the schedule", async () => {
    log.flags = exemptFirst(20);
    const { get, getEvents } = createScriptedClient(() => 503);
    await get();
    expect(getEvents("retry").map(({ delay }) => delay)).toEqual([
      ...Array(21).fill(100),
      200,
      400,
      800,
      1600,
      3200,
      6400,
      12_800,
    ]);
  });

  testInVirtualTime(
    "that exempts a failure allows a retry after the last default one, after the server's wait",
    async () => {
      log.flags = (index) => ({ isRetryExempt: index === 8 });
      const { get, getEvents } = createScriptedClient(({ index }) =>
        index < 8 ? 503 : index === 8 ? createRejection(100) : 200,
      );
      expect([await get(), getEvents("retry").at(-1)]).toMatchObject([200, { retriesLeft: 1, delay: 100_501 }]);
    },
  );

  testInVirtualTime("never lifts a retries option that the user has set", async () => {
    log.flags = exemptFirst(20);
    const [ofClient, ofCall] = [createScriptedClient(() => 503, { retries: 8 }), createScriptedClient(() => 503)];
    await ofClient.get();
    await ofCall.get("/items", { backoff: { retries: 2 } });
    expect([ofClient.sent.length, ofCall.sent.length]).toEqual([9, 3]);
  });

  it.each([
    [{}, 14],
    [{ retry: 3 }, 4],
  ])("that exempts five failures gives ky with %j %i attempts", async (options, attemptCount) => {
    log.flags = exemptFirst(5);
    const fetch = vi.fn(async () => new Response(null, { status: 503 }));
    const api = ky.create({ fetch, throwHttpErrors: false }).extend(backoffPlugin({ schedule: constant(0) }));
    expect([(await api("https://api.test/", options)).status, fetch.mock.calls.length]).toEqual([503, attemptCount]);
  });

  testInVirtualTime("for a last attempt ends the call on a rate limit, and on no other failure", async () => {
    log.flags = () => ({ isLastAttempt: true });
    const { get, sent, getGiveUpReasons } = createScriptedClient(respondInOrder(500, 429, 200));
    expect([await get(), sent.length, getGiveUpReasons()]).toEqual([429, 2, ["quota"]]);
  });
});

describe("an admission rejection", () => {
  testInVirtualTime("names its bound in the local 429 and in a retrier's error", async () => {
    log.reject = () => ({ reason: "overloaded", retryAfter: 0, detail: "100000 calls are waiting" });
    const response = await createScriptedClient(() => 200).client("https://api.test/");
    expect([response.status, (await response.json()).detail]).toEqual([
      429,
      expect.stringMatching(/: 100000 calls are waiting$/),
    ]);
    expect((await catchError(createRetrier().run(createFailingWork(0)))).message).toMatch(
      /: 100000 calls are waiting$/,
    );
  });

  testInVirtualTime("makes a retrier reject, without running the work", async () => {
    const work = createFailingWork(0);
    log.reject = () => ({ reason: "max-wait", retryAfter: 1234 });
    const error = await catchError(createRetrier().run(work));
    expect([error instanceof RateLimitError, error.retryAfter, work.startedAt]).toEqual([true, 1234, []]);
    log.reject = () => ({ reason: "breaker", retryAfter: 1 });
    expect(await catchError(createRetrier().run(work))).toBeInstanceOf(CircuitOpenError);
  });

  for (const [retryAfter, header] of [
    [0, "1"],
    [1001, "2"],
    [Infinity, "1"],
  ]) {
    testInVirtualTime(`for ${retryAfter} ms says Retry-After: ${header}`, async () => {
      log.reject = () => ({ reason: "quota", retryAfter });
      const { headers, url } = await createScriptedClient(() => 200).client("https://api.test/a?b");
      expect([headers.get("retry-after"), url]).toEqual([header, "https://api.test/a?b"]);
    });
  }

  testInVirtualTime("by the budget still leaves one attempt to a call whose response was dropped", async () => {
    log.reject = ({ attempt, policy }) =>
      attempt > 1 && policy.budget ? { reason: "budget", retryAfter: 0 } : undefined;
    const { client, sent } = createScriptedClient(
      respondInOrder({ status: 500, body: "too long" }, { status: 500, body: "ok" }),
      {
        maxBuffer: 4,
      },
    );
    expect([await (await client("https://api.test/")).text(), sent.length]).toEqual(["ok", 2]);
  });
});

describe("maxWait", () => {
  testInVirtualTime("unless it is set, caps each of a server's waits at five minutes and not their sum", async () => {
    expect(await createScriptedClient(respondInOrder(createRejection(290), createRejection(290), 200)).get()).toBe(200);
    expect(await createScriptedClient(respondInOrder(createRejection(301), 200)).get()).toBe(429);
    expect(
      await createScriptedClient(respondInOrder(createRejection(290), createRejection(290), 200), {
        maxWait: 300_000,
      }).get(),
    ).toBe(429);
    expect(getTimeMs()).toBeGreaterThan(3 * 290_000);
  });
});

describe("a timeout", () => {
  for (const [title, code, options, attempts] of [
    ["that is the host's own", "UND_ERR_HEADERS_TIMEOUT", {}, 2],
    ["beside attemptTimeout", "UND_ERR_HEADERS_TIMEOUT", { attemptTimeout: 1000 }, 9],
    ["that shouldRetry asks to retry", "UND_ERR_HEADERS_TIMEOUT", withRetryDecision(true), 9],
    ["in connecting", "UND_ERR_CONNECT_TIMEOUT", {}, 9],
  ]) {
    testInVirtualTime(`${title} gets ${attempts} attempts`, async () => {
      const { get, sent } = createScriptedClient(() => createNetworkError(code), options);
      await catchError(get());
      expect(sent).toHaveLength(attempts);
    });
  }
});

testInVirtualTime("retry() takes the options that concern shared state, and shares none", async () => {
  const options = { budget: true, pacing: true, breaker: { minimumCalls: 1 }, concurrency: 1, maxWait: 1000 };
  expect([await retry(createFailingWork(3), options), log.requests]).toEqual(["done", []]);
});
