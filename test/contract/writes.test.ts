import { FormData as UndiciFormData } from "undici";
import { constant } from "backoff-fetch";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { adaptersAndLite, POST, getStatus, readText } from "../support/adapters.ts";
import { drop, createFailingLookup, ok, createRefusedUrl, reply, serve, stall } from "../support/server.ts";

const KEYED = { ...POST, headers: { "Idempotency-Key": "k1" } };

describe.each(adaptersAndLite)("$name repeats no write that may have been applied", ({ name, client }) => {
  async function getOutcome(replies, init, options = {}) {
    const server = await serve(...replies, ok);
    return [await getStatus(client({ pacing: false, ...options }).send(server.url, init)), server.seen.length];
  }

  test.each(["GET", "HEAD", "OPTIONS", "PUT", "DELETE", "QUERY"])("%s is retried", async (method) => {
    expect(await getOutcome([reply(503), drop], { method })).toEqual([200, 3]);
  });

  test.each(["POST", "PATCH", "PURGE"])("%s is retried after a rejection, and not after a fault", async (method) => {
    expect(await getOutcome([reply(429), reply(503)], { method })).toEqual([503, 2]);
  });

  test.each([
    ["a dropped connection", drop, "error"],
    ["a 408", reply(408), 408],
    ["a 503 with a wait", reply(503, { "retry-after": "0" }), 503],
    ["a 502 with an empty quota", reply(502, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "1" }), 502],
    ["x-should-retry on a 500", reply(500, { "x-should-retry": "true" }), 500],
    ["Stripe-Should-Retry on a 500", reply(500, { "stripe-should-retry": "true" }), 500],
  ])("%s is no proof that a POST was not processed", async (_, failure, status) => {
    expect(await getOutcome([failure], POST)).toEqual([status, 1]);
  });

  test("shouldRetry cannot make a POST safe", async () => {
    const server = await serve(reply(503), ok);
    const { send, getReasons } = client({ shouldRetry: () => true });
    expect(await getStatus(send(server.url, POST))).toBe(503);
    expect(getReasons("give-up")).toEqual(["unsafe"]);
  });

  test("methods can, in any case of letters, and replaces the default list", async () => {
    expect(await getOutcome([reply(503), drop], POST, { methods: ["post"] })).toEqual([200, 3]);
    expect(await getOutcome([reply(503)], {}, { methods: ["post"] })).toEqual([503, 1]);
  });

  test("a key can", async () => {
    expect(await getOutcome([reply(503), drop], KEYED)).toEqual([200, 3]);
  });

  test("with a key, a 409 is retried only if it names a wait or is the response to a retry", async () => {
    expect(await getOutcome([reply(409, { "retry-after": "0" })], KEYED)).toEqual([200, 2]);
    expect(await getOutcome([reply(409, { "retry-after": "0" })], POST)).toEqual([409, 1]);
    expect(await getOutcome([drop, reply(409)], KEYED)).toEqual([200, 3]);
    expect(await getOutcome([reply(409)], KEYED)).toEqual([409, 1]);
  });

  test("with a key, a 409 for a stale tus offset is final", async () => {
    const init = { method: "PATCH", body: "chunk", headers: { "Upload-Offset": "0" } };
    expect(await getOutcome([reply(502), reply(409)], init, { idempotencyKey: true })).toEqual([409, 2]);
  });

  test.skipIf(name === "lite")("a POST that AWS has throttled is repeated, as after any rate limit", async () => {
    const server = await serve(reply(400, { "x-amzn-errortype": "ThrottlingException" }), ok);
    const { send, getReasons } = client();
    expect([await getStatus(send(server.url, POST)), getReasons("retry")]).toEqual([200, ["rate-limit"]]);
  });

  test.each([
    ["the caller's", KEYED, {}],
    ["a generated", POST, { idempotencyKey: true }],
  ])("a form is the same bytes under %s key", async (_, init, options) => {
    const server = await serve(drop, reply(503), ok);
    const body = name === "undici request" ? new UndiciFormData() : new FormData();
    body.append('a "b"\r\n', "één\ntwee");
    body.append("file", new Blob(["content\n"], { type: "text/csv" }), 'ré"sumé.csv');
    await client(options).send(server.url, { ...init, body });
    expect(server.seen).toHaveLength(3);
    expect([new Set(server.bodies()).size, new Set(server.header("content-type")).size]).toEqual([1, 1]);

    await client().send(server.url, { ...POST, body });
    const stripBoundary = ({ body, headers }) =>
      String(body).replaceAll(headers["content-type"].split("=")[1], "").trim();
    expect(stripBoundary(server.seen[0])).toBe(stripBoundary(server.seen[3]));
  });

  describe("a 412 to the retry of a conditional write", () => {
    const createConditionalPut = (headers = { "If-Match": '"v1"' }) => ({ method: "PUT", body: "new", headers });
    const slowRetries = { schedule: constant(30), retries: 3 };

    test.each([{ "If-Match": '"v1"' }, { "If-None-Match": "*" }, { "If-Unmodified-Since": new Date(0).toUTCString() }])(
      "gives the failure in which it may have been applied, under %j",
      async (headers) => {
        const server = await serve(reply(504, { "x-from": "gateway" }, "too slow"), reply(412));
        const { send, getEvents } = client(slowRetries);
        const response = await send(server.url, createConditionalPut(headers));
        expect([response.status, response.headers.get("x-from"), await response.text()]).toEqual([
          504,
          "gateway",
          name === "lite" ? "" : "too slow",
        ]);
        expect(getEvents("give-up")).toMatchObject([{ reason: "unsafe", status: 504, attempt: 2 }]);
      },
    );

    test("gives an earlier error, even across a rejection", async () => {
      expect(await getOutcome([drop, reply(429), reply(412)], createConditionalPut())).toEqual(["error", 3]);
    });

    test("gives the status of a failure whose body was dropped", async () => {
      const server = await serve(stall(502), reply(412));
      const response = await client({}, { connections: 1 }).send(server.url, createConditionalPut());
      expect([response.status, response.headers.get("content-type")]).toEqual([
        502,
        name === "lite" ? null : "application/problem+json",
      ]);
    });

    test("stands if no attempt can have been applied", async () => {
      const server = await serve(reply(429), reply(412, {}, "changed"));
      expect(await readText(client().send(server.url, createConditionalPut()))).toBe("changed");
      expect(await getOutcome([reply(503), reply(412)], createConditionalPut({}))).toEqual([412, 2]);
      expect(await getOutcome([reply(503), reply(412)], { headers: { "If-Match": '"v1"' } })).toEqual([412, 2]);
    });
  });

  test("a POST whose host was not found is retried where that proves that it never left", async () => {
    const server = await serve(ok);
    const sendPost = (init) =>
      getStatus(
        client({}, createFailingLookup("EAI_AGAIN")).send(`http://api.test:${server.port}/`, { ...POST, ...init }),
      );
    expect(await sendPost({})).toBe(200);
    expect(await sendPost({ redirect: "manual" })).toBe(200);
    expect(new Set(server.bodies())).toEqual(new Set(["order"]));
  });

  describe("idempotencyKey", () => {
    test.each(["POST", "PATCH"])("gives each %s one key of its own", async (method) => {
      const server = await serve(reply(503), drop, ok);
      const { send } = client({ idempotencyKey: true });
      await send(server.url, { ...POST, method });
      await send(server.url, { ...POST, method });
      const [key, ...later] = server.header("idempotency-key");
      expect(key).toMatch(/^[\da-f-]{36}$/);
      expect(later).toEqual([key, key, expect.not.stringContaining(key)]);
    });

    test("keeps the caller's key, and gives other methods none", async () => {
      const server = await serve(ok);
      const { send } = client({ idempotencyKey: true });
      await send(server.url, KEYED);
      await send(server.url, { method: "PUT" });
      expect(server.header("idempotency-key")).toEqual(["k1", undefined]);
    });

    test("works without randomUUID, as on a page that is not served securely", async () => {
      const server = await serve(ok);
      vi.stubGlobal("crypto", { getRandomValues: crypto.getRandomValues.bind(crypto) });
      onTestFinished(() => vi.unstubAllGlobals());
      await client({ idempotencyKey: true }).send(server.url, POST);
      expect(server.header("idempotency-key")).toEqual([expect.stringMatching(/^[\d-]{20,}$/)]);
    });
  });
});

