// The pool's safety rules, through every adapter and over real sockets. Of endpoints that are all unused, the first is chosen.
import { createServer as createTlsServer } from "node:https";
import axios from "axios";
import { backoffAxios } from "backoff-fetch/axios";
import { createPool } from "backoff-fetch/pool";
import { backoffInterceptor } from "backoff-fetch/undici";
import { describe, expect, test } from "vitest";
import {
  adapters,
  createAgent,
  getError,
  getRootCause,
  getStatus,
  POST,
  readText,
  createStreamedPut,
} from "../support/adapters.ts";
import { createSelfSignedCertificate } from "../support/certificate.ts";
import {
  drop,
  createFailingLookup,
  listen,
  ok,
  createRefusedUrl,
  reply,
  serve,
  neverRespond,
} from "../support/server.ts";

const throwTokenError = () => Promise.reject(new Error("no token"));

describe.each(adapters)("$name", (adapter) => {
  /** A client for two servers, with these replies and further endpoint options. */
  async function createPair(eastReplies, westReplies, { east: eastOptions, west: westOptions, ...options } = {}) {
    const [east, west] = [await serve(...eastReplies), await serve(...westReplies)];
    const pool = createPool([
      { name: "east", baseUrl: `${east.origin}/v1`, ...eastOptions },
      { name: "west", baseUrl: `${west.origin}/api/v2/`, ...westOptions },
    ]);
    return { east, west, ...adapter.client({ pool, ...options }) };
  }

  test("a retry goes to another endpoint, without the first one's Retry-After", async () => {
    const { east, west, send, getEvents } = await createPair([reply(429, { "retry-after": "3600" })], [ok]);
    expect(await readText(send(`${east.url}?q=a%20b+c`, POST))).toBe("done");
    expect(west.seen).toMatchObject([{ method: "POST", url: "/api/v2/items?q=a%20b+c" }]);
    expect(west.bodies()).toEqual(["order"]);
    expect(getEvents("retry")).toMatchObject([{ endpoint: "east", delay: 0 }]);
  });

  test("a streamed body is sent again to another endpoint", async () => {
    const { east, west, send } = await createPair([reply(500)], [ok]);
    expect(await getStatus(send(east.url, createStreamedPut("a", "b")))).toBe(200);
    expect(west.bodies()).toEqual(["ab"]);
  });

  test("the caller's credentials reach no other origin, in headers or in the query", async () => {
    const { east, west, send } = await createPair([reply(500)], [ok]);
    const names = ["Authorization", "Cookie", "API-Key", "x-goog-api-key", "X-Auth-Token", "x-password", "x-signature"];
    const headers = { ...Object.fromEntries(names.map((name) => [name, "hunter2"])), "x-trace": "1" };
    const query = "key=hunter2&page_token=2&Api%5FKey=hunter2&access_token=hunter2&sig=hunter2&password=hunter2";
    await send(`${east.url}?${query}`, { headers });
    expect(east.seen).toMatchObject([{ url: `/v1/items?${query}`, headers: { authorization: "hunter2" } }]);
    expect(west.seen).toMatchObject([{ url: "/api/v2/items?page_token=2", headers: { "x-trace": "1" } }]);
    expect(JSON.stringify(west.seen[0].headers)).not.toContain("hunter2");
  });

  test("an endpoint's headers and query reach no other, even on the same origin", async () => {
    const server = await serve(reply(500), reply(500), ok);
    const pool = createPool([
      { baseUrl: `${server.origin}/v1?a=1`, headers: { "x-a": "1" } },
      { baseUrl: `${server.origin}/v2?b=2`, headers: async () => ({ "x-b": "2" }) },
      { baseUrl: `${server.origin}/v3`, transformRequest: () => ({ headers: { "x-c": "3" } }) },
    ]);
    await adapter.client({ pool }).send(`${server.url}?b=0`);
    expect(server.seen.map(({ url, headers }) => [url, headers["x-a"], headers["x-b"], headers["x-c"]])).toEqual([
      ["/v1/items?b=0&a=1", "1", undefined, undefined],
      ["/v2/items?b=2", undefined, "2", undefined],
      ["/v3/items?b=0", undefined, undefined, "3"],
    ]);
  });

  test.each([
    ["a 502", reply(502)],
    ["a lost connection", drop],
  ])("a POST is not repeated after %s", async (_, failure) => {
    const { east, west, send } = await createPair([failure], [ok]);
    expect(await getStatus(send(east.url, POST))).not.toBe(200);
    expect([east.seen.length, west.seen.length]).toEqual([1, 0]);
  });

  test("a POST with an idempotency key that may have been processed is repeated only at its endpoint", async () => {
    const { east, west, send } = await createPair([reply(502), reply(429), ok], [ok], { idempotencyKey: true });
    expect(await getStatus(send(east.url, POST))).toBe(200);
    expect([east.seen.length, west.seen.length]).toEqual([3, 0]);
  });

  test("a POST that was never sent moves to another endpoint", async () => {
    const [url, west] = [await createRefusedUrl(), await serve(ok)];
    const pool = createPool([{ baseUrl: url }, { baseUrl: west.url }]);
    expect(await getStatus(adapter.client({ pool }).send(url, POST))).toBe(200);
    expect(west.bodies()).toEqual(["order"]);
  });

  test("a POST moves on from an endpoint whose host does not resolve", async () => {
    const west = await serve(ok);
    const baseUrl = `http://east.test:${west.port}`;
    const pool = createPool([{ baseUrl, name: "east" }, { baseUrl: west.origin }]);
    const { send, getEvents } = adapter.client({ pool }, createFailingLookup("ENOTFOUND"));
    expect(await getStatus(send(`${baseUrl}/items`, POST))).toBe(200);
    expect(getEvents("retry")).toMatchObject([{ endpoint: "east" }]);
  });

  test("a call moves on from an endpoint with a bad certificate", async () => {
    const [east, west] = [await listen(createTlsServer(createSelfSignedCertificate()), "https"), await serve(ok)];
    const pool = createPool([{ baseUrl: east.origin }, { baseUrl: west.origin }]);
    expect(await getStatus(adapter.client({ pool }).send(east.url))).toBe(200);
  });

  test("an invalid request ejects no endpoint", async () => {
    const { east, send, controls, getEvents } = await createPair([ok], [ok]);
    await send(east.url);
    expect(await getStatus(send(east.url, { headers: { "bad name": "1" } }))).not.toBe(200);
    expect([getEvents("retry"), controls.stats().scopes.filter(({ ejected }) => ejected)]).toEqual([[], []]);
  });

  test.each([401, 402])("a %i ejects its endpoint, and a POST moves on", async (status) => {
    const { east, west, send, controls } = await createPair([reply(status)], [ok]);
    expect([await getStatus(send(east.url, POST)), await getStatus(send(east.url, POST))]).toEqual([200, 200]);
    expect(west.bodies()).toEqual(["order", "order"]);
    expect(controls.stats().scopes.filter(({ ejected }) => ejected)).toMatchObject([{ endpoint: "east" }]);
  });

  test("if every endpoint answers 401, the caller gets that response", async () => {
    const { east, west, send } = await createPair([reply(401, {}, "east")], [reply(401, {}, "west")]);
    const response = await send(east.url);
    expect([response.status, await response.text()]).toEqual([401, "west"]);
    expect([east.seen.length, west.seen.length]).toEqual([1, 1]);
  });

  // A dispatcher sees each hop of a redirect as a call.
  test.skipIf(adapter.isDispatcher)("a POST that is redirected to a 401 is not repeated elsewhere", async () => {
    const { east, west, send } = await createPair([reply(303, { location: "/receipt" }), reply(401)], [ok]);
    expect(await getStatus(send(east.url, POST))).toBe(401);
    expect(west.seen).toEqual([]);
  });

  test.each([{ headers: throwTokenError }, { transformRequest: throwTokenError }, { headers: () => "token" }])(
    "a callback that fails in %o fails its endpoint, not the call",
    async (options) => {
      const { east, west, send } = await createPair([ok], [ok], { east: options });
      expect(await getStatus(send(east.url, POST))).toBe(200);
      expect([east.bodies(), west.bodies()]).toEqual([[], ["order"]]);
    },
  );

  test("the call fails with the error of headers when no endpoint is left", async () => {
    const failing = { headers: throwTokenError };
    const { east, send } = await createPair([ok], [ok], { east: failing, west: failing });
    expect(getRootCause(await getError(send(east.url))).message).toBe("no token");
  });

  test("transformRequest changes the URL, headers and body of its own endpoint's attempts only", async () => {
    const transformRequest = ({ url, body }) => ({ url: `${url}/x`, headers: { "x-a": "1" }, body: `new ${body}` });
    const { east, west, send } = await createPair([reply(429)], [ok], { east: { transformRequest } });
    await send(east.url, POST);
    expect([east.seen[0].url, east.header("x-a")]).toEqual(["/v1/items/x", ["1"]]);
    // Beneath fetch, the body is a stream that can be read only once.
    expect(east.bodies()).toEqual([adapter.name === "undici under fetch" ? "new undefined" : "new order"]);
    expect([west.seen[0].url, west.header("x-a"), west.bodies()]).toEqual(["/api/v2/items", [undefined], ["order"]]);
  });

  test.each(["/v1", "/v1/"])("the base URL %s matches whole path segments", async (basePath) => {
    const [east, west] = [await serve(ok), await serve(ok)];
    const pool = createPool([
      { baseUrl: east.origin + basePath, headers: { "x-key": "1" } },
      { baseUrl: west.origin, name: "west" },
    ]);
    const { send } = adapter.client({ pool, endpoint: "west" });
    const outside = ["/v10", "/v1beta/items", "/", "/V1/items", "/v1/../admin"];
    for (const path of ["/v1", "/v1/", "/v1?a=1", "/v1//items", ...outside]) await send(east.origin + path);
    expect(west.seen.map(({ url }) => url)).toEqual(["/", "/", "/?a=1", "//items"]);
    expect(east.header("x-key")).toEqual(outside.map(() => undefined));
  });

  test("a pinned call stays at its endpoint", async () => {
    const { east, west, send, getEvents } = await createPair([ok], [reply(500)], { endpoint: "west" });
    expect(await getStatus(send(east.url))).toBe(500);
    expect([east.seen.length, west.seen.length]).toEqual([0, 3]);
    expect(getEvents("give-up")).toMatchObject([{ endpoint: "west" }]);
  });

  test("a URL from beforeAttempt that is outside the pool gets no endpoint's headers", async () => {
    const other = await serve(ok);
    const options = { east: { headers: { "x-a": "1" } }, beforeAttempt: () => ({ url: other.url }) };
    const { east, send } = await createPair([ok], [ok], options);
    await send(east.url);
    expect(other.header("x-a")).toEqual([undefined]);
  });

  test("an attempt that times out is retried at another endpoint", async () => {
    const { east, send } = await createPair([neverRespond], [ok], { attemptTimeout: 150, retries: 8 });
    expect(await getStatus(send(east.url))).toBe(200);
  });
});

