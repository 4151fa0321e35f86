import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";

/** Listens on a free loopback port, and returns the origin. */
export async function listenOnLoopback(server: Server): Promise<string> {
  // Only the client closes idle connections, so one that it leaks stays countable.
  server.keepAliveTimeout = 0;
  await once(server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
