// When nothing needs retrying, a dispatcher with us does just what it does without. Each input runs both ways.
import { once } from "node:events";
import { createServer } from "node:http";
import { PassThrough, Readable, Stream, Writable } from "node:stream";
import { buffer, text } from "node:stream/consumers";
import { BackoffAgent, backoffInterceptor } from "backoff-fetch/undici";
import * as undici from "undici";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createAgent, POST, FAST_RETRIES, getRootCause } from "../support/adapters.ts";
import { listen, ok, serve } from "../support/server.ts";
import { sleepBriefly, waitUntil } from "../support/time.ts";

/** Answers with all that it has received. `/drop` and `/early` do not wait for the body, and `/hang` never answers. */
async function echo(request, response) {
  if (request.url === "/drop") return void request.once("data", () => response.destroy());
  if (request.url === "/early") return void response.writeHead(400).end("no");
  const body = await buffer(request).catch(() => undefined);
  if (!body || request.url === "/hang") return;
  const { method, url, rawHeaders } = request;
  const describeError = JSON.stringify({ method, url, rawHeaders, body: String(body) }).replace(/undici-\d+/g, "");
  response.sendDate = false;
  response.writeHead(200, "Fine", { "X-Twice": ["1", "2"], "x-method": method }).end(describeError);
}

const describeError = (error) => error && { name: error.name, code: error.code, message: error.message };
const getOutcome = async (run) => {
  try {
    return { value: await run() };
  } catch (error) {
    return { error: describeError(error), root: describeError(getRootCause(error)) };
  }
};
const read = async ({ statusCode, statusText, headers, trailers, opaque, body }) => ({
  statusCode,
  statusText,
  headers,
  opaque,
  body: await body.text(),
  trailers,
});
const put = (dispatcher, origin, options) =>
  dispatcher.request({ origin, path: "/", method: "PUT", ...options }).then(read);
const createEndedStream = (options) => new PassThrough(options).end("päyload");
const createStartedStream = (options) => {
  const stream = new PassThrough(options);
  stream.write("pay");
  return stream;
};
const form = () => {
  const data = new undici.FormData();
  data.set("a", "1");
  return data;
};

