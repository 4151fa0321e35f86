// Servers on which coordination could do harm, by topic. A healthy call takes about 45 ms.
import { type Case, defineCase } from "../case.ts";
import { getTimeMs, type Random } from "../clock.ts";
import type { HeaderFormatName } from "../header-formats.ts";
import { LimitEnforcer, type Limiters } from "../rate-limited-upstream.ts";
import { createTokenBucket, createFixedWindow } from "../limiters.ts";
import { type SimulatedResponse, type SimulatedRequest, OK, UNAVAILABLE, type Upstream } from "../upstreams.ts";
import {
  type RequestFactory,
  createOverloadScenario,
  createWorkerPoolScenario,
  createTrafficScenario,
  createWriteOrderScenario,
} from "./scenarios.ts";

const getItem: RequestFactory = (index) => [`/v1/items/${1000 + index}`];
const createPost = (path: string, body = "{}"): ReturnType<RequestFactory> => [path, { method: "POST", body }];
const postChat = (body?: string) => () => createPost("/v1/chat", body);
const withHeaders =
  (getHeaders: (index: number) => Record<string, string>): RequestFactory =>
  (index) => [getItem(index)[0], { headers: getHeaders(index) }];
const steadyStream = { count: 900, intervalMs: 100, startMs: 500, createRequest: getItem };

const createRejection = (seconds?: number): SimulatedResponse => ({
  status: 429,
  headers: seconds ? { "retry-after": String(seconds) } : {},
});
const getExhaustedHeaders = (seconds: number) => ({
  "x-ratelimit-remaining": "0",
  "x-ratelimit-reset": String(seconds),
});
const DAY_S = 86_400;

/** A server that returns `response` to the requests that match `predicate`, and serves the rest. */
const respondWhen =
  (predicate: (request: SimulatedRequest, random: Random) => boolean, response: SimulatedResponse) =>
  (random: Random): Upstream =>
  (request) =>
    predicate(request, random) ? response : OK;
const respondAtRandom = (ratio: number, response: SimulatedResponse) =>
  respondWhen((_, random) => random() < ratio, response);
const isPoisoned = ({ path }: SimulatedRequest) => path.endsWith("/13");
const poisonedStream = { count: 1, createRequest: (): ReturnType<RequestFactory> => ["/v1/items/13"] };

/** A server with limiters for each key, and none where there is no key. */
function limitByKey(
  getKey: (request: SimulatedRequest) => string | false,
  createLimiters: () => Limiters,
  headerFormat: HeaderFormatName = "retry-after",
) {
  return (): Upstream => {
    const gates = new Map<string, LimitEnforcer>();
    return (request) => {
      const key = getKey(request);
      if (!key) return OK;
      if (!gates.has(key)) gates.set(key, new LimitEnforcer(createLimiters(), headerFormat));
      return gates.get(key)!.handleRequest(request);
    };
  };
}
const getSharedKey = () => "all";
const createTenPerMinute = () => ({ requests: createFixedWindow({ limit: 10, windowMs: 60_000 }) });
const createTwentyPerSecond = limitByKey(getSharedKey, () => ({
  requests: createTokenBucket({ perSecond: 20, burst: 20 }),
}));

function createRejectTwiceServer(): Upstream {
  const seen: string[] = [];
  return ({ body }) => {
    seen.push(body);
    return seen.filter((seenBody) => seenBody === body).length < 3 ? createRejection(1) : OK;
  };
}

function createTimestampServer(): Upstream {
  const limited = createTwentyPerSecond();
  return (request) =>
    request.timeMs - Number(request.getHeader("x-timestamp")) > 3000 ? { status: 401 } : limited(request);
}

const HEADERS_TIMEOUT = new TypeError("fetch failed", { cause: { code: "UND_ERR_HEADERS_TIMEOUT" } });

const unaffected = { lostPct: 0, p50Ms: 100, p99Ms: 2500 };
const goodput = { wastedPct: 12, addedMs: 1000, rejectedPerCall: 0.1 };
const inOrder = { outOfOrderCount: 0, lastWriteLostCount: 0 };

