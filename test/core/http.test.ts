import { constant } from "backoff-fetch";
import { describe, expect, vi } from "vitest";
import {
  runConcurrently,
  catchError,
  respondInOrder,
  createRejection,
  createNetworkError,
  getTimeMs,
  createScriptedClient,
  sleep,
  testInVirtualTime,
} from "./timeline.ts";

const POST = { method: "POST" };
const KEYED = { method: "POST", headers: { "Idempotency-Key": "k" } };
const createShouldRetryResponse = (status, value) => ({ status, headers: { "x-should-retry": value } });
const createWaitResponse = (status, seconds) => ({ ...createRejection(seconds), status });
const withRetryDecision = (retryDecision, init) => ({ ...init, backoff: { shouldRetry: () => retryDecision } });
const readText = (body) => new Response(body).text();

describe("what follows a failure", () => {
  for (const [title, scriptedResponse, init, expected] of [
    ...[408, 421, 425, 500, 502, 503, 504, 520, 521, 522, 523, 524, 529].map((status) => [
      status,
      status,
      {},
      "status",
    ]),
    ...[304, 400, 401, 403, 404, 409, 413].map((status) => [status, status, {}, undefined]),
    [501, 501, {}, "permanent"],
    [429, 429, {}, "rate-limit"],
    ["a 403 with a wait", createWaitResponse(403, 1), {}, "rate-limit"],
    ["a 413 with a wait", createWaitResponse(413, 1), {}, "status"],
    ["a 404 with a wait", createWaitResponse(404, 1), {}, undefined],
    ["a 400 that the server calls transient", createShouldRetryResponse(400, " True, true"), {}, "status"],
    ["a 503 that the server calls final", createShouldRetryResponse(503, "FALSE"), {}, "permanent"],
    ["a 408 that the server calls final", createShouldRetryResponse(408, "false"), {}, "permanent"],
    ["a 500 that the server calls final", createShouldRetryResponse(500, "false"), {}, "permanent"],
    ["a 503 with an invalid x-should-retry", createShouldRetryResponse(503, "not false"), {}, "status"],
    ["a 502 with a wait of 30 s", createWaitResponse(502, 30), {}, "status"],
    ["a 500 with a wait of 31 s", createWaitResponse(500, 31), {}, "max-wait"],
    ["a 503 with a wait of 31 s", createWaitResponse(503, 31), {}, "status"],
    ["a 502 whose long wait the user confirms", createWaitResponse(502, 60), withRetryDecision({ after: 0 }), "status"],
    ["a 400 that the user calls transient", createShouldRetryResponse(400, "false"), withRetryDecision(true), "status"],
    ["a 400 for which the user gives a wait", 400, withRetryDecision({ after: 5 }), "rate-limit"],
    ["a 500 for which the user gives a wait", 500, withRetryDecision({ after: 5 }), "status"],
    ["a 503 that the user calls final", createShouldRetryResponse(503, "true"), withRetryDecision(false), "permanent"],
    ["a 503 that the user leaves to the default", 503, withRetryDecision(null), "status"],
    ["a 200, whatever the user would say", 200, withRetryDecision(true), undefined],
    ["a reset", createNetworkError("ECONNRESET"), {}, "network"],
    ["an unknown host", createNetworkError("ENOTFOUND"), {}, "network"],
    ["a host's timeout", createNetworkError("ETIMEDOUT"), {}, "timeout"],
    ["a bad certificate", createNetworkError("CERT_HAS_EXPIRED"), {}, "permanent"],
    ["an error that the user calls transient", new Error(), withRetryDecision(true), "error"],
    ["a reset that the user calls final", createNetworkError("ECONNRESET"), withRetryDecision(false), "permanent"],

    ...["HEAD", "OPTIONS", "TRACE", "put", "DELETE", "QUERY"].map((method) => [
      `a 503 to ${method}`,
      503,
      { method },
      "status",
    ]),
    ["a 503 to a POST", createWaitResponse(503, 1), POST, "unsafe"],
    ["a 500 to a POST, whatever the user says", 500, withRetryDecision(true, POST), "unsafe"],
    ["a 408 to a POST", 408, POST, "unsafe"],
    ["a 429 to a POST", 429, POST, "rate-limit"],
    ["a 503 to a keyed POST", 503, KEYED, "status"],
    ["a 503 to a POST with an empty key", 503, { ...POST, headers: { "idempotency-key": " " } }, "unsafe"],
    ["a 409 to the first keyed POST", 409, KEYED, undefined],
    ["a 503 to a POST that is listed", 503, { ...POST, backoff: { methods: [" post "] } }, "status"],
    ["a reset of a POST", createNetworkError("ECONNRESET"), { ...POST, redirect: "error" }, "unsafe"],
    ["a refused POST that may have been redirected", createNetworkError("ECONNREFUSED"), POST, "unsafe"],
    [
      "a refused POST that cannot have been",
      createNetworkError("ECONNREFUSED"),
      { ...POST, redirect: "manual" },
      "network",
    ],
    ["a 503, with backoff: true", 503, { backoff: true }, "status"],
  ]) {
    testInVirtualTime(`${title}: ${expected ?? "nothing"}`, async () => {
      const { get, getEvents, getGiveUpReasons } = createScriptedClient(respondInOrder(scriptedResponse, 200));
      await get("/items", init).catch(() => {});
      expect([...getEvents("retry").map(({ reason }) => reason), ...getGiveUpReasons()]).toEqual(
        expected ? [expected] : [],
      );
    });
  }

  testInVirtualTime("a 409 is retried only on a keyed retry", async () => {
    expect(await createScriptedClient(respondInOrder(503, 409, 200)).get("/items", KEYED)).toBe(200);
    expect(await createScriptedClient(respondInOrder(503, 409, 200)).get()).toBe(409);
    expect(await createScriptedClient(respondInOrder(503, 404, 200)).get("/items", KEYED)).toBe(404);
  });

  testInVirtualTime("the longer of the user's wait and the server's is observed", async () => {
    for (const [scriptedResponse, after, delay] of [
      [createRejection(2), 1000, 2101],
      [createRejection(1), 2000, 2101],
      [429, 1000, 1051],
      [createNetworkError("EPIPE"), 1000, 1051],
    ]) {
      const { get, getEvents } = createScriptedClient(respondInOrder(scriptedResponse, 200));
      await get("/items", withRetryDecision({ after }));
      expect(getEvents("retry")[0].delay).toBe(delay);
    }
  });

  testInVirtualTime("an origin that has never responded gets two retries of an ambiguous failure", async () => {
    const { get, sent } = createScriptedClient(
      ({ path }) => (path === "/known" ? 404 : createNetworkError("ENOTFOUND")),
      {
        budget: false,
      },
    );
    const countAttempts = async (...args) => -sent.length + (await catchError(get(...args)), sent.length);
    expect([await countAttempts(), await countAttempts("/items", withRetryDecision(true))]).toEqual([3, 9]);
    await get("/known", { headers: { authorization: "a" } });
    expect([
      await countAttempts(),
      await countAttempts("/items", { headers: { authorization: "b" } }),
      await countAttempts("https://other.test/"),
    ]).toEqual([9, 9, 3]);
  });

  for (const [title, scriptedResponse, init, opens] of [
    ["a 408", 408, {}, true],
    ["a 501 that is retried", 501, withRetryDecision(true), true],
    ["a 400 that is retried", 400, withRetryDecision(true), false],
    ["a 413 with a wait", createWaitResponse(413, 0), {}, false],
  ]) {
    testInVirtualTime(`${title} ${opens ? "counts" : "does not count"} against the upstream`, async () => {
      const { get, getEvents } = createScriptedClient(() => scriptedResponse, {
        retries: 0,
        breaker: { minimumCalls: 1 },
      });
      await get("/items", init);
      expect(getEvents("breaker")).toHaveLength(opens ? 1 : 0);
    });
  }
});

