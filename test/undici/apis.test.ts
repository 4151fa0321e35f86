import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import { createSecureServer, constants as h2 } from "node:http2";
import { Readable, Stream, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { backoffInterceptor } from "backoff-fetch/undici";
import * as undici from "undici";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createAgent, getError, POST, FAST_RETRIES, readText } from "../support/adapters.ts";
import { createSelfSignedCertificate } from "../support/certificate.ts";
import { listen, ok, createRefusedUrl, reply, createScriptedListener, serve, neverRespond } from "../support/server.ts";
import { sleepBriefly, createManualClock, waitUntil } from "../support/time.ts";

const createDispatcher = (options = {}, agentOptions = {}) =>
  createAgent(agentOptions).compose(backoffInterceptor({ ...FAST_RETRIES, ...options }));
const PUT = { method: "PUT", body: "payload" };
const readBody = async (call) => (await call).body.text();

describe("a PUT is retried under", () => {
  test.each([
    ["request", (url, dispatcher) => readBody(undici.request(url, { ...PUT, dispatcher }))],
    ["undici's fetch", (url, dispatcher) => readText(undici.fetch(url, { ...PUT, dispatcher }))],
    ["Node's fetch", (url, dispatcher) => readText(fetch(url, { ...PUT, dispatcher }))],
    [
      "pipeline",
      (url, dispatcher) => text(undici.pipeline(url, { method: "PUT", dispatcher }, ({ body }) => body).end("payload")),
    ],
    [
      "stream",
      async (url, dispatcher) => {
        let received = "";
        const write = (chunk, _, done) => ((received += chunk), done());
        await undici.stream(url, { ...PUT, dispatcher }, () => new Writable({ write }));
        return received;
      },
    ],
    [
      "setGlobalDispatcher",
      (url, dispatcher) => {
        const earlier = undici.getGlobalDispatcher();
        onTestFinished(() => undici.setGlobalDispatcher(earlier));
        undici.setGlobalDispatcher(dispatcher);
        return readText(fetch(url, PUT));
      },
    ],
  ])("%s", async (_, send) => {
    const server = await serve(reply(503, {}, "busy"), ok);
    expect([await send(server.url, createDispatcher()), ...server.bodies()]).toEqual(["done", "payload", "payload"]);
  });

  test("a Pool, whose requests name no origin", async () => {
    const server = await serve(reply(503), ok);
    const pool = new undici.Pool(server.origin);
    onTestFinished(() => pool.destroy());
    expect(await readBody(pool.compose(backoffInterceptor(FAST_RETRIES)).request({ path: "/", ...PUT }))).toBe("done");
  });

  test("a MockAgent", async () => {
    const mock = new undici.MockAgent();
    mock.disableNetConnect();
    for (const status of [503, 200])
      mock
        .get("https://api.test")
        .intercept({ path: "/", ...PUT })
        .reply(status, "mock");
    const dispatcher = mock.compose(backoffInterceptor(FAST_RETRIES));
    expect((await undici.fetch("https://api.test/", { ...PUT, dispatcher })).status).toBe(200);
  });
});

