// Draws the calls that a program makes.
import type { Sampler } from "../sampler.ts";

const MAX_STREAM_CALLS = 600;
const MAX_START_MS = 20_000;

/** One part of a program. Its calls are a `Promise.all`, a worker pool, or a Poisson process. */
export interface Stream {
  shape: "all" | "pool" | "arrivals";
  callCount: number;
  startMs: number;
  workerCount?: number;
  perSecond?: number;
  method: "GET" | "PUT" | "POST";
  hasIdempotencyKey?: boolean;
  route: string;
  /** The number of distinct ids in its paths. With 0, every call has the same URL. */
  idCount: number;
  tenantCount: number;
}

export interface Call {
  index: number;
  streamIndex: number;
  /** In a worker pool, the time at which the pool starts. */
  startMs: number;
  method: string;
  route: string;
  path: string;
  tenant: string;
  /** Appears only in the body of a POST, as a model or a GraphQL operation does. */
  operation: string;
}

export function drawStream({ uniform, logUniform, choose }: Sampler): Stream {
  const shape = choose("all", "pool", "arrivals", "arrivals");
  const method = choose("GET", "GET", "PUT", "POST", "POST");
  const callCount = Math.ceil(
    choose(logUniform(8, 100), logUniform(100, MAX_STREAM_CALLS), logUniform(300, MAX_STREAM_CALLS)),
  );
  return {
    shape,
    callCount,
    startMs: choose(0, uniform() * MAX_START_MS),
    ...(shape === "pool" && { workerCount: Math.floor(logUniform(1, 100)) }),
    ...(shape === "arrivals" && { perSecond: callCount / logUniform(5, 180) }),
    method,
    ...(method === "POST" && { hasIdempotencyKey: choose(false, false, true) }),
    route: choose("users", "files", "search", "chat"),
    // A PUT may be superseded by a later one to its URL, which is not a loss, so each has its own id.
    idCount: method === "PUT" ? callCount : choose(0, 3, 30, callCount),
    tenantCount: choose(1, 1, 1, 2, 5, 200),
  };
}

export function drawCalls({ uniform, choose }: Sampler, streams: Stream[]): Call[] {
  let nextIndex = 0;
  return streams.flatMap(({ callCount, startMs, perSecond, method, route, idCount, tenantCount }, streamIndex) =>
    Array.from({ length: callCount }, (_, position) => {
      if (perSecond) startMs -= (1000 * Math.log(1 - uniform())) / perSecond;
      const id = 1000 * (streamIndex + 1) + (position % idCount);
      return {
        index: nextIndex++,
        streamIndex,
        startMs,
        method,
        route,
        path: idCount ? `/v1/${route}/${id}` : `/v1/${route}`,
        tenant: `tenant-${Math.floor(uniform() * tenantCount)}`,
        operation: method === "POST" ? choose("small", "large") : "",
      };
    }),
  );
}