const OPTIONS = {
  "no method": () => ({ method: undefined }),
  "a method in lower case": () => ({ method: "put" }),
  "a method with a space": () => ({ method: "P UT" }),
  "a HEAD": () => ({ method: "HEAD" }),
  "no path": () => ({ path: undefined }),
  "a relative path": () => ({ path: "items" }),
  "no origin": () => ({ origin: undefined }),
  "an origin that is no URL": () => ({ origin: "no url" }),
  "a query": () => ({ query: { a: [1, 2], b: undefined, "c d": "é" } }),
  "a query beside the path's": () => ({ path: "/?a=1", query: { b: 2 } }),
  "a query that is a string": () => ({ query: "a=1" }),
  "a query that is a list": () => ({ query: ["a"] }),
  "an opaque value": () => ({ opaque: { mine: 1 } }),
  "raw response headers": () => ({ responseHeaders: "raw" }),
  "a bad timeout": () => ({ headersTimeout: -1 }),
  "a signal that has aborted": () => ({ signal: AbortSignal.abort(new Error("left")) }),
  "headers in a string": () => ({ headers: "x-a: 1" }),
  "headers in a number": () => ({ headers: 0 }),
  "null headers": () => ({ headers: null }),
  "headers in their own case": () => ({
    headers: { SOAPAction: "a", "X-List": ["1", "2"], none: undefined, nil: null },
  }),
  "a header that is an object": () => ({ headers: { a: {} } }),
  "a header with a line break": () => ({ headers: { a: "1\r\nb: 2" } }),
  "headers in a flat list": () => ({ headers: ["SOAPAction", "a", "X-A", "1", "X-A", "2"] }),
  "headers in an odd list": () => ({ headers: ["a"] }),
  "headers in an array of pairs": () => ({ headers: Object.entries({ a: "1", b: "2" }) }),
  "headers in a Map": () => ({ headers: new Map(Object.entries({ SOAPAction: " a ", "X-List": ["1", "2"] })) }),
  "headers in an empty Map": () => ({ headers: new Map() }),
  "a pair given twice by an iterator": () => ({ headers: Array(2).fill(["X-A", "1"]).values() }),
  "headers in a Set of strings": () => ({ headers: new Set(["ab", "cd"]) }),
  "headers in a Set of triples": () => ({ headers: new Set([["a", "b", "c"]]) }),
  "undici's Headers": () => ({ headers: new undici.Headers({ SOAPAction: "a" }) }),
  "the global Headers": () => ({ headers: new Headers({ SOAPAction: "a" }) }),
  "inherited headers": () => ({ headers: Object.create({ inherited: "1" }) }),
  "a length that is a list": () => ({ headers: { "content-length": "1, 1" }, body: "a" }),
  "a wrong length": () => ({ headers: { "content-length": "9" }, body: "a" }),
  "a wrong length for a stream": () => ({ headers: { "content-length": "2" }, body: createEndedStream() }),
  "a length for a stream": () => ({ headers: { "Content-Length": "2" }, body: Readable.from(["a", "b"]) }),
  "an empty string": () => ({ body: "" }),
  "a number for a body": () => ({ body: 0 }),
  "an object for a body": () => ({ body: { a: 1 } }),
  "a view of a buffer": () => ({ body: new DataView(new TextEncoder().encode("payload").buffer, 1, 3) }),
  "a Blob": () => ({ body: new Blob(["a"], { type: "text/x" }) }),
  "undici's FormData": () => ({ body: form() }),
  "a list of chunks": () => ({ body: ["a", Buffer.from("b")] }),
  "a generator": () => ({ body: ["é", "", Buffer.from("b")].values() }),
  "a web stream": () => ({ body: ReadableStream.from([Buffer.from("a")]) }),
  "a stream that has ended": () => ({ body: createEndedStream() }),
  "an empty stream": () => ({ body: new PassThrough().end() }),
  "an empty stream on a GET": () => ({ method: "GET", body: new PassThrough().end() }),
  "a stream with an empty chunk": () => ({ body: Readable.from(["a", "", "b"]) }),
  "a stream that ends when it is read": () => {
    const body = new Readable({ read: () => void (body.push("a"), body.push(null)) });
    return { body };
  },
  "a stream that is destroyed": () => ({ body: createStartedStream().destroy() }),
  "a legacy stream": () => {
    const body = new Stream();
    setTimeout(() => (body.emit("error", new Error("broke")), body.emit("close")), 50);
    return { body: body.on("error", () => {}) };
  },
};

/** Uploads a stream, and returns its final state. */
const observeUpload = (makeBody, path, meanwhile) => async (dispatcher, origin) => {
  const [body, controller] = [makeBody(), new AbortController()];
  body.on?.("error", () => {});
  const call = getOutcome(() => put(dispatcher, origin, { method: "POST", path, body, signal: controller.signal }));
  if (meanwhile) await waitUntil(() => body.readableDidRead).then(() => meanwhile(body, controller));
  const outcome = await call;
  await sleepBriefly();
  // Which of the two a dropped connection gives depends on the kernel.
  const isCut = (error) => /UND_ERR_SOCKET|ECONNRESET|EPIPE/.test(error?.code);
  const state = { destroyed: body.destroyed, locked: body.locked };
  return isCut(outcome.error) ? [state, isCut(body.errored)] : [state, describeError(body.errored), outcome];
};

