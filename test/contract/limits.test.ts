// What the user declares: limits, costs, priorities and slots, and the response to a call that gets no permit.
import { describe, expect, test, vi } from "vitest";
import { adapters, getAdaptersExcept, getError, POST, getRootCause, getStatus, readText } from "../support/adapters.ts";
import { ok, reply, serve, stall } from "../support/server.ts";
import { collectGarbage, sleepBriefly, createManualClock, waitUntil } from "../support/time.ts";

const ONE_A_MINUTE = { max: 1, per: 60_000 };
const BY_BODY = { concurrency: { max: 1, until: "body" } };
const createNamedInit = (name, init = {}) => ({ ...init, headers: { name } });

describe.each(adapters)("$name", ({ name, client }) => {
  const hasCallOptions = name !== "undici under fetch";

  describe("limit and cost", () => {
    test("delay a call until the limit has capacity", async () => {
      const [server, clock] = [await serve(ok), createManualClock()];
      const { send, getReasons } = client({ clock, limit: { max: 2, per: 60_000 } });
      const calls = [1, 2, 3].map(() => getStatus(send(server.url)));
      await waitUntil(() => server.seen.length === 2 && getReasons("hold").length);
      await Promise.all(calls.slice(0, 2));
      await clock.advance(59_000);
      await sleepBriefly();
      expect([server.seen.length, getReasons("hold")]).toEqual([2, ["limit"]]);
      await clock.advance(5000);
      expect(await calls[2]).toBe(200);
    });

    test("count a unit in any letter case", async () => {
      const server = await serve(ok);
      const limit = { max: 100, per: 60_000, unit: "input-tokens" };
      const { send } = client({ limit, maxWait: 0, cost: () => ({ " Input_Tokens": 60 }) });
      expect([await getStatus(send(server.url)), await getStatus(send(server.url))]).toEqual([200, 429]);
    });

    test.skipIf(!hasCallOptions)("show the body to cost and scope", async () => {
      const [server, cost, scope] = [await serve(ok), vi.fn(() => 1), vi.fn()];
      await client({ cost, scope }).send(server.url, POST);
      expect([cost, scope].map(({ mock }) => mock.calls[0][0].body)).toEqual(["order", "order"]);
    });

    test.each([
      ["throws", () => JSON.parse("{"), SyntaxError],
      ["gives NaN", () => NaN, RangeError],
      ["gives a negative amount", () => ({ tokens: -1 }), RangeError],
      ["gives text", () => "1", TypeError],
      ["gives nothing", () => {}, TypeError],
      ["is async", async () => 1, TypeError],
      ["gives more than the limit could ever admit", () => 2, RangeError],
    ])("reject only the call whose cost %s", async (_, getInvalidCost, ErrorClass) => {
      const server = await serve(ok);
      const cost = ({ headers }) => (headers.has("name") ? getInvalidCost() : 1);
      const { send, controls } = client({ cost, limit: ONE_A_MINUTE, maxWait: 0 });
      expect(getRootCause(await getError(send(server.url, createNamedInit("bad"))))).toBeInstanceOf(ErrorClass);
      expect([await getStatus(send(server.url)), server.seen.length]).toEqual([200, 1]);
      expect(controls.stats()).toMatchObject({ waiting: 0, inFlight: 0 });
    });
  });

  describe("priority", () => {
    async function getSendOrder(inits) {
      const server = await serve(() => {}, ok);
      const { send, getEvents } = client({ concurrency: 1 });
      const calls = [send(server.url, createNamedInit("first"))];
      await waitUntil(() => server.seen.length);
      for (const [name, init] of Object.entries(inits)) {
        calls.push(send(server.url, createNamedInit(name, init)));
        await waitUntil(() => getEvents("hold").length === calls.length - 1);
      }
      ok(server.seen[0].response);
      await Promise.all(calls);
      return server.header("name").slice(1);
    }

    test.skipIf(!hasCallOptions)("sends the higher first", async () => {
      const inits = { low: { backoff: { priority: -1 } }, plain: {}, high: { backoff: { priority: 2 } } };
      expect(await getSendOrder(inits)).toEqual(["high", "plain", "low"]);
    });

    test.skipIf(name.startsWith("undici"))("follows fetch's own, unless backoff gives one", async () => {
      const overridden = { priority: "high", backoff: { priority: -2 } };
      const inits = { overridden, low: { priority: "low" }, plain: { priority: "auto" }, high: { priority: "high" } };
      expect(await getSendOrder(inits)).toEqual(["high", "plain", "low", "overridden"]);
    });
  });

  describe('until: "body"', () => {
    test.each([
      ["ends", ({ text }, response) => (response.end(), text())],
      ["is cut", ({ text }, response) => (response.destroy(), text().catch(() => {}))],
      ["is cancelled", ({ body }) => body.cancel?.() ?? body.on("error", () => {}).destroy()],
      ["is aborted unread", ({ body }, _, controller) => (body.on?.("error", () => {}), controller.abort())],
    ])("keeps the slot until the body %s", async (_, end) => {
      const [server, controller] = [await serve(stall(200), ok), new AbortController()];
      const { send, getReasons } = client(BY_BODY);
      const first = await send(server.url, { signal: controller.signal });
      const second = readText(send(server.url));
      await waitUntil(() => getReasons("hold").length);
      await sleepBriefly();
      expect(server.seen).toHaveLength(1);
      await end(first, server.seen[0].response, controller);
      expect(await second).toBe("done");
    });

    test("frees it at once after a failure, an error status or no body", async () => {
      const server = await serve(reply(503, {}, "busy"), reply(404, {}, "gone"), reply(204), ok);
      const { send } = client(BY_BODY);
      const kept = [await send(server.url), await send(server.url), await send(server.url)];
      expect(kept.map(({ status }) => status)).toEqual([404, 204, 200]);
    });

    test("lets a resumed download take the slot that it gave up", async () => {
      const head = { etag: '"1"', "content-length": "8" };
      const server = await serve(
        stall(200, head, "star"),
        reply(206, { etag: '"1"', "content-range": "bytes 4-7/8" }, "ted!"),
        ok,
      );
      const { send } = client({ ...BY_BODY, resume: true });
      const reading = (await send(server.url)).text();
      await sleepBriefly();
      server.seen[0].response.destroy();
      expect([await reading, await readText(send(server.url))]).toEqual(["started!", "done"]);
    });
  });

  describe("a call that is not admitted", () => {
    test("gets a local 429, unsent and not retried", async () => {
      const server = await serve(ok);
      const { send, getEvents, controls } = client({ limit: ONE_A_MINUTE, maxWait: 1000 });
      await send(server.url);
      const { status, headers, text } = await send(server.url, POST);
      expect([status, headers.get("backoff-fetch"), server.seen.length]).toEqual([429, "not-sent", 1]);
      expect(headers.get("content-type")).toBe("application/problem+json");
      expect(headers.get("retry-after")).toMatch(/^[3-6]\d$/);
      // ky has parsed the body of an error already.
      if (name !== "ky") expect(JSON.parse(await text())).toMatchObject({ status: 429 });
      expect([...getEvents("retry"), ...getEvents("give-up")]).toMatchObject([
        { call: 2, reason: "max-wait", unsent: true },
      ]);
      expect(controls.stats()).toMatchObject({ waiting: 0, inFlight: 0, settled: 2 });
    });

    test("gets one when its admission would be past its deadline", async () => {
      const server = await serve(ok);
      const { send, getReasons } = client({ limit: ONE_A_MINUTE, totalTimeout: 20_000 });
      await send(server.url);
      expect([await getStatus(send(server.url, { method: "HEAD" })), getReasons("give-up")]).toEqual([
        429,
        ["deadline"],
      ]);
    });

    test("gets its own last response, if it has one", async () => {
      const server = await serve(reply(500, {}, "broken"));
      const { send, getEvents } = client({ limit: ONE_A_MINUTE, maxWait: 1000 });
      expect([await readText(send(server.url)), server.seen.length]).toEqual(["broken", 1]);
      expect(getEvents("give-up")[0]).not.toHaveProperty("unsent");
    });

    test("is not told that it was never sent, when the body of its 500 was dropped", async () => {
      const [server, clock] = [await serve(stall(500, {}, "x".repeat(100))), createManualClock()];
      const { send, getEvents } = client({ clock, limit: ONE_A_MINUTE, maxWait: 1000, maxBuffer: 10 });
      const call = send(server.url);
      await waitUntil(() => getEvents("retry").length);
      await sleepBriefly();
      await clock.advance(5000);
      const { status, headers } = await call;
      expect([status, headers.get("backoff-fetch"), server.seen.length]).toEqual([500, null, 1]);
    });
  });

  describe("beforeAttempt", () => {
    async function runQueuedCall(ms, hook) {
      const [server, clock] = [await serve(() => {}, ok), createManualClock()];
      let runs = 0;
      const beforeAttempt = ({ request }) =>
        request.headers.get("name") === "queued" ? hook(++runs, send, server.url) : undefined;
      const { send, getEvents } = client({ clock, concurrency: 1, beforeAttempt });
      const first = send(server.url);
      await waitUntil(() => server.seen.length);
      const call = send(server.url, createNamedInit("queued", { method: "PUT" }));
      await waitUntil(() => getEvents("hold").length);
      const later = send(server.url, createNamedInit("later"));
      await waitUntil(() => getEvents("hold").length > 1);
      await clock.advance(ms);
      ok(server.seen[0].response);
      await first;
      return { server, clock, done: Promise.all([call, later]), runs: () => runs };
    }
    const createTokenInit = (run) => ({ headers: { token: String(run) } });

    test.each([
      [900, "1"],
      [1100, "2"],
    ])("after a queue wait of %i ms has run %s times, and the call keeps its queue position", async (ms, runs) => {
      const { server, done } = await runQueuedCall(ms, createTokenInit);
      await done;
      expect([server.header("name")[1], server.header("token")[1]]).toEqual(["queued", runs]);
    });

    test("has the stream that it replaces cancelled", async () => {
      const cancel = vi.fn();
      const { server, done } = await runQueuedCall(1100, (run) => ({
        body: run > 1 ? "fresh" : new ReadableStream({ cancel }),
      }));
      await done;
      expect([server.bodies()[1], cancel.mock.calls.length]).toEqual(["fresh", 1]);
    });

    test("may call its own client when it runs again, and does not run a third time", async () => {
      const hook = async (run, send, url) => (
        run > 1 && (await send(url, createNamedInit("token"))), createTokenInit(run)
      );
      const { server, clock, done, runs } = await runQueuedCall(1100, hook);
      await waitUntil(() => runs() > 1);
      await clock.advance(1000);
      await done;
      expect([server.header("name").at(-1), server.header("token").at(-1), runs()]).toEqual(["queued", "2", 2]);
    });
  });
});

