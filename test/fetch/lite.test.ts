// What the contract suite cannot check for the lite entry, which has no `clock` option and no events.
import * as main from "backoff-fetch";
import { constant, createBackoffFetch, exponential, TimeoutError } from "backoff-fetch/lite";
import { describe, expect, test } from "vitest";
import { DEFAULT_SCHEDULE } from "../../packages/core/src/schedule/default.ts";
import { catchError, getTimeMs, sleep, testInVirtualTime } from "../core/timeline.ts";
import { getError, FAST_RETRIES, createStreamedPut } from "../support/adapters.ts";
import { ok, reply, serve, stall } from "../support/server.ts";
import { collectGarbage } from "../support/time.ts";

const URL = "https://api.test/";

/** A client whose first attempt gets `first`, or hangs without it, and whose later attempts succeed. */
function createClient(first, options) {
  const sentAt = [];
  const fetch = async () =>
    sentAt.push(getTimeMs()) > 1 ? new Response() : first ? new Response(null, first) : new Promise(() => {});
  return { client: createBackoffFetch({ fetch, schedule: constant(100), ...options }), sentAt };
}

test("the default schedule equals exponential()", () => {
  for (let index = 0; index < 1100; index++) {
    for (const draw of [0, 0.3, 0.999])
      expect(DEFAULT_SCHEDULE(index, () => draw, 0)).toBe(exponential()(index, () => draw, 0));
  }
});

test.each(["hedge", "limit", "onEvent", "resume", "orderKey"])(
  "the option %s throws, and names the main entry",
  (name) => {
    expect(() => createBackoffFetch({ [name]: true })).toThrow(
      new RegExp(`^Unknown option ${name} .*Import "backoff-fetch"`),
    );
  },
);

for (const [headers, wait] of [
  [{ "retry-after": "2" }, 2000],
  [{ "retry-after-ms": "1500", "retry-after": "2" }, 1500],
  [{ date: "Wed, 01 Jan 2020 00:00:00 GMT", "retry-after": "Wed, 01 Jan 2020 00:00:03 GMT" }, 3000],
  [{ "retry-after": "soon" }, 100],
]) {
  testInVirtualTime(`waits ${wait} ms for ${JSON.stringify(headers)}`, async () => {
    const { client, sentAt } = createClient({ status: 429, headers });
    expect((await client(URL, { method: "POST" })).status).toBe(200);
    expect(sentAt[1]).toBeGreaterThanOrEqual(wait);
    expect(sentAt[1]).toBeLessThanOrEqual(wait * 1.1 + 2);
  });
}

for (const [seconds, options] of [
  ["301", {}],
  ["2", { maxWait: 1000 }],
  ["2", { totalTimeout: 1000 }],
]) {
  testInVirtualTime(`returns at once a wait of ${seconds} s, with ${JSON.stringify(options)}`, async () => {
    const { client } = createClient({ status: 429, headers: { "retry-after": seconds } }, options);
    expect([(await client(URL)).status, getTimeMs()]).toEqual([429, 0]);
  });
}

testInVirtualTime("shares no wait between calls", async () => {
  const { client, sentAt } = createClient({ status: 429, headers: { "retry-after": "60" } });
  await Promise.all([client(URL), sleep(10).then(() => client(URL))]);
  expect(sentAt[1]).toBe(10);
});

testInVirtualTime("retries at attemptTimeout, but not a POST, and ends at totalTimeout", async () => {
  expect([(await createClient(undefined, { attemptTimeout: 50 }).client(URL)).status, getTimeMs()]).toEqual([200, 150]);
  const post = createClient(undefined, { attemptTimeout: 50 }).client(URL, { method: "POST" });
  expect(await catchError(post)).toBeInstanceOf(TimeoutError);
  expect(await catchError(createClient(undefined, { totalTimeout: 70 }).client(URL))).toMatchObject({
    option: "totalTimeout",
  });
});

