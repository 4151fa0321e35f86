import axios from "axios";
import { createBackoffFetch } from "backoff-fetch";
import { backoffAxios } from "backoff-fetch/axios";
import { describe, expect, test, vi } from "vitest";
import { getError, FAST_RETRIES, getStatus } from "../support/adapters.ts";
import { drop, ok, createRefusedUrl, reply, serve } from "../support/server.ts";
import { ADAPTERS, createClient } from "./setup.ts";

describe.each(ADAPTERS)("on the %s adapter", (adapter) => {
  test("interceptors and transforms run once per call", async () => {
    const server = await serve(reply(503, {}, "busy"), drop, ok);
    const [onRequest, onResponse] = [vi.fn((config) => config), vi.fn((response) => response)];
    const api = axios.create({ adapter, proxy: false });
    api.interceptors.request.use(onRequest);
    backoffAxios(api, FAST_RETRIES);
    api.interceptors.request.use(onRequest);
    api.interceptors.response.use(onResponse);
    const wrap = (data) => `(${data})`;
    const { data } = await api.put(server.url, "x", { transformRequest: wrap, transformResponse: wrap });
    expect([data, server.bodies()]).toEqual(["(done)", ["(x)", "(x)", "(x)"]]);
    expect([onRequest.mock.calls.length, onResponse.mock.calls.length]).toEqual([2, 1]);
  });

  test("the config of an error can be sent again, and is one more call", async () => {
    const server = await serve(reply(401), reply(503));
    const { api, controls } = createClient(adapter);
    const { config } = await getError(api.put(server.url, { a: 1 }));
    expect(config.adapter).toBe(adapter);
    expect((await getError(api(config))).status).toBe(503);
    expect([server.bodies(), controls.stats().settled]).toEqual([Array(4).fill('{"a":1}'), 2]);
  });

  test("applied twice, only the later client handles a call", async () => {
    const server = await serve(reply(503));
    const { api, controls } = createClient(adapter);
    const later = backoffAxios(api, { ...FAST_RETRIES, retries: 1 });
    await getError(api.get(server.url));
    expect([server.seen.length, controls.stats().settled, later.stats().settled]).toEqual([2, 0, 1]);
  });

  test("a call may name its own adapter", async () => {
    const server = await serve(reply(503), ok);
    const unused = vi.fn();
    const { data, request } = await createClient(unused).api.get(server.url, { adapter });
    expect([data, request instanceof Request, unused.mock.calls]).toEqual(["done", adapter === "fetch", []]);
  });

  test("validateStatus decides how a call ends, and not whether it is retried", async () => {
    const [down, up] = [await serve(reply(503)), await serve(ok)];
    const { api } = createClient(adapter);
    expect((await api.get(down.url, { validateStatus: () => true })).status).toBe(503);
    expect((await api.get(down.url, { validateStatus: null })).status).toBe(503);
    expect((await getError(api.get(up.url, { validateStatus: () => false }))).response.data).toBe("done");
    expect([down.seen.length, up.seen.length]).toEqual([6, 1]);
  });

  test("callbacks see baseURL, params and auth as the server does", async () => {
    const server = await serve(reply(503), ok);
    const seen = [];
    const scope = ({ url, headers }) => void seen.push([url, headers.get("authorization")]);
    const auth = { username: "ann", password: "pä ss" };
    const { api } = createClient(adapter, { scope }, { baseURL: `${server.origin}/v1`, params: { key: "k" } });
    await api.get("items", { params: { page: 2 }, auth });
    await api.get(server.url.replace("//", "//bob:s%40cret@"));
    expect(seen).toEqual(server.seen.slice(1).map(({ url, headers }) => [server.origin + url, headers.authorization]));
    expect(seen[0]).toEqual([`${server.url}?key=k&page=2`, `Basic ${Buffer.from("ann:pä ss").toString("base64")}`]);
  });

  test.each([
    ["a Date", () => new Date(0), (day) => ({ params: { day } }), (day) => day.setUTCFullYear(2000)],
    ["an object in an array", () => ({ id: 1 }), (item) => ({ params: { items: [item] } }), (item) => item.id++],
    [
      "URLSearchParams",
      () => new URLSearchParams("page=1"),
      (params) => ({ params }),
      (params) => params.set("page", "2"),
    ],
    ["a URL object", (url) => new URL(url), (url) => ({ url }), (url) => url.searchParams.set("page", "2")],
  ])("%s that is mutated after the call does not change any attempt", async (_, createValue, createConfig, mutate) => {
    const server = await serve(ok, reply(503), ok);
    const value = createValue(server.url);
    const config = { url: server.url, ...createConfig(value) };
    await axios({ ...config, adapter: "http", proxy: false });
    // The hook delays even the first attempt.
    const call = createClient(adapter, { beforeAttempt: async () => {} }).api(config);
    mutate(value);
    await call;
    expect(server.seen.map(({ url }) => url)).toEqual(Array(3).fill(server.seen[0].url));
  });

  test("paramsSerializer runs once, and callbacks see the URL that is sent", async () => {
    const server = await serve(reply(503), ok);
    const callbackUrls = [];
    const { api } = createClient(adapter, { beforeAttempt: ({ request }) => void callbackUrls.push(request.url) });
    let nonce = 0;
    const paramsSerializer = ({ page }) => `page=${page}&nonce=${++nonce}`;
    const { config } = await api.get(`${server.url}?a=1#top`, { params: { page: 2 }, paramsSerializer });
    const expected = Array(2).fill(`${server.url}?a=1&page=2&nonce=1`);
    expect([callbackUrls, server.seen.map(({ url }) => server.origin + url)]).toEqual([expected, expected]);
    expect(config.paramsSerializer.serialize).toBe(paramsSerializer);
  });

  test.each([
    ["is frozen", (config) => Object.freeze({ ...config })],
    ["inherits its adapter", ({ adapter, ...rest }) => Object.setPrototypeOf(rest, { adapter })],
    ["inherits from a frozen object", (config) => Object.create(Object.freeze({ ...config }))],
  ])("a config from an interceptor that %s is retried", async (_, replaceConfig) => {
    const server = await serve(reply(503), ok);
    const { api } = createClient(adapter);
    api.interceptors.request.use(replaceConfig);
    const { data, request } = await api.get(server.url);
    expect([data, request instanceof Request]).toEqual(["done", adapter === "fetch"]);
  });

  test("a credential from beforeAttempt replaces auth", async () => {
    const server = await serve(ok);
    const { api } = createClient(adapter, { beforeAttempt: () => ({ headers: { Authorization: "Bearer new" } }) });
    await api.get(server.url, { auth: { username: "ann", password: "old" } });
    expect(server.header("authorization")).toEqual(["Bearer new"]);
  });

  test("a header that is turned off stays off", async () => {
    const server = await serve(reply(503), ok);
    await createClient(adapter).api.get(server.url, { headers: { "User-Agent": false } });
    await axios.get(server.url, { adapter, proxy: false, headers: { "User-Agent": false } });
    expect(server.header("user-agent")).toEqual(Array(3).fill(server.header("user-agent")[2]));
  });

  test.each([{}, { onDownloadProgress() {} }])("a POST that is redirected to itself is not repeated", async (more) => {
    const server = await serve(reply(303, { location: "/v1/items" }), reply(429));
    const { api, getReasons } = createClient(adapter, { pacing: false });
    expect((await getError(api.post(server.url, "order", more))).status).toBe(429);
    expect([server.seen.map(({ method }) => method), getReasons("give-up")]).toEqual([["POST", "GET"], ["unsafe"]]);
  });

  test("a redirected POST is not repeated behind a custom adapter that wraps this one", async () => {
    const server = await serve(reply(303, { location: "/receipt" }), reply(429));
    const { api } = createClient((config) => axios.getAdapter(adapter)(config), { pacing: false });
    expect([await getStatus(api.post(server.url, "order")), server.seen.length]).toEqual(["error", 2]);
  });

  test("a POST that could not connect is retried where no redirect came first", async () => {
    const { api, getReasons } = createClient(adapter);
    await getError(api.post(await createRefusedUrl(), "order", { maxRedirects: 0 }));
    expect(getReasons("retry")).toEqual(["network", "network"]);
  });
});