describe("a request", () => {
  test.each([
    ["a flat list", () => ["x-mine", "1"]],
    ["a Map", () => new Map([["x-mine", "1"]])],
    ["an iterator that can be read once", () => [["x-mine", "1"]].values()],
  ])("keeps headers given as %s, and its query", async (_, headers) => {
    const server = await serve(reply(503), ok);
    const options = { origin: server.origin, path: "/", query: { a: 1 }, method: "POST", headers: headers() };
    await readBody(createDispatcher({ idempotencyKey: true }).request(options));
    expect(server.seen).toMatchObject(Array(2).fill({ url: "/?a=1", headers: { "x-mine": "1" } }));
  });

  test("may have a legacy stream for its body, as the form-data package makes", async () => {
    const server = await serve(reply(503), ok);
    const body = new Stream();
    const call = undici.request(server.url, { method: "PUT", body, dispatcher: createDispatcher() });
    body.emit("data", Buffer.from("payload"));
    body.emit("end");
    await call;
    expect(server.bodies()).toEqual(["payload", "payload"]);
  });

  test("shows no password of its origin in an event", async () => {
    const server = await serve(reply(503), ok);
    const onEvent = vi.fn();
    const origin = `http://user:secret@127.0.0.1:${server.port}/`;
    await createDispatcher({ onEvent }).request({ origin, path: "/", method: "GET" });
    expect(onEvent.mock.calls).toMatchObject([[{ origin: server.origin }]]);
  });

  test("may be aborted by an EventEmitter", async () => {
    const [server, signal, onRetry] = [await serve(reply(503)), new EventEmitter(), vi.fn()];
    const dispatcher = createDispatcher({ clock: createManualClock(), onRetry });
    const call = getError(undici.stream(server.url, { signal, dispatcher }, () => new Writable()));
    await waitUntil(() => onRetry.mock.calls.length);
    signal.emit("abort");
    expect(await call).toBeInstanceOf(undici.errors.RequestAbortedError);
  });

  test("is not retried on an agent that has closed meanwhile", async () => {
    const server = await serve(reply(503));
    const onRetry = vi.fn(() => void dispatcher.close());
    const dispatcher = createDispatcher({ onRetry });
    expect((await getError(undici.request(server.url, { dispatcher }))).code).toMatch(/UND_ERR_(CLOSED|DESTROYED)/);
    expect(onRetry).toHaveBeenCalledTimes(1);
  });
});

describe("a POST that was never sent is retried", () => {
  test("when its connection is refused, and its stream is closed in the end", async () => {
    const [body, onRetry] = [Readable.from(["order"]), vi.fn()];
    const call = undici.request(await createRefusedUrl(), {
      method: "POST",
      body,
      dispatcher: createDispatcher({ onRetry }),
    });
    expect([(await getError(call)).code, onRetry.mock.calls.length, body.destroyed]).toEqual(["ECONNREFUSED", 2, true]);
  });

  test("when it times out in the pool's queue, and only the retry is sent", async () => {
    const [server, clock, onRetry] = [await serve(neverRespond, ok), createManualClock(), vi.fn()];
    const dispatcher = createDispatcher({ clock, onRetry }, { connections: 1 });
    const blocker = undici.request(server.url, { dispatcher });
    await waitUntil(() => server.seen.length);
    const call = undici.request(server.url, { ...POST, dispatcher, backoff: { attemptTimeout: 100 } });
    await clock.advance(101);
    server.seen[0].response.end();
    await Promise.all([blocker, call]);
    expect([server.bodies(), onRetry.mock.calls.length]).toEqual([["", "order"], 1]);
  });
});

describe.each([{}, { resume: true, maxBuffer: Infinity }])("a response passes intact, with %j", (options) => {
  test("informational responses, trailers and repeated Set-Cookie", async () => {
    const hinted = (status) => (response) => {
      response.writeEarlyHints({ link: "</a.css>; rel=preload" });
      response.writeHead(status, { "set-cookie": ["a=1", "b=2"], trailer: "x-sum" }).addTrailers({ "x-sum": status });
      response.end("body");
    };
    const server = await serve(hinted(503), hinted(200));
    const [dispatcher, onInfo] = [createDispatcher(options, {}), vi.fn()];
    const { headers, body, trailers } = await undici.request(server.url, { dispatcher, onInfo });
    expect([await body.text(), headers["set-cookie"], trailers]).toEqual(["body", ["a=1", "b=2"], { "x-sum": "200" }]);
    expect(onInfo.mock.calls).toMatchObject(Array(2).fill([{ statusCode: 103 }]));
    for (const send of [fetch, undici.fetch]) {
      expect((await send(server.url, { dispatcher })).headers.getSetCookie()).toEqual(["a=1", "b=2"]);
    }
  });

  test.each([
    ["request", undici.request],
    ["fetch", fetch],
  ])("backpressure, under %s", async (_, send) => {
    const [chunk, chunks] = [Buffer.alloc(2 ** 18), 256];
    let sent = 0;
    const source = function* () {
      while (sent++ < chunks) yield chunk;
    };
    const server = await serve(reply(503), (response) => Readable.from(source(), { objectMode: false }).pipe(response));
    const response = await send(server.url, { dispatcher: createDispatcher(options) });
    for (let before = -1; before < sent; await sleepBriefly()) before = sent;
    expect(sent).toBeLessThan(chunks);
    let received = 0;
    for await (const { length } of response.body) received += length;
    expect(received).toBe(chunk.length * chunks);
  });
});