/** Dispatches with a handler that lacks a method, and returns the arguments of the others. */
const dispatchWithoutMethod = (missing) => (dispatcher, origin) =>
  new Promise((resolve) => {
    const [start, end] = [() => {}, (_, result) => resolve(result instanceof Error ? describeError(result) : "ended")];
    const handler = { onRequestStart: start, onResponseStart: start, onResponseData: start };
    Object.assign(handler, { onResponseEnd: end, onResponseError: end, [missing]: undefined });
    dispatcher.dispatch({ origin, path: "/", method: "GET" }, handler);
    if (missing === "onResponseEnd") setTimeout(resolve, 100, "unheard");
  });

const CALLS = {
  ...Object.fromEntries(
    Object.entries(OPTIONS).map(([title, make]) => [title, (dispatcher, origin) => put(dispatcher, origin, make())]),
  ),
  "a pipeline that is ended at once": (dispatcher, origin) =>
    text(dispatcher.pipeline({ origin, path: "/", method: "PUT" }, ({ body }) => body).end("payload")),
  "a stream factory that throws": (dispatcher, origin) =>
    dispatcher.stream({ origin, path: "/", method: "GET" }, () => JSON.parse("")),
  "a writable that fails": (dispatcher, origin) =>
    dispatcher.stream(
      { origin, path: "/", method: "GET" },
      () => new Writable({ write: (_, __, done) => done(new Error("full")) }),
    ),
  "a fetch with a form": async (dispatcher, origin) =>
    (await undici.fetch(origin, { method: "POST", body: form(), headers: { SOAPAction: "a" }, dispatcher })).text(),
  "a fetch with its own length": async (dispatcher, origin) =>
    (await undici.fetch(origin, { ...POST, headers: { "Content-Length": "5" }, dispatcher })).text(),
  "an upload whose connection is cut": observeUpload(createStartedStream, "/drop"),
  "an upload that is answered early": observeUpload(createStartedStream, "/early"),
  "an upload that is aborted": observeUpload(createStartedStream, "/hang", (_, controller) =>
    controller.abort(new Error("left")),
  ),
  "an upload that is destroyed": observeUpload(createStartedStream, "/hang", (body) => body.destroy()),
  "an upload that fails": observeUpload(createStartedStream, "/hang", (body) => body.destroy(new Error("broke"))),
  "an upload that does not destroy itself": observeUpload(
    () => createStartedStream({ autoDestroy: false }),
    "/",
    (body) => body.end(),
  ),
  "a whole upload that does not destroy itself": observeUpload(() => createEndedStream({ autoDestroy: false }), "/"),
  "an upload of a web stream": observeUpload(() => ReadableStream.from([Buffer.from("a")]), "/"),
  "an upload of a web stream that fails": observeUpload(
    () => new ReadableStream({ pull: (controller) => controller.error(new Error("broke")) }),
    "/",
  ),
  "no options": (dispatcher) =>
    new Promise((_, reject) =>
      dispatcher.dispatch(null, { onRequestStart() {}, onResponseError: (_, error) => reject(error) }),
    ),
  "no handler": (dispatcher, origin) =>
    dispatcher.compose((next) => next).dispatch({ origin, path: "/", method: "GET" }),
  ...Object.fromEntries(
    ["onResponseStart", "onResponseData", "onResponseEnd", "onResponseError"].map((name) => [
      `no ${name}`,
      dispatchWithoutMethod(name),
    ]),
  ),
};