test("a path that leaves the base URL by dot segments is outside the pool", async () => {
  const server = await serve(ok);
  const pool = createPool([{ baseUrl: `${server.origin}/v1`, headers: { "x-a": "1" } }]);
  const dispatcher = createAgent().compose(backoffInterceptor({ pool }));
  for (const path of ["/v1/../admin", "/v1/%2E%2e/admin", "/v1/.hidden"])
    await dispatcher.request({ origin: server.origin, path, method: "GET" });
  expect(server.header("x-a")).toEqual([undefined, undefined, "1"]);
});

test.each(["http", "fetch"])("axios's auth and params reach no other origin, on %s", async (adapter) => {
  const [east, west] = [await serve(reply(500)), await serve(ok)];
  const api = axios.create({ adapter, proxy: false, baseURL: east.origin, auth: { username: "a", password: "b" } });
  backoffAxios(api, { pool: createPool([{ baseUrl: east.origin }, { baseUrl: west.origin }]) });
  await api.get("/items", { params: { api_key: "secret", page: 2 } });
  expect([east.header("authorization"), west.header("authorization")]).toEqual([["Basic YTpi"], [undefined]]);
  expect(west.seen[0].url).toBe("/items?page=2");
});

test.each(["http", "fetch"])("an endpoint's authorization replaces axios's auth, on %s", async (adapter) => {
  const server = await serve(ok);
  const api = axios.create({ adapter, proxy: false, auth: { username: "a", password: "b" } });
  backoffAxios(api, { pool: createPool([{ baseUrl: server.origin, headers: { authorization: "Bearer own" } }]) });
  await api.get(server.url);
  expect(server.header("authorization")).toEqual(["Bearer own"]);
});
