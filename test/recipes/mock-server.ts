import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface ReceivedRequest {
  url: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
  receivedAt: number;
}

export type Handler = (response: ServerResponse, request: ReceivedRequest) => unknown;

export const sendJson =
  (status: number, body: unknown = {}, headers = {}): Handler =>
  (response) =>
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));

export const resetConnection: Handler = (response) => response.destroy();

/** Starts a loopback server for one test. It uses each handler for one request, and then repeats the last. */
export async function startServer(...handlers: Handler[]): Promise<{ url: string; received: ReceivedRequest[] }> {
  const received: ReceivedRequest[] = [];
  const server = createServer((request, response) => {
    const handleBody = (body: Buffer) => {
      const count = received.push({ url: request.url!, headers: request.headers, body, receivedAt: Date.now() });
      (handlers[count - 1] ?? handlers.at(-1)!)(response, received.at(-1)!);
    };
    buffer(request).then(handleBody, () => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, received };
}
