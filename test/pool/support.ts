import { createBackoffFetch } from "backoff-fetch";
import { createPool } from "backoff-fetch/pool";
import { test } from "vitest";
import { inVirtualTime, sleep } from "../../simulation/clock.ts";

export { sleep };
export const getTime = () => performance.now();

/** A test in virtual time, which starts at 0. */
export const testInVirtualTime = (title, body) => test(title, () => inVirtualTime(1, body, Infinity));

export const succeed = () => ({});
export const failWith = (status, retryAfter) => () => ({ status, retryAfter });

/** A server that behaves as `before` until `timeMs`, and then as `after`. */
export const switchAt = (timeMs, before, after) => (request) => (getTime() < timeMs ? before : after)(request);

/** A server that accepts this many requests in each second. */
export function createLimitedServer(perSecond) {
  const counts = [];
  return () => {
    const second = Math.floor(getTime() / 1000);
    return (counts[second] = (counts[second] ?? 0) + 1) > perSecond ? { status: 429 } : {};
  };
}

/**
 * A client for a pool of simulated servers, by name. Each is a function that returns `{ status, retryAfter, headers, ms }`,
 * or an endpoint's options with that function as `server`.
 */
export function createPoolClient(servers, options = {}) {
  const entries = Object.entries(servers).map(([name, value]) => ({ name, server: value.server ?? value, value }));
  const requests = [];
  const events = [];
  async function fetch(url, init) {
    const name = new URL(url).hostname.split(".")[0];
    const request = { name, url, sentAt: getTime(), headers: new Headers(init.headers) };
    const { status = 200, retryAfter, headers, ms = 50 } = entries.find((each) => each.name === name).server(request);
    requests.push({ ...request, status });
    await sleep(ms);
    return new Response(null, { status, headers: { ...headers, ...(retryAfter && { "retry-after": retryAfter }) } });
  }
  const endpoints = entries.map(({ name, value: { server: _server, ...rest } }) => ({
    name,
    baseUrl: `https://${name}.test/v1`,
    ...rest,
  }));
  const client = createBackoffFetch({
    fetch,
    pool: createPool(endpoints),
    onEvent: (event) => events.push(event),
    ...options,
  });
  let callCount = 0;
  const send = (backoff, init) => client(`${endpoints[0].baseUrl}/items/${callCount++}`, { ...init, backoff });
  const getStatus = async (backoff, init) => (await send(backoff, init)).status;
  return {
    client,
    requests,
    events,
    send,
    getStatus,
    getRequests: (name) => requests.filter((request) => request.name === name),
    getNames: () => requests.map(({ name }) => name),
    /** Starts calls `intervalMs` apart, and resolves to their distinct statuses. */
    async sendMany(count, intervalMs = 0, backoff = undefined, init = undefined) {
      const calls = [];
      for (let index = 0; index < count; index++) {
        calls.push(getStatus(backoff, init));
        if (intervalMs) await sleep(intervalMs);
      }
      return [...new Set(await Promise.all(calls))];
    },
  };
}
