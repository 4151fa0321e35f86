// Three loopback replicas, of which the first can be given a fault. They run in a process of their own.
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";

export type Fault = "none" | "hung" | "killed" | "slow";

const SERVICE_MS = 10;
const SLOW_SERVICE_MS = 200;

const servers: Server[] = [];
let currentFault: Fault = "none";

/** Resolves to their origins. */
export async function startReplicas(): Promise<string[]> {
  for (let index = 0; index < 3; index++) {
    const getFault = () => (index ? "none" : currentFault);
    const server = createServer((_, response) => {
      if (getFault() === "hung") return;
      setTimeout(() => response.end("done"), getFault() === "slow" ? SLOW_SERVICE_MS : SERVICE_MS);
    });
    // A killed replica keeps its port, which another program could otherwise take.
    server.on("connection", (socket) => getFault() === "killed" && socket.resetAndDestroy());
    await once(server.listen(0, "127.0.0.1"), "listening");
    servers.push(server);
  }
  return servers.map((server) => `http://127.0.0.1:${(server.address() as AddressInfo).port}`);
}

export function setFault(fault: Fault): void {
  currentFault = fault;
  if (fault === "killed") servers[0]!.closeAllConnections();
}
