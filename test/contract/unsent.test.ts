// Which failures prove that a request was never processed, through real proxies and HTTP/2 servers.
import { createServer } from "node:http";
import { createSecureServer } from "node:http2";
import { connect } from "node:net";
import axios from "axios";
import { createBackoffFetch } from "backoff-fetch";
import { backoffAxios } from "backoff-fetch/axios";
import { backoffPlugin } from "backoff-fetch/ky";
import { BackoffAgent, backoffInterceptor } from "backoff-fetch/undici";
import ky from "ky";
import * as undici from "undici";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createAgent, IS_UNDICI_7, POST, FAST_RETRIES } from "../support/adapters.ts";
import { createSelfSignedCertificate } from "../support/certificate.ts";
import { drop, createFailingLookup, listen, ok, createRefusedUrl, reply, serve } from "../support/server.ts";
import { createManualClock, sleepBriefly, waitUntil } from "../support/time.ts";

const createFetchOver = (dispatcher) => (input, init) =>
  fetch(input, { ...init, dispatcher: new BackoffAgent({ dispatcher }) });
const createInterceptedHost = (send) => (agent, options) => {
  const dispatcher = agent.compose(backoffInterceptor(options));
  return (url, init) => send(url, { ...init, dispatcher });
};
const HOSTS = {
  "undici request": createInterceptedHost(undici.request),
  "undici's fetch": createInterceptedHost(undici.fetch),
  "our fetch over our undici dispatcher": (agent, options) =>
    createBackoffFetch({ ...options, fetch: createFetchOver(agent) }),
  "ky over our undici dispatcher": (agent, options) =>
    ky.create({ fetch: createFetchOver(agent), throwHttpErrors: false }).extend(backoffPlugin(options)),
  "axios over our undici dispatcher"(agent, options) {
    const api = axios.create({ adapter: "fetch", env: { fetch: createFetchOver(agent) }, validateStatus: null });
    backoffAxios(api, options);
    return (url, { body, ...init } = {}) => api(url, { ...init, data: body });
  },
};

/** `send` gives the status or "error". */
function createClient(host, agent, options = {}) {
  const onRetry = vi.fn();
  const send = host(agent, { ...FAST_RETRIES, budget: false, pacing: false, onRetry, ...options });
  const getStatus = (response) => response.status ?? response.statusCode;
  return { send: (url, init) => send(url, init).then(getStatus, () => "error"), retries: onRetry.mock.calls };
}

/** A proxy that fails each CONNECT in order with these statuses, or drops it, and then tunnels to the server. */
async function startProxy(server, ...failures) {
  const proxy = createServer().on("connect", (_, socket) => {
    const failure = failures.shift();
    socket.on("error", () => {});
    if (failure) return void socket.end(failure === "drop" ? "" : `HTTP/1.1 ${failure} No\r\n\r\n`);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(server.port, "127.0.0.1").on("error", () => {})).pipe(socket);
  });
  const agent = new undici.ProxyAgent({ uri: (await listen(proxy)).origin, proxyTunnel: true });
  onTestFinished(() => agent.destroy());
  return agent;
}

async function serveH2(onStream) {
  const server = createSecureServer(createSelfSignedCertificate()).on("stream", (stream, headers) => {
    onStream(
      stream.on("error", () => {}),
      headers,
    );
  });
  const agent = createAgent({ allowH2: true, connections: 1, pipelining: 10, connect: { rejectUnauthorized: false } });
  return { ...(await listen(server, "https")), agent };
}
const respondOk = (stream) => stream.resume().respond({ ":status": 200 }, { endStream: true });

