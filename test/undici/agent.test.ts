import { BackoffAgent } from "backoff-fetch/undici";
import { errors, interceptors, request } from "undici";
import { describe, expect, test, vi } from "vitest";
import { createAgent, getError, FAST_RETRIES, readText } from "../support/adapters.ts";
import { ok, reply, serve, neverRespond, stall } from "../support/server.ts";
import { sleepBriefly, createManualClock, waitUntil } from "../support/time.ts";

test("it makes its own Agent, and works under Node's fetch", async () => {
  const server = await serve(reply(503), ok);
  const dispatcher = new BackoffAgent(FAST_RETRIES);
  expect(await readText(fetch(server.url, { dispatcher }))).toBe("done");
  await dispatcher.close();
  expect((await getError(fetch(server.url, { dispatcher }))).cause).toBeInstanceOf(errors.ClientClosedError);
});

test("it rejects an invalid dispatcher", () => {
  expect(() => new BackoffAgent({ dispatcher: {} })).toThrow(/dispatcher must be an object with the methods dispatch/);
});

test("it forwards its dispatcher's events", async () => {
  const server = await serve(ok);
  const onConnect = vi.fn();
  await request(server.url, { dispatcher: new BackoffAgent({ dispatcher: createAgent() }).on("connect", onConnect) });
  expect(onConnect).toHaveBeenCalledTimes(1);
});

describe.each([
  ["alone", (agent) => agent],
  ["composed", (agent) => agent.compose(interceptors.redirect())],
])("%s", (_, compose) => {
  /** An agent with one call that is waiting to retry. */
  async function startBackoff(...replies) {
    const [server, clock, inner, onRetry] = [
      await serve(reply(503), ...replies),
      createManualClock(),
      createAgent(),
      vi.fn(),
    ];
    const dispatcher = compose(new BackoffAgent({ ...FAST_RETRIES, dispatcher: inner, clock, onRetry }));
    const send = () => request(server.url, { dispatcher });
    const call = send();
    await waitUntil(() => onRetry.mock.calls.length);
    return { server, clock, inner, dispatcher, send, call };
  }

  test("close() rejects new calls, waits for a retry in backoff, and closes the dispatcher", async () => {
    const { clock, inner, dispatcher, send, call } = await startBackoff(ok);
    const onClosed = vi.fn();
    dispatcher.close(onClosed);
    expect(await getError(send())).toBeInstanceOf(errors.ClientClosedError);
    await sleepBriefly();
    expect([onClosed.mock.calls, inner.closed, dispatcher.closed]).toEqual([[], false, true]);
    await clock.advance(1);
    expect(await (await call).body.text()).toBe("done");
    await dispatcher.close();
    expect([onClosed.mock.calls, inner.closed]).toEqual([[[null]], true]);
  });

  test("destroy() ends calls that back off, wait for headers or read a body, and a close() that waits", async () => {
    const { server, clock, inner, dispatcher, send, call } = await startBackoff(stall(200), neverRespond);
    const failures = [call, (await send()).body.text(), send()].map(getError);
    await waitUntil(() => server.seen.length === 3);
    const reason = new Error("shutting down");
    await Promise.all([dispatcher.close(), dispatcher.destroy(reason)]);
    expect(await Promise.all(failures)).toEqual([reason, reason, reason]);
    expect([clock.timers.size, inner.destroyed]).toEqual([0, true]);
    expect(await getError(send())).toBeInstanceOf(errors.ClientDestroyedError);
  });

  test("destroy() without a reason gives undici's own", async () => {
    const { dispatcher, call } = await startBackoff();
    const failure = getError(call);
    await new Promise((resolve) => dispatcher.destroy(resolve));
    expect(await failure).toBeInstanceOf(errors.ClientDestroyedError);
  });
});
