// A scripted upstream in virtual time, where every timestamp can be asserted exactly.
import { createBackoffFetch } from "backoff-fetch";
import { it } from "vitest";
import { LimitEnforcer, inVirtualTime, getTimeMs, sleep } from "../../simulation/index.ts";

export { getTimeMs, sleep };

/** A test whose timers and clocks are virtual, starting from 0. One that timed out would corrupt the next. */
export const testInVirtualTime = (title, test) =>
  it(title, { timeout: 120_000 }, () => inVirtualTime(1, test, 4 * 3_600_000));

export const createArray = (count, create) => Array.from({ length: count }, (_, index) => create(index));
export const runConcurrently = (count, create) => Promise.all(createArray(count, create));
export const filterBetween = (timestamps, from, to) => timestamps.filter((at) => at >= from && at < to);
export const getIntervals = (timestamps) =>
  timestamps.slice(1).map((timestamp, index) => timestamp - timestamps[index]);
export const catchError = (promise) =>
  promise.then(
    (value) => Promise.reject(new Error(`Resolved to ${value}`)),
    (error) => error,
  );
export const NO_RETRIES = { backoff: { retries: 0 } };
export const createRejection = (seconds) => ({ status: 429, headers: { "retry-after": String(seconds) } });
export const createNetworkError = (code) =>
  new TypeError("fetch failed", { cause: Object.assign(new Error(code), { code }) });

/** Makes calls one after another, and returns their results, or their errors' names. */
export async function runSequentially(count, call) {
  const results = [];
  for (let index = 0; index < count; index++) results.push(await call(index).catch((error) => error.name));
  return results;
}

/** Starts a call every `ms`, and returns their results. */
export async function runAtInterval(count, ms, call) {
  const calls = [];
  for (let index = 0; index < count; index++) {
    calls.push(call(index));
    await sleep(ms);
  }
  return Promise.all(calls);
}

/** The milliseconds that a call takes. */
export async function measureDuration(call) {
  const start = getTimeMs();
  await call;
  return getTimeMs() - start;
}

/** Responds as a server with `limiters` does. An accepted request takes `ms`, and a rejection is fast. */
export function createLimitedHandler(limiters, headerFormat = "silent", { status = 429, ms = 50 } = {}) {
  const enforcer = new LimitEnforcer(limiters, headerFormat, status);
  return ({ at, init }) => {
    const { serviceMs, ...response } = enforcer.handleRequest({ timeMs: at, body: init.body ?? "", serviceMs: ms });
    return { ...response, ms: serviceMs };
  };
}

/**
 * A client of an upstream that replies to each request after `ms` (10 by default). `getResponse` returns a
 * status, an error to throw, or `{ status, headers, body, ms, redirectedTo }`. Jitter is at its mean.
 */
export function createScriptedClient(getResponse, options = {}) {
  const sent = [];
  const events = [];
  const fetch = (url, init) =>
    new Promise((resolve, reject) => {
      const { pathname, origin, searchParams } = new URL(url);
      const request = {
        at: getTimeMs(),
        path: pathname,
        origin,
        query: searchParams,
        index: sent.length,
        headers: new Headers(init.headers),
        init,
      };
      sent.push(request);
      const scripted = getResponse(request);
      const {
        status = 200,
        headers,
        body = null,
        ms = 10,
      } = typeof scripted === "number" ? { status: scripted } : scripted;
      request.status = status;
      const redirectProperties = scripted.redirectedTo
        ? { redirected: { value: true }, url: { value: scripted.redirectedTo } }
        : {};
      const respond = () =>
        resolve(Object.defineProperties(new Response(body, { status, headers }), redirectProperties));
      const reply = () => (scripted instanceof Error ? reject(scripted) : respond());
      const timer = setTimeout(reply, ms);
      init.signal?.addEventListener("abort", () => (clearTimeout(timer), reject(init.signal.reason)));
    });
  const onEvent = (event) => events.push({ ...event, at: getTimeMs() });
  const client = createBackoffFetch({ fetch, random: () => 0.5, onEvent, ...options });
  return {
    client,
    sent,
    /** Makes a call, and returns its status. */
    get: async (path = "/items", init) => (await client(new URL(path, "https://api.test").href, init)).status,
    getSendTimes: (path) => sent.filter((request) => !path || request.path === path).map(({ at }) => at),
    getRejectionCount: () => sent.filter(({ status }) => status >= 400).length,
    getEvents: (type) => events.filter((event) => event.type === type),
    getGiveUpReasons: () => events.filter((event) => event.type === "give-up").map(({ reason }) => reason),
  };
}

/** Responds with each of `replies` in order, and with the last from then on. */
export const respondInOrder =
  (...replies) =>
  ({ index }) =>
    replies[Math.min(index, replies.length - 1)];

/** Work that fails `count` times, with the attempt's number as its message, and then returns "done". */
export function createFailingWork(count) {
  const work = async ({ attempt }) => {
    work.startedAt.push(getTimeMs());
    if (attempt <= count) throw new Error(String(attempt));
    return "done";
  };
  work.startedAt = [];
  return work;
}
