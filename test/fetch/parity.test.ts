import { createBackoffFetch } from "backoff-fetch";
import { backoffPlugin } from "backoff-fetch/ky";
import ky from "ky";
import * as undici from "undici";
import { describe, expect, test } from "vitest";
import { getError, createPut, FAST_RETRIES } from "../support/adapters.ts";
import { ok, reply, serve } from "../support/server.ts";
import { waitUntil } from "../support/time.ts";

const createPost = (body, more) => ({ method: "POST", body, duplex: "half", ...more });
const SOAP = { SOAPAction: "urn:a" };

/** What the server and the caller see of one call. */
async function observe(send, getArguments) {
  const server = await serve(reply(201, { "x-id": "7" }, "made"));
  const result = await send(...getArguments(server.url)).then(
    async (response) => [response.status, response.url, response.type, await response.text()],
    (error) => [error?.name, error?.message, error?.cause?.message],
  );
  const seen = server.seen.map(({ method, url, body, response }) => [
    method,
    url,
    String(body),
    response.req.rawHeaders,
  ]);
  return JSON.parse(JSON.stringify({ result, seen }).replaceAll(server.port, "PORT"));
}

describe.each([
  ["the global fetch", globalThis],
  ["undici's fetch", undici],
])("with nothing to retry, a client does as %s does", (_, { fetch, Headers, Request }) => {
  test.each([
    ["a URL object with a fragment", (url) => [new URL(`${url}/../a b?c=é#d`)]],
    ["an object that prints as a URL", (url) => [{ toString: () => url }]],
    ["a null init", (url) => [url, null]],
    ["a lower-case method", (url) => [url, { method: "put", body: "a" }]],
    ["a forbidden method", (url) => [url, { method: "TRACE" }]],
    ["a null method", (url) => [url, { method: null }]],
    ["a GET with a body", (url) => [url, { body: "a" }]],
    ["a URL with a password", (url) => [url.replace("//", "//a:b@")]],
    ["headers as an object", (url) => [url, { headers: { ...SOAP, n: 1, u: undefined, l: ["a", "b"] } }]],
    [
      "headers as pairs",
      (url) => [
        url,
        {
          headers: [
            ["X-A", "1"],
            ["x-a", "2"],
          ],
        },
      ],
    ],
    ["headers as a Map", (url) => [url, { headers: new Map([["X-A", "1"]]) }]],
    ["headers as an iterator", (url) => [url, { headers: Object.entries(SOAP).values() }]],
    ["headers as Headers", (url) => [url, { headers: new Headers(SOAP) }]],
    ["headers as a flat list", (url) => [url, { headers: ["X-A", "1"] }]],
    ["headers as a string", (url) => [url, { headers: "X-A: 1" }]],
    ["headers as a Set of numbers", (url) => [url, { headers: new Set([1]) }]],
    ["null headers", (url) => [url, { headers: null }]],
    ["inherited headers", (url) => [url, { headers: Object.create(SOAP) }]],
    ["a bad header value", (url) => [url, { headers: { a: "b\nc" } }]],
    ["a Request with headers", (url) => [new Request(url, { headers: SOAP })]],
    ["a Request with a body", (url) => [new Request(url, createPost("a", { headers: SOAP }))]],
    ["a Request whose headers init empties", (url) => [new Request(url, { headers: SOAP }), { headers: {} }]],
    ["a Request with a null body in init", (url) => [new Request(url, createPost("a")), { body: null }]],
    ["an inherited init", (url) => [url, Object.create(createPost("a"))]],
    ["an empty body", (url) => [url, createPost("")]],
    ["a number for a body", (url) => [url, createPost(0)]],
    ["an object for a body", (url) => [url, createPost({ a: 1 })]],
    ["an array for a body", (url) => [url, createPost(["a", "b"])]],
    ["a typed array", (url) => [url, createPost(new Uint16Array([0x6261]))]],
    ["a typed Blob", (url) => [url, createPost(new Blob(["a"], { type: "text/csv" }))]],
    ["URLSearchParams", (url) => [url, createPost(new URLSearchParams("a=b c"))]],
    ["a stream", (url) => [url, createPost(ReadableStream.from([Buffer.from("a")]))]],
    [
      "a stream with empty chunks",
      (url) => [url, createPost(ReadableStream.from([Buffer.alloc(0), Buffer.from("a")]))],
    ],
    ["an empty stream", (url) => [url, createPost(ReadableStream.from([]))]],
    ["an aborted signal", (url) => [url, { signal: AbortSignal.abort(new RangeError("left")) }]],
    ["a signal that is none", (url) => [url, { signal: {} }]],
    ["a bad option", (url) => [url, { redirect: "never" }]],
    ["a wrong integrity", (url) => [url, { integrity: "sha256-AAAA" }]],
    ["a data: URL", () => ["data:,text"]],
  ])("given %s", async (_, getArguments) => {
    const retries = [];
    const client = createBackoffFetch({ ...FAST_RETRIES, fetch, onRetry: ({ error }) => retries.push(error) });
    expect(await observe(client, getArguments)).toEqual(await observe(fetch, getArguments));
    expect(retries).toEqual([]);
  });

  test.each([
    ["an object", () => SOAP],
    ["Headers", () => new Headers(SOAP)],
  ])("names in %s keep their case when others are added", async (_, headers) => {
    const server = await serve(reply(503), ok);
    const client = createBackoffFetch({
      ...FAST_RETRIES,
      fetch,
      idempotencyKey: true,
      beforeAttempt: () => ({ headers: { "X-Added": "1" } }),
    });
    await client(server.url, createPost("a", { headers: headers() }));
    expect(server.seen[1].response.req.rawHeaders).toEqual(expect.arrayContaining(["SOAPAction", "X-Added"]));
  });

  test.each([
    ["while it is recorded", {}],
    ["past maxBuffer", { maxBuffer: 0 }],
  ])("an upload that is aborted %s is cancelled with the signal's reason", async (_, options) => {
    const [server, controller, reason] = [await serve(ok), new AbortController(), new Error("left")];
    const reasons = [];
    const body = new ReadableStream({
      start: (stream) => stream.enqueue(Buffer.from("a")),
      cancel: (cancelReason) => void reasons.push(cancelReason),
    });
    const call = getError(
      createBackoffFetch({ ...options, fetch })(server.url, { ...createPut(body), signal: controller.signal }),
    );
    await waitUntil(() => server.sockets[0]?.bytesRead);
    controller.abort(reason);
    expect([await call, reasons]).toEqual([reason, [reason]]);
  });
});

