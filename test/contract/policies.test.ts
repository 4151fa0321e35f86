import { CircuitOpenError } from "backoff-fetch";
import { describe, expect, test } from "vitest";
import { adapters, getError, POST, getRootCause, getStatus, createStreamedPut, readText } from "../support/adapters.ts";
import { drop, ok, reply, serve, neverRespond, stall } from "../support/server.ts";
import { sleepBriefly, createManualClock, waitUntil } from "../support/time.ts";

const fail = () => Promise.reject(new Error("a bug in the callback"));

describe.each(adapters)("$name", ({ client }) => {
  describe("hedge", () => {
    /** Starts a call, and lets the time pass after which it would be hedged. */
    async function startSlowCall(replies, init = {}, options = {}) {
      const [server, clock] = [await serve(...replies), createManualClock()];
      const { send, getEvents } = client({ clock, hedge: { after: 50 }, budget: false, ...options });
      const call = send(server.url, init);
      await waitUntil(() => server.seen.length);
      await clock.advance(50);
      return { call, server, getEvents };
    }

    test("sends a second copy of a slow request, and releases the loser's connection", async () => {
      const { call, server, getEvents } = await startSlowCall([neverRespond, ok]);
      expect(await readText(call)).toBe("done");
      expect(getEvents("hedge")).toMatchObject([{ after: 50 }]);
      await waitUntil(() => server.seen[0].socket.destroyed);
    });

    test("learns from the scope's latencies when to", async () => {
      const [server, clock] = [await serve(...Array(20).fill(ok), neverRespond, ok), createManualClock()];
      const { send, getEvents } = client({ clock, hedge: true });
      for (let call = 0; call < 20; call++) await readText(send(server.url));
      const slow = readText(send(server.url));
      await waitUntil(() => server.seen.length === 21);
      await clock.advance(10);
      expect([await slow, getEvents("hedge").length]).toEqual(["done", 1]);
    });

    test("lets the first copy win", async () => {
      const { call, server } = await startSlowCall([neverRespond]);
      await waitUntil(() => server.seen.length === 2);
      server.seen[0].response.end("first");
      expect(await readText(call)).toBe("first");
      await waitUntil(() => server.seen[1].socket.destroyed);
    });

    test.each([
      ["a 503", stall(503)],
      ["an error", drop],
    ])("does not let %s win", async (_, failure) => {
      const { call, server, getEvents } = await startSlowCall([neverRespond, failure]);
      await waitUntil(() => server.seen.length === 2);
      await sleepBriefly();
      server.seen[0].response.end("first");
      expect([await readText(call), getEvents("retry")]).toEqual(["first", []]);
      await waitUntil(() => server.seen[1].socket.destroyed);
    });

    test("ends both copies on an abort", async () => {
      const controller = new AbortController();
      const { call, server } = await startSlowCall([neverRespond], { signal: controller.signal });
      await waitUntil(() => server.seen.length === 2);
      controller.abort();
      expect(await getError(call)).toBe(controller.signal.reason);
      await waitUntil(() => server.seen.every(({ socket }) => socket.destroyed));
    });

    test.each([
      ["a POST", () => POST, {}],
      ["a POST that may be retried", () => POST, { idempotencyKey: true, methods: ["POST"] }],
      ["a DELETE, whose late copy could undo a later write", () => ({ method: "DELETE" }), {}],
      ["a body that can be read only once", () => ({ ...createStreamedPut("query"), method: "QUERY" }), {}],
      ["a call that has the only slot", () => ({}), { concurrency: 1 }],
    ])("never copies %s", async (_, init, options) => {
      const { call, server, getEvents } = await startSlowCall([neverRespond], init(), options);
      server.seen[0].response.end("only");
      expect([await readText(call), getEvents("hedge"), server.seen.length]).toEqual(["only", [], 1]);
    });
  });

  describe("breaker", () => {
    const breaker = { minimumCalls: 2, cooldown: 1000 };

    /** A client whose circuit has opened and cooled down, so that its next call is the probe. */
    async function createHalfOpenClient(replies, options = {}) {
      const [server, clock] = [await serve(reply(503), drop, ...replies), createManualClock()];
      const { send, getEvents } = client({ clock, breaker, retries: 0, ...options });
      await getStatus(send(server.url));
      await getStatus(send(server.url));
      expect(getRootCause(await getError(send(server.url)))).toBeInstanceOf(CircuitOpenError);
      await clock.advance(1000);
      return { server, send, getEvents };
    }

    test("fails fast, admits one probe, and closes on its success", async () => {
      const { server, send, getEvents } = await createHalfOpenClient([neverRespond, ok]);
      const probe = getStatus(send(server.url));
      await waitUntil(() => server.seen.length === 3);
      expect(getRootCause(await getError(send(server.url)))).toBeInstanceOf(CircuitOpenError);
      server.seen[2].response.end();
      expect([await probe, await getStatus(send(server.url))]).toEqual([200, 200]);
      expect(getEvents("breaker").map(({ state }) => state)).toEqual(["open", "closed"]);
    });

    test.each([undefined, "left"])("releases the probe of a call that is aborted with %s", async (reason) => {
      const { server, send } = await createHalfOpenClient([neverRespond, ok]);
      const controller = new AbortController();
      const probe = getError(send(server.url, { signal: controller.signal }));
      await waitUntil(() => server.seen.length === 3);
      controller.abort(reason);
      await probe;
      await waitUntil(() => server.seen[2].socket.destroyed);
      expect(await getStatus(send(server.url))).toBe(200);
    });

    test("releases the probe of a call whose shouldRetry throws", async () => {
      const shouldRetry = ({ status }) => (status === 500 ? fail() : undefined);
      const { server, send } = await createHalfOpenClient([reply(500), ok], { shouldRetry });
      expect([await getStatus(send(server.url)), await getStatus(send(server.url))]).toEqual(["error", 200]);
    });

    test("gives the call that opens it its own last response", async () => {
      const server = await serve(reply(503, {}, "busy"));
      const { send, getReasons } = client({ breaker: { ...breaker, cooldown: 60_000 }, retries: 8 });
      expect([await readText(send(server.url)), server.seen.length]).toEqual(["busy", 2]);
      expect(getReasons("give-up")).toEqual(["breaker"]);
    });

    test("counts timeouts", async () => {
      const server = await serve(neverRespond);
      const { send } = client({ breaker: { ...breaker, cooldown: 60_000 }, attemptTimeout: 20, retries: 1 });
      expect(getRootCause(await getError(send(server.url))).name).toBe("TimeoutError");
      const error = getRootCause(await getError(send(`${server.url}?q=secret`)));
      expect(error).toBeInstanceOf(CircuitOpenError);
      expect(error.message).not.toContain("secret");
    });

    test("does not count aborts", async () => {
      const server = await serve(neverRespond, neverRespond, neverRespond, ok);
      const { send } = client({ breaker: { minimumCalls: 1, cooldown: 60_000 } });
      for (const [index, reason] of [undefined, new DOMException("slow", "TimeoutError"), "left"].entries()) {
        const controller = new AbortController();
        const call = getError(send(server.url, { signal: controller.signal }));
        await waitUntil(() => server.seen.length > index);
        controller.abort(reason);
        await call;
      }
      expect(await getStatus(send(server.url))).toBe(200);
    });
  });

  describe("concurrency", () => {
    test("caps the attempts in flight to one origin, and not to another", async () => {
      const [server, otherServer] = [await serve(neverRespond, neverRespond, ok), await serve(ok)];
      const { send, getReasons } = client({ concurrency: 2 });
      const calls = [1, 2, 3, 4].map((id) => getStatus(send(`${server.url}/${id}`)));
      await waitUntil(() => server.seen.length === 2);
      expect(await getStatus(send(otherServer.url))).toBe(200);
      expect([server.seen.length, getReasons("hold")]).toEqual([2, ["concurrency", "concurrency"]]);
      for (const { response } of server.seen) response.end();
      expect(await Promise.all(calls)).toEqual([200, 200, 200, 200]);
    });

    const applyToFirstCall = (callback) => (context) =>
      context.request.url.endsWith("first") ? callback() : undefined;

    test.each([
      ["a body that is never read", stall(200), {}, {}],
      ["a final failure", reply(503), {}, {}],
      ["an error", drop, {}, {}],
      ["an invalid argument", ok, { headers: { "bad name": "1" } }, {}],
      ["a signal that was already aborted", ok, { signal: AbortSignal.abort("left") }, {}],
      ["a shouldRetry that throws", reply(503), {}, { shouldRetry: applyToFirstCall(fail) }],
      ["a beforeAttempt that throws", ok, {}, { beforeAttempt: applyToFirstCall(fail) }],
    ])("releases its slot after %s", async (_, first, init, options) => {
      const server = await serve((response, { url }) => (url.endsWith("first") ? first : ok)(response));
      const { send, getEvents } = client({ concurrency: 1, ...options });
      await getStatus(send(`${server.origin}/first`, init));
      expect([await readText(send(server.url)), getEvents("hold")]).toEqual(["done", []]);
    });

    test.each(["attemptTimeout", "totalTimeout"])("releases its slot after %s", async (limit) => {
      const server = await serve(neverRespond);
      const { send, getEvents } = client({ concurrency: 1, retries: 0, [limit]: 20 });
      await getError(send(server.url));
      await getError(send(server.url));
      expect(getEvents("hold")).toEqual([]);
    });

    test.each([undefined, "left"])("releases its slot after an abort with %s", async (reason) => {
      const [server, controller] = [await serve(neverRespond, ok), new AbortController()];
      const { send } = client({ concurrency: 1, clock: createManualClock() });
      const calls = [getStatus(send(server.url, { signal: controller.signal })), getStatus(send(server.url))];
      await waitUntil(() => server.seen.length);
      controller.abort(reason);
      expect(await Promise.all(calls)).toEqual(["error", 200]);
    });

    test("occupies no slot during a delay or a callback", async () => {
      const server = await serve(reply(503), ok);
      const shouldRetry = async () => (await getStatus(send(`${server.origin}/token`))) === 200;
      const { send, getEvents } = client({ concurrency: 1, clock: createManualClock(), shouldRetry });
      void getStatus(send(server.url));
      await waitUntil(() => getEvents("retry").length);
      expect(await getStatus(send(server.url))).toBe(200);
    });
  });
});