describe("the request", () => {
  testInVirtualTime("gets one generated key for all attempts of a POST or PATCH that has none", async () => {
    const { get, sent } = createScriptedClient(({ index }) => (index % 2 ? 200 : 503), { idempotencyKey: true });
    for (const init of [
      POST,
      { method: "PATCH" },
      KEYED,
      { method: "PUT" },
      { method: "POSTING", backoff: { methods: ["POSTING"] } },
    ])
      await get("/items", init);
    const keys = sent.map(({ headers }) => headers.get("idempotency-key"));
    expect(keys).toEqual([keys[0], keys[0], keys[2], keys[2], "k", "k", null, null, null, null]);
    expect([keys[0].length, keys[2] === keys[0]]).toEqual([36, false]);
  });

  const createBytes = () => new TextEncoder().encode("-abc-");
  for (const [title, create, mutate, expected] of [
    ["a Buffer", () => Buffer.from("abc"), (body) => body.fill(0), "abc"],
    ["an ArrayBuffer", () => createBytes().buffer, (body) => new Uint8Array(body).fill(0), "-abc-"],
    ["a DataView", () => new DataView(createBytes().buffer, 1, 3), (body) => body.setInt8(0, 0), "abc"],
    ["URLSearchParams", () => new URLSearchParams("a=1"), (body) => body.set("a", "2"), "a=1"],
    ["FormData", (body = new FormData()) => (body.set("a", "first"), body), (body) => body.set("a", "second"), "first"],
  ]) {
    testInVirtualTime(`is sent again as it was, with ${title}`, async () => {
      const { get, sent } = createScriptedClient(respondInOrder(503, 200));
      const body = create();
      const call = get("/items", { method: "PUT", body });
      mutate(body);
      await call;
      const resent = sent[1].init.body;
      expect(resent instanceof FormData ? resent.get("a") : await readText(resent)).toBe(expected);
    });
  }

  testInVirtualTime("keeps its headers, in the shape that they came in", async () => {
    for (const [headers, mutate] of [
      [{ A: "1" }, (headers) => (headers.A = "2")],
      [[["a", "1"]], (headers) => (headers[0][1] = "2")],
      [new Headers({ a: "1" }), (headers) => headers.set("a", "2")],
    ]) {
      const { get, sent } = createScriptedClient(respondInOrder(503, 200));
      const call = get("/items", { headers });
      mutate(headers);
      await call;
      expect([sent[1].headers.get("a"), sent[1].init.headers.constructor]).toEqual(["1", headers.constructor]);
    }
  });

  testInVirtualTime("takes what beforeAttempt returns, for that attempt and the later ones", async () => {
    const changes = [
      undefined,
      { headers: { Token: "new" } },
      { body: "fresh" },
      { body: new URLSearchParams("a=1"), headers: [["more", "1"]] },
    ];
    const beforeAttempt = vi.fn(async ({ attempt }) => changes[attempt - 1]);
    const { get, sent } = createScriptedClient(respondInOrder(503, 503, 503, 200), { beforeAttempt });
    const headers = [
      ["token", "old"],
      ["content-length", "3"],
      ["content-type", "a/b"],
      ["cookie", "a=1"],
      ["Cookie", "b=2"],
    ];
    await get("/items?q", { method: "PUT", body: "old", headers });
    expect(
      sent.map(({ headers, init }) =>
        [init.body, ...["token", "content-length", "content-type"].map((name) => headers.get(name))].join(),
      ),
    ).toEqual(["old,old,3,a/b", "old,new,3,a/b", "fresh,new,,a/b", "a=1,new,,"]);
    expect([sent[3].headers.get("cookie"), sent[3].headers.get("more")]).toEqual(["a=1; b=2", "1"]);
    expect(beforeAttempt.mock.calls[0][0].request).toMatchObject({
      method: "PUT",
      url: "https://api.test/items?q",
      body: "old",
    });
  });

  testInVirtualTime("joins the scope of the credential that beforeAttempt gives it", async () => {
    const { get, getSendTimes } = createScriptedClient(respondInOrder(createRejection(5), 200), { retries: 0 });
    await get("/items", { headers: { authorization: "a" } });
    await get("/items", { backoff: { beforeAttempt: () => ({ headers: { authorization: "a" } }) } });
    expect(getSendTimes()).toEqual([0, 5010]);
  });

  const recordBodies = (replies, bodies) => (request) => (
    bodies.push(readText(request.init.body)), respondInOrder(...replies)(request)
  );

  testInVirtualTime("resends a stream of up to maxBuffer, and no longer one unless it is opened again", async () => {
    const createStream = (content) => ReadableStream.from([content]);
    for (const [backoff, expected] of [
      [{ maxBuffer: 4 }, ["abcd", "abcd"]],
      [{ maxBuffer: 3 }, ["abcd"]],
      [{ maxBuffer: 3, beforeAttempt() {} }, ["abcd"]],
      [
        {
          maxBuffer: 3,
          beforeAttempt: ({ attempt, request }) => ({ body: createStream(`file${attempt}${request.body ?? ""}`) }),
        },
        ["file1", "file2"],
      ],
    ]) {
      const bodies = [];
      const { get, getGiveUpReasons } = createScriptedClient(recordBodies([503, 200], bodies));
      const status = await get("/items", { method: "PUT", body: createStream("abcd"), backoff });
      expect([await Promise.all(bodies), status, getGiveUpReasons()]).toEqual(
        expected.length > 1 ? [expected, 200, []] : [expected, 503, ["body"]],
      );
    }
  });

  testInVirtualTime("cancels a stream that is never sent, or is replaced", async () => {
    const throwError = () => Promise.reject(new Error("no token"));
    for (const beforeAttempt of [throwError, () => ({ body: "other" })]) {
      const cancel = vi.fn();
      await createScriptedClient(() => 200)
        .get("/items", { method: "PUT", body: new ReadableStream({ cancel }), backoff: { beforeAttempt } })
        .catch(() => {});
      expect(cancel).toHaveBeenCalledOnce();
    }
  });

  testInVirtualTime("is not retried for the failure of its own stream", async () => {
    const body = new ReadableStream({ pull: (controller) => controller.error(new Error("disk")) });
    const { get, getGiveUpReasons } = createScriptedClient(
      ({ init }) => (readText(init.body).catch(() => {}), createNetworkError("ECONNRESET")),
    );
    await catchError(get("/items", { method: "PUT", body }));
    expect(getGiveUpReasons()).toEqual(["permanent"]);
  });
});