test("an upload goes on after its response has createStartedStream", async () => {
  const { url } = await listen(createServer((request, response) => request.pipe(response)));
  const duplex = undici.pipeline(url, { method: "PUT", dispatcher: createDispatcher() }, ({ body }) => body);
  duplex.write("pay");
  await once(duplex, "readable");
  expect(await text(duplex.end("load"))).toBe("payload");
});

test("undici's own headersTimeout is a transient failure", async () => {
  const [server, onRetry] = [await serve(neverRespond, ok), vi.fn()];
  const dispatcher = createDispatcher({ onRetry, retries: 8 }, { headersTimeout: 1 });
  expect(await readBody(undici.request(server.url, { dispatcher }))).toBe("done");
  expect(onRetry.mock.calls[0]).toMatchObject([{ reason: "timeout" }]);
});

test("an upgrade passes through", async () => {
  const upgrading = createServer().on("upgrade", (_, socket) => {
    socket.write("HTTP/1.1 101 Switching Protocols\r\nconnection: upgrade\r\nupgrade: echo\r\n\r\n");
    socket.pipe(socket);
  });
  const { url } = await listen(upgrading);
  const { socket } = await undici.upgrade(url, { protocol: "echo", dispatcher: createDispatcher() });
  socket.write("hello");
  expect(String(await once(socket, "data"))).toBe("hello");
  socket.destroy();
});

describe("over HTTP/2", () => {
  async function serveH2(...replies) {
    const seen = [];
    const { url } = await listen(
      createSecureServer(createSelfSignedCertificate(), createScriptedListener(replies, seen)),
      "https",
    );
    const shouldRetry = async ({ response }) => void (await response?.text());
    const agentOptions = { allowH2: true, connect: { rejectUnauthorized: false } };
    return { url, seen, dispatcher: createDispatcher({ shouldRetry }, agentOptions) };
  }
  const reset = (code) => (response) => response.stream.on("error", () => {}).close(code);

  test.each([
    ["undici's", undici.fetch],
    ["Node's", fetch],
  ])("%s fetch gets its retry and its headers", async (_, send) => {
    const { url, seen, dispatcher } = await serveH2(
      reply(503, {}, "busy"),
      reply(200, { "set-cookie": ["a=1", "b=2"] }),
    );
    const response = await send(url, { ...PUT, dispatcher });
    expect([response.status, response.headers.getSetCookie()]).toEqual([200, ["a=1", "b=2"]]);
    expect(seen.map(({ body }) => String(body))).toEqual(["payload", "payload"]);
  });

  test("a POST is retried after a refused stream, and not after any other reset", async () => {
    const { url, seen, dispatcher } = await serveH2(
      reset(h2.NGHTTP2_REFUSED_STREAM),
      reset(h2.NGHTTP2_INTERNAL_ERROR),
      ok,
    );
    await getError(undici.fetch(url, { ...POST, dispatcher }));
    expect(seen).toHaveLength(2);
  });
});

test("a stream that has ended keeps its length", async () => {
  const server = await serve(reply(503), ok);
  const body = new Readable();
  body.push("abc");
  body.push(null);
  await undici.request(server.url, { method: "PUT", body, dispatcher: createDispatcher() });
  expect(server.header("content-length")).toEqual(["3", "3"]);
  expect(server.bodies()).toEqual(["abc", "abc"]);
});

test("an invalid credential is rejected with undici's error, which does not quote it", async () => {
  const server = await serve(ok);
  const dispatcher = createDispatcher({ scope: () => undefined });
  const error = await getError(undici.request(server.url, { dispatcher, headers: { authorization: "sec\nret" } }));
  expect(error.message).toBe("invalid authorization header");
});