test.each(getAdaptersExcept("undici under fetch", "undici request"))(
  "$name frees the slot of a body that is collected unread",
  async ({ client }) => {
    const server = await serve(stall(200), ok);
    const { send } = client(BY_BODY);
    await getStatus(send(server.url));
    const second = readText(send(server.url));
    await waitUntil(async () => (await collectGarbage(), server.seen.length > 1));
    expect(await second).toBe("done");
  },
);

describe.each(adapters)("$name rejects, by name,", ({ name, client }) => {
  test.each([
    [{ limit: { max: 1 } }, "limit.per"],
    [{ limit: [{ max: 0, per: 1 }] }, "limit.max"],
    [{ limit: { max: 1, per: 1, brust: 1 } }, "limit.brust"],
    [{ cost: -1 }, "cost"],
    [{ cost: { tokens: "1" } }, "cost.tokens"],
    [{ priority: "high" }, "priority"],
    [{ concurrency: { until: "body" } }, "concurrency.max"],
    [{ concurrency: { max: 1, until: "end" } }, "concurrency.until"],
  ])("%j", (options, option) => expect(() => client(options)).toThrow(option));

  test.skipIf(name === "undici under fetch")("a limit on one call", async () => {
    const server = await serve(ok);
    const error = await getError(client().send(server.url, { backoff: { limit: ONE_A_MINUTE } }));
    expect([error.message.startsWith("Unknown option limit"), server.seen.length]).toEqual([true, 0]);
  });
});
