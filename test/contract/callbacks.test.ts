import { AsyncLocalStorage } from "node:async_hooks";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { constant } from "backoff-fetch";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  adaptersAndLite,
  getError,
  POST,
  getRootCause,
  getStatus,
  createStreamedPut,
  readText,
} from "../support/adapters.ts";
import { createFile } from "../support/files.ts";
import { drop, ok, reply, serve } from "../support/server.ts";
import { collectGarbage, createManualClock, waitUntil } from "../support/time.ts";

const callbackError = new Error("a bug in the callback");
const fail = () => {
  throw callbackError;
};

describe.each(adaptersAndLite)("$name", ({ name, client }) => {
  describe("shouldRetry", () => {
    test.each([
      [true, 400, 200],
      [false, 503, 503],
      [undefined, 503, 200],
      [undefined, 400, 400],
    ])("%s changes a %i to a %i", async (retryDecision, first, last) => {
      const server = await serve(reply(first), ok);
      expect(await getStatus(client({ shouldRetry: async () => retryDecision }).send(server.url))).toBe(last);
    });

    test("is called for each failure and for no success, and cannot lift retries", async () => {
      const server = await serve(ok, reply(503, { "set-cookie": ["a=1", "b=2"] }), drop);
      const observed = [];
      const shouldRetry = ({ attempt, status, response, error, request }) =>
        observed.push([attempt, status, response?.headers.getSetCookie(), !!error, request.method, request.url]) > 0;
      const { send } = client({ shouldRetry, retries: 1 });
      await readText(send(server.url));
      expect(await getStatus(send(`${server.url}?a=1`))).toBe("error");
      expect(observed).toEqual([
        [1, 503, ["a=1", "b=2"], false, "GET", `${server.url}?a=1`],
        [2, undefined, undefined, true, "GET", `${server.url}?a=1`],
      ]);
    });

    test.each([
      ["identity", Buffer.from],
      ["gzip", gzipSync],
      ["br", brotliCompressSync],
    ])("reads a body in %s, and may ask for a wait", async (encoding, encode) => {
      const clock = createManualClock();
      const server = await serve(reply(400, { "content-encoding": encoding }, encode('{"wait":5000}')), ok);
      const shouldRetry = async ({ response }) => ({ after: (await response.json()).wait });
      const { send, getEvents } = client({ clock, shouldRetry, pacing: false });
      const call = getStatus(send(server.url));
      expect((await waitUntil(() => getEvents("retry")[0])).delay).toBeGreaterThanOrEqual(5000);
      await clock.advance(6000);
      expect(await call).toBe(200);
    });

    test("does not consume the body that it has read, of whatever size", async () => {
      const page = String(createFile("page", 300_000));
      const server = await serve(reply(429, {}, page));
      const shouldRetry = async ({ response }) => (await response.text()) !== page;
      const response = await client({ shouldRetry, maxBuffer: 1000 }).send(server.url);
      await collectGarbage();
      expect([(await response.text()) === page, server.seen.length]).toEqual([true, 1]);
    });

    test("ends the call if it throws", async () => {
      const server = await serve(reply(503), ok);
      expect(getRootCause(await getError(client({ shouldRetry: fail }).send(server.url)))).toBe(callbackError);
      expect(server.seen).toHaveLength(1);
    });
  });

  describe("beforeAttempt", () => {
    test("is awaited before every attempt, and its headers replace the caller's", async () => {
      const server = await serve(reply(503), reply(503), ok);
      const beforeAttempt = async ({ attempt }) => (attempt < 3 ? { headers: { "X-Try": `${attempt}` } } : undefined);
      await client({ beforeAttempt }).send(server.url, { headers: { "x-try": "0", "x-mine": "m" } });
      expect([...server.header("x-try"), ...server.header("x-mine")]).toEqual(["1", "2", "2", "m", "m", "m"]);
    });

    test("may give a body of another length", async () => {
      const server = await serve(reply(429), ok);
      const beforeAttempt = ({ attempt }) => (attempt > 1 ? { body: "a longer order" } : undefined);
      await client({ beforeAttempt, pacing: false }).send(server.url, POST);
      expect(server.bodies()).toEqual(["order", "a longer order"]);
    });

    test.each([
      ["FormData", () => new FormData()],
      ["URLSearchParams", () => new URLSearchParams()],
    ])("may give %s, with the type that goes with it", async (_, create) => {
      const server = await serve(ok);
      const form = create();
      form.set("name", "value");
      await client({ beforeAttempt: () => ({ body: form }) }).send(server.url, POST);
      const [{ body, headers }] = server.seen;
      expect([...(await new Response(body, { headers }).formData())]).toEqual([["name", "value"]]);
    });

    test("may reopen a stream that was too long to keep", async () => {
      const server = await serve(reply(503), ok);
      const beforeAttempt = ({ attempt }) =>
        attempt > 1 ? { body: createStreamedPut("pay", "load").body } : undefined;
      await client({ beforeAttempt, maxBuffer: 2 }).send(server.url, createStreamedPut("pay", "load"));
      expect(server.bodies()).toEqual(["payload", "payload"]);
    });

    test("that does not reopen it leaves the call with its response, even after a garbage collection", async () => {
      const server = await serve(reply(503, {}, "busy"), ok);
      const { send } = client({ beforeAttempt: collectGarbage, maxBuffer: 5 });
      const response = await send(server.url, createStreamedPut("pay", "load"));
      await collectGarbage();
      expect([await response.text(), server.seen.length]).toEqual(["busy", 1]);
    });

    test.each([1, 2])("ends the call if it throws before attempt %i", async (at) => {
      const server = await serve(reply(503));
      const { send } = client({ beforeAttempt: ({ attempt }) => (attempt === at ? fail() : undefined) });
      expect(getRootCause(await getError(send(server.url)))).toBe(callbackError);
      expect(server.seen).toHaveLength(at - 1);
    });
  });

  describe("observers", () => {
    test("onRetry gets the attempt, the retries left, the delay, the reason and the failure", async () => {
      const server = await serve(reply(503, { "x-id": "7" }), drop, ok);
      const observed = [];
      await client({ schedule: constant(3), onRetry: (event) => observed.push({ ...event }) }).send(server.url);
      expect(observed).toMatchObject([
        { attempt: 1, retriesLeft: 2, delay: 3, reason: "status", status: 503 },
        { attempt: 2, retriesLeft: 1, delay: 3, reason: "network", error: expect.any(Error) },
      ]);
      expect(observed[0].response.headers.get("x-id")).toBe("7");
    });

    test("onRetry may read the response", async () => {
      const [server, clock] = [await serve(reply(503, {}, "busy"), ok), createManualClock()];
      let text;
      const onRetry = async ({ response }) => (text = await response.text());
      const call = getStatus(client({ clock, onRetry }).send(server.url));
      expect(await waitUntil(() => text)).toBe("busy");
      await clock.advance(1);
      expect(await call).toBe(200);
    });

    test.skipIf(name === "lite")("onEvent gets flat events, with no secret in them", async () => {
      const server = await serve(reply(503, { "set-cookie": "session=secret" }));
      const { send, events } = client({ retries: 1 });
      await send(`${server.url}/secret?api_key=secret`, { headers: { authorization: "Bearer secret" } });
      const call = { call: 1, method: "GET", origin: server.origin, status: 503 };
      expect(events).toEqual([
        { type: "retry", attempt: 1, retriesLeft: 1, delay: 1, reason: "status", ...call },
        { type: "give-up", attempt: 2, reason: "retries", ...call },
      ]);
    });

    test.each(["onRetry", "onEvent"])("an %s that throws changes nothing, and is reported", async (observer) => {
      const logged = vi.spyOn(console, "error").mockImplementation(() => {});
      onTestFinished(() => logged.mockRestore());
      const server = await serve(reply(503), ok);
      expect(await readText(client({ [observer]: fail }).send(server.url))).toBe("done");
      expect(logged.mock.calls.flat()).toContain(callbackError);
    });
  });

  test.each([
    ["sharing a connection", {}],
    ["waiting in one queue", { concurrency: 1, beforeAttempt: true }],
  ])("callbacks run in their own caller's async context, when %s", async (_, { concurrency, beforeAttempt }) => {
    const server = await serve(reply(503));
    const caller = new AsyncLocalStorage();
    const observed = [];
    const recordContext = ({ request }) => void observed.push([request.headers.get("x-caller"), caller.getStore()]);
    const endings = [];
    const onEvent = ({ type }) => type === "give-up" && endings.push(caller.getStore());
    const callbacks = {
      shouldRetry: recordContext,
      onRetry: recordContext,
      onEvent,
      beforeAttempt: beforeAttempt && recordContext,
    };
    const { send } = client({ ...callbacks, concurrency, budget: false }, { connections: 1 });
    const names = ["a", "b", "c"];
    await Promise.all(
      names.map((name) => readText(caller.run(name, send, server.url, { headers: { "x-caller": name } }))),
    );
    expect(observed).toHaveLength(beforeAttempt ? 24 : 15);
    expect(observed.filter(([expected, actual]) => expected !== actual)).toEqual([]);
    expect(new Set(endings)).toEqual(new Set(names));
  });
});
