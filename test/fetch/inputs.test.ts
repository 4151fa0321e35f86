import { Readable } from "node:stream";
import { createBackoffFetch } from "backoff-fetch";
import * as undici from "undici";
import { describe, expect, test } from "vitest";
import { getError, createPut, FAST_RETRIES, createStreamedPut, readText } from "../support/adapters.ts";
import { replyWithRanges } from "../support/files.ts";
import { ok, reply, serve, stall } from "../support/server.ts";
import { collectGarbage } from "../support/time.ts";

const createClient = (options = {}) => createBackoffFetch({ ...FAST_RETRIES, ...options });

describe("a Request", () => {
  test("is sent again with its method, headers, body, length and referrer", async () => {
    const server = await serve(reply(503), ok);
    const referrer = `${server.origin}/page`;
    const init = { method: "PUT", body: "payload", headers: { "x-mine": "1" }, referrer, referrerPolicy: "unsafe-url" };
    await createClient()(new Request(server.url, init));
    const sent = { method: "PUT", headers: { "x-mine": "1", "content-length": "7", referer: referrer } };
    expect(server.seen).toMatchObject([sent, sent]);
    expect(server.bodies()).toEqual(["payload", "payload"]);
  });

  test("may be redirected with its body on a retry", async () => {
    const server = await serve(reply(503), reply(307, { location: "/moved" }), ok);
    await createClient()(new Request(server.url, { method: "PUT", body: "payload" }));
    expect(server.bodies()).toEqual(["payload", "payload", "payload"]);
  });

  test("leaves no copy of its body in memory after a retry", async () => {
    const statuses = Array.from({ length: 64 }, (_, index) => (index % 2 ? 200 : 503));
    const fetch = async (input, init) => {
      await new Request(input, init).arrayBuffer();
      return new Response(null, { status: statuses.shift() });
    };
    const client = createClient({ fetch, budget: false });
    await collectGarbage();
    const before = process.memoryUsage().arrayBuffers;
    while (statuses.length)
      await client(new Request("https://api.test/", { method: "PUT", body: Buffer.alloc(2 ** 19) }));
    await collectGarbage();
    await collectGarbage();
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(2 ** 23);
  });

  test("keeps the boundary of its FormData", async () => {
    const server = await serve(reply(503), ok);
    const body = new FormData();
    body.set("name", "value");
    await createClient()(new Request(server.url, { method: "PUT", body }));
    const { body: sent, headers } = server.seen[1];
    expect([...(await new Response(sent, { headers }).formData())]).toEqual([["name", "value"]]);
  });

  test("with a stream is resent up to maxBuffer, and past it sent once", async () => {
    const server = await serve(reply(503));
    await createClient({ retries: 1 })(new Request(server.url, createStreamedPut("pay", "load")));
    await createClient({ maxBuffer: 3 })(new Request(server.url, createStreamedPut("PAY", "LOAD")));
    expect(server.bodies()).toEqual(["payload", "payload", "PAYLOAD"]);
  });

  test("keeps its body through a garbage collection before it is sent", async () => {
    const server = await serve(reply(503), ok);
    await createClient({ beforeAttempt: collectGarbage })(new Request(server.url, { method: "PUT", body: "payload" }));
    expect(server.bodies()).toEqual(["payload", "payload"]);
  });

  test("is overridden by init, also in what is safe to repeat", async () => {
    const server = await serve(reply(503));
    await createClient()(new Request(server.url, { method: "PUT", body: "old" }), { method: "POST", body: "new" });
    expect(server.bodies()).toEqual(["new"]);
  });

  test("that has been used fails as it does in fetch", async () => {
    const server = await serve(ok);
    const request = new Request(server.url, { method: "PUT", body: "payload" });
    await request.text();
    expect((await getError(createClient()(request))).message).toBe((await getError(fetch(request))).message);
  });

  test.each([{}, { attemptTimeout: 20_000 }])(
    "passes on an abort after a garbage collection, with %j",
    async (options) => {
      const [server, controller] = [await serve(reply(503), stall(200)), new AbortController()];
      const reading = (await createClient(options)(new Request(server.url, { signal: controller.signal }))).text();
      await collectGarbage();
      controller.abort();
      expect((await getError(reading)).name).toBe("AbortError");
    },
  );

  test("loses its signal to `signal: null`", async () => {
    const server = await serve(ok);
    const request = new Request(server.url, { signal: AbortSignal.abort() });
    expect(await readText(createClient()(request, { signal: null }))).toBe("done");
  });

  test("may serve as init, as it does in a proxy", async () => {
    const server = await serve(reply(503), ok);
    const incoming = new Request(`${server.origin}/old`, { method: "DELETE", headers: { "x-mine": "1" } });
    await createClient()(server.url, incoming);
    const sent = { method: "DELETE", url: "/v1/items", headers: { "x-mine": "1" } };
    expect(server.seen).toMatchObject([sent, sent]);
  });

  test("of another copy of undici works with that copy's fetch", async () => {
    const server = await serve(reply(503), ok);
    await createClient({ fetch: undici.fetch })(new undici.Request(server.url, { method: "PUT", body: "payload" }));
    expect(server.bodies()).toEqual(["payload", "payload"]);
  });
});

