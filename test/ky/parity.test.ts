// When nothing needs retrying, ky with the plugin does just what it does without. Each input runs both ways.
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { backoffPlugin } from "backoff-fetch/ky";
import ky from "ky";
import { describe, expect, test, vi } from "vitest";
import { getError, FAST_RETRIES, getRootCause } from "../support/adapters.ts";
import { listen, ok, reply, serve } from "../support/server.ts";
import { sleepBriefly } from "../support/time.ts";

/** Answers with all that it has received, and the status that the path names. */
async function echo(request, response) {
  const body = await buffer(request).catch(() => undefined);
  if (!body) return;
  const { method, url, rawHeaders } = request;
  const describeError = JSON.stringify({ method, url, rawHeaders, body: String(body) }).replace(/undici-\d+/g, "");
  const status = Number(/\d{3}/.exec(url) ?? 200);
  response.writeHead(status, { "content-type": "application/json", location: "/" }).end(describeError);
}

async function getOutcome(run) {
  try {
    const value = await run();
    if (!value?.status) return { value };
    const { status, url, redirected, type } = value;
    return { status, url, redirected, type, text: await value.text() };
  } catch (error) {
    const { name, message, data } = error;
    return { name, message, data, root: getRootCause(error).message };
  }
}
const fail = () => {
  throw new Error("mistake");
};
const form = () => {
  const data = new FormData();
  data.set("a", "1");
  return data;
};
const init = (hook) => ({ hooks: { init: [hook] } });

const OPTIONS = {
  "headers in their own case": () => ({ headers: { SOAPAction: "a", none: undefined } }),
  "an invalid header": () => ({ headers: { a: "1\n2" } }),
  "a method of its own": () => ({ method: "purge" }),
  "a body on a GET": () => ({ body: "a" }),
  JSON: () => ({ method: "post", json: { at: new Date(0), big: [1] }, searchParams: { a: 1 } }),
  "a form": () => ({ method: "put", body: form() }),
  "a stream": () => ({ method: "put", body: ReadableStream.from([Buffer.from("a")]) }),
  "a stream that fails": () => ({ method: "post", body: new ReadableStream({ pull: fail }) }),
  "its own length": () => ({ method: "post", body: "order", headers: { "content-length": "5" } }),
  "a signal that has aborted": () => ({ signal: AbortSignal.abort(new Error("left")) }),
  "a 404": () => ({ searchParams: "404" }),
  "a 404, not thrown": () => ({ searchParams: "404", throwHttpErrors: false }),
  "a 204": () => ({ searchParams: "204" }),
  "a redirect": () => ({ searchParams: "302" }),
  "a redirect that is not followed": () => ({ searchParams: "302", redirect: "manual" }),
  "a redirect that is an error": () => ({ searchParams: "302", redirect: "error", retry: 0 }),
  "a response that is too long": () => ({ maxResponseSize: 5 }),
  "a fetch that throws": () => ({ fetch: fail }),
  "a throwHttpErrors that throws": () => ({ searchParams: "404", throwHttpErrors: fail }),
  ...Object.fromEntries(
    [
      { retry: "3" },
      { retry: null },
      { retry: [] },
      { retry: -1 },
      { retry: { methods: "post" } },
      { retry: { methods: [1] } },
      { retry: { statusCodes: 500 } },
      { retry: { afterStatusCodes: ["429"] } },
      { retry: { delay: 5 } },
      { retry: { jitter: "full" } },
      { retry: { shouldRetry: true } },
      { retry: { backoffLimit: -1 } },
      { fetch: "no" },
      { fetch: null },
      { throwHttpErrors: "no" },
      { throwHttpErrors: null },
      { timeout: -1 },
      { totalTimeout: "1" },
      { totalTimeout: 0 },
      { priority: "urgent" },
    ].map((options) => [JSON.stringify(options), () => options]),
  ),
  "a beforeRequest that answers": () => ({ hooks: { beforeRequest: [() => new Response("mine", { status: 503 })] } }),
  "a beforeRequest that gives a Request": () => ({
    hooks: { beforeRequest: [({ request }) => new Request(`${request.url}?other`, { method: "POST", body: "a" })] },
  }),
  "a beforeRequest that throws": () => ({ hooks: { beforeRequest: [fail] } }),
  "an afterResponse that answers": () => ({ hooks: { afterResponse: [() => new Response("mine", { status: 418 })] } }),
  "an afterResponse that throws": () => ({ hooks: { afterResponse: [fail] } }),
  "a beforeError that gives its own": () => ({
    searchParams: "404",
    hooks: { beforeError: [() => new Error("mine")] },
  }),
  "an init that reads retry": () => ({
    retry: { methods: ["post"], statusCodes: [418] },
    ...init(
      (options) => (options.searchParams = { a: options.retry.methods.join() + options.retry.statusCodes.length }),
    ),
  }),
  "an init that reads the other options": () =>
    init((options) => (options.searchParams = { a: typeof options.fetch + typeof options.throwHttpErrors })),
  "an init that replaces fetch": () => init((options) => (options.fetch = async () => new Response("mine"))),
  "an init that throws": () => init(fail),
};