const harmCasesByTopic: Record<string, Case[]> = {
  "Rejections that do not depend on the rate": [
    defineCase(
      "8% random 429s",
      createTrafficScenario({
        createServer: respondAtRandom(0.08, createRejection()),
        measured: { ...steadyStream, count: 4000, intervalMs: 25 },
      }),
      unaffected,
    ),
    defineCase(
      "25% random 429s",
      createTrafficScenario({ createServer: respondAtRandom(0.25, createRejection()), measured: steadyStream }),
      {
        ...unaffected,
        p99Ms: 6000,
      },
    ),
    defineCase(
      "3% random 429s with Retry-After",
      createTrafficScenario({
        createServer: respondAtRandom(0.03, createRejection(1)),
        measured: { ...steadyStream, count: 6000, intervalMs: 25 },
      }),
      unaffected,
    ),
    defineCase(
      "one URL is always rejected",
      createTrafficScenario({
        createServer: respondWhen(isPoisoned, createRejection()),
        background: poisonedStream,
        measured: steadyStream,
      }),
      unaffected,
    ),
    defineCase(
      "one URL is always rejected for 20 s",
      createTrafficScenario({
        createServer: respondWhen(isPoisoned, createRejection(20)),
        background: poisonedStream,
        measured: steadyStream,
      }),
      unaffected,
    ),
    defineCase(
      "one URL is rejected for a day",
      createTrafficScenario({
        createServer: respondWhen(isPoisoned, createRejection(DAY_S)),
        background: { ...poisonedStream, count: 20 },
        measured: steadyStream,
      }),
      unaffected,
    ),
    defineCase(
      "one model, named in the body, is rejected for a day",
      createTrafficScenario({
        createServer: respondWhen(({ body }) => body.includes("large"), createRejection(DAY_S)),
        background: { count: 100, intervalMs: 700, createRequest: postChat('{"model":"large"}') },
        measured: { ...steadyStream, createRequest: postChat('{"model":"small"}') },
      }),
      unaffected,
    ),
    defineCase(
      "one body is always rejected",
      createTrafficScenario({
        createServer: respondWhen(({ body }) => body.length > 5000, createRejection()),
        background: { count: 3, intervalMs: 5000, createRequest: postChat("x".repeat(9000)) },
        measured: { ...steadyStream, createRequest: postChat() },
      }),
      unaffected,
    ),
    defineCase(
      "one URL always fails",
      createTrafficScenario({
        createServer: respondWhen((request, random) => isPoisoned(request) || random() < 0.1, UNAVAILABLE),
        background: { ...poisonedStream, count: 600, intervalMs: 300 },
        measured: { ...steadyStream, count: 200, intervalMs: 900 },
      }),
      unaffected,
    ),
  ],

  "Limits narrower or wider than a route": [
    defineCase(
      "a limit for each id",
      createTrafficScenario({
        createServer: limitByKey(({ path }) => path, createTenPerMinute),
        background: { count: 35, createRequest: () => createPost("/v1/rooms/5/messages") },
        measured: { ...steadyStream, createRequest: (index) => createPost(`/v1/rooms/${1000 + index}/messages`) },
      }),
      unaffected,
    ),
    defineCase(
      "a limit for each model",
      createTrafficScenario({
        createServer: limitByKey(({ path }) => path.includes("large") && path, createTenPerMinute),
        background: { count: 35, createRequest: () => createPost("/v1/models/large-2027:run") },
        measured: { ...steadyStream, createRequest: () => createPost("/v1/models/small-2027:run") },
      }),
      unaffected,
    ),
    defineCase(
      "a limit on writes alone",
      createTrafficScenario({
        createServer: limitByKey(({ method }) => method !== "GET" && "writes", createTenPerMinute),
        background: { count: 35, createRequest: () => createPost("/v1/items") },
        measured: { ...steadyStream, createRequest: () => ["/v1/items"] },
      }),
      unaffected,
    ),
    defineCase(
      "three limited routes and a free one",
      createTrafficScenario({
        createServer: limitByKey(({ path }) => path !== "/api/post" && path, createTenPerMinute),
        background: { count: 90, createRequest: (index) => [`/api/${["users", "files", "teams"][index % 3]}`] },
        measured: { count: 20, intervalMs: 4000, startMs: 3000, createRequest: () => ["/api/post"] },
      }),
      unaffected,
    ),
    defineCase(
      "a signature on each request",
      createTrafficScenario({
        createServer: createTwentyPerSecond,
        measured: {
          count: 1500,
          createRequest: withHeaders((index) => ({
            authorization: `OAuth oauth_consumer_key="app", oauth_nonce="n${index}", oauth_signature="s${index}"`,
          })),
        },
      }),
      { lostPct: 0, p99Ms: 95_000, rejectionCount: 300 },
    ),
    defineCase(
      "a cookie that changes with each request",
      createTrafficScenario({
        createServer: createTwentyPerSecond,
        measured: { count: 1500, createRequest: withHeaders((index) => ({ cookie: `session=abc; seen=${index}` })) },
      }),
      { lostPct: 0, p99Ms: 95_000, rejectionCount: 450 },
    ),
  ],

  "Misleading headers": [
    defineCase(
      "a quota on one rejection, and never again",
      createTrafficScenario({
        createServer:
          () =>
          ({ timeMs }) =>
            timeMs < 550 ? { status: 429, headers: getExhaustedHeaders(2) } : { ...OK, serviceMs: 400 },
        measured: steadyStream,
      }),
      { lostPct: 0, p50Ms: 500, p99Ms: 5000 },
    ),
    defineCase(
      "successes that always report 0 remaining",
      createWorkerPoolScenario({
        createServer: () => () => ({ ...OK, headers: getExhaustedHeaders(45) }),
        count: 40,
        concurrency: 1,
        createRequest: getItem,
      }),
      { lostPct: 0, settledS: 100 },
    ),
    defineCase(
      "a reset that is the time until the bucket is full",
      createTrafficScenario({
        createServer: limitByKey(
          getSharedKey,
          () => ({ requests: createTokenBucket({ perSecond: 1, burst: 60 }) }),
          "anthropic",
        ),
        background: { count: 60, createRequest: postChat() },
        measured: { count: 5, intervalMs: 1000, startMs: 12_000, createRequest: postChat() },
      }),
      unaffected,
    ),
    defineCase(
      "a quota that is exhausted for half an hour",
      createWorkerPoolScenario({
        createServer: limitByKey(
          getSharedKey,
          () => ({ requests: createFixedWindow({ limit: 50, windowMs: 1_800_000 }) }),
          "x-ratelimit",
        ),
        count: 1500,
        concurrency: 8,
        createRequest: getItem,
      }),
      { settledS: 30, requestCount: 75 },
    ),
    defineCase(
      "long after the last rejection",
      createTrafficScenario({
        createServer: respondWhen(
          ({ timeMs }) => (timeMs > 4000 && timeMs < 5000) || (timeMs > 9000 && timeMs < 39_000),
          createRejection(),
        ),
        background: { count: 10, intervalMs: 1000, createRequest: getItem },
        measured: { count: 60, startMs: 80_000, createRequest: getItem },
      }),
      { lostPct: 0, p99Ms: 5000 },
    ),
  ],

  "Fairness and queue time": [
    defineCase(
      "large prompts among small ones",
      createTrafficScenario({
        createServer: limitByKey(
          getSharedKey,
          () => ({ tokens: createTokenBucket({ perSecond: 500, burst: 30_000 }) }),
          "openai",
        ),
        measured: {
          count: 300,
          createRequest: (index) => createPost("/v1/chat", "word".repeat(index % 25 ? 200 : 20_000)),
        },
      }),
      { lostPct: 0, p99Ms: 600_000, rejectionCount: 200 },
    ),
    defineCase(
      "each call has its own retries",
      createTrafficScenario({
        options: { retries: 2 },
        createServer: createRejectTwiceServer,
        measured: { count: 2, intervalMs: 300, createRequest: (index) => createPost("/v1/jobs", `job ${index}`) },
      }),
      { lostPct: 0 },
    ),
    defineCase(
      "a timestamp from beforeAttempt stays fresh",
      createTrafficScenario({
        options: { beforeAttempt: () => ({ headers: { "x-timestamp": String(getTimeMs()) } }) },
        createServer: createTimestampServer,
        // A peer has no such hook, and sends the time of the call.
        measured: { count: 400, createRequest: withHeaders(() => ({ "x-timestamp": String(getTimeMs()) })) },
      }),
      { lostPct: 0 },
    ),
    defineCase(
      "a server that never responds",
      createWorkerPoolScenario({
        createServer: () => () => ({ status: 0, serviceMs: 300_000, error: HEADERS_TIMEOUT }),
        count: 1,
        concurrency: 1,
        createRequest: getItem,
      }),
      { settledS: 610 },
    ),
  ],

  "More calls than the limit allows": [
    defineCase(
      "overload with totalTimeout",
      createOverloadScenario({ perSecond: 20, load: 1.5, serviceMs: 800, options: { totalTimeout: 4000 } }),
      goodput,
    ),
    defineCase(
      "overload with AbortSignal.timeout",
      createOverloadScenario({
        perSecond: 20,
        load: 2,
        serviceMs: 200,
        createInit: () => ({ method: "POST", body: "{}", signal: AbortSignal.timeout(3000) }),
      }),
      goodput,
    ),
  ],

  "The order of writes": [
    defineCase(
      "a retried PUT and a later one",
      createWriteOrderScenario({
        method: "PUT",
        count: 6,
        intervalMs: 150,
        getFailure: (ms, random) => ms < 400 && random() < 0.6 && UNAVAILABLE,
      }),
      inOrder,
    ),
    defineCase(
      "a slow failure and a later PUT",
      createWriteOrderScenario({
        method: "PUT",
        count: 2,
        intervalMs: 300,
        getFailure: (ms) => ms < 100 && { status: 504, serviceMs: 2000 },
      }),
      inOrder,
    ),
    defineCase(
      "PATCHes that were queued during a pause",
      createWriteOrderScenario({
        method: "PATCH",
        count: 10,
        intervalMs: 300,
        getFailure: (ms) => ms < 4000 && createRejection(4),
      }),
      inOrder,
    ),
  ],
};

export const harmCases: Case[] = Object.values(harmCasesByTopic).flat();
