import { backoffPlugin } from "backoff-fetch/ky";
import ky from "ky";
import { describe, expect, test, vi } from "vitest";
import { getError, FAST_RETRIES, readText } from "../support/adapters.ts";
import { ok, reply, serve, stall } from "../support/server.ts";
import { sleepBriefly, createManualClock, waitUntil } from "../support/time.ts";

/** With one slot, a permit that a path forgets to return hangs the next attempt. */
const createApi = (hooks, options = {}) =>
  ky.create({ hooks }).extend(backoffPlugin({ ...FAST_RETRIES, concurrency: 1, budget: false, ...options }));
const withToken = (request, token) => new Request(request, { headers: { authorization: token } });

describe("beforeRetry", () => {
  test.each([
    ["changing the request", ({ request }) => void request.headers.set("authorization", "new")],
    ["returning a new one", ({ request }) => withToken(request, "new")],
  ])("may refresh a token by %s, and the call keeps its key", async (_, hook) => {
    const server = await serve(reply(503), reply(503), ok);
    const api = createApi({ beforeRetry: [hook] }, { idempotencyKey: true });
    await api.post(server.url, { body: "order", headers: { authorization: "old" } });
    expect(server.header("authorization")).toEqual(["old", "new", "new"]);
    expect(server.bodies()).toEqual(["order", "order", "order"]);
    expect(server.header("idempotency-key")).toEqual(Array(3).fill(String(server.header("idempotency-key")[0])));
  });

  test("runs after the delay, and gets the failure with its data", async () => {
    const [server, clock] = [await serve(reply(503, {}, "busy"), ok), createManualClock()];
    const [hook, onRetry] = [vi.fn(), vi.fn()];
    const call = createApi({ beforeRetry: [hook] }, { clock, onRetry })(server.url);
    await waitUntil(() => onRetry.mock.calls.length);
    expect(hook).not.toHaveBeenCalled();
    await clock.advance(1);
    await call;
    expect(hook.mock.calls).toMatchObject([[{ retryCount: 1, error: { data: "busy" } }]]);
  });

  test("may call the same instance without waiting behind its own caller", async () => {
    const server = await serve(reply(200, {}, "one"), reply(503), reply(200, {}, "two"), ok);
    const refresh = async ({ request }) => {
      if (request.url === server.url) request.headers.set("authorization", await api(`${server.origin}/token`).text());
    };
    const api = createApi({ beforeRequest: [refresh], beforeRetry: [refresh] });
    expect(await api(server.url).text()).toBe("done");
    expect(server.header("authorization")).toEqual([undefined, "one", undefined, "two"]);
  });

  test("may swap fetch, and its attempts are still classified", async () => {
    const server = await serve(reply(503));
    const fetch = vi.fn(async () => new Response(null, { status: 503, headers: { "x-should-retry": "false" } }));
    await getError(createApi({ beforeRetry: [() => ({ options: { fetch } })] })(server.url));
    expect([server.seen.length, fetch.mock.calls.length]).toEqual([1, 1]);
  });

  test("that changes the origin drops the headers from beforeAttempt", async () => {
    const [server, elsewhere] = [await serve(reply(503)), await serve(ok)];
    const beforeAttempt = ({ request }) =>
      request.url === server.url ? { headers: { authorization: "a" } } : undefined;
    await createApi({ beforeRetry: [() => new Request(elsewhere.url)] }, { beforeAttempt })(server.url);
    expect([...server.header("authorization"), ...elsewhere.header("authorization")]).toEqual(["a", undefined]);
  });

  const mistake = new Error("a bug in the hook");
  test.each([
    ["ky.stop", () => ky.stop, undefined],
    ["a Response", () => new Response("cached"), expect.any(Response)],
    ["an error", () => Promise.reject(mistake), mistake],
    ["an abort", (controller) => (controller.abort("left"), new Promise(() => {})), "left"],
  ])("may end the call with %s, and it no longer counts as waiting", async (_, hook, result) => {
    const [server, controller] = [await serve(reply(503)), new AbortController()];
    const plugin = backoffPlugin(FAST_RETRIES);
    const api = ky.create({ hooks: { beforeRetry: [() => hook(controller)] } }).extend(plugin);
    expect(await api(server.url, { signal: controller.signal }).catch((error) => error)).toEqual(result);
    await waitUntil(() => plugin.stats().settled);
    expect([server.seen.length, plugin.stats()]).toMatchObject([1, { waiting: 0, inFlight: 0, settled: 1 }]);
  });
});