testInVirtualTime("an abort ends a delay at once", async () => {
  const { client } = createClient({ status: 503 });
  expect([(await catchError(client(URL, { signal: AbortSignal.timeout(20) }))).name, getTimeMs()]).toEqual([
    "TimeoutError",
    20,
  ]);
});

test("an abort reaches the body under attemptTimeout, after a garbage collection", async () => {
  const [server, controller] = [await serve(stall(200)), new AbortController()];
  const reading = (
    await createBackoffFetch({ attemptTimeout: 20_000 })(server.url, { signal: controller.signal })
  ).text();
  await collectGarbage();
  controller.abort();
  expect((await getError(reading)).name).toBe("AbortError");
});

test("a stream is sent once, in init or in a Request, unless beforeAttempt opens it again", async () => {
  const server = await serve(reply(503));
  const client = createBackoffFetch(FAST_RETRIES);
  expect((await client(server.url, createStreamedPut("a"))).status).toBe(503);
  expect((await client(new Request(server.url, createStreamedPut("b")))).status).toBe(503);
  const beforeAttempt = ({ attempt }) => (attempt === 2 ? { body: createStreamedPut("d").body } : undefined);
  await client(server.url, { ...createStreamedPut("c"), backoff: { beforeAttempt } });
  expect(server.bodies()).toEqual(["a", "b", "c", "d"]);
});

describe.each([
  ["lite", createBackoffFetch],
  ["main", main.createBackoffFetch],
])("the %s entry", (_, create) => {
  test.each([{}, { beforeAttempt: () => ({ url: "/other" }) }])(
    "resends a Request with its length, with %o",
    async (options) => {
      const server = await serve(reply(503), ok);
      await create({ ...FAST_RETRIES, ...options })(
        new Request(server.url, { method: "PUT", body: "payload", headers: { a: "1" } }),
      );
      const expected = {
        method: "PUT",
        headers: { a: "1", "content-length": "7", "content-type": "text/plain;charset=UTF-8" },
      };
      expect([server.seen, server.bodies()]).toMatchObject([
        [expected, expected],
        ["payload", "payload"],
      ]);
    },
  );

  test("sends inputs as they were at the call", async () => {
    const server = await serve(reply(503), ok);
    const [body, date, list] = [Buffer.from("abc"), new Date(0), ["1"]];
    const input = { href: server.url, toString: () => input.href };
    const call = create(FAST_RETRIES)(input, { method: "PUT", body, headers: { "x-date": date, "x-list": list } });
    body.fill(0);
    date.setFullYear(2000);
    list.push("2");
    input.href += "/other";
    await call;
    expect(server.seen[1]).toMatchObject({
      url: "/v1/items",
      headers: { "x-date": String(new Date(0)), "x-list": "1" },
    });
    expect(server.bodies()).toEqual(["abc", "abc"]);
  });

  test("resolves a relative URL against the page at the time of the call", async ({ onTestFinished }) => {
    globalThis.location = { href: "https://app.test/a/" };
    onTestFinished(() => void delete globalThis.location);
    const urls = [];
    const fetch = async (input) => {
      urls.push(new globalThis.URL(input, location.href).href);
      location.href = "https://app.test/b/";
      return new Response(null, { status: urls.length > 1 ? 200 : 503 });
    };
    await create({ ...FAST_RETRIES, fetch })("items");
    expect(urls).toEqual(["https://app.test/a/items", "https://app.test/a/items"]);
  });

  test("retries and aborts with a signal that has no throwIfAborted and no reason, as React Native's", async () => {
    const signal = Object.assign(new EventTarget(), { aborted: false });
    let attemptCount = 0;
    const fetch = async () => {
      if (++attemptCount === 2) Object.assign(signal, { aborted: true }).dispatchEvent(new Event("abort"));
      return new Response(null, { status: 503 });
    };
    const error = await getError(create({ ...FAST_RETRIES, fetch })(URL, { signal }));
    expect([error.name, attemptCount]).toEqual(["AbortError", 2]);
  });
});
