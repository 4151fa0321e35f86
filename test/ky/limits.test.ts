import { backoffPlugin } from "backoff-fetch/ky";
import ky from "ky";
import { expect, onTestFinished, test, vi } from "vitest";
import { getError, FAST_RETRIES } from "../support/adapters.ts";
import { ok, reply, serve } from "../support/server.ts";

test("a local 429 goes through ky's hooks to an HTTPError, and nobody can have it retried", async () => {
  const [server, afterResponse, beforeError] = [await serve(ok), vi.fn(), vi.fn()];
  const api = ky.extend(backoffPlugin({ limit: { max: 1, per: 60_000 }, maxWait: 0 })).extend({
    retry: { shouldRetry: () => true },
    hooks: { afterResponse: [afterResponse], beforeError: [beforeError] },
  });
  await api(server.url);
  expect(await getError(api(server.url))).toMatchObject({ name: "HTTPError", data: { status: 429 } });
  expect([afterResponse.mock.calls.map(([{ response }]) => response.status), beforeError.mock.calls.length]).toEqual([
    [200, 429],
    1,
  ]);
});

test("cost sees the body that ky makes of json", async () => {
  const [server, cost] = [await serve(ok), vi.fn(() => 1)];
  await ky.extend(backoffPlugin({ cost })).post(server.url, { json: { a: 1 } });
  expect(cost.mock.calls[0][0].body).toBe('{"a":1}');
});

test("the plugin's own methods do not become options of ky's", async () => {
  const fetch = vi.fn(async () => new Response());
  await ky.extend(backoffPlugin())("https://api.test/", { fetch });
  expect(Object.keys(fetch.mock.calls[0][1]).filter((name) => /stats|reset|close/.test(name))).toEqual([]);
});

test.each([200, 404])("a call is settled when afterResponse turns its 503 into a %i", async (status) => {
  const [server, plugin] = [await serve(reply(503)), backoffPlugin(FAST_RETRIES)];
  const hooks = { afterResponse: [() => new Response("cached", { status }), () => {}] };
  expect(await ky.extend(plugin)(server.url, { hooks, throwHttpErrors: false }).text()).toBe("cached");
  expect(plugin.stats()).toMatchObject({ waiting: 0, inFlight: 0, settled: 1 });
});

test.each([
  ["ky's default timeout", {}, 2],
  ["a timeout that was set", { timeout: 10_000 }, 5],
  ["ky's default timeout with retryOnTimeout", { retry: { retryOnTimeout: true } }, 5],
])("%s gets the expected number of attempts", async (_, options, attempts) => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const fetch = vi.fn(() => new Promise(() => {}));
  const call = getError(
    ky.extend(backoffPlugin({ ...FAST_RETRIES, retries: 4 }))("https://api.test/", { fetch, ...options }),
  );
  await vi.advanceTimersByTimeAsync(100_000);
  expect([(await call).name, fetch.mock.calls.length]).toEqual(["TimeoutError", attempts]);
});