test("the user's beforeRedirect is still called", async () => {
  const server = await serve(reply(302, { location: "/moved" }), ok);
  await createClient("http").api.get(server.url, { beforeRedirect: ({ headers }) => void (headers["x-hop"] = "2") });
  expect(server.header("x-hop")).toEqual([undefined, "2"]);
});

test.each([
  [undefined, 3],
  [false, 1],
])("over a backoff fetch, with backoff: %s, only the outer layer retries", async (backoff, requests) => {
  const server = await serve(reply(503));
  const fetch = vi.fn(createBackoffFetch(FAST_RETRIES));
  await getError(createClient("fetch", {}, { env: { fetch } }).api.get(server.url, { backoff }));
  expect([server.seen.length, fetch.mock.calls.length]).toEqual([requests, requests]);
});

test("a mock adapter's data reaches shouldRetry as JSON", async () => {
  const bodies = [{ again: true }, { again: false }];
  const mock = async (config) => ({ status: 400, headers: {}, data: bodies.shift(), config });
  const { api } = createClient(mock, { shouldRetry: async ({ response }) => (await response.json()).again });
  expect((await api.post("/orders")).data).toEqual({ again: false });
});

test("a custom adapter's own status error is retried, and reaches the caller", async () => {
  const error = Object.assign(new Error("busy"), { response: { status: 503, headers: {}, data: "" } });
  const adapter = vi.fn().mockRejectedValue(error);
  expect(await getError(createClient(adapter).api.get("/items"))).toBe(error);
  expect(adapter).toHaveBeenCalledTimes(3);
});

test("an adapter on a polluted Object.prototype is ignored", async () => {
  const server = await serve(ok);
  const { api } = createClient("http");
  const pollutedAdapter = vi.fn();
  api.interceptors.request.use(({ method, url, headers }) => ({ method, url, headers, proxy: false }));
  Object.defineProperty(Object.prototype, "adapter", { value: pollutedAdapter, writable: true, configurable: true });
  const { data } = await api.get(server.url).finally(() => delete Object.prototype.adapter);
  expect([data, pollutedAdapter.mock.calls]).toEqual(["done", []]);
});

test("options passed instead of an instance are rejected", () => {
  expect(() => backoffAxios({ retries: 2 })).toThrow("takes an axios instance");
});
