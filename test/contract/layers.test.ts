import { createBackoffFetch } from "backoff-fetch";
import { backoffPlugin } from "backoff-fetch/ky";
import { BackoffAgent, backoffInterceptor } from "backoff-fetch/undici";
import ky from "ky";
import * as undici from "undici";
import { describe, expect, test } from "vitest";
import { createAgent, FAST_RETRIES, getStatus } from "../support/adapters.ts";
import { reply, serve } from "../support/server.ts";

const options = { ...FAST_RETRIES, budget: false, concurrency: 1 };

/** Each puts a layer of ours over a function like fetch, or over a dispatcher. */
const overFetch = {
  fetch: (fetch) => createBackoffFetch({ ...options, fetch }),
  ky: (fetch) => ky.create({ fetch, throwHttpErrors: false }).extend(backoffPlugin(options)),
};
const overDispatcher = {
  interceptor: (dispatcher) => dispatcher.compose(backoffInterceptor(options)),
  BackoffAgent: (dispatcher) => new BackoffAgent({ ...options, dispatcher }),
};
const fetchVia = (dispatcher) => (input, init) => fetch(input, { ...init, dispatcher });
const getPairs = (outers, inners) =>
  Object.keys(outers).flatMap((outer) => Object.keys(inners).map((inner) => [outer, inner]));

async function countRequests(send, init = {}) {
  const server = await serve(reply(503));
  await send(server.url, { method: "PUT", body: "payload", ...init });
  return server.bodies();
}
const THREE = ["payload", "payload", "payload"];

describe("two layers retry once", () => {
  test.each(getPairs(overFetch, overFetch))("%s over %s", async (outer, inner) => {
    expect(await countRequests(overFetch[outer](overFetch[inner](fetch)))).toEqual(THREE);
  });

  test.each(getPairs(overFetch, overDispatcher))("%s over %s", async (outer, inner) => {
    const send = overFetch[outer](fetchVia(overDispatcher[inner](createAgent())));
    expect(await countRequests(send)).toEqual(THREE);
    expect(await countRequests(send, { backoff: false })).toEqual(["payload"]);
  });

  test.each(getPairs(overDispatcher, overDispatcher))("%s over %s", async (outer, inner) => {
    const dispatcher = overDispatcher[outer](overDispatcher[inner](createAgent()));
    expect(await countRequests((url, init) => undici.request(url, { ...init, dispatcher }))).toEqual(THREE);
    expect(await countRequests(fetchVia(dispatcher))).toEqual(THREE);
  });

  test("all four", async () => {
    const dispatcher = overDispatcher.BackoffAgent(overDispatcher.interceptor(createAgent()));
    expect(await countRequests(overFetch.ky(overFetch.fetch(fetchVia(dispatcher))))).toEqual(THREE);
  });

  test("one plugin, or one interceptor, applied twice", async () => {
    const [plugin, interceptor] = [backoffPlugin(options), backoffInterceptor(options)];
    expect(await countRequests(ky.create({ throwHttpErrors: false }).extend(plugin).extend(plugin))).toEqual(THREE);
    expect(await countRequests(fetchVia(createAgent().compose(interceptor, interceptor)))).toEqual(THREE);
  });
});

test("a dispatcher under a fetch layer still retries for those who use it directly", async () => {
  const server = await serve(reply(503));
  const direct = fetchVia(overDispatcher.interceptor(createAgent({ connections: 1 })));
  await Promise.all([overFetch.fetch(direct)(server.url), direct(server.url)]);
  expect([await getStatus(direct(server.url)), server.seen.length]).toEqual([503, 9]);
});
