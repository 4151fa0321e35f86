import { gzipSync } from "node:zlib";
import axios from "axios";
import { backoffAxios } from "backoff-fetch/axios";
import { describe, expect, test } from "vitest";
import { adapters, getStatus, readText } from "../support/adapters.ts";
import { ok, reply, serve, stall } from "../support/server.ts";
import { sleepBriefly, waitUntil } from "../support/time.ts";

/** The estimate of one call uses the whole limit, and a call that would wait gets the local 429. */
const ONE_ESTIMATE = { limit: { max: 100, per: 3_600_000, unit: "tokens" }, cost: { tokens: 100 }, maxWait: 0 };
const USAGE = '{"tokens":0}';

describe.each(adapters)("actualCost through $name", ({ client }) => {
  /** `results` gets what each invocation has returned or thrown. */
  function createClient(getCost, options = ONE_ESTIMATE) {
    const results = [];
    const actualCost = (context) => {
      const result = Promise.try(getCost, context);
      result.then(results.push.bind(results), results.push.bind(results));
      return result;
    };
    return { results, ...client({ ...options, actualCost }) };
  }

  test.each([
    ["a plain body", reply(200, {}, USAGE)],
    ["a compressed body", reply(200, { "content-encoding": "gzip" }, gzipSync(USAGE))],
  ])("refunds an overestimate from %s that the caller has not read", async (_, usageReply) => {
    const server = await serve(usageReply, ok);
    const { send, results } = createClient(({ response }) => response.json());
    const first = await send(server.url);
    await waitUntil(() => results.length);
    expect([first.status, await getStatus(send(server.url))]).toEqual([200, 200]);
  });

  test("charges an underestimate", async () => {
    const server = await serve(reply(204));
    const { send, results } = createClient(() => ({ Tokens: 100 }), { ...ONE_ESTIMATE, cost: { tokens: 1 } });
    await send(server.url);
    await waitUntil(() => results.length);
    await sleepBriefly();
    expect(await getStatus(send(server.url))).toBe(429);
  });

  test.each([
    ["returns undefined", () => undefined],
    ["returns an invalid cost", () => ({ tokens: -1 })],
    ["omits the unit", () => 1],
    ["throws", () => Promise.reject(new Error("No usage"))],
  ])("keeps the estimate if it %s", async (_, getCost) => {
    const server = await serve(ok);
    const { send } = createClient(getCost);
    expect([await readText(send(server.url)), await getStatus(send(server.url))]).toEqual(["done", 429]);
  });

  test("does not delay the caller, and can read its copy later", async () => {
    const body = "x".repeat(2 ** 21);
    const server = await serve(reply(503), reply(200, { "x-id": "2" }, body));
    const { promise, resolve } = Promise.withResolvers();
    const readLater = ({ response }) =>
      promise.then(async () => [response.headers.get("x-id"), (await response.text()).length]);
    const { send, results } = createClient(readLater, {});
    expect((await readText(send(server.url))).length).toBe(body.length);
    resolve();
    await waitUntil(() => results.length);
    expect(results).toEqual([["2", body.length]]);
  });

  test("fails the copy, and closes the connection, when the caller cancels", async () => {
    const server = await serve(stall(200));
    const { send, results } = createClient(({ response }) => response.text());
    for await (const _ of (await send(server.url)).body) break;
    await waitUntil(() => results.length && server.seen[0].socket.destroyed);
    expect(results).toEqual([expect.any(Error)]);
  });
});

test("actualCost reads a body that axios has buffered", async () => {
  const server = await serve(reply(200, {}, USAGE));
  const api = axios.create({ proxy: false });
  let usage;
  backoffAxios(api, {
    ...ONE_ESTIMATE,
    actualCost: async ({ response }) => (await sleepBriefly(), (usage = await response.json())),
  });
  await api.get(server.url);
  await waitUntil(() => usage);
  expect((await api.get(server.url)).data).toEqual({ tokens: 0 });
});
