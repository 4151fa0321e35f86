import { constant } from "backoff-fetch";
import { describe, expect, test } from "vitest";
import { adapters, getError, createPut, getRootCause, getStatus } from "../support/adapters.ts";
import { ok, reply, serve, neverRespond } from "../support/server.ts";
import { createFastClock, sleepBriefly, createManualClock, waitUntil } from "../support/time.ts";

describe.each(adapters)("$name keeps writes to one URL in order", ({ client }) => {
  /** A client whose first write has failed, and sleeps for 100 ms of a manual clock. */
  async function startFailedWrite(init = createPut("old"), options = {}) {
    const clock = createManualClock();
    // The first response takes 1 ms of that clock, which is the only latency that the client knows.
    const server = await serve((response) => clock.advance(1).then(() => reply(503)(response)), ok);
    const testClient = client({ clock, schedule: constant(100), ...options });
    const first = getStatus(testClient.send(server.url, init));
    await waitUntil(() => testClient.getEvents("retry").length);
    await clock.advance(10);
    return { ...testClient, server, clock, first };
  }

  test.each(["PUT", "DELETE"])("a later write waits for the retry of a %s", async (method) => {
    const { send, server, clock, first, getReasons, controls } = await startFailedWrite({ method });
    const second = getStatus(send(`${server.url}#fragment`, { method: "PATCH", body: "new" }));
    await waitUntil(() => getReasons("hold").length);
    expect([getReasons("hold"), controls.stats().waiting]).toEqual([["order"], 2]);
    await clock.advance(100);
    expect([await first, await second]).toEqual([200, 200]);
    expect(server.seen.map(({ method }) => method)).toEqual([method, method, "PATCH"]);
  });

  test("reads, POSTs and other URLs do not wait", async () => {
    const { send, server, clock, first } = await startFailedWrite();
    await Promise.all([
      send(server.url),
      send(server.url, { method: "POST" }),
      send(`${server.url}?b`, createPut("other")),
    ]);
    await clock.advance(100);
    expect([await first, server.bodies().at(-1)]).toEqual([200, "old"]);
  });

  /** Sends `earlier`, and then `later` well after the usual latency. The earlier gets a 503 once the later has succeeded. */
  async function failAfterLaterWrite(earlier, later) {
    const clock = createManualClock();
    const server = await serve(neverRespond, (response) => clock.advance(1).then(() => ok(response)), ok);
    const { send, getReasons } = client({ clock });
    const first = send(server.url, earlier);
    await waitUntil(() => server.seen.length);
    await clock.advance(100);
    expect(await getStatus(send(server.url, later))).toBe(200);
    reply(503, {}, "busy")(server.seen[0].response);
    await waitUntil(() => getReasons("retry").length + getReasons("give-up").length);
    await clock.advance(1);
    return [await (await first).text(), getReasons("give-up")];
  }

  test.each([createPut("old"), { method: "DELETE" }])(
    "a $method that fails after a later PUT has succeeded is superseded",
    async (init) => {
      expect(await failAfterLaterWrite(init, createPut("new"))).toEqual(["busy", ["superseded"]]);
    },
  );

  test.each([
    ["a PATCH", { method: "PATCH", body: "a", headers: { "idempotency-key": "k" } }, createPut("new")],
    ["a PUT with Content-Range", { ...createPut("a"), headers: { "Content-Range": "bytes 0-0/2" } }, createPut("new")],
    ["a DELETE with a body", { method: "DELETE", body: "[1]" }, createPut("new")],
    ["a PUT before a PATCH", createPut("a"), { method: "PATCH", body: "b" }],
    ["another tenant's PUT", { ...createPut("a"), headers: { authorization: "ann" } }, createPut("new")],
  ])("%s is never superseded", async (_, earlier, later) => {
    expect(await failAfterLaterWrite(earlier, later)).toEqual(["done", []]);
  });

  test("parallel writes are sent together, and each keeps its retries", async () => {
    const server = await serve(neverRespond, neverRespond, neverRespond, ok);
    const { send } = client({ clock: { ...createFastClock(1), now: () => 0 } });
    const calls = ["a", "b", "c"].map((body) => getStatus(send(server.url, createPut(body))));
    await waitUntil(() => server.seen.length === 3);
    ok(server.seen[2].response);
    await Promise.any(calls);
    for (const { response } of server.seen.slice(0, 2)) reply(503)(response);
    expect(await Promise.all(calls)).toEqual([200, 200, 200]);
  });

  test("another tenant's write does not wait", async () => {
    const { send, server, clock, first } = await startFailedWrite({
      ...createPut("ann"),
      headers: { "x-api-key": "ann" },
    });
    await send(server.url, { ...createPut("bob"), headers: { "x-api-key": "bob" } });
    await clock.advance(100);
    expect([await first, server.bodies()]).toEqual([200, ["ann", "bob", "ann"]]);
  });

  test("a higher priority does not pass a write that is queued", async () => {
    const clock = createManualClock();
    const server = await serve((response) => clock.advance(1).then(() => ok(response)), neverRespond, ok);
    const { send, getEvents } = client({ concurrency: 1, clock });
    await send(server.url);
    const calls = [send(`${server.origin}/other`)];
    await waitUntil(() => server.seen.length > 1);
    for (const priority of [0, 1]) {
      calls.push(send(server.url, { ...createPut(String(priority)), priority: priority ? "high" : "low" }));
      await waitUntil(() => getEvents("hold").length > priority);
      await clock.advance(100);
    }
    await clock.advance(0);
    ok(server.seen[1].response);
    expect(await Promise.all(calls.map(getStatus))).toEqual([200, 200, 200]);
    expect(server.bodies()).toEqual(["", "", "0", "1"]);
  });

  test("orderKey runs POSTs one at a time, with their retries", async () => {
    const server = await serve(reply(429), ok);
    const { send } = client({ orderKey: () => "log", pacing: false });
    await Promise.all(["a", "b", "c"].map((body) => send(server.url, { method: "POST", body })));
    expect(server.bodies()).toEqual(["a", "a", "b", "c"]);
  });

  test("an abort ends the wait, and so does close()", async () => {
    const { send, server, clock, first, getEvents, controls } = await startFailedWrite();
    const controller = new AbortController();
    const aborted = getError(send(server.url, { ...createPut("a"), signal: controller.signal }));
    await waitUntil(() => getEvents("hold").length);
    await clock.advance(10);
    const closed = getError(send(server.url, createPut("b")));
    await waitUntil(() => getEvents("hold").length === 2);
    controller.abort(new Error("left"));
    expect(getRootCause(await aborted).message).toBe("left");
    await controls.close();
    expect([await first, getRootCause(await closed).name]).toEqual([503, "AbortError"]);
    await sleepBriefly();
    expect(server.bodies()).toEqual(["old"]);
  });

  test("a hook that writes to the same URL does not wait for its own caller indefinitely", async () => {
    let inner;
    const beforeAttempt = async ({ attempt }) => {
      if (attempt === 2) inner = await getStatus(send(server.url, createPut("hook")));
    };
    const { send, server, clock, first, getEvents, getReasons } = await startFailedWrite(createPut("old"), {
      beforeAttempt,
    });
    await clock.advance(100);
    await waitUntil(() => getEvents("hold").length);
    await clock.advance(1000);
    expect([await first, inner, getReasons("give-up")]).toEqual([503, 200, ["superseded"]]);
  });
});
