import { createBackoffFetch } from "backoff-fetch";
import { createPool } from "backoff-fetch/pool";
import { expect, test } from "vitest";
import { addCleanup, describeWithServer, HOUR, startRedis, waitUntil } from "../redis/setup.ts";

/** A client whose requests get `respond(host)`. `hosts` lists where they went. */
function createClient(store, endpoints, respond = (_host) => new Response()) {
  const hosts = [];
  const fetch = async (url) => (hosts.push(new URL(url).host), respond(hosts.at(-1)));
  const client = createBackoffFetch({ fetch, store, pool: createPool(endpoints) });
  addCleanup(() => client.close());
  return { client, hosts, send: (backoff) => client("https://a.test/items", { backoff }) };
}

describeWithServer("a pool with a Redis store", () => {
  test("shares the block of one endpoint, with the processes that have the same credential", async () => {
    const { openStore } = await startRedis();
    const createEndpoints = (key) => [
      { baseUrl: "https://a.test", headers: { "api-key": key } },
      { baseUrl: "https://b.test" },
    ];
    const headers = { "retry-after": "200", "x-ratelimit-global": "true" };
    const respond = (host) => new Response(null, host === "a.test" ? { status: 429, headers } : {});
    const [theirs, ours] = [await openStore(), await openStore()];
    await createClient(theirs, createEndpoints("first"), respond).send();
    await waitUntil(() => expect(ours.isEmpty).toBe(false));

    const [same, other] = ["first", "second"].map((key) => createClient(ours, createEndpoints(key)));
    await Promise.all([same.send(), same.send(), other.send()]);
    expect([same.hosts, other.hosts]).toEqual([["b.test", "b.test"], ["a.test"]]);
  });

  test("shares each endpoint's declared limit", async () => {
    const { openStore } = await startRedis();
    const endpoints = [
      { baseUrl: "https://a.test", limit: { max: 2, per: HOUR } },
      { baseUrl: "https://b.test", limit: { max: 4, per: HOUR } },
    ];
    const clients = [createClient(await openStore(), endpoints), createClient(await openStore(), endpoints)];
    for (const { send } of clients) for (let index = 0; index < 6; index++) send().catch(() => {});
    const getHosts = () => clients.flatMap(({ hosts }) => hosts).sort();
    await waitUntil(() => expect(getHosts()).toEqual([...Array(2).fill("a.test"), ...Array(4).fill("b.test")]));
    expect(clients[0].client.stats().waiting + clients[1].client.stats().waiting).toBe(6);
  });
});
