// One `Promise.all` through a real gateway, in real time.
import { createServer, type RequestListener } from "node:http";
import { listenOnLoopback } from "../lib/loopback.ts";
import { measureDuration } from "../lib/measure.ts";
import type { ClientFactory, KnownLimit } from "../../simulation/client-factory.ts";
import { PATH_GENERATORS } from "../../simulation/load.ts";
import type { Gateway, Listener } from "./programs.ts";

export interface Job {
  gateway: Gateway;
  /** What the gateway enforces. */
  limit: KnownLimit;
  calls: number;
  serviceMs: number;
  /** Runs in the backend's own process, before its handler. */
  wrap?: (handler: RequestListener) => RequestListener;
}

async function listen(handler: RequestListener): Promise<Listener> {
  const server = createServer(handler);
  return { origin: await listenOnLoopback(server), close: () => server.close().closeAllConnections() };
}

function getIdealMs({ limit: { perSecond, burst = 0, concurrent = Infinity }, calls, serviceMs }: Job): number {
  return perSecond ? ((calls - burst) * 1000) / perSecond : Math.ceil(calls / concurrent) * serviceMs;
}

/** A call is lost unless it gets its own path back from the backend. */
export async function runJob(job: Job, createClient: ClientFactory) {
  const { calls, serviceMs, limit, wrap = (handler) => handler } = job;
  const backend = await listen(
    wrap((request, response) => void setTimeout(() => response.end(request.url), serviceMs)),
  );
  let gateway: Listener | undefined;
  try {
    const { origin } = (gateway = await job.gateway(backend.origin));
    let [sent, served] = [0, 0];
    const client = createClient((input, init) => (sent++, fetch(input, init)), { knownLimits: { requests: limit } });
    const call = async (_: unknown, index: number) => {
      const path = PATH_GENERATORS.ids(index);
      const text = await client(origin + path)
        .then((response) => response.text())
        .catch(() => "");
      if (text === path) served++;
    };
    const ms = await measureDuration(() => Promise.all(Array.from({ length: calls }, call)));
    return {
      lostPct: (100 * (calls - served)) / calls,
      timeVsIdeal: ms / getIdealMs(job),
      rejectedPerCall: (sent - served) / calls,
    };
  } finally {
    await gateway?.close();
    backend.close();
  }
}
