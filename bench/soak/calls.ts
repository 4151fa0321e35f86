// Makes the soak's calls, and classifies the outcome of each.
import { isCancel } from "axios";
import { type BackoffEvent, type BackoffOptions, exponential } from "backoff-fetch";
import { createPool } from "backoff-fetch/pool";
import type { Adapter, Init, AdapterResponse } from "../lib/adapters.ts";
import { type Random, createSeededRandom } from "../../simulation/clock.ts";
import { getBody, ENDLESS_BODY_STATUS } from "./content.ts";
import { StatsChecker } from "./stats-checker.ts";

export type Outcome =
  "succeeded" | "failed" | "aborted" | "not sent" | "unsettled" | "not retried" | "wrong body" | "wrong error";

/** Longer than any wait that the clients' options allow. */
const SETTLE_TIMEOUT_MS = 60_000;
const TENANTS = 256;
const ABORT_RATIO = 0.02;
const ABORT_WITHIN_MS = 200;
/** The errors that the server's faults cause. Any other is a fault of the client. */
const EXPECTED_ERROR = /^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH|TimeoutError)$/;

function createStream(text: string): ReadableStream<Uint8Array> {
  const half = text.length >> 1;
  return new Blob([text.slice(0, half), text.slice(half)]).stream();
}

const REQUESTS: ((id: number) => Init)[] = [
  () => ({}),
  () => ({}),
  () => ({}),
  (id) => ({ method: "PUT", body: getBody(id) }),
  (id) => ({ method: "PUT", body: createStream(getBody(id)), duplex: "half" }),
  (id) => ({ method: "POST", body: getBody(id) }),
  (id) => ({ method: "POST", body: createStream(getBody(id)), duplex: "half" }),
  (id) => ({ method: "POST", body: getBody(id), headers: { "idempotency-key": `key-${id}` } }),
];

const pick = <T>(list: T[], random: Random): T => list[Math.floor(random() * list.length)]!;

function isExpected(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code = "" } = error as NodeJS.ErrnoException;
  return EXPECTED_ERROR.test(code) || EXPECTED_ERROR.test(error.name) || isExpected(error.cause);
}

async function classifyResponse({ status, body }: AdapterResponse, id: number, init: Init): Promise<Outcome> {
  // At these fault probabilities no call uses all its retries.
  const failure = init.method === "POST" && !init.headers?.["idempotency-key"] ? "failed" : "not retried";
  let text = "";
  for await (const chunk of body ?? []) {
    if (status === ENDLESS_BODY_STATUS) return failure;
    text += Buffer.from(chunk).toString();
  }
  if (text === getBody(id)) return status === 200 ? "succeeded" : failure;
  if (status === 429 && text.includes("did not send")) return "not sent";
  console.error(`Call ${id}, a ${init.method ?? "GET"}, got a ${status} with ${JSON.stringify(text.slice(0, 200))}`);
  return "wrong body";
}

/** On a busy machine timeouts look like an outage, which would outlast so short a schedule. */
const SHORT_DELAYS = {
  schedule: exponential({ baseDelay: 10 }),
  maxWait: SETTLE_TIMEOUT_MS / 2,
  outageTimeout: SETTLE_TIMEOUT_MS / 2,
};
/** A timeout, a hedge, a resumed or buffered body, a queue and a pool each take their own path through an adapter. */
const createClientOptions = (origin: string): BackoffOptions[] => [
  SHORT_DELAYS,
  { ...SHORT_DELAYS, attemptTimeout: 700 },
  { ...SHORT_DELAYS, attemptTimeout: 700, resume: true, hedge: true, idempotencyKey: true },
  {
    ...SHORT_DELAYS,
    attemptTimeout: 700,
    // Near this client's offered load, so that a queue repeatedly forms and drains.
    limit: [
      { max: 50, per: 100 },
      { max: 1000, per: 1000, burst: 100, unit: "tokens" },
    ],
    cost: ({ method }) => ({ tokens: method === "GET" ? 1 : 3 }),
    concurrency: { max: 16, until: "body" },
  },
  {
    ...SHORT_DELAYS,
    idleTimeout: 2000,
    bufferResponse: true,
    limit: { max: 5000, per: 1000, burst: 500, unit: "tokens" },
    cost: () => ({ tokens: 3 }),
    actualCost: () => ({ tokens: 1 }),
    orderKey: ({ url }) => String(url).slice(-3),
  },
  { ...SHORT_DELAYS, pool: createPool(["a", "b"].map((name) => ({ name, baseUrl: origin }))) },
];

/** Makes calls. All share `signal`, except those that are aborted through their own. */
export function createCaller(adapter: Adapter, origin: string, signal: AbortSignal) {
  const random = createSeededRandom(2);
  const clients = createClientOptions(origin).map((options) => adapter.createBackoff(options));
  const checkers = clients.map((client) => new StatsChecker(client));

  async function call(id: number): Promise<Outcome> {
    const init = pick(REQUESTS, random)(id);
    init.headers = { ...init.headers, authorization: `Bearer ${id % TENANTS}` };
    init.signal = random() < ABORT_RATIO ? AbortSignal.timeout(Math.floor(random() * ABORT_WITHIN_MS)) : signal;
    let hasExceededMaxWait = false;
    const onEvent = (event: BackoffEvent) =>
      (hasExceededMaxWait ||= event.type === "give-up" && event.reason === "max-wait");
    if (id % 3 === 0) init.backoff = { priority: pick([-1, 1, 2], random), onEvent };
    try {
      const outcome = await classifyResponse(
        await pick(checkers, random).send(`${origin}/items/${id}`, init),
        id,
        init,
      );
      // A retry of low priority can exceed `maxWait` in the queue, as a first attempt can.
      return outcome === "not retried" && hasExceededMaxWait ? "not sent" : outcome;
    } catch (error) {
      if (init.signal.aborted && (error === init.signal.reason || isCancel(error))) return "aborted";
      if (isExpected(error)) return "failed";
      console.error(`Call ${id}, a ${init.method ?? "GET"}, ended with`, error);
      return "wrong error";
    }
  }

  const callWithTimeout = (id: number) =>
    new Promise<Outcome>((resolve) => {
      const watchdog = setTimeout(resolve, SETTLE_TIMEOUT_MS, "unsettled");
      void call(id)
        .then(resolve)
        .finally(() => clearTimeout(watchdog));
    });
  return {
    call: callWithTimeout,
    reset: () => clients.forEach((client) => client.reset()),
    mismatches: () => checkers.reduce((sum, checker) => sum + checker.close(), 0),
  };
}
