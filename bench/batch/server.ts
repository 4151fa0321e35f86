// The simulation's rate-limited upstream, behind real sockets and on the real clock.
import { createServer } from "node:http";
import { listenOnLoopback } from "../lib/loopback.ts";
import { createLimitedUpstream, type LimitConfig } from "../../simulation/rate-limited-upstream.ts";
import { drawLatency } from "../../simulation/network.ts";

const statuses: number[] = [];
export const getSentStatuses = () => statuses;

export function listen(limiter: LimitConfig, latencyMs: number): Promise<string> {
  const upstream = createLimitedUpstream(limiter);
  const server = createServer((_request, response) => {
    const { status, headers } = upstream({ timeMs: performance.now() });
    statuses.push(status);
    setTimeout(() => response.writeHead(status, headers).end(), drawLatency(latencyMs, Math.random));
  });
  return listenOnLoopback(server);
}