describe.each(adaptersAndLite.filter(({ name }) => name !== "undici request"))(
  "$name, following a redirect",
  ({ client }) => {
    test("does not repeat a POST whose receipt is rejected", async () => {
      const server = await serve(reply(303, { location: "/receipt" }), reply(429));
      expect(await getStatus(client({ pacing: false }).send(server.url, POST))).toBe(429);
      expect(server.seen.filter(({ method }) => method === "POST")).toHaveLength(1);
    });

    test("does not repeat a POST whose receipt cannot be reached", async () => {
      const server = await serve(reply(303, { location: await createRefusedUrl() }));
      expect(await getStatus(client().send(server.url, POST))).toBe("error");
      expect(server.seen).toHaveLength(1);
    });
  },
);

describe.each(adaptersAndLite)("$name takes a missing value for no key", ({ client }) => {
  test.each([null, undefined, ""])("%o", async (key) => {
    const init = { ...POST, headers: { "Idempotency-Key": key } };
    const server = await serve(reply(502), reply(502), ok);
    expect(await getStatus(client().send(server.url, init))).toBe(502);
    expect(server.seen).toHaveLength(1);

    expect(await getStatus(client({ idempotencyKey: true }).send(server.url, init))).toBe(200);
    const [, first, second] = server.header("idempotency-key");
    expect([first.length, second]).toEqual([36, first]);
  });
});