describe.each([
  ["the interceptor", (agent) => agent.compose(backoffInterceptor(FAST_RETRIES))],
  ["BackoffAgent", (dispatcher) => new BackoffAgent({ ...FAST_RETRIES, dispatcher })],
])("%s is like undici", (_, ours) => {
  async function compare(call) {
    const { origin } = await listen(createServer(echo));
    const [expected, actual] = await Promise.all(
      [(agent) => agent, ours].map((make) => getOutcome(() => call(make(createAgent()), origin))),
    );
    expect(actual).toEqual(expected);
    return actual;
  }

  test.each(Object.entries(CALLS))("with %s", (_, call) => compare(call));

  test("with an iterator on Object.prototype", async () => {
    const server = await serve(ok);
    const dispatcher = ours(createAgent());
    let call;
    try {
      // oxlint-disable-next-line no-extend-native
      Object.prototype[Symbol.iterator] = function* () {};
      call = await put(dispatcher, server.origin, { headers: { "x-mine": "1" } });
    } finally {
      delete Object.prototype[Symbol.iterator];
    }
    expect([call.body, ...server.header("x-mine")]).toEqual(["done", "1"]);
  });

  test("under Node's fetch, as the global dispatcher, with a POST that sets its own length", async () => {
    const [server, earlier] = [await serve(ok), undici.getGlobalDispatcher()];
    onTestFinished(() => undici.setGlobalDispatcher(earlier));
    const dispatcher = ours(createAgent());
    const init = { ...POST, headers: { "Content-Length": "5" } };
    await fetch(server.url, { ...init, dispatcher });
    undici.setGlobalDispatcher(dispatcher);
    await fetch(server.url, init);
    expect([...server.header("content-length"), ...server.bodies()]).toEqual(["5", "5", "order", "order"]);
  });
});

describe("an exception from onResponseError", () => {
  const handlerError = new Error("handler failed");
  const onResponseError = () => {
    throw handlerError;
  };
  const handler = {
    onRequestStart() {},
    onResponseStart() {},
    onResponseData() {},
    onResponseEnd() {},
    onResponseError,
  };
  async function dispatchDropped(dispatcher) {
    const { origin } = await serve((response) => response.destroy());
    dispatcher.dispatch({ origin, path: "/", method: "GET" }, handler);
  }

  test.each(["agent", "dispatcher"])("is an error event on a BackoffAgent's %s", async (name) => {
    const dispatcher = createAgent();
    const emitters = { dispatcher, agent: new BackoffAgent({ ...FAST_RETRIES, dispatcher }) };
    const emitted = once(emitters[name], "error");
    await dispatchDropped(emitters.agent);
    expect(await emitted).toEqual([handlerError]);
  });

  test("is an uncaught exception under an interceptor, as it is under a plain Agent", async () => {
    const uncaught = new Promise((resolve) => process.setUncaughtExceptionCaptureCallback(resolve));
    onTestFinished(() => process.setUncaughtExceptionCaptureCallback(null));
    await dispatchDropped(createAgent().compose(backoffInterceptor(FAST_RETRIES)));
    expect(await uncaught).toBe(handlerError);
  });
});

test.each([{}, { resume: true }])("an exception while settling an attempt ends the call, with %j", async (options) => {
  const mistake = new Error("mistake");
  const headers = new Proxy(
    {},
    {
      ownKeys: vi.fn().mockImplementation(() => {
        throw mistake;
      }),
    },
  );
  const controller = { abort: vi.fn(), pause() {}, resume() {} };
  const interceptor = backoffInterceptor(options);
  const dispatch = interceptor((_, handler) => {
    handler.onRequestStart(controller, null);
    setImmediate(() => handler.onResponseStart(controller, 200, headers));
  });
  const error = await new Promise((resolve) => {
    const handler = { onRequestStart() {}, onResponseStart() {}, onResponseData() {}, onResponseEnd() {} };
    dispatch(
      { origin: "http://api.test", path: "/", method: "GET" },
      { ...handler, onResponseError: (_, error) => resolve(error) },
    );
  });
  expect([error, controller.abort.mock.calls.length, interceptor.stats().inFlight]).toEqual([mistake, 1, 0]);
});

test("a stream that has ended by the time it is sent keeps its length on a retry", async () => {
  const server = await serve((response) => response.writeHead(503).end(), ok);
  const dispatcher = createAgent().compose(backoffInterceptor(FAST_RETRIES));
  await once(undici.pipeline(server.url, { method: "PUT", dispatcher }, ({ body }) => body).end("abc"), "data");
  expect([...server.header("content-length"), ...server.bodies()]).toEqual(["3", "3", "abc", "abc"]);
});
