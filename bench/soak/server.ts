// A server that misbehaves at random, and checks what it is sent.
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { listenOnLoopback } from "../lib/loopback.ts";
import { createSeededRandom } from "../../simulation/clock.ts";
import { getBody, ENDLESS_BODY_STATUS } from "./content.ts";

interface Behavior {
  probability: number;
  /** Whether the request takes effect. */
  isProcessed: boolean;
  respond(response: ServerResponse, body: string): unknown;
}

const STALL_MS = 1000;

const respondWith =
  (status: number, headers = {}) =>
  (response: ServerResponse, body: string) =>
    response.writeHead(status, { etag: '"1"', ...headers }).end(body);
const reset = (response: ServerResponse) => response.socket?.resetAndDestroy();
const stall = (response: ServerResponse) => setTimeout(() => response.destroy(), STALL_MS);
const sendHalfThen = (end: (response: ServerResponse) => unknown) => (response: ServerResponse, body: string) =>
  response
    .writeHead(200, { "content-length": body.length, etag: '"1"' })
    .write(body.slice(0, body.length >> 1), () => end(response));

const SUCCESS: Behavior = { probability: 1, isProcessed: true, respond: respondWith(200) };
const FAULTS: Behavior[] = [
  { probability: 0.01, isProcessed: false, respond: reset },
  { probability: 0.01, isProcessed: true, respond: reset },
  { probability: 0.005, isProcessed: true, respond: stall },
  { probability: 0.02, isProcessed: false, respond: respondWith(503) },
  { probability: 0.02, isProcessed: true, respond: respondWith(500) },
  {
    probability: 0.002,
    isProcessed: false,
    respond: (response, body) => response.writeHead(ENDLESS_BODY_STATUS).write(body),
  },
  { probability: 0.002, isProcessed: false, respond: respondWith(429) },
  { probability: 0.003, isProcessed: false, respond: respondWith(429, { "retry-after-ms": 20 }) },
  { probability: 0.005, isProcessed: true, respond: sendHalfThen((response) => response.destroy()) },
  { probability: 0.002, isProcessed: true, respond: sendHalfThen(stall) },
];

const random = createSeededRandom(1);
const counters = { requests: 0, faults: 0, postsRepeated: 0, bodiesDiffering: 0 };
/** The `Idempotency-Key`, if any, under which each POST has taken effect. */
const processed = new Map<number, unknown>();

function drawBehavior(): Behavior {
  let remainder = random();
  return FAULTS.find(({ probability }) => (remainder -= probability) < 0) ?? SUCCESS;
}

function processPost(id: number, key: unknown): void {
  if (processed.has(id) && !(key && key === processed.get(id))) counters.postsRepeated++;
  processed.set(id, key);
}

async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const received = await text(request).catch(() => undefined);
  if (received === undefined) return;
  const id = Number(request.url?.split("/").at(-1));
  const body = getBody(id);
  const behavior = drawBehavior();
  counters.requests++;
  if (behavior !== SUCCESS) counters.faults++;
  if (request.method !== "GET" && received !== body) counters.bodiesDiffering++;
  if (request.method === "POST" && behavior.isProcessed) processPost(id, request.headers["idempotency-key"]);
  behavior.respond(response, body);
}

const server = createServer((request, response) => void handle(request, response));

export const listen = () => listenOnLoopback(server);
export const countOpenSockets = () => promisify(server.getConnections.bind(server))();
export const getCounters = () => counters;
