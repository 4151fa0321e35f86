// Simulated servers. Each is a function from a request to its response, and reads no clock.
import type { Random } from "./clock.ts";

export interface SimulatedRequest {
  /** Milliseconds since the run began. */
  timeMs: number;
  method: string;
  origin: string;
  path: string;
  /** With its `?`, or empty. */
  query: string;
  body: string;
  getHeader(name: string): string | null;
}

export interface SimulatedResponse {
  status: number;
  headers?: Record<string, string>;
  /** The service time, which overrides the network's default. With `Infinity`, the server never responds. */
  serviceMs?: number;
  /** What the transport rejects with, in place of a response. */
  error?: Error;
}

export type Upstream = (request: SimulatedRequest) => SimulatedResponse;
/** An upstream that treats all requests alike. */
export type UniformUpstream = (request: Pick<SimulatedRequest, "timeMs">) => SimulatedResponse;

export const OK: SimulatedResponse = { status: 200 };
export const UNAVAILABLE: SimulatedResponse = { status: 503 };

/** Fails each request independently. */
export function createFlakyUpstream(ratio: number, random: Random): () => SimulatedResponse {
  return () => (random() < ratio ? UNAVAILABLE : OK);
}

/** Fails every request from `startMs` until `endMs`. */
export function createOutageUpstream(startMs: number, endMs: number): UniformUpstream {
  return ({ timeMs }) => (timeMs >= startMs && timeMs < endMs ? UNAVAILABLE : OK);
}

export interface QueueConfig {
  perSecond: number;
  backlogMs: number;
  stallAt: number;
  stallMs: number;
  /** The latency of a request when the queue is empty. @default 20 */
  latencyMs?: number;
}

/** Serves in order at `perSecond`, even aborted requests; sheds load past `backlogMs`; stalls once. */
export function createQueueingUpstream({
  perSecond,
  backlogMs,
  stallAt,
  stallMs,
  latencyMs = 20,
}: QueueConfig): UniformUpstream {
  const resumeAt = stallAt + stallMs;
  let freeAt = 0;
  return ({ timeMs }) => {
    const queuedFrom = timeMs >= stallAt ? Math.max(timeMs, resumeAt) : timeMs;
    if (freeAt - queuedFrom > backlogMs) return UNAVAILABLE;
    freeAt = Math.max(freeAt, queuedFrom) + 1000 / perSecond;
    return { status: 200, serviceMs: freeAt - timeMs + latencyMs };
  };
}
