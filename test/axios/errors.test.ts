import { text } from "node:stream/consumers";
import axios, { AxiosError, CanceledError } from "axios";
import { CircuitOpenError, constant, TimeoutError } from "backoff-fetch";
import { describe, expect, test } from "vitest";
import { getError } from "../support/adapters.ts";
import { replyTruncated, createFile } from "../support/files.ts";
import { ok, createRefusedUrl, reply, serve, neverRespond } from "../support/server.ts";
import { createManualClock, waitUntil } from "../support/time.ts";
import { ADAPTERS, createClient } from "./setup.ts";

const summarizeError = (error) => [
  error.constructor,
  error.name,
  error.code,
  error.message,
  error.status,
  Object.keys(error).sort(),
  error.response?.data,
];

describe.each(ADAPTERS)("on the %s adapter", (adapter) => {
  const bare = axios.create({ adapter, proxy: false });

  test.each([
    ["a 404", reply(404, {}, '{"error":"none"}'), {}, []],
    ["a 503", reply(503, {}, "busy"), {}, ["status", "status"]],
    ["axios's timeout", neverRespond, { timeout: 30 }, ["timeout"]],
    ["a clarified timeout", neverRespond, { timeout: 30, transitional: { clarifyTimeoutError: true } }, ["timeout"]],
    ["a truncated body", replyTruncated(200, {}, createFile("page", 9000), 100), {}, ["network", "network"]],
    ["a body over maxContentLength", ok, { maxContentLength: 2 }, []],
    ["a redirect loop", reply(302, { location: "/" }), {}, []],
  ])("%s ends in the error that plain axios gives", async (_, respond, config, retries) => {
    const server = await serve(respond);
    const { api, getReasons } = createClient(adapter);
    const error = await getError(api.get(server.url, config));
    expect(summarizeError(error)).toEqual(summarizeError(await getError(bare.get(server.url, config))));
    expect([getReasons("retry"), error.config.validateStatus]).toEqual([retries, axios.defaults.validateStatus]);
  });

  test("a refused connection ends in the error that plain axios gives", async () => {
    const url = await createRefusedUrl();
    const error = await getError(createClient(adapter).api.get(url));
    expect(summarizeError(error)).toEqual(summarizeError(await getError(bare.get(url))));
  });

  test.each([
    ["a missing URL", () => ({})],
    ["a URL without slashes", ({ port }) => ({ url: `http:127.0.0.1:${port}` })],
    ["a baseURL without slashes", ({ port }) => ({ baseURL: `http:127.0.0.1:${port}`, url: "/items" })],
    ["a param that cannot be encoded", ({ url }) => ({ url, params: { text: "\ud800" } })],
    ["a serializer that throws", ({ url }) => ({ url, params: {}, paramsSerializer: () => null.query })],
  ])("%s ends in the error that plain axios gives, with no retry", async (_, createConfig) => {
    const server = await serve(ok);
    const config = { ...createConfig(server), timeout: 5000 };
    const { api, getReasons } = createClient(adapter);
    const [actual, expected] = [await getError(api(config)), await getError(bare(config))];
    expect([...summarizeError(actual), actual.config?.timeout]).toEqual([
      ...summarizeError(expected),
      expected.config?.timeout,
    ]);
    expect([getReasons("retry"), server.seen]).toEqual([[], []]);
  });

  test.each([
    ["an Error", new RangeError("no token")],
    ["another call's AxiosError", new AxiosError("no token", "ERR_BAD_REQUEST", { url: "/token" })],
  ])("%s from a callback is the cause of an AxiosError with this call's config", async (_, thrown) => {
    const server = await serve(ok);
    const error = await getError(
      createClient(adapter, { beforeAttempt: () => Promise.reject(thrown) }).api(server.url),
    );
    expect([error, error.message, error.config.url]).toEqual([expect.any(AxiosError), "no token", server.url]);
    expect(error.cause).toBe(thrown);
  });

  test.each([{}, { attemptTimeout: 20_000 }])(
    "an abort in flight gives the error that plain axios gives, with %o",
    async (options) => {
      let controller;
      const server = await serve(() => controller.abort(new Error("user left")));
      async function abortCall(instance) {
        controller = new AbortController();
        return summarizeError(await getError(instance.get(server.url, { signal: controller.signal })));
      }
      expect(await abortCall(createClient(adapter, options).api)).toEqual(await abortCall(bare));
    },
  );

  test.each([
    ["attemptTimeout", {}, "ECONNABORTED"],
    ["totalTimeout", { transitional: { clarifyTimeoutError: true } }, "ETIMEDOUT"],
  ])("%s ends in an AxiosError with a timeout's code", async (option, config, code) => {
    const server = await serve(neverRespond);
    const error = await getError(createClient(adapter, { [option]: 30 }).api.get(server.url, config));
    expect([error, error.code, error.cause]).toEqual([expect.any(AxiosError), code, expect.any(TimeoutError)]);
  });

  test("an open circuit ends in an AxiosError", async () => {
    const server = await serve(reply(500));
    const { api } = createClient(adapter, { breaker: true, retries: 0 });
    let error;
    await waitUntil(async () => !(error = await getError(api.get(server.url))).response);
    expect([error, error.code, error.cause]).toEqual([
      expect.any(AxiosError),
      "ERR_CIRCUIT_OPEN",
      expect.any(CircuitOpenError),
    ]);
  });

  test.each([
    [undefined, (data) => data],
    ["text", JSON.parse],
    ["arraybuffer", (data) => JSON.parse(new TextDecoder().decode(data))],
    ["stream", async (data) => JSON.parse(await text(data))],
  ])("the local 429 is like a server's, with responseType %s", async (responseType, read) => {
    const server = await serve(reply(429, {}, '{"status":429}'));
    const { api } = createClient(adapter, { limit: { max: 1, per: 60_000 }, maxWait: 0, retries: 0 }, { responseType });
    const [real, local] = [await getError(api.get(server.url)), await getError(api.get(server.url))];
    expect(summarizeError(local).slice(0, -2)).toEqual(summarizeError(real).slice(0, -2));
    expect(Object(real.response.data)).toBeInstanceOf(local.response.data.constructor);
    expect([local.response.headers.get("backoff-fetch"), server.seen.length]).toEqual(["not-sent", 1]);
    expect(await read(local.response.data)).toMatchObject({ status: 429 });
  });

  describe.each([
    ["an attempt", neverRespond],
    ["a delay", reply(503)],
  ])("during %s", (_, respond) => {
    async function cancelCall(config, cancel) {
      const server = await serve(respond);
      const { api, getReasons } = createClient(adapter, { clock: createManualClock(), schedule: constant(3000) });
      const call = getError(api.get(server.url, config));
      await waitUntil(() => (respond === neverRespond ? server.seen : getReasons("retry")).length);
      cancel();
      const error = await call;
      expect([error, axios.isCancel(error), getReasons("give-up")]).toEqual([
        expect.any(CanceledError),
        true,
        ["aborted"],
      ]);
      return error;
    }

    test.each([false, true])("a signal cancels (with a CancelToken too: %s)", async (hasToken) => {
      const controller = new AbortController();
      const cancelToken = hasToken ? axios.CancelToken.source().token : undefined;
      await cancelCall({ signal: controller.signal, cancelToken }, () => controller.abort(new AxiosError("mine")));
    });

    test("a signal without throwIfAborted or reason cancels", async () => {
      const signal = Object.assign(new EventTarget(), { aborted: false });
      await cancelCall({ signal }, () => Object.assign(signal, { aborted: true }).dispatchEvent(new Event("abort")));
    });

    test("a CancelToken cancels, with its message", async () => {
      const { token, cancel } = axios.CancelToken.source();
      expect((await cancelCall({ cancelToken: token }, () => cancel("left"))).message).toBe("left");
    });
  });

  test("close cancels a call that was never sent", async () => {
    const server = await serve(ok);
    const { api, controls } = createClient(adapter, { limit: { max: 1, per: 60_000 } });
    await api.get(server.url);
    const call = getError(api.get(server.url));
    await waitUntil(() => controls.stats().waiting);
    await controls.close();
    expect([await call, server.seen.length]).toEqual([expect.any(CanceledError), 1]);
  });
});