test.each([{}, { attemptTimeout: 20_000, shouldRetry: ({ response }) => !response.ok, resume: true }])(
  "a stub needs no more than a status, with %j",
  async (options) => {
    const stubs = [
      { ok: false, status: 503, body: "busy" },
      { ok: true, status: 200, body: "done" },
    ];
    const remainingStubs = [...stubs];
    const client = createBackoffFetch({ ...FAST_RETRIES, ...options, fetch: async () => remainingStubs.shift() });
    expect(await client(new Request("https://api.test/"))).toBe(stubs[1]);
  },
);

test("a response that throws when it is inspected still ends its call, and frees its slot and its URL", async () => {
  const throwOnAccess = () => {
    throw new RangeError("trap");
  };
  const remainingStubs = [
    Object.defineProperties({ status: 503 }, { headers: { get: throwOnAccess }, body: { get: throwOnAccess } }),
    new Response("done"),
  ];
  const client = createBackoffFetch({ concurrency: 1, fetch: async () => remainingStubs.shift() });
  expect((await getError(client("https://api.test/", createPut("a")))).message).toBe("trap");
  expect(client.stats()).toMatchObject({ waiting: 0, inFlight: 0, settled: 1 });
  expect((await client("https://api.test/", createPut("b"))).status).toBe(200);
});

test("an iterator on Object.prototype drops no header", async () => {
  const sent = [];
  const fetch = async (_, { headers }) => ({ status: sent.push({ ...headers }) > 1 ? 200 : 503, headers: {} });
  const client = createBackoffFetch({ ...FAST_RETRIES, fetch });
  Object.prototype[Symbol.iterator] = function* () {};
  const headers = { "Idempotency-Key": "k" };
  await client("https://api.test/", createPost("a", { headers })).finally(
    () => delete Object.prototype[Symbol.iterator],
  );
  expect(sent).toEqual([headers, headers]);
});

test("a TypeError with an unfamiliar message gets two retries, and a programmer's gets none", async () => {
  const countAttempts = async (fail) => {
    let attempts = 0;
    await getError(
      createBackoffFetch({ ...FAST_RETRIES, retries: 8, fetch: async () => fail(attempts++) })("https://api.test/"),
    );
    return attempts;
  };
  expect(await countAttempts(() => Promise.reject(new TypeError("Could not connect to the server.")))).toBe(3);
  expect(await countAttempts((count) => count.missing.url)).toBe(1);
});

test("large uploads at once share the client's buffer quota for recordings, and release it", async () => {
  const chunk = new Uint8Array(29 * 2 ** 20);
  const responseGate = Promise.withResolvers();
  let read = 0;
  const fetch = async (url, { body }) => {
    await body.pipeTo(new WritableStream());
    read++;
    return url.endsWith("slow") ? responseGate.promise : { status: 429 };
  };
  const reasons = [];
  const onEvent = ({ type, reason }) => type === "give-up" && reasons.push(reason);
  const client = createBackoffFetch({ ...FAST_RETRIES, retries: 1, pacing: false, fetch, onEvent });
  const upload = (path) => client(`https://api.test/${path}`, createPost(ReadableStream.from([chunk])));
  const slow = Array(9).fill("slow").map(upload);
  await waitUntil(() => read === 9);
  await upload("rejected");
  responseGate.resolve({ status: 200 });
  await Promise.all(slow);
  await upload("rejected");
  expect(reasons).toEqual(["body", "retries"]);
});

describe("in a Next.js render", () => {
  /** Next folds `init` into a Request, and then serves a GET from its cache unless it has a signal or is kept alive. */
  function createMemoizingFetch() {
    const cache = new Map();
    return async (input, init) => {
      if (input instanceof Request) [input, init] = [new Request(input, init), undefined];
      const { url, method, keepalive, headers } = new Request(input, init);
      if (init?.signal || keepalive || method !== "GET") return fetch(input, init);
      const key = JSON.stringify([url, [...headers]]);
      if (!cache.has(key)) cache.set(key, fetch(input, init));
      return (await cache.get(key)).clone();
    };
  }

  test.each([
    ["a URL", (fetch, url) => createBackoffFetch({ ...FAST_RETRIES, fetch })(url)],
    ["a Request", (fetch, url) => createBackoffFetch({ ...FAST_RETRIES, fetch })(new Request(url))],
    ["ky", (fetch, url) => ky.extend(backoffPlugin(FAST_RETRIES))(url, { fetch })],
  ])("each retry of %s is sent", async (_, send) => {
    const server = await serve(reply(503), reply(503), ok);
    expect((await send(createMemoizingFetch(), server.url)).status).toBe(200);
  });
});
