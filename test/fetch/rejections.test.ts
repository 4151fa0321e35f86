// What fetch itself rejects, before or between its requests.
import { createBackoffFetch } from "backoff-fetch";
import * as lite from "backoff-fetch/lite";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { getError, POST, FAST_RETRIES } from "../support/adapters.ts";
import { ok, reply, serve } from "../support/server.ts";

function createBlobUrl() {
  const url = URL.createObjectURL(new Blob(["text"]));
  onTestFinished(() => URL.revokeObjectURL(url));
  return url;
}

async function serveRedirect(userinfo = "") {
  const location = (await serve(ok)).url.replace("//", `//${userinfo}`);
  return (await serve(reply(302, { location }))).url;
}

describe.each([
  ["the main entry", createBackoffFetch],
  ["the lite entry", lite.createBackoffFetch],
])("%s", (_, createClient) => {
  test.each([
    ["a redirect to a URL with credentials", async () => [await serveRedirect("user:password@")]],
    ["a redirect to another origin in same-origin mode", async () => [await serveRedirect(), { mode: "same-origin" }]],
    ["a range beyond a blob", () => [createBlobUrl(), { headers: { range: "bytes=99-" } }]],
    ["a malformed range of a blob", () => [createBlobUrl(), { headers: { range: "lines=1" } }]],
    ["a blob URL with a query", () => [`${createBlobUrl()}?a=1`]],
    ["a file URL", () => [import.meta.url]],
  ])("does not retry %s", async (_, getArguments) => {
    const onRetry = vi.fn();
    expect(await getError(createClient({ ...FAST_RETRIES, onRetry })(...(await getArguments())))).toBeInstanceOf(
      TypeError,
    );
    expect(onRetry).not.toHaveBeenCalled();
  });

  describe("with a signal that has already aborted", () => {
    const reason = new Error("aborted earlier");
    const signal = AbortSignal.abort(reason);
    const url = "http://api.test/";
    const stub = vi.fn();
    const send = (...args) => getError(createClient({ fetch: stub })(...args));

    test("validates init", async () => {
      expect(await send(url, { signal, redirect: "invalid" })).toBeInstanceOf(TypeError);
    });

    test("consumes the body of a Request, and does not call the underlying fetch", async () => {
      const request = new Request(url, { ...POST, signal });
      expect([await send(request), request.bodyUsed, stub.mock.calls]).toEqual([reason, true, []]);
    });

    test("cancels a stream with the reason", async () => {
      const cancel = vi.fn();
      await send(url, { method: "POST", body: new ReadableStream({ cancel }), duplex: "half", signal });
      expect(cancel).toHaveBeenCalledWith(reason);
    });

    test("accepts a relative URL, which the underlying fetch may resolve", async () => {
      expect(await send("/items", { signal })).toBe(reason);
    });
  });
});

test("a browser's rejection of another origin in same-origin mode is not retried", async () => {
  vi.stubGlobal("origin", "https://page.test");
  onTestFinished(() => vi.unstubAllGlobals());
  const fetch = vi.fn().mockRejectedValue(new TypeError("Failed to fetch"));
  const client = createBackoffFetch({ ...FAST_RETRIES, fetch });
  await getError(client("https://api.test/", { mode: "same-origin" }));
  expect(fetch).toHaveBeenCalledTimes(1);
  await getError(client("https://page.test/", { mode: "same-origin" }));
  expect(fetch).toHaveBeenCalledTimes(4);
});