const CALLS = {
  ...Object.fromEntries(Object.entries(OPTIONS).map(([title, make]) => [title, (api, url) => api(url, make())])),
  "a Request": (api, url) => api(new Request(url, { method: "PUT", body: "a", headers: { SOAPAction: "a" } })),
  "a URL with a password": (api, url) => api(url.replace("//", "//a:b@")),
  "a data URL": (api) => api("data:,a"),
  "a shortcut": (api, url) => api(url).json(),
  "a parser of its own": async (api, url) => (await api(url, { parseJson: (text) => text.length })).json(),
  "progress both ways": async (api, url) => {
    const seen = [];
    const note = ({ percent }) => seen.push(percent);
    return [
      await api.put(url, { body: "a", onUploadProgress: note, onDownloadProgress: note }).text(),
      seen.at(0),
      seen.at(-1),
    ];
  },
  "an upload that is aborted": async (api, url) => {
    const [controller, cancel] = [new AbortController(), vi.fn()];
    const body = new ReadableStream({ start: (stream) => stream.enqueue(Buffer.from("a")), cancel });
    const call = getError(api.put(url, { body, signal: controller.signal }));
    await sleepBriefly();
    controller.abort(new Error("left"));
    const { message } = await call;
    await sleepBriefly();
    return [message, cancel.mock.calls.map(([reason]) => String(reason))];
  },
};

test.each(Object.entries(CALLS))("the plugin is like ky with %s", async (_, call) => {
  const { origin } = await listen(createServer(echo));
  const expected = await getOutcome(() => call(ky, `${origin}/`));
  expect(await getOutcome(() => call(ky.extend(backoffPlugin(FAST_RETRIES)), `${origin}/`))).toEqual(expected);
});

describe("ky's retry.methods", () => {
  const plugin = () => backoffPlugin({ ...FAST_RETRIES, budget: false, pacing: false });
  const listed = { retry: { methods: ["post"] } };

  test.each([
    ["on the call", () => ky.extend(plugin()), listed],
    ["before the plugin", () => ky.create(listed).extend(plugin()), {}],
    ["after the plugin", () => ky.extend(plugin()).extend(listed), {}],
    [
      "by a later init hook",
      () => ky.extend(plugin()),
      init((options) => (options.retry = { limit: 2, methods: ["post"] })),
    ],
  ])("are the methods that are repeated, when set %s", async (_, makeApi, options) => {
    const [server, api] = [await serve(reply(503)), makeApi()];
    for (const method of ["post", "put", "post"]) await getError(api(server.url, { ...options, method }));
    expect(server.seen.map(({ method }) => method).join(" ")).toBe("POST POST POST PUT POST POST POST");
  });

  test("are overridden by the call's own backoff.methods", async () => {
    const server = await serve(reply(503));
    await getError(
      ky
        .create(listed)
        .extend(plugin())
        .post(server.url, { backoff: { methods: ["GET"] } }),
    );
    expect(server.seen).toHaveLength(1);
  });

  test.each(["beforeRequest", "afterResponse"])("include no added method when forwarded from %s", async (hook) => {
    const [first, second] = [await serve(ok), await serve(reply(503))];
    const api = ky.extend(backoffPlugin({ ...FAST_RETRIES, methods: ["GET"] }));
    const forwardOptions = async ({ options }) => void (await getError(api.put(second.url, { retry: options.retry })));
    await api.put(first.url, { hooks: { [hook]: [forwardOptions] } });
    expect(second.seen).toHaveLength(1);
  });
});

test.each([
  [409, {}, 3],
  [429, {}, 3],
  [429, { "x-should-retry": "false" }, 1],
  [502, {}, 1],
])("with ky's retry.statusCodes, a POST that gets a %i %j is sent %i times", async (status, headers, requests) => {
  const server = await serve(reply(status, headers));
  const api = ky.extend(backoffPlugin({ ...FAST_RETRIES, pacing: false }));
  await getError(api.post(server.url, { retry: { methods: ["post"], statusCodes: [409, 429] } }));
  expect(server.seen).toHaveLength(requests);
});

test("a later init hook may replace fetch, and its calls are still retried", async () => {
  const fetch = vi.fn(async () => new Response(null, { status: fetch.mock.calls.length < 2 ? 503 : 200 }));
  const api = ky.extend(backoffPlugin({ ...FAST_RETRIES, onRetry: () => fetch.mockName("retried") }));
  await api(
    "https://api.test/",
    init((options) => (options.fetch = fetch)),
  );
  expect([fetch.mock.calls.length, fetch.getMockName()]).toEqual([2, "retried"]);
});