describe("a failed response", () => {
  const createEndlessStream = (cancel) => new ReadableStream({ cancel });

  testInVirtualTime("can be read by callbacks and then by the caller", async () => {
    const seen = [];
    const recordFailure = async ({ response, status, request }) =>
      void seen.push([status, request.url, await response.text()]);
    const { client, getEvents } = createScriptedClient(({ index }) => ({ status: 400, body: `body ${index}` }), {
      retries: 1,
      onRetry: recordFailure,
      shouldRetry: (failure) => recordFailure(failure).then(() => true),
    });
    expect(await (await client("https://api.test/a")).text()).toBe("body 1");
    expect(seen).toEqual([0, 0, 1].map((index) => [400, "https://api.test/a", `body ${index}`]));
    expect(getEvents("give-up")).toEqual([
      {
        type: "give-up",
        call: 1,
        reason: "retries",
        status: 400,
        attempt: 2,
        method: "GET",
        origin: "https://api.test",
        at: 120,
      },
    ]);
  });

  testInVirtualTime("is absent when the failure is an error", async () => {
    const shouldRetry = vi.fn(({ response, error }) => !!response || !error);
    await catchError(createScriptedClient(() => createNetworkError("EPIPE"), { shouldRetry }).get());
    expect(shouldRetry.mock.results).toEqual([{ type: "return", value: false }]);
  });

  for (const [delay, at] of [
    [100, 110],
    [600, 610],
    [5000, 1010],
  ]) {
    testInVirtualTime(`that never ends is released at ${at} ms, when the delay is ${delay}`, async () => {
      let cancelledAt;
      const { get } = createScriptedClient(
        respondInOrder({ status: 503, body: createEndlessStream(() => void (cancelledAt = getTimeMs())) }, 200),
        {
          schedule: constant(delay),
        },
      );
      expect([await get(), cancelledAt]).toEqual([200, at]);
    });
  }

  testInVirtualTime("is released when the caller aborts", async () => {
    const cancel = vi.fn();
    const { get } = createScriptedClient(() => ({ status: 503, body: createEndlessStream(cancel) }));
    await catchError(get("/items", { signal: AbortSignal.timeout(50) }));
    await sleep(1);
    expect(cancel).toHaveBeenCalledOnce();
  });

  testInVirtualTime("stays readable through a queue wait, and one too long to keep is fetched again", async () => {
    for (const [maxBuffer, minimum, maximum] of [
      [4, 50, 70],
      [3, 100, 120],
    ]) {
      const { client, sent } = createScriptedClient(() => ({ status: 503, body: "down" }), {
        maxBuffer,
        retries: 1,
        schedule: constant(2000),
        maxWait: 1500,
      });
      const responses = await runConcurrently(50, () => client("https://api.test/", { backoff: { retries: 2 } }));
      expect(new Set(await Promise.all(responses.map((response) => response.text())))).toEqual(new Set(["down"]));
      expect(sent.length).toBeGreaterThanOrEqual(minimum);
      expect(sent.length).toBeLessThan(maximum * 1.4);
    }
  });

  testInVirtualTime("that is given up during a queue wait is fetched again", async () => {
    const { get, getSendTimes } = createScriptedClient(
      respondInOrder({ status: 503, body: createEndlessStream() }, { ...createRejection(5), ms: 50 }, 201),
      {
        totalTimeout: 5400,
      },
    );
    const [status] = await Promise.all([
      get("/items", { backoff: { totalTimeout: 60_000, maxWait: 4990 } }),
      get("/items", { backoff: { retries: 0 } }),
      sleep(20),
    ]);
    expect([status, getSendTimes().length]).toEqual([201, 3]);
  });

  testInVirtualTime("of the copy that lost a hedge is released", async () => {
    const cancel = vi.fn();
    await createScriptedClient(respondInOrder({ ms: 100 }, { status: 503, body: createEndlessStream(cancel) }), {
      hedge: { after: 50 },
    }).get();
    await sleep(1);
    expect(cancel).toHaveBeenCalledOnce();
  });
});
