import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** Runs a server on loopback until the test ends. `sockets` lists every connection that it has accepted. */
export async function listen(server, scheme = "http") {
  const sockets = [];
  server.on("connection", (socket) => sockets.push(socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const { port } = server.address();
  const origin = `${scheme}://127.0.0.1:${port}`;
  return { port, origin, url: `${origin}/v1/items`, sockets };
}

/** A request listener that responds to request n with replies[n], and with the last reply from then on. */
export function createScriptedListener(replies, seen) {
  return async (request, response) => {
    const body = await buffer(request).catch(() => undefined);
    if (!body) return;
    const { method, url, headers, socket } = request;
    seen.push({ method, url, headers, body, socket, response });
    replies[Math.min(seen.length, replies.length) - 1](response, seen.at(-1));
  };
}

/** A scripted server. `seen` lists each request that has arrived whole. */
export async function serve(...replies) {
  const seen = [];
  const server = await listen(createServer(createScriptedListener(replies, seen)));
  return {
    ...server,
    seen,
    bodies: () => seen.map(({ body }) => String(body)),
    header: (name) => seen.map(({ headers }) => headers[name]),
  };
}

/** A URL that rejects connections. Its port is that of a client socket of ours, so nobody else can listen there. */
export async function createRefusedUrl() {
  const { port } = await listen(createServer());
  const socket = connect({ port, host: "127.0.0.1", localAddress: "127.0.0.1" }).on("error", () => {});
  await once(socket, "connect");
  return `http://127.0.0.1:${socket.localPort}/v1/items`;
}

/** Agent options whose DNS fails with each of these codes in order, and then finds loopback. */
export function createFailingLookup(...codes) {
  const lookup = (_host, { all }, done) => {
    const code = codes.shift();
    if (code) setImmediate(done, Object.assign(new Error(`getaddrinfo ${code}`), { code, syscall: "getaddrinfo" }));
    else setImmediate(done, null, all ? [{ address: "127.0.0.1", family: 4 }] : "127.0.0.1", 4);
  };
  return { connect: { lookup } };
}

export const reply =
  (status, headers = {}, body = "") =>
  (response) =>
    response.writeHead(status, headers).end(body);
export const ok = reply(200, {}, "done");
export const drop = (response) => response.destroy();
export const neverRespond = () => {};

/** Starts a body and never ends it. */
export const stall =
  (status, headers = {}, start = "start") =>
  (response) =>
    response.writeHead(status, headers).write(start);
