import { getEventListeners } from "node:events";
import { backoffFetch, createBackoffFetch } from "backoff-fetch";
import { afterEach, describe, expect, test, vi } from "vitest";
import { getError, POST, FAST_RETRIES, getStatus, readText } from "../support/adapters.ts";
import { ok, reply, serve } from "../support/server.ts";
import { createManualClock, waitUntil } from "../support/time.ts";

const URL = "https://api.test/v1/items";
const createFetchStub = (...statuses) => vi.fn(async () => new Response("body", { status: statuses.shift() ?? 200 }));

describe("the global fetch", () => {
  afterEach(() => vi.unstubAllGlobals());

  test("is looked up at each call", async () => {
    const client = createBackoffFetch(FAST_RETRIES);
    vi.stubGlobal("fetch", createFetchStub(201));
    expect(await getStatus(client(URL))).toBe(201);
    vi.stubGlobal("fetch", createFetchStub(202));
    expect(await getStatus(client(URL))).toBe(202);
  });

  test.each([
    ["backoffFetch", () => backoffFetch],
    ["a client", () => createBackoffFetch()],
    [
      "a wrapper around backoffFetch",
      () => (input, init) => Promise.resolve().then(() => backoffFetch(input, { ...init })),
    ],
  ])("may be %s", async (_, create) => {
    const server = await serve(reply(503));
    vi.stubGlobal("fetch", create());
    expect([await getStatus(fetch(server.url, { backoff: FAST_RETRIES })), server.seen.length]).toEqual([503, 3]);
    expect([await getStatus(fetch(server.url, { backoff: false })), server.seen.length]).toEqual([503, 4]);
    expect([await getStatus(createBackoffFetch(FAST_RETRIES)(server.url)), server.seen.length]).toEqual([503, 7]);
  });

  test("that a client replaces is the one that it sends with", async () => {
    vi.stubGlobal("fetch", createFetchStub(503, 201));
    vi.stubGlobal("fetch", createBackoffFetch(FAST_RETRIES));
    expect(await getStatus(fetch(URL))).toBe(201);
  });
});

describe("the fetch underneath", () => {
  test("gets unknown init keys, is not called as a method, and its Response is the caller's", async () => {
    const fetch = createFetchStub(503);
    const response = await createBackoffFetch({ ...FAST_RETRIES, fetch })(URL, { next: { revalidate: 5 } });
    expect(fetch.mock.calls.map(([, init]) => init.next)).toEqual([{ revalidate: 5 }, { revalidate: 5 }]);
    expect(fetch.mock.contexts).toEqual([undefined, undefined]);
    expect(response).toBe(fetch.mock.settledResults[1].value);
  });

  test("gets a signal with each retry, which Next.js needs to skip its cache", async () => {
    const fetch = createFetchStub(503);
    await createBackoffFetch({ ...FAST_RETRIES, fetch })(URL);
    expect(fetch.mock.calls.map(([, init]) => init.signal)).toEqual([undefined, expect.any(AbortSignal)]);
  });

  test("may ignore its signal, and a timeout still applies", async () => {
    const client = createBackoffFetch({ fetch: () => new Promise(() => {}), attemptTimeout: 5, retries: 0 });
    expect(await getError(client(URL))).toMatchObject({ name: "TimeoutError", option: "attemptTimeout" });
  });

  const createCodedError = (code) => Object.assign(new TypeError("Unable to connect"), { code });
  const createFetchError = (message) => new TypeError("fetch failed", { cause: new Error(message) });

  test.each([
    ["Chromium", new TypeError("Failed to fetch"), 3],
    ["Firefox", new TypeError("NetworkError when attempting to fetch resource."), 3],
    ["Safari", new TypeError("Load failed (api.test)"), 3],
    ["Bun", createCodedError("ECONNRESET"), 6],
    ["Deno", createFetchError("error sending request for url (https://api.test/redirect)"), 6],
    ["workerd", Object.assign(new Error("Network connection lost."), { retryable: true }), 6],
    ["a redirect loop", createFetchError("redirect count exceeded"), 1],
    ["a bug in a wrapper", new TypeError("Cannot read properties of undefined"), 1],
    ["something that is no Error", "failed", 1],
  ])("may fail as in %s", async (_, error, attempts) => {
    const fetch = vi.fn(() => Promise.reject(error));
    expect(await getError(createBackoffFetch({ ...FAST_RETRIES, retries: 5, fetch })(URL))).toBe(error);
    expect(fetch).toHaveBeenCalledTimes(attempts);
  });

  test.each([
    ["a bad header", URL, { headers: { "bad name": "1" } }],
    ["a GET with a body", URL, { body: "query" }],
    ["an unknown scheme", "htps://api.test/", {}],
    ["a malformed URL", "http://", {}],
  ])("may report %s as it does an outage, and is not asked again", async (_, url, init) => {
    const fetch = vi.fn(() => Promise.reject(new TypeError("Failed to fetch")));
    await getError(createBackoffFetch({ ...FAST_RETRIES, fetch })(url, init));
    expect(fetch).toHaveBeenCalledTimes(1);
  });

  test("proves that a POST never left only if every address refused it", async () => {
    async function countAttemptsAfter(...codes) {
      const cause = Object.assign(new AggregateError(codes.map(createCodedError)), { code: codes[0] });
      const fetch = vi.fn(() => Promise.reject(new TypeError("fetch failed", { cause })));
      await getError(createBackoffFetch({ ...FAST_RETRIES, fetch })(URL, { ...POST, redirect: "error" }));
      return fetch.mock.calls.length;
    }
    expect(await countAttemptsAfter("ECONNREFUSED", "ECONNREFUSED")).toBe(3);
    expect(await countAttemptsAfter("ECONNREFUSED", "ECONNRESET")).toBe(1);
  });
});

test("a bad argument rejects, and never throws", async () => {
  await expect(backoffFetch(URL, { backoff: { retries: -1 } })).rejects.toThrow(RangeError);
});

test("a long-lived signal keeps no listener of ours", async () => {
  const { signal } = new AbortController();
  const client = createBackoffFetch({ ...FAST_RETRIES, fetch: createFetchStub(503, 200, 503), attemptTimeout: 20_000 });
  await Promise.all(Array.from({ length: 20 }, () => readText(client(URL, { signal }))));
  expect(getEventListeners(signal, "abort")).toEqual([]);
});

test("reset() unblocks a scope", async () => {
  const server = await serve(reply(429, { "retry-after": "60" }), ok);
  const onRetry = vi.fn();
  const client = createBackoffFetch({ clock: createManualClock(), onRetry });
  void client(server.url);
  await waitUntil(() => onRetry.mock.calls.length);
  client.reset();
  expect(await readText(client(server.url))).toBe("done");
});
