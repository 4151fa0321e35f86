import { inspect } from "node:util";
import { retry } from "backoff-fetch/core";
import { describe, expect, test } from "vitest";
import { adapters, getError, getRootCause, getStatus } from "../support/adapters.ts";
import { ok, createRefusedUrl, serve, neverRespond, stall } from "../support/server.ts";
import { sleepBriefly, createManualClock, waitUntil } from "../support/time.ts";

const serializeDeeply = (value) => inspect(value, { depth: Infinity, showHidden: true }) + JSON.stringify(value);
const init = { headers: { authorization: "Bearer SECRET" } };

describe.each(adapters)("$name", ({ name, client }) => {
  test("a timeout's events are safe to log whole", async () => {
    const server = await serve(neverRespond);
    const { send, events } = client({ attemptTimeout: 30, retries: 1 });
    await getError(send(`${server.origin}/SECRET?key=SECRET`, init));
    expect(events.map(({ error }) => error.name)).toEqual(["TimeoutError", "TimeoutError"]);
    expect(serializeDeeply(events)).not.toContain("SECRET");
  });

  test("an event keeps an error's code, and callbacks get the error itself", async () => {
    const seen = [];
    const recordError = ({ error }) => void seen.push(error);
    const { send, events } = client({ retries: 1, shouldRetry: recordError, onRetry: recordError });
    const error = await getError(send(`${await createRefusedUrl()}?key=SECRET`, init));
    expect(getRootCause(events[0].error)).toMatchObject({ code: "ECONNREFUSED", message: /^connect ECONNREFUSED 127/ });
    expect([getRootCause(seen[0]).syscall, seen[1] === seen[0]]).toEqual(["connect", true]);
    expect(getRootCause(seen[2])).toBe(getRootCause(error));
  });

  // ky's own timer is the one that ends its attempts.
  const isKy = name.startsWith("ky");

  test("attemptTimeout bounds a shouldRetry that reads a stalled body", async () => {
    const server = await serve(stall(503), ok);
    const shouldRetry = async ({ response }) => void (await response?.text());
    const { send, getReasons } = client({ attemptTimeout: 300, shouldRetry, retries: 8 });
    expect([await getStatus(send(server.url)), getReasons("retry")[0]]).toEqual([200, "timeout"]);
    await waitUntil(() => server.seen[0].socket.destroyed);
  });

  test.skipIf(isKy)("but not one that is slow for reasons of its own", async () => {
    const server = await serve((response) => response.writeHead(503).end("busy"), ok);
    const [clock, decision] = [createManualClock(), Promise.withResolvers()];
    let text;
    const shouldRetry = async ({ response }) => ((text = await response.text()), decision.promise);
    const call = getStatus(client({ clock, attemptTimeout: 300, shouldRetry }).send(server.url));
    await waitUntil(() => text);
    await clock.advance(300);
    await sleepBriefly();
    await clock.advance(5000);
    decision.resolve(false);
    expect(await call).toBe(503);
  });
});

async function getErrorEvent(error) {
  const events = [];
  await getError(retry(() => Promise.reject(error), { retries: 0, onEvent: (event) => events.push(event) }));
  return events[0];
}
const circular = new Error("again");
circular.cause = new AggregateError([circular, circular]);

test.each([
  ["a URL", new Error("request to https://user:SECRET@api.test/ failed"), "request to …"],
  ["a URL with a space", new TypeError("Failed to parse URL from /a SECRET"), "Failed to parse URL from …"],
  ["a query alone", new Error("No route for items?SECRET"), "No route for …"],
  ["a header's value", new TypeError('Headers.append: "SECRET\n" is an invalid header value.'), "Headers.append: …"],
  ["a token", new Error("Refused Bearer SECRET"), "Refused …"],
  ["a body", new Error('400 {"prompt":"SECRET"}'), "400 …"],
  ["a cause", new Error("fetch failed", { cause: "GET /SECRET" }), "fetch failed"],
  ["members", new AggregateError([new Error("GET /SECRET")], "HTTP/2 can't"), "HTTP/2 can't"],
  ["its request", Object.assign(new Error("timeout"), { config: init, toJSON: () => init }), "timeout"],
  ["itself", circular, "again"],
])("an event leaves nothing secret of an error that contains %s", async (_, error, message) => {
  const event = await getErrorEvent(error);
  expect(serializeDeeply(event)).not.toContain("SECRET");
  expect(event.error).toMatchObject({ name: error.name, message });
});
