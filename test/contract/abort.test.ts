import { constant } from "backoff-fetch";
import { describe, expect, test } from "vitest";
import { adapters, getError, getStatus, readText } from "../support/adapters.ts";
import { ok, reply, serve, neverRespond, stall } from "../support/server.ts";
import { collectGarbage, sleepBriefly, createManualClock, waitUntil } from "../support/time.ts";

const reason = new Error("the user has left");
const LIMITS = [{}, { attemptTimeout: 20_000 }, { hedge: { after: 20_000 } }, { resume: true }];

// The manual clock never moves, so a call that ends has not slept through its abort.
describe.each(adapters)("$name aborts at once, with the signal's reason", ({ client }) => {
  test("before the call", async () => {
    const server = await serve(ok);
    expect(await getError(client().send(server.url, { signal: AbortSignal.abort(reason) }))).toBe(reason);
    await sleepBriefly();
    expect(server.seen).toEqual([]);
  });

  test.each(LIMITS)("during an attempt, with %j", async (options) => {
    const [server, controller, clock] = [await serve(neverRespond), new AbortController(), createManualClock()];
    const { send, getReasons } = client({ clock, ...options });
    const call = getError(send(server.url, { signal: controller.signal }));
    await waitUntil(() => server.seen.length);
    controller.abort(reason);
    expect(await call).toBe(reason);
    await waitUntil(() => server.seen[0].socket.destroyed);
    expect([getReasons("retry"), getReasons("give-up"), clock.timers.size]).toEqual([[], ["aborted"], 0]);
  });

  test.each([
    ["an error", reason],
    ["the default", undefined],
    ["a TimeoutError", new DOMException("too slow", "TimeoutError")],
    ["a string", "left"],
  ])("during a delay, when the reason is %s", async (_, abortReason) => {
    const [server, controller, clock] = [await serve(reply(503), ok), new AbortController(), createManualClock()];
    const { send, getEvents, getReasons } = client({ clock, schedule: constant(3000) });
    const call = getError(send(server.url, { signal: controller.signal }));
    await waitUntil(() => getEvents("retry").length);
    controller.abort(abortReason);
    expect(await call).toBe(controller.signal.reason);
    await sleepBriefly();
    expect([getReasons("give-up"), clock.timers.size, server.seen.length]).toEqual([["aborted"], 0, 1]);
  });

  test("while a failed response is still arriving", async () => {
    const [server, controller, clock] = [await serve(stall(503)), new AbortController(), createManualClock()];
    const call = getError(client({ clock }).send(server.url, { signal: controller.signal }));
    await waitUntil(() => clock.timers.size);
    controller.abort(reason);
    expect(await call).toBe(reason);
    await waitUntil(() => server.seen[0].socket.destroyed && !clock.timers.size);
  });

  test("in a queue", async () => {
    const [server, controller] = [await serve(neverRespond), new AbortController()];
    const { send, getEvents } = client({ clock: createManualClock(), concurrency: 1 });
    void getStatus(send(server.url));
    const call = getError(send(server.url, { signal: controller.signal }));
    await waitUntil(() => getEvents("hold").length && server.seen.length);
    controller.abort(reason);
    expect(await call).toBe(reason);
    server.seen[0].response.end();
    await sleepBriefly();
    expect(server.seen).toHaveLength(1);
  });

  test("from within onEvent, as the call enters a queue", async () => {
    const [server, controller] = [await serve(neverRespond), new AbortController()];
    const { send } = client({ concurrency: 1, onEvent: ({ type }) => type === "hold" && controller.abort(reason) });
    void getStatus(send(server.url));
    await waitUntil(() => server.seen.length);
    expect(await getError(send(server.url, { signal: controller.signal }))).toBe(reason);
  });

  test.each(["beforeAttempt", "shouldRetry", "onRetry"])("from within %s", async (callback) => {
    const [server, controller] = [await serve(reply(503)), new AbortController()];
    const abort = () => (controller.abort(reason), new Promise(() => {}));
    const { send } = client({ clock: createManualClock(), [callback]: abort });
    expect(await getError(send(server.url, { signal: controller.signal }))).toBe(reason);
  });

  test.each(LIMITS)("during the body, after a garbage collection, with %j", async (options) => {
    const [server, controller] = [await serve(reply(503), stall(200)), new AbortController()];
    const reading = getError((await client(options).send(server.url, { signal: controller.signal })).text());
    await collectGarbage();
    controller.abort(reason);
    expect(await reading).toBe(reason);
    await waitUntil(() => server.seen[1].socket.destroyed);
  });

  test("and a call that has settled leaves no timer", async () => {
    const clock = createManualClock();
    const server = await serve(reply(503, {}, "busy"), ok);
    const limits = { attemptTimeout: 20_000, totalTimeout: 25_000, hedge: { after: 5000 }, concurrency: 2 };
    const { send, getEvents } = client({ clock, breaker: true, resume: true, ...limits });
    const call = readText(send(server.url));
    await waitUntil(() => getEvents("retry").length);
    await clock.advance(1);
    expect([await call, clock.timers.size]).toEqual(["done", 0]);
  });
});
