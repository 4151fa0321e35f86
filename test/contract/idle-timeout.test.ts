import { createServer } from "node:http";
import axios from "axios";
import { createBackoffFetch, TimeoutError } from "backoff-fetch";
import { backoffAxios } from "backoff-fetch/axios";
import { describe, expect, test } from "vitest";
import { adapters, getError, getRootCause, POST, createPut, FAST_RETRIES, readText } from "../support/adapters.ts";
import { listen, ok, reply, serve, neverRespond, stall } from "../support/server.ts";
import { createManualClock, sleepBriefly, waitUntil } from "../support/time.ts";

const IDLE_MS = 10_000;
const IDLE_ERROR = { name: "TimeoutError", option: "idleTimeout" };

/** A client whose time passes only when the test advances it. Its retries have no delay. */
function createTimedClient(client, options = {}) {
  const clock = createManualClock();
  const { setTimeout } = clock;
  clock.setTimeout = (callback, ms) => (ms ? setTimeout(callback, ms) : setImmediate(callback));
  return { clock, ...client({ idleTimeout: IDLE_MS, clock, schedule: () => 0, pacing: false, ...options }) };
}

/** Lets `IDLE_MS` pass once `condition` is true. */
async function expireWhen(clock, condition) {
  await waitUntil(condition);
  await sleepBriefly();
  await clock.advance(IDLE_MS);
}

/** Uploads five chunks at intervals just under the timeout, and returns the status and the number of requests. */
async function uploadSlowly(clock, send) {
  let requestCount = 0;
  let byteCount = 0;
  const { url } = await listen(
    createServer((request, response) => {
      requestCount++;
      request.on("data", (chunk) => (byteCount += chunk.length)).on("end", () => response.end());
    }),
  );
  const { readable, writable } = new TransformStream();
  const writer = writable.getWriter();
  const call = send(url, createPut(readable));
  for (let index = 1; index <= 5; index++) {
    void writer.write(new Uint8Array(1));
    await waitUntil(() => byteCount >= index);
    await clock.advance(IDLE_MS - 1);
  }
  await writer.close();
  return [(await call).status, requestCount];
}

describe.each(adapters)("idleTimeout through $name", ({ client }) => {
  test("retries each attempt whose headers do not arrive", async () => {
    const server = await serve(neverRespond, neverRespond, ok);
    const { send, clock, getReasons } = createTimedClient(client);
    const text = readText(send(server.url));
    for (const count of [1, 2]) await expireWhen(clock, () => server.seen.length === count);
    expect([await text, getReasons("retry")]).toEqual(["done", ["timeout", "timeout"]]);
    expect(clock.timers.size).toBe(0);
  });

  test("does not repeat a POST", async () => {
    const server = await serve(neverRespond, ok);
    const { send, clock, getReasons } = createTimedClient(client);
    const error = getError(send(server.url, POST));
    await expireWhen(clock, () => server.seen.length);
    expect(getRootCause(await error)).toMatchObject(IDLE_ERROR);
    expect([getReasons("give-up"), server.seen.length]).toEqual([["unsafe"], 1]);
  });

  test("rejects the read of a stalled body, and closes its connection", async () => {
    const server = await serve(stall(200));
    const { send, clock } = createTimedClient(client);
    const error = getError((await send(server.url)).text());
    await expireWhen(clock, () => true);
    expect(getRootCause(await error)).toBeInstanceOf(TimeoutError);
    await waitUntil(() => server.seen[0].socket.destroyed);
  });

  test("allows a body that takes longer than the timeout but progresses", async () => {
    const server = await serve(stall(200, {}, "0"));
    const { send, clock } = createTimedClient(client);
    let text = "";
    for await (const chunk of (await send(server.url)).body) {
      text += Buffer.from(chunk);
      await clock.advance(IDLE_MS - 1);
      if (text.length < 4) server.seen[0].response.write("x");
      else server.seen[0].response.end();
    }
    expect(text).toBe("0xxx");
  });

  test("ignores a slow consumer", async () => {
    const body = "x".repeat(2 ** 22);
    const server = await serve(reply(200, {}, body));
    const { send, clock } = createTimedClient(client);
    const response = await send(server.url);
    await expireWhen(clock, () => !clock.timers.size);
    expect((await response.text()).length).toBe(body.length);
  });

  test("allows a streamed upload that progresses", async () => {
    const { send, clock } = createTimedClient(client);
    expect(await uploadSlowly(clock, send)).toEqual([200, 1]);
  });

  test("lets resume continue a stalled body", async () => {
    const headers = { etag: '"1"', "content-length": 8 };
    const server = await serve(stall(200, headers, "half"), reply(200, headers, "halfrest"));
    const { send, clock } = createTimedClient(client, { resume: true });
    const text = (await send(server.url)).text();
    await expireWhen(clock, () => true);
    expect(await text).toBe("halfrest");
  });

  test("frees the slot of an unread body when the caller aborts", async () => {
    const server = await serve(stall(200), ok);
    const { send } = client({ idleTimeout: IDLE_MS, concurrency: { max: 1, until: "body" } });
    const controller = new AbortController();
    const first = await send(server.url, { signal: controller.signal });
    first.body.on?.("error", () => {});
    controller.abort();
    expect([await readText(send(server.url)), first.status]).toEqual(["done", 200]);
  });
});

test("idleTimeout allows the streamed body of a Request that progresses", async () => {
  const clock = createManualClock();
  const fetch = createBackoffFetch({ ...FAST_RETRIES, idleTimeout: IDLE_MS, clock });
  expect(await uploadSlowly(clock, (url, init) => fetch(new Request(url, init)))).toEqual([200, 1]);
});

test.each(["http", "fetch"])(
  "idleTimeout allows a body that axios on %s buffers while it progresses",
  async (adapter) => {
    const server = await serve(stall(200, {}, "0"));
    const clock = createManualClock();
    const api = axios.create({ adapter, proxy: false });
    backoffAxios(api, { idleTimeout: IDLE_MS, clock, retries: 0 });
    let loadedBytes = 0;
    const call = api.get(server.url, { onDownloadProgress: ({ loaded }) => (loadedBytes = loaded) });
    await waitUntil(() => loadedBytes === 1);
    await clock.advance(IDLE_MS - 1);
    server.seen[0].response.write("x");
    await waitUntil(() => loadedBytes === 2);
    await clock.advance(IDLE_MS - 1);
    server.seen[0].response.end("y");
    expect((await call).data).toBe("0xy");
  },
);

test.each([0, -1, "10", Number.NaN])("idleTimeout rejects %s", (idleTimeout) => {
  expect(() => createBackoffFetch({ idleTimeout })).toThrow("idleTimeout must be a number above 0");
});
