import axios from "axios";
import { setupCache } from "axios-cache-interceptor";
import MockAdapter from "axios-mock-adapter";
import { backoffAxios } from "backoff-fetch/axios";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { getError, FAST_RETRIES } from "../support/adapters.ts";
import { ok, reply, serve } from "../support/server.ts";
import { createClient } from "./setup.ts";

describe.each(["before", "after"])("with axios-cache-interceptor set up %s backoffAxios", (order) => {
  function createCachingInstance(options) {
    const api = axios.create({ proxy: false });
    if (order === "before") setupCache(api);
    backoffAxios(api, { ...FAST_RETRIES, ...options });
    if (order === "after") setupCache(api);
    return api;
  }

  test("a miss is retried, and a hit uses none of the limit", async () => {
    const server = await serve(reply(503), ok);
    const api = createCachingInstance({ limit: { max: 2, per: 60_000 }, maxWait: 100 });
    const responses = [await api.get(server.url), await api.get(server.url), await api.get(server.url)];
    expect([responses.map(({ cached }) => cached), server.seen.length]).toEqual([[false, true, true], 2]);
  });

  test("an error from a callback does not block the URL", async () => {
    const server = await serve(ok);
    const api = createCachingInstance({ beforeAttempt: vi.fn().mockRejectedValueOnce(new Error("no token")) });
    await expect(api.get(server.url)).rejects.toThrow("no token");
    expect((await api.get(server.url)).data).toBe("done");
  });
});

describe("with axios-mock-adapter", () => {
  test.each([
    ["networkErrorOnce", "network"],
    ["timeoutOnce", "timeout"],
  ])("%s is retried, and handlers match on url and params", async (failure, reason) => {
    const { api, getReasons } = createClient("http", {}, { baseURL: "/v1" });
    const mock = new MockAdapter(api);
    mock.onGet("/items")[failure]();
    mock.onGet("/items", { params: { page: 2 } }).reply(200, "done");
    expect([(await api.get("/items", { params: { page: 2 } })).data, getReasons("retry")]).toEqual(["done", [reason]]);
  });

  test("an aborted request, as the xhr adapter reports it, is not retried", async () => {
    const { api } = createClient("http");
    const mock = new MockAdapter(api);
    mock.onGet("/items").abortRequest();
    expect([(await getError(api.get("/items"))).message, mock.history.get.length]).toEqual(["Request aborted", 1]);
  });

  test("retries and the local 429 need none of the globals that Jest's jsdom environment lacks", async () => {
    const { api } = createClient("http", { limit: { max: 2, per: 60_000 }, maxWait: 100 });
    new MockAdapter(api).onPut("/items").replyOnce(503).onPut("/items").reply(200, "done");
    onTestFinished(() => void vi.unstubAllGlobals());
    for (const name of ["ReadableStream", "TextEncoder", "Response", "Request", "fetch"])
      vi.stubGlobal(name, undefined);
    const sendPut = () => api.put("/items", { id: 1 }, { auth: { username: "ann", password: "pä" } });
    expect([(await sendPut()).data, (await getError(sendPut())).status]).toEqual(["done", 429]);
  });
});
