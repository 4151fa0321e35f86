import { createBackoffFetch } from "backoff-fetch";
import type { BackoffEvent, BackoffOptions } from "backoff-fetch/core";
import { backoffPlugin } from "backoff-fetch/ky";
import { backoffInterceptor } from "backoff-fetch/undici";
import ky from "ky";
import { Agent, request } from "undici";
import { describe, expect, test } from "vitest";
import { addCleanup, waitUntil, LATEST_CLIENTS, startApi, startRedis, describeWithServer } from "./setup.ts";

type Send = (url: string, init?: { headers?: Record<string, string>; signal?: AbortSignal }) => Promise<number>;

const createFetchSender = (options: BackoffOptions): Send => {
  const client = createBackoffFetch(options);
  return async (url, init) => (await client(url, init)).status;
};

const createKySender = (options: BackoffOptions): Send => {
  const client = ky.extend(backoffPlugin(options));
  return async (url, init) => (await client(url, init)).status;
};

const createUndiciSender = (options: BackoffOptions): Send => {
  const agent = new Agent();
  addCleanup(() => agent.destroy());
  const dispatcher = agent.compose(backoffInterceptor(options));
  return async (url, init) => (await request(url, { ...init, dispatcher })).statusCode;
};

const ADAPTERS = Object.entries({ fetch: createFetchSender, ky: createKySender, undici: createUndiciSender });
const LONG_PAUSE = 200;

/** Starts a call that is not expected to end, and aborts it after the test. */
function startPendingCall(send: Send, url: string, headers: Record<string, string>): void {
  const controller = new AbortController();
  send(url, { headers, signal: controller.signal }).catch(() => {});
  addCleanup(() => controller.abort());
}

function recordStoreEvents() {
  const states: string[] = [];
  return { states, onEvent: (event: BackoffEvent) => event.type === "store" && states.push(event.state) };
}

describeWithServer("calls with a Redis store", () => {
  test("are not delayed by a pause that exceeds their maxWait", async () => {
    const [{ openStore }, api] = [await startRedis(), await startApi(LONG_PAUSE)];
    const [theirs, ours] = [await openStore(), await openStore()];
    startPendingCall(createFetchSender({ store: theirs }), api.url, {});
    await waitUntil(() => expect(ours.isEmpty).toBe(false));
    expect(await createFetchSender({ store: ours, maxWait: 60_000 })(api.url)).toBe(200);
  });

  describe.each(ADAPTERS)("through %s", (_, createSender) => {
    test.each(ADAPTERS)("wait for a pause that a %s client received", async (_, createOtherSender) => {
      const [{ openStore }, api] = [await startRedis(), await startApi(1)];
      const [theirs, ours] = [await openStore(), await openStore()];
      const first = createOtherSender({ store: theirs, schedule: () => 60_000 });
      startPendingCall(first, api.url, {});
      await waitUntil(() => expect(ours.isEmpty).toBe(false));
      expect(await createSender({ store: ours })(api.url)).toBe(200);
      expect(api.arrivalTimes[1]! - api.arrivalTimes[0]!).toBeGreaterThanOrEqual(990);
    });

    test("share a limit with another client, and get a local 429 past maxWait", async () => {
      const [{ openStore }, api] = [await startRedis(), await startApi()];
      const limit = { max: 4, per: 600_000 };
      const [theirs, ours] = [
        createFetchSender({ store: await openStore(), limit }),
        createSender({ store: await openStore(), limit }),
      ];
      expect(await Promise.all([theirs(api.url), ours(api.url), ours(api.url), theirs(api.url)])).toEqual([
        200, 200, 200, 200,
      ]);
      const late = createSender({ store: await openStore(), limit, maxWait: 200 });
      expect(await late(api.url).catch((error) => error.response.status)).toBe(429);
      expect(api.arrivalTimes).toHaveLength(4);
    });

    test("make no round trip while the upstream is healthy", async () => {
      const [{ openStore, countCommands }, api] = [await startRedis(), await startApi()];
      const store = await openStore();
      const send = createSender({ store });
      const before = await countCommands();
      for (let call = 0; call < 50; call++) expect(await send(api.url)).toBe(200);
      await store.close();
      expect(await countCommands()).toBe(before);
    });
  });

  test("share round trips when they are queued together", async () => {
    const { openStore, countCommands } = await startRedis();
    const send = createFetchSender({
      store: await openStore(),
      limit: { max: 1000, per: 600_000 },
      fetch: async () => new Response(),
    });
    await Promise.all(Array.from({ length: 500 }, () => send("https://api.test/")));
    expect(await countCommands("eval")).toBeLessThan(100);
  });

  test("pause only for their own credential, which never reaches the server", async () => {
    const [{ openStore, runCommand }, api] = [await startRedis(), await startApi(LONG_PAUSE)];
    await runCommand("CONFIG", "SET", "slowlog-log-slower-than", 0, "slowlog-max-len", 10_000);
    const [theirs, ours] = [await openStore(), await openStore()];
    const [url, headers] = [`${api.url}?api_key=hunter2`, { authorization: "Bearer hunter2" }];
    startPendingCall(createFetchSender({ store: theirs }), url, headers);
    await waitUntil(() => expect(ours.isEmpty).toBe(false));

    const events: BackoffEvent[] = [];
    const send = createFetchSender({ store: ours, onEvent: (event) => events.push(event) });
    startPendingCall(send, url, headers);
    await waitUntil(() => expect(events).toMatchObject([{ type: "hold", reason: "pacing" }]));
    expect(await send(url, { headers: { authorization: "Bearer other" } })).toBe(200);
    expect(api.arrivalTimes).toHaveLength(2);

    const seen = JSON.stringify(await runCommand("SLOWLOG", "GET", 10_000));
    expect(seen).toMatch(/backoff-fetch:\{v2}:scope:[0-9a-f]{64}/);
    expect(seen).not.toMatch(/hunter2|items/);
  });

  describe.each(LATEST_CLIENTS)("on %s", (_, connect) => {
    test.each(["kill", "suspend"] as const)(
      "all succeed through a %s signal to the server, with one event",
      async (fault) => {
        const [{ server, openStore }, api] = [await startRedis(connect), await startApi(1, 1)];
        const store = await openStore({ timeout: 1000 });
        await waitUntil(() => expect(store.failure).toBeUndefined());
        const { states, onEvent } = recordStoreEvents();
        const send = createFetchSender({ store, onEvent });

        await server[fault]();
        expect(await Promise.all([1, 2, 3, 4].map(() => send(api.url)))).toEqual([200, 200, 200, 200]);
        await waitUntil(() => expect(store.failure).toBeDefined());
        for (let call = 0; call < 3; call++) expect(await send(api.url)).toBe(200);
        expect(states).toEqual(["down"]);

        await server.restart();
        await waitUntil(() => expect(store.failure).toBeUndefined());
        expect(await send(api.url)).toBe(200);
        expect(states.slice(0, 2)).toEqual(["down", "up"]);
      },
    );
  });

  test("all succeed when the store has corrupt data, with one event", async () => {
    const [{ openStore, runCommand }, api] = [await startRedis(), await startApi(1)];
    await runCommand("SET", "backoff-fetch:{v2}:scopes", "oops");
    const { states, onEvent } = recordStoreEvents();
    const send = createFetchSender({ store: await openStore(), onEvent });
    expect(await Promise.all([1, 2, 3].map(() => send(api.url)))).toEqual([200, 200, 200]);
    expect(states.filter((state) => state === "down")).toHaveLength(1);
  });
});