describe("beforeRequest", () => {
  test("may return its own response", async () => {
    const api = createApi({ beforeRequest: [() => new Response("cached")] });
    expect([await api("https://api.test/").text(), await api("https://api.test/").text()]).toEqual([
      "cached",
      "cached",
    ]);
  });

  test("uses up totalTimeout, so that a wait which no longer fits is not started", async () => {
    const [server, clock] = [await serve(reply(503, { "retry-after": "10" })), createManualClock()];
    const api = createApi({ beforeRequest: [() => clock.advance(20_000)] }, { clock, totalTimeout: 25_000 });
    expect((await getError(api(server.url))).name).toBe("HTTPError");
  });

  test("that returns a POST makes the call one", async () => {
    const server = await serve(reply(503));
    await getError(
      createApi({ beforeRequest: [({ request }) => new Request(request, { method: "POST" })] })(server.url),
    );
    expect(server.seen).toHaveLength(1);
  });
});

describe("afterResponse", () => {
  test("sees every response, with its body", async () => {
    const server = await serve(reply(503, {}, "busy"), ok);
    const bodies = [];
    await createApi({ afterResponse: [async ({ response }) => void bodies.push(await response.text())] })(server.url);
    expect(bodies).toEqual(["busy", "done"]);
  });

  test("may turn a success into a failure that is retried, or a failure into a success", async () => {
    const server = await serve(reply(200, {}, "throttled"), reply(503), ok);
    const hook = async ({ response }) =>
      (await response.text()) === "throttled" ? new Response(null, { status: 502 }) : new Response("fallback");
    expect([await readText(createApi({ afterResponse: [hook] })(server.url)), server.seen.length]).toEqual([
      "fallback",
      2,
    ]);
  });

  test("may force a retry of any method with a new token", async () => {
    const server = await serve(reply(401), ok);
    const hook = ({ request, response }) =>
      response.ok ? undefined : ky.retry({ request: withToken(request, "new") });
    const onRetry = vi.fn();
    await createApi({ afterResponse: [hook] }, { onRetry }).post(server.url, { body: "order" });
    expect([server.header("authorization")[1], server.bodies()]).toEqual(["new", ["order", "order"]]);
    expect(onRetry.mock.calls).toMatchObject([[{ reason: "forced", status: 401, delay: 1 }]]);
  });

  test("cannot force more than the limit, and its own delay replaces the schedule's", async () => {
    const server = await serve(ok);
    const api = createApi({ afterResponse: [() => ky.retry({ delay: 0 })] }, { schedule: () => 600_000 });
    expect([(await getError(api(server.url))).name, server.seen.length]).toEqual(["ForceRetryError", 3]);
  });

  test("may pass its options on to another call, which retries by itself", async () => {
    const server = await serve(reply(401), reply(503), ok);
    const hook = ({ request, options, response }) => (response.status === 401 ? api(request, options) : undefined);
    const api = createApi({ afterResponse: [hook] });
    expect([await api(server.url).text(), server.seen.length]).toEqual(["done", 3]);
  });
});

describe("a failed response whose body is slow", () => {
  /** The body ends only after the time that a drain would have given it. */
  async function sendWithSlowBody(kyOptions) {
    const [server, clock] = [await serve(stall(503, {}, "bu"), ok), createManualClock()];
    const call = createApi({}, { clock, schedule: () => 0 })(server.url, kyOptions);
    call.catch(() => {});
    await waitUntil(() => server.seen.length);
    await sleepBriefly();
    await clock.advance(2000);
    await sleepBriefly();
    server.seen[0].response.end("sy");
    return call;
  }

  test("reaches a hook whole", async () => {
    const afterResponse = [({ response }) => new Response(response.body, { status: 200 })];
    expect(await readText(sendWithSlowBody({ hooks: { afterResponse } }))).toBe("busy");
  });

  test("reaches the error whole, where ky's predicate may end the call", async () => {
    const call = sendWithSlowBody({ retry: { shouldRetry: () => false } });
    expect((await getError(call)).data).toBe("busy");
  });

  test("is a timeout, and is retried, if shouldRetry is still reading it at ky's timeout", async () => {
    const server = await serve(stall(503), ok);
    const shouldRetry = async ({ response }) => void (await response?.text());
    expect(await readText(createApi({}, { shouldRetry, attemptTimeout: 500 })(server.url))).toBe("done");
  });
});

test("a key that a hook sets replaces the generated one", async () => {
  const server = await serve(reply(503), ok);
  const beforeRetry = [({ request }) => void request.headers.set("idempotency-key", "mine")];
  await createApi({ beforeRetry }, { idempotencyKey: true }).post(server.url);
  expect(server.header("idempotency-key")).toEqual([expect.stringMatching(/^.{36}$/), "mine"]);
});

test("the lower of retry and backoff.retries holds", async () => {
  const server = await serve(reply(503));
  await getError(createApi({}).extend({ backoff: { retries: 3 } })(server.url, { retry: 0 }));
  expect(server.seen).toHaveLength(1);
});
