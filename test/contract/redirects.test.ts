// A POST is sent again only if its host proves that no request of the attempt was processed.
import { createServer } from "node:http";
import { createBackoffFetch } from "backoff-fetch";
import * as lite from "backoff-fetch/lite";
import { describe, expect, test, vi } from "vitest";
import { adaptersAndLite, createAgent, getStatus, POST, FAST_RETRIES, readText } from "../support/adapters.ts";
import { drop, listen, ok, createRefusedUrl, reply, serve, neverRespond, stall } from "../support/server.ts";
import { sleepBriefly, waitUntil } from "../support/time.ts";

const INDEPENDENT = { pacing: false, budget: false };
const createRedirect = (status, location = "/next") => reply(status, { location });
// undici's `request` follows no redirect by default.
const redirectingAdapters = adaptersAndLite.filter(({ name }) => name !== "undici request");

describe.each(redirectingAdapters)("$name", ({ client }) => {
  async function sendPost(...replies) {
    const server = await serve(...replies, ok);
    const status = await getStatus(client(INDEPENDENT).send(server.url, POST));
    return { status, requestCount: server.seen.length, lastBody: server.bodies().at(-1) };
  }

  test("retries a POST whose connection was refused", async () => {
    const { send, getReasons } = client();
    expect(await getStatus(send(await createRefusedUrl(), POST))).toBe("error");
    expect(getReasons("retry")).toEqual(["network", "network"]);
  });

  test.each([[[307]], [[308]], [[308, 307]]])("retries a POST after %j and then a 429", async (statuses) => {
    const outcome = await sendPost(...statuses.map((status) => createRedirect(status)), reply(429));
    expect(outcome).toEqual({ status: 200, requestCount: statuses.length + 2, lastBody: "order" });
  });

  test("does not repeat a POST after a 307 and then a 503 or a dropped connection", async () => {
    expect(await sendPost(createRedirect(307), reply(503))).toMatchObject({ status: 503, requestCount: 2 });
    expect(await sendPost(createRedirect(307), drop)).toMatchObject({ status: "error", requestCount: 2 });
  });

  test.each([[[301]], [[302]], [[303]], [[307, 303]], [[303, 307]]])(
    "never repeats a POST after %j",
    async (statuses) => {
      const leading = statuses.slice(0, -1).map((status) => createRedirect(status));
      const lastStatus = statuses.at(-1);
      for (const ending of [
        [createRedirect(lastStatus, "/v1/items"), reply(429)],
        [createRedirect(lastStatus, await createRefusedUrl())],
      ]) {
        const server = await serve(...leading, ...ending);
        await getStatus(client(INDEPENDENT).send(server.url, POST));
        // A dispatcher sees each request alone, and retries the GET.
        const posts = server.seen.filter(({ method }) => method === "POST");
        expect(posts).toHaveLength(statuses[0] === 307 ? 2 : 1);
      }
    },
  );

  test.each([undefined, { connections: 1 }, { connections: 3 }])(
    "processes no POST twice among concurrent calls to one URL, with the agent options %j",
    async (agentOptions) => {
      const [processedIds, deadUrl] = [[], await createRefusedUrl()];
      const server = await listen(
        createServer(({ method, url, headers }, response) => {
          const id = Number(headers["x-id"]);
          if (url === "/v1/items") return createRedirect(307)(response);
          if (method === "GET" || id % 3 === 0) return reply(429)(response);
          processedIds.push(id);
          createRedirect(303, id % 3 === 1 ? "/next" : deadUrl)(response);
        }),
      );
      const { send } = client({ ...INDEPENDENT, retries: 1 }, agentOptions);
      const sendWithId = (_, id) => send(server.url, { ...POST, headers: { "x-id": String(id) } });
      await Promise.all(Array.from({ length: 18 }, sendWithId).map(readText).map(getStatus));
      expect([processedIds.length, new Set(processedIds).size]).toEqual([12, 12]);
    },
  );

  test("retries each of many concurrent POSTs after a 307 and then a 429", async () => {
    const [rejectedIds, processedIds] = [new Set(), []];
    const server = await listen(
      createServer(({ url, headers: { "x-id": id } }, response) => {
        if (url === "/v1/items") return createRedirect(307)(response);
        if (id % 2 && !rejectedIds.has(id)) return (rejectedIds.add(id), reply(429)(response));
        processedIds.push(id);
        ok(response);
      }),
    );
    const { send } = client(INDEPENDENT);
    await Promise.all(
      Array.from({ length: 10 }, (_, id) => send(server.url, { ...POST, headers: { "x-id": `${id}` } })),
    );
    expect(processedIds.sort().join("")).toBe("0123456789");
  });
});

