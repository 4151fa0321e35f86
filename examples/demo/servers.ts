// The demo's loopback servers.
import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

export interface RunningServer extends Disposable {
  origin: string;
}

/** Listens on a free port until it is disposed. */
export async function startServer(listener: RequestListener): Promise<RunningServer> {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}

/** Fails in four ways before it responds. */
export function createFlakyListener(): RequestListener {
  const faults = [
    (response: ServerResponse) => response.writeHead(503).end(),
    (response: ServerResponse) => response.destroy(),
    (response: ServerResponse) => response.writeHead(502).end(),
    (response: ServerResponse) => response.writeHead(429, { "retry-after": "1" }).end(),
  ];
  return (_request, response) => {
    const sendFault = faults.shift();
    if (sendFault) sendFault(response);
    else response.end("Here is your report.");
  };
}

/** Accepts `limit` requests in each fixed window of a second, and rejects the rest with a 429. */
export function createRateLimitedListener(limit: number, onRejection = () => {}): RequestListener {
  let windowEnd = 0;
  let requestCount = 0;
  return (_request, response) => {
    const now = performance.now();
    if (now >= windowEnd) [windowEnd, requestCount] = [now + 1000, 0];
    if (++requestCount <= limit) return void response.end();
    onRejection();
    response.writeHead(429, { "retry-after": "1" }).end();
  };
}
