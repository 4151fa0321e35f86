import { constant } from "backoff-fetch";
import { backoffPlugin } from "backoff-fetch/ky";
import ky, { HTTPError, NetworkError, TimeoutError } from "ky";
import { describe, expect, test, vi } from "vitest";
import { getError, FAST_RETRIES, getStatus, createStreamedPut } from "../support/adapters.ts";
import { drop, ok, reply, serve, neverRespond } from "../support/server.ts";
import { collectGarbage, createManualClock, waitUntil } from "../support/time.ts";

const createApi = (options = {}) => ky.extend(backoffPlugin({ ...FAST_RETRIES, budget: false, ...options }));
const busy = reply(503, { "content-type": "application/json" }, '{"busy":true}');

describe("giving up", () => {
  test("throws ky's HTTPError, with its data, through beforeError once", async () => {
    const server = await serve(busy);
    const hook = vi.fn(({ error }) => error);
    const error = await getError(createApi()(server.url, { hooks: { beforeError: [hook] } }));
    expect(error).toBeInstanceOf(HTTPError);
    expect([error.data, error.response.url, hook.mock.calls.length]).toEqual([{ busy: true }, server.url, 1]);
  });

  test.each([
    [NetworkError, drop, {}],
    [TimeoutError, neverRespond, { attemptTimeout: 20 }],
    [TimeoutError, neverRespond, { totalTimeout: 20 }],
  ])("throws ky's own error (%#)", async (Kind, failure, options) => {
    const server = await serve(failure);
    expect(await getError(createApi(options)(server.url))).toBeInstanceOf(Kind);
  });
});

describe("the limit", () => {
  test.each([
    [{ retry: 0 }, 1],
    [{ retry: 4 }, 5],
    [{ retry: { limit: 1 } }, 2],
    [{ retry: { delay: () => 60_000 } }, 3],
  ])("%j makes %i requests, on a call or in a later extend()", async (options, requests) => {
    const server = await serve(busy);
    await getError(createApi()(server.url, options));
    await getError(createApi().extend(options).extend({})(server.url));
    expect(server.seen).toHaveLength(requests * 2);
  });

  test("replaces that of the instance before it", async () => {
    const server = await serve(busy);
    await getError(ky.create({ retry: 0 }).extend(backoffPlugin(FAST_RETRIES))(server.url));
    expect(server.seen).toHaveLength(3);
  });

  test("of the later of two plugins wins", async () => {
    const server = await serve(busy);
    const [earlier, later] = [vi.fn(), vi.fn()];
    await getError(
      createApi({ onRetry: earlier }).extend(backoffPlugin({ ...FAST_RETRIES, retries: 1, onRetry: later }))(
        server.url,
      ),
    );
    expect([earlier.mock.calls.length, later.mock.calls.length, server.seen.length]).toEqual([0, 1, 2]);
  });
});

test.each([
  [true, 400, 200],
  [false, 503, "error"],
  [undefined, 503, 200],
])("ky's own retry.shouldRetry may return %s for a %i", async (judgement, first, last) => {
  const server = await serve(reply(first), ok);
  expect(await getStatus(createApi()(server.url, { retry: { shouldRetry: () => judgement } }))).toBe(last);
});

test("ky's own retry.shouldRetry cannot make a POST safe", async () => {
  const server = await serve(busy);
  await getError(createApi().post(server.url, { retry: { shouldRetry: () => true } }));
  expect(server.seen).toHaveLength(1);
});

test("a throwHttpErrors predicate decides only about the last response", async () => {
  const server = await serve(reply(502), reply(503));
  const response = await createApi()(server.url, { throwHttpErrors: (status) => status !== 503 });
  expect([response.status, server.seen.length]).toEqual([503, 3]);
});

test("time in a delay or a queue does not use up ky's timeout", async () => {
  const [statuses, clock] = [[429, 200, 200], createManualClock()];
  const fetch = async () => new Response(null, { status: statuses.shift(), headers: { "retry-after": "2" } });
  const onEvent = vi.fn();
  const api = createApi({ clock, onEvent, schedule: constant(100) }).extend({ fetch, timeout: 1 });
  const first = getStatus(api("https://api.test/"));
  await waitUntil(() => onEvent.mock.calls.length === 1);
  const second = getStatus(api("https://api.test/"));
  await waitUntil(() => onEvent.mock.calls.length === 2);
  await waitUntil(async () => (await clock.advance(200), !statuses.length));
  expect([await first, await second]).toEqual([200, 200]);
});

test("json, searchParams and the body shortcuts work through a retry", async () => {
  const server = await serve(busy, reply(200, {}, '{"id":7}'));
  expect(
    await createApi()
      .put(server.url, { json: { a: 1 }, searchParams: { b: 2 } })
      .json(),
  ).toEqual({ id: 7 });
  const headers = { accept: "application/json", "content-type": "application/json", "content-length": "7" };
  expect(server.seen).toMatchObject(Array(2).fill({ url: "/v1/items?b=2", headers }));
});

describe("an upload", () => {
  test.each([
    ["of a string", () => ({ method: "PUT", body: "payload" }), 3],
    ["of a stream past maxBuffer", () => createStreamedPut("pay", "load"), 1],
  ])("%s within a Request is resent only if it can be", async (_, init, requests) => {
    const server = await serve(busy);
    const api = createApi({ maxBuffer: 5, beforeAttempt: collectGarbage });
    await getError(api(new Request(server.url, init())));
    expect(server.bodies()).toEqual(Array(requests).fill("payload"));
  });

  test("reports its progress on each attempt", async () => {
    const server = await serve(busy, ok);
    const done = [];
    const onUploadProgress = ({ percent }) => percent === 1 && done.push(percent);
    await createApi()(server.url, { ...createStreamedPut("pay", "load"), onUploadProgress });
    expect([server.bodies(), done]).toEqual([
      ["payload", "payload"],
      [1, 1],
    ]);
  });

  test("of a long stream is not held in memory", async () => {
    let left = 256;
    const body = new ReadableStream({
      pull: (controller) => (left-- ? controller.enqueue(new Uint8Array(2 ** 18)) : controller.close()),
    });
    let growth;
    await collectGarbage();
    const before = process.memoryUsage().arrayBuffers;
    const fetch = async (request) => {
      await request.body.pipeTo(new WritableStream());
      await collectGarbage();
      growth = process.memoryUsage().arrayBuffers - before;
      return new Response();
    };
    await createApi().put("https://api.test/", { body, fetch });
    expect(growth).toBeLessThan(2 ** 24);
  });
});
