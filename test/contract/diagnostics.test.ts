import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { inspect } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { adapters, adaptersAndLite, getError } from "../support/adapters.ts";
import { drop, ok, reply, serve } from "../support/server.ts";

/** Fetch passes nothing of its `init` to a dispatcher. */
const hasCallOptions = ({ name }) => name !== "undici under fetch";

function collectChannelEvents() {
  const events = [];
  const listener = (event) => events.push(event);
  subscribe("backoff-fetch:event", listener);
  onTestFinished(() => void unsubscribe("backoff-fetch:event", listener));
  return events;
}

describe.each(adapters)("$name", ({ client }) => {
  test("the diagnostics channel gets the events of onEvent, with no credential", async () => {
    const published = collectChannelEvents();
    const server = await serve(reply(503), drop);
    const { send, events } = client();
    await getError(send(`${server.url}?key=SECRET`, { headers: { authorization: "Bearer SECRET" } }));
    expect(published.map(({ type }) => type)).toEqual(expect.arrayContaining(["retry", "give-up"]));
    expect(published).toEqual(events);
    expect(inspect(published, { depth: Infinity, showHidden: true })).not.toContain("SECRET");
  });
});

describe.each(adapters.filter(hasCallOptions))("$name", ({ client }) => {
  test("a call's onEvent runs in addition to the client's", async () => {
    const server = await serve(reply(500), ok);
    const callEvents = [];
    const { send, events } = client();
    await send(server.url, { backoff: { onEvent: (event) => callEvents.push(event) } });
    expect(callEvents.map(({ type }) => type)).toEqual(["retry"]);
    expect(events).toEqual(callEvents);
  });
});

describe.each(adaptersAndLite.filter(hasCallOptions))("$name", ({ client }) => {
  test("a call's onRetry runs after the client's, and each can read the response", async () => {
    const server = await serve(reply(500, {}, "busy"), ok, reply(500, {}, "again"), ok);
    const reads = [];
    const createObserver = (name) => (event) => reads.push(event.response.text().then((text) => `${name} ${text}`));
    const { send } = client({ onRetry: createObserver("client"), schedule: () => 30 });
    await send(server.url, { backoff: { onRetry: createObserver("call") } });
    await send(server.url);
    expect(await Promise.all(reads)).toEqual(["client busy", "call busy", "client again"]);
  });
});