describe.each([
  ["the main entry", createBackoffFetch],
  ["the lite entry", lite.createBackoffFetch],
])("%s over a wrapper around fetch", (_, createClient) => {
  async function countRetries(url, wrapper) {
    const onRetry = vi.fn();
    await getStatus(createClient({ ...FAST_RETRIES, fetch: wrapper, onRetry })(url, POST));
    return onRetry.mock.calls.length;
  }

  test("retries a refused POST that the wrapper passes on later, through its own dispatcher", async () => {
    const dispatcher = createAgent();
    const wrapper = async (url, init) => (await new Promise(setImmediate), fetch(url, { ...init, dispatcher }));
    expect(await countRetries(await createRefusedUrl(), wrapper)).toBe(2);
  });

  test("does not repeat a POST after which the wrapper's own request is refused", async () => {
    const [server, deadUrl] = [await serve(ok), await createRefusedUrl()];
    expect(await countRetries(server.url, (url, init) => fetch(url, init).then(() => fetch(deadUrl, init)))).toBe(0);
  });

  test("does not repeat a POST that the wrapper has sent by other means", async () => {
    const deadUrl = await createRefusedUrl();
    expect(await countRetries(new URL("/orders", deadUrl), (_url, init) => fetch(deadUrl, init))).toBe(0);
  });

  test("does not repeat a dropped POST for which the wrapper throws an unrelated connection error", async () => {
    const server = await serve(drop);
    const connectionError = await fetch(await createRefusedUrl()).catch((error) => error);
    expect(
      await countRetries(server.url, (url, init) => fetch(url, init).catch(() => Promise.reject(connectionError))),
    ).toBe(0);
  });

  test("does not take a stub's connection error or redirect as proof", async () => {
    const url = await createRefusedUrl();
    const connectionError = await fetch(url).catch((error) => error);
    expect(await countRetries(url, () => Promise.reject(connectionError))).toBe(0);
    expect(await countRetries(url, async () => ({ status: 429, redirected: true, headers: new Headers() }))).toBe(0);
  });
});

// undici 8 restores the context of a queued request, and undici 7 does not.
test("does not take another call's 429 as proof, when a saturated pool sends that call in this one's async context", async () => {
  const [server, dispatcher] = [await serve(neverRespond), createAgent({ connections: 2 })];
  const sendOther = (init) => void getStatus(fetch(`${server.origin}/next`, { ...init, dispatcher }));
  const getResponse = async (index) => (await waitUntil(() => server.seen[index])).response;
  const retry = Promise.withResolvers();

  sendOther();
  await getResponse(0);
  const call = createBackoffFetch({ ...FAST_RETRIES, onRetry: () => retry.resolve("retried") })(server.url, {
    ...POST,
    dispatcher,
  });
  await getResponse(1);
  sendOther(POST);
  await sleepBriefly();
  // The call's connection takes the other POST, and stays busy with it.
  createRedirect(307)(await getResponse(1));
  stall(429)(await getResponse(2));
  await sleepBriefly();
  sendOther();
  await sleepBriefly();
  // The call's later requests wait for the other connection, whose context is not the call's.
  ok(await getResponse(0));
  createRedirect(303)(await getResponse(3));
  await sleepBriefly();
  ok(await getResponse(4));
  reply(429)(await getResponse(5));

  expect(await Promise.race([getStatus(call), retry.promise])).toBe(429);
});
