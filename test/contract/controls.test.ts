// Monitoring and stopping a client's calls.
import { constant } from "backoff-fetch";
import { describe, expect, test } from "vitest";
import { adapters, getError, getRootCause, getStatus, readText } from "../support/adapters.ts";
import { ok, reply, serve, neverRespond } from "../support/server.ts";
import { sleepBriefly, createManualClock, waitUntil } from "../support/time.ts";

const getCounts = ({ stats }) => [stats().waiting, stats().inFlight, stats().settled];
const busy = reply(500, {}, "busy");

describe.each(adapters)("$name", ({ client }) => {
  /** A client with one call backing off for a minute, one in flight and one queued. */
  async function createBusyClient() {
    const [server, clock] = [await serve(busy, neverRespond, ok), createManualClock()];
    const testClient = client({ clock, concurrency: 1, schedule: constant(60_000) });
    const backingOff = testClient.send(server.url);
    await waitUntil(() => testClient.getEvents("retry").length);
    const inFlight = testClient.send(server.url);
    await waitUntil(() => server.seen.length > 1);
    const queued = testClient.send(server.url);
    queued.catch(() => {});
    await waitUntil(() => testClient.getEvents("hold").length);
    return { ...testClient, server, clock, backingOff, inFlight, queued, respond: () => ok(server.seen[1].response) };
  }

  test("counts each call once, and numbers its events", async () => {
    const { controls, events, server, clock, respond, backingOff, inFlight, queued } = await createBusyClient();
    expect(getCounts(controls)).toEqual([2, 1, 0]);
    expect(controls.stats().scopes).toMatchObject([{ origin: server.origin, waiting: 2, inFlight: 1 }]);
    expect(events.map(({ call }) => call)).toEqual([1, 3]);
    respond();
    await Promise.all([inFlight, queued]);
    expect(getCounts(controls)).toEqual([1, 0, 2]);
    await clock.advance(60_000);
    await backingOff;
    expect(getCounts(controls)).toEqual([0, 0, 3]);
  });

  test("close ends the calls that wait, and then waits for the one in flight", async () => {
    const { controls, getEvents, clock, respond, backingOff, inFlight, queued } = await createBusyClient();
    let isClosed = false;
    const closing = Promise.all([controls.close(), controls.close()]).then(() => (isClosed = true));
    expect([await readText(backingOff), getRootCause(await getError(queued)).name]).toEqual(["busy", "AbortError"]);
    expect(
      getEvents("give-up")
        .map(({ call, reason, unsent }) => [call, reason, unsent])
        .sort(),
    ).toEqual([
      [1, "closed", undefined],
      [3, "closed", true],
    ]);
    await sleepBriefly();
    expect(isClosed).toBe(false);
    respond();
    await closing;
    expect([await getStatus(inFlight), getCounts(controls), clock.timers.size]).toEqual([200, [0, 0, 3], 0]);
  });

  test("close lets calls continue during its grace period, and no longer", async () => {
    const { controls, clock, respond, backingOff, queued } = await createBusyClient();
    const closing = controls.close(5000);
    respond();
    expect(await getStatus(queued)).toBe(200);
    await clock.advance(4999);
    expect(getCounts(controls)).toEqual([1, 0, 2]);
    await clock.advance(1);
    await closing;
    expect(await getStatus(backingOff)).toBe(500);
  });

  test("close does not wait for its grace period when no call is left", async () => {
    const { controls, clock, respond, backingOff, queued } = await createBusyClient();
    const closing = controls.close(Infinity);
    respond();
    await queued;
    await clock.advance(60_000);
    await closing;
    expect(await getStatus(backingOff)).toBe(200);
  });

  test("close does not wait for beforeAttempt", async () => {
    const server = await serve(ok);
    const { send, controls } = client({ beforeAttempt: () => new Promise(() => {}) });
    const call = getError(send(server.url));
    await waitUntil(() => controls.stats().waiting);
    await controls.close();
    expect([getRootCause(await call).name, server.seen.length]).toEqual(["AbortError", 0]);
  });

  test("a call after close is sent once", async () => {
    const server = await serve(busy);
    const { send, controls } = client({ hedge: { after: 0 } });
    await controls.close();
    expect([await readText(send(server.url)), server.seen.length]).toEqual(["busy", 1]);
  });

  test.each([
    ["concurrency", { concurrency: 1 }, neverRespond],
    ["a declared limit", { limit: { max: 1, per: 60_000 } }, ok],
    ["orderKey", { orderKey: () => "key" }, neverRespond],
  ])("a call after close rejects if %s would delay it", async (_, options, firstReply) => {
    const server = await serve(firstReply, ok);
    const { send, controls } = client(options);
    await controls.close();
    void getStatus(send(server.url));
    await waitUntil(() => server.seen.length);
    expect([getRootCause(await getError(send(server.url))).name, server.seen.length]).toEqual(["AbortError", 1]);
  });

  test("a call after close rejects during a server's wait", async () => {
    const server = await serve(reply(429, { "retry-after": "100" }), ok);
    const { send, controls } = client({ retries: 0, clock: createManualClock() });
    await send(server.url);
    await controls.close();
    expect([getRootCause(await getError(send(server.url))).name, server.seen.length]).toEqual(["AbortError", 1]);
  });

  test.each([-1, NaN, "5", null])("a grace of %s is rejected, and closes nothing", async (grace) => {
    const server = await serve(busy, ok);
    const { send, controls } = client();
    await expect(controls.close(grace)).rejects.toThrow(/^grace must be a number, 0 or more/);
    expect(await getStatus(send(server.url))).toBe(200);
  });

  test("reset unblocks a scope", async () => {
    const server = await serve(reply(429, { "retry-after": "100" }), ok);
    const { send, controls, getEvents } = client({ retries: 0, clock: createManualClock() });
    await send(server.url);
    expect(controls.stats().scopes[0].pausedFor).toBeGreaterThan(0);
    controls.reset();
    expect([await getStatus(send(server.url)), getEvents("hold")]).toEqual([200, []]);
  });
});
