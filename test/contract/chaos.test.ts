// Every kind of failure at once, on real sockets.
import { constant } from "backoff-fetch";
import { expect, test } from "vitest";
import { createSeededRandom } from "../../simulation/index.ts";
import { adapters } from "../support/adapters.ts";
import { drop, reply, serve, neverRespond, stall } from "../support/server.ts";
import { createFastClock, waitUntil } from "../support/time.ts";

const CALLS = 120;
const CLOCK_SPEED = 20;
const FAILURES = [
  drop,
  neverRespond,
  reply(429, { "retry-after": "1" }, "slow down"),
  reply(429),
  reply(503, {}, "x".repeat(100_000)),
  reply(502, { connection: "close" }, "bad gateway"),
  stall(500),
  (response) => response.socket.end("not HTTP"),
];

const OPTION_SETS = [
  {},
  { limit: { max: 20, per: 1000 }, beforeAttempt: async () => {} },
  { concurrency: { max: 8, until: "body" }, hedge: { after: 500 }, resume: true },
];

async function checkCalls({ name, client }, options) {
  const random = createSeededRandom(1);
  const pickRandom = (choices) => choices[Math.floor(random() * choices.length)];
  const plans = Array.from({ length: CALLS }, (_, id) => ({
    method: pickRandom(["GET", "GET", "PUT", "POST"]),
    failures: Array.from({ length: pickRandom([0, 0, 1, 2]) }, () => pickRandom(FAILURES)),
    isAborted: random() < 0.1,
    controller: new AbortController(),
    body: String(id).repeat(pickRandom([1, 20_000])),
  }));
  const server = await serve((response, { url, body }) => {
    const { failures, isAborted, controller } = plans[url.slice(7)];
    (failures.shift() ?? reply(200, {}, `${url} ${body}`))(response);
    if (isAborted) controller.abort();
  });
  // ky's timers do not follow the clock.
  const attemptTimeout = name.startsWith("ky") ? 10_000 / CLOCK_SPEED : 10_000;
  // The clock also multiplies real delays. On a busy machine every attempt may time out for a while, which is an outage.
  const retryOptions = {
    retries: 30,
    schedule: constant(200),
    attemptTimeout,
    maxWait: Infinity,
    outageTimeout: Infinity,
  };
  const { send, controls, getEvents } = client({
    clock: createFastClock(CLOCK_SPEED),
    ...retryOptions,
    idempotencyKey: true,
    ...options,
  });

  const incorrectResults = [];
  const calls = plans.map(async ({ method, body, isAborted, controller: { signal } }, id) => {
    const init = method === "GET" ? { signal } : { signal, method, body };
    const result = await send(`${server.origin}/items/${id}`, init)
      .then(({ text }) => text())
      .catch((error) => error);
    const isCorrect = isAborted ? result === signal.reason : result === `/items/${id} ${init.body ?? ""}`;
    if (!isCorrect) incorrectResults.push([id, method, String(result).slice(0, 80)]);
  });
  await Promise.all(calls);

  const giveUps = getEvents("give-up").filter(({ reason }) => reason !== "aborted");
  expect({ incorrectResults, giveUps }, JSON.stringify(options)).toEqual({ incorrectResults: [], giveUps: [] });
  await waitUntil(() => server.seen.every(({ response }) => response.writableEnded || response.destroyed));
  expect(controls.stats()).toMatchObject({ waiting: 0, inFlight: 0, settled: CALLS });
}

test.each(adapters)("$name gives each call its own response and leaves nothing open", async (adapter) => {
  // Each run mostly waits for timeouts, so they run at once.
  await Promise.all(OPTION_SETS.map((options) => checkCalls(adapter, options)));
});
