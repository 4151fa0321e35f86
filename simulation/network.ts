// A simulated transport. Every request of a simulation passes through it, so it avoids `Request` and `Headers` copies.
import { normalizeDelay, getTimeMs, type Random } from "./clock.ts";
import type { SimulatedRequest, SimulatedResponse } from "./upstreams.ts";

export const ORIGIN = "https://api.test";

export interface Network {
  fetch: typeof fetch;
  /** Every request that reached the upstream. */
  log: { timeMs: number; status: number }[];
  /** The paths, with their queries, whose success has reached a caller. */
  served: Set<string>;
}

/** Each function draws the milliseconds of one part of a round trip. An omitted part takes no time. */
export interface NetworkLatency {
  drawRequestMs?: () => number;
  /** The service time of a response that has no `serviceMs`. */
  drawServiceMs?: () => number;
  drawResponseMs?: () => number;
}

type AsyncUpstream = (request: SimulatedRequest) => SimulatedResponse | Promise<SimulatedResponse>;

/** Draws a latency uniformly from 0.5 to 1.5 times `meanMs`. */
export const drawLatency = (meanMs: number, random: Random): number => meanMs * (0.5 + random());

/** Draws a network latency within 20% of `meanMs`, in each direction. */
export function createJitteredLatency(meanMs: number, random: Random): NetworkLatency {
  const drawMs = () => meanMs * (0.8 + 0.4 * random());
  return { drawRequestMs: drawMs, drawResponseMs: drawMs };
}

function findHeader(headers: HeadersInit = {}, name: string): string | null {
  if (headers instanceof Headers) return headers.get(name);
  const lowerCaseName = name.toLowerCase();
  const entries = Array.isArray(headers) ? headers : Object.entries(headers);
  return entries.find(([key]) => key.toLowerCase() === lowerCaseName)?.[1] ?? null;
}

const getDelayMs = (ms: number | undefined) => (ms === undefined ? 0 : normalizeDelay(ms));

function runAfter(ms: number, callback: () => void): void {
  if (ms) setTimeout(callback, ms);
  else callback();
}

/** Wraps an upstream in a `fetch` function. An abort rejects at once, but the request still reaches the upstream. */
export function createNetwork(
  upstream: AsyncUpstream,
  { drawRequestMs, drawServiceMs, drawResponseMs }: NetworkLatency,
): Network {
  const log: Network["log"] = [];
  const served = new Set<string>();

  const fetch: Network["fetch"] = (input, init) =>
    new Promise((resolve, reject) => {
      const request = input instanceof Request ? new Request(input, init) : (init ?? {});
      const { origin, pathname: path, search: query } = new URL(input instanceof Request ? input.url : input);
      // A copy of a Request follows its source's signal only until it is garbage collected.
      const signal = init?.signal ?? (input instanceof Request ? input.signal : undefined);
      signal?.throwIfAborted();
      const onAbort = () => reject(signal?.reason);
      signal?.addEventListener("abort", onAbort);

      function sendRequest(body: string) {
        const { method = "GET", headers } = request;
        const getHeader = (name: string) => findHeader(headers, name);
        runAfter(getDelayMs(drawRequestMs?.()), () => {
          const timeMs = getTimeMs();
          const response = upstream({ timeMs, method, origin, path, query, body, getHeader });
          if (response instanceof Promise) response.then((value) => sendResponse(timeMs, value), reject);
          else sendResponse(timeMs, response);
        });
      }

      function sendResponse(
        timeMs: number,
        { status, headers, error, serviceMs = drawServiceMs?.() }: SimulatedResponse,
      ) {
        log.push({ timeMs, status });
        if (serviceMs === Infinity) return;
        runAfter(getDelayMs(serviceMs) + getDelayMs(drawResponseMs?.()), () => {
          signal?.removeEventListener("abort", onAbort);
          if (error) return reject(error);
          if (status === 200 && !signal?.aborted) served.add(path + query);
          resolve(new Response(null, { status, headers }));
        });
      }

      const body = request.body ?? "";
      if (typeof body === "string") sendRequest(body);
      else new Response(body).text().then(sendRequest).catch(reject);
    });
  return { fetch, log, served };
}