describe.each(Object.entries(HOSTS))("%s", (name, host) => {
  test.each([429, 502, 503, "drop"])("retries a POST whose CONNECT got a %s", async (failure) => {
    const server = await serve(ok);
    const { send } = createClient(host, await startProxy(server, failure, failure));
    expect([await send(server.url, POST), ...server.bodies()]).toEqual([200, "order"]);
  });

  test.each([403, 407])("takes a proxy's %i as final", async (failure) => {
    const server = await serve(ok);
    const { send, retries } = createClient(host, await startProxy(server, failure));
    expect([await send(server.url), retries.length]).toEqual(["error", 0]);
  });

  test("does not repeat a POST that went through the tunnel", async () => {
    const server = await serve(drop, ok);
    const { send } = createClient(host, await startProxy(server));
    expect([await send(server.url, POST), server.seen.length]).toEqual(["error", 1]);
  });

  test("retries a POST whose name was not found", async () => {
    const server = await serve(ok);
    const { send } = createClient(host, createAgent(createFailingLookup("EAI_AGAIN")));
    expect([await send(`http://api.test:${server.port}/`, POST), ...server.bodies()]).toEqual([200, "order"]);
  });

  test("sends only the retry of a POST that timed out before it had a connection", async () => {
    const [server, lookups] = [await serve(ok), []];
    const resolveLoopback = (done) => done(null, [{ address: "127.0.0.1", family: 4 }]);
    const lookup = (_host, _options, done) => lookups.push(done) > 1 && lookups.splice(0).forEach(resolveLoopback);
    // ky's timers do not follow the clock.
    const [clock, attemptTimeout] = [createManualClock(), 500];
    const options = name.startsWith("ky") ? { attemptTimeout } : { attemptTimeout, clock };
    const { send, retries } = createClient(host, createAgent({ connect: { lookup } }), options);
    const call = send(`http://api.test:${server.port}/`, POST);
    await waitUntil(() => lookups.length);
    await clock.advance(attemptTimeout + 100);
    expect(await call).toBe(200);
    await sleepBriefly();
    expect([retries.length, ...server.bodies()]).toEqual([1, "order"]);
  });

  test.each([303, 307])("does not repeat a POST that a %i sent on to a dead server", async (status) => {
    const server = await serve(reply(status, { location: await createRefusedUrl() }));
    const agent =
      name === "undici request"
        ? createAgent().compose(undici.interceptors.redirect({ maxRedirections: 2 }))
        : createAgent();
    await createClient(host, agent).send(server.url, POST);
    expect(server.seen).toHaveLength(1);
  });

  describe("over HTTP/2", () => {
    test("retries a POST above the last stream of a GOAWAY", async () => {
      const processed = [];
      // undici 8 may replay one itself.
      let rejections = 2;
      const { url, agent } = await serveH2((stream, headers) => {
        if (headers[":method"] === "GET") return respondOk(stream);
        if (rejections-- > 0) return stream.session.goaway(0, stream.id - 2);
        processed.push(stream.id);
        respondOk(stream);
      });
      // Node sends no GOAWAY for stream 0, so each connection begins with a GET.
      const beforeAttempt = async () =>
        void (await agent.request({ origin: new URL(url).origin, path: "/", method: "GET" }));
      const { send } = createClient(host, agent, { beforeAttempt });
      const body = name === "undici request" ? ["order"].values() : "order";
      expect([await send(url, { ...POST, body }), processed.length]).toEqual([200, 1]);
    });

    test.each([0, 2])("never repeats a POST that a GOAWAY with code %i has covered", async (code) => {
      let seen = 0;
      const { url, agent } = await serveH2((stream) => {
        const { session } = stream;
        seen++;
        session.on("error", () => {}).goaway(code, stream.id);
        void sleepBriefly().then(() => session.destroy());
      });
      const { send } = createClient(host, agent);
      expect([await send(url, POST), seen]).toEqual(["error", 1]);
    });

    // undici 7 does not send two POSTs on a connection at once.
    test.skipIf(IS_UNDICI_7)("distinguishes two POSTs on either side of one GOAWAY", async () => {
      const [streams, paths] = [[], []];
      const { origin, agent } = await serveH2((stream, headers) => {
        paths.push(headers[":path"]);
        if (streams.push(stream) > 2) return respondOk(stream);
        if (streams.length < 2) return;
        const { session } = stream;
        session.goaway(0, streams[0].id);
        void waitUntil(() => paths.length > 2).then(() => session.destroy());
      });
      const { send } = createClient(host, agent);
      const covered = send(`${origin}/covered`, POST);
      await waitUntil(() => paths.length);
      const body = name === "undici request" ? ["order"].values() : "order";
      expect([await send(`${origin}/above`, { ...POST, body }), await covered]).toEqual([200, "error"]);
      expect(paths).toEqual(["/covered", "/above", "/above"]);
    });

    // undici 7 throws this where nothing can catch it.
    test.skipIf(IS_UNDICI_7)(
      "takes a header that it forbids as final, and retries the calls that it caused to fail",
      async () => {
        let seen = 0;
        const { url, agent } = await serveH2((stream) => seen++ && respondOk(stream));
        const { send, retries } = createClient(host, agent);
        const concurrentCall = send(url, { headers: { te: "trailers" } });
        await waitUntil(() => seen);
        expect([await send(url, { headers: { te: "gzip" } }), await concurrentCall, retries.length]).toEqual([
          "error",
          200,
          1,
        ]);
      },
    );
  });
});

describe("undici's idempotent: false", () => {
  const send = (url, init, options) =>
    createClient(HOSTS["undici request"], createAgent(options)).send(url, { ...init, idempotent: false });

  test.each([
    ["a GET that got a 503", {}, reply(503), 503],
    ["a PUT that was dropped", { method: "PUT" }, drop, "error"],
    ["a POST with a key", { ...POST, headers: { "idempotency-key": "k" } }, reply(503), 503],
    ["nothing that was rejected", {}, reply(429), 200],
  ])("ends %s", async (_, init, failure, last) => {
    expect(await send((await serve(failure, ok)).url, init)).toBe(last);
  });

  test("ends nothing that was never sent", async () => {
    expect(await send(`http://api.test:${(await serve(ok)).port}/`, {}, createFailingLookup("EAI_AGAIN"))).toBe(200);
  });
});