test("a URL, Headers, URLSearchParams and init that change after the call are sent as they were", async () => {
  const server = await serve(reply(503), ok);
  const url = new URL(server.url);
  const init = { method: "PUT", headers: new Headers({ "x-mine": "1" }), body: new URLSearchParams("a=1") };
  const call = createClient()(url, init);
  url.pathname = "/other";
  init.method = "DELETE";
  init.headers.set("x-mine", "2");
  init.body.set("a", "2");
  await call;
  expect(server.seen[1]).toMatchObject({ method: "PUT", url: "/v1/items", headers: { "x-mine": "1" } });
  expect(server.bodies()).toEqual(["a=1", "a=1"]);
});

test("the response to a resumed download keeps its url, redirected, type and clone()", async () => {
  const file = Buffer.alloc(1000, "file");
  const server = await serve((response, request) =>
    request.url === "/file"
      ? replyWithRanges(file, { etag: '"1"' }, server.seen.length === 2 ? 400 : Infinity)(response, request)
      : reply(302, { location: "/file" })(response),
  );
  const response = await createClient({ resume: true })(server.url);
  const copies = [response, response.clone(), response.clone().clone()];
  await collectGarbage();
  for (const copy of copies) {
    expect(copy).toBeInstanceOf(Response);
    expect(copy).toMatchObject({ url: `${server.origin}/file`, redirected: true, type: "basic", statusText: "OK" });
    expect(await copy.text()).toBe(String(file));
  }
});

test("a stream that is never sent is cancelled", async () => {
  let isCancelled = false;
  const body = new ReadableStream({ cancel: () => void (isCancelled = true) });
  const server = await serve(ok);
  await getError(createClient()(server.url, { method: "PUT", body, duplex: "half", signal: AbortSignal.abort() }));
  expect(isCancelled).toBe(true);
});

describe("a stream", () => {
  const createChunks = () => [Buffer.from("pay"), Buffer.from("load")];

  test.each([
    ["a web stream", () => ReadableStream.from(createChunks())],
    ["a Node stream", () => Readable.from(createChunks())],
  ])("that has been read from is rejected, as fetch rejects it: %s", async (_, create) => {
    const server = await serve(ok);
    const body = create();
    const reader = body.values?.({ preventCancel: true }) ?? body.iterator({ destroyOnReturn: false });
    await reader.next();
    await reader.return();
    expect(await getError(createClient()(server.url, createPut(body)))).toBeInstanceOf(TypeError);
    expect(server.seen).toEqual([]);
  });

  test("may yield ArrayBuffers", async () => {
    const server = await serve(reply(503), ok);
    async function* generateBuffers() {
      yield new TextEncoder().encode("payload").buffer;
    }
    await createClient()(server.url, createPut(generateBuffers()));
    expect(server.bodies()).toEqual(["payload", "payload"]);
  });
});

test("a Request whose body the caller reads after the call is still sent whole", async () => {
  const server = await serve(ok);
  const request = new Request(server.url, { method: "PUT", body: "payload" });
  await createClient({ beforeAttempt: async () => void (await request.text()) })(request);
  expect(server.bodies()).toEqual(["payload"]);
});
