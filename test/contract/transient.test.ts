import { createServer as createTlsServer } from "node:https";
import { describe, expect, test } from "vitest";
import { adaptersAndLite, getError, IS_UNDICI_7, getRootCause, getStatus, readText } from "../support/adapters.ts";
import { createSelfSignedCertificate } from "../support/certificate.ts";
import { drop, createFailingLookup, listen, ok, createRefusedUrl, reply, serve } from "../support/server.ts";

describe.each(adaptersAndLite)("$name", ({ name, client }) => {
  describe("is a drop-in", () => {
    test("a healthy call is sent once, as it was written, and makes no event", async () => {
      const server = await serve(reply(201, { "x-id": "7" }, "made"));
      const { send, events } = client();
      const response = await send(`${server.url}?a=1`, { method: "POST", headers: { "x-mine": "1" }, body: "order" });
      expect([response.status, response.headers.get("x-id"), await response.text()]).toEqual([201, "7", "made"]);
      expect(server.seen).toMatchObject([
        { method: "POST", url: "/v1/items?a=1", headers: { "x-mine": "1", "content-length": "5" } },
      ]);
      expect(events).toEqual([]);
    });

    test("the last response comes back with its own headers and body", async () => {
      const server = await serve(...["first", "second", "third"].map((name) => reply(503, { "x-name": name }, name)));
      const response = await client().send(server.url);
      expect([response.status, response.headers.get("x-name"), await response.text()]).toEqual([503, "third", "third"]);
    });

    test("the last error comes back as the host made it", async () => {
      const { send, getReasons } = client();
      expect(getRootCause(await getError(send(await createRefusedUrl())))).toMatchObject({ code: "ECONNREFUSED" });
      expect(getReasons("retry")).toEqual(["network", "network"]);
    });

    test("an error after a response is the last outcome", async () => {
      const server = await serve(reply(503), drop);
      expect(await getStatus(client().send(server.url))).toBe("error");
    });

    test("the caller's objects are not changed", async () => {
      const server = await serve(reply(503), ok);
      const init = Object.freeze({ method: "POST", body: "order", headers: Object.freeze({ "x-mine": "1" }) });
      const { send } = client({ idempotencyKey: true, beforeAttempt: () => ({ headers: { "x-added": "1" } }) });
      expect(await readText(send(server.url, init))).toBe("done");
    });

    // The request() of undici 7 fails on this by itself.
    test.skipIf(IS_UNDICI_7 && name === "undici request")("a 304 with a length passes through", async () => {
      const server = await serve(reply(304, { "content-length": 9 }));
      const response = await client().send(server.url);
      expect([response.status, await response.text(), server.seen.length]).toEqual([304, "", 1]);
    });

    test.each([
      ["a 204", 204, "GET"],
      ["the response to a HEAD", 200, "HEAD"],
    ])("%s passes through", async (_, status, method) => {
      const server = await serve(reply(503), reply(status, status === 204 ? {} : { "content-length": 9 }));
      const response = await client({ resume: true }).send(server.url, { method });
      expect([response.status, await response.text(), server.seen.length]).toEqual([status, "", 2]);
    });

    test("a reason phrase or header that is not Latin-1 breaks nothing", async () => {
      const head = "HTTP/1.1 503 Недоступно\r\nx-why: занят\r\nconnection: close\r\ncontent-length: 4\r\n\r\nbusy";
      const server = await serve((response) => response.socket.end(head), ok);
      const { send } = client({ shouldRetry: async ({ response }) => (await response.text()) === "busy" });
      expect(await readText(send(server.url))).toBe("done");
    });
  });

  describe("retries what is transient", () => {
    const countRequestsAfter = async (first, options = {}) => {
      const server = await serve(first, ok);
      await getStatus(client({ pacing: false, ...options }).send(server.url));
      return server.seen.length;
    };

    test.each([408, 425, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524, 529])("%i is", async (status) => {
      const server = await serve(reply(status), reply(status), ok);
      expect(await readText(client({ pacing: false }).send(server.url))).toBe("done");
    });

    test("a 421 is, but only once", async () => {
      const server = await serve(reply(421));
      const { send, getEvents } = client({ retries: 8 });
      expect(await getStatus(send(server.url))).toBe(421);
      // Fetch itself repeats a 421 once, which to a dispatcher is another call.
      expect(getEvents("give-up")[0]).toMatchObject({ reason: "retries", attempt: 2 });
    });

    test.each([400, 403, 404, 407, 409, 413, 422, 501, 505, 525, 600])("%i is not", async (status) => {
      expect(await countRequestsAfter(reply(status))).toBe(1);
    });

    test.each([
      [413, { "retry-after": "0" }, 2],
      [403, { "retry-after": "0" }, 2],
      [403, { "x-ratelimit-remaining": "0" }, 2],
      [403, { "x-ratelimit-remaining": "12" }, 1],
      [404, { "retry-after": "0" }, 1],
      [503, { "x-should-retry": "false" }, 1],
      [400, { "x-should-retry": "true" }, 2],
      [500, { "Stripe-Should-Retry": "false" }, 1],
      [429, { "Stripe-Should-Retry": "false" }, 1],
      [409, { "Stripe-Should-Retry": "true" }, 2],
      [400, { "x-amzn-errortype": "ThrottlingException" }, 2],
      [400, { "x-amzn-errortype": "ProvisionedThroughputExceededException:http://internal.test/" }, 2],
      [400, { "x-amzn-errortype": "com.amazonaws.sqs#RequestThrottled" }, 2],
      [400, { "x-amzn-errortype": "ValidationException" }, 1],
      [400, { "x-amzn-errortype": "ItemCollectionSizeLimitExceededException" }, 1],
    ])("%i with %j takes %i requests", async (status, headers, requests) => {
      const isMainOnly = name === "lite" && ("x-amzn-errortype" in headers || "x-ratelimit-remaining" in headers);
      expect(await countRequestsAfter(reply(status, headers))).toBe(isMainOnly ? 1 : requests);
    });

    test.each([
      ["a dropped connection", drop],
      ["a reset", (response) => response.socket.resetAndDestroy()],
      ["a response that is not HTTP", (response) => response.socket.end("garbage\r\n\r\n")],
    ])("%s is", async (_, failure) => {
      expect(await countRequestsAfter(failure)).toBe(2);
    });

    test("zero retries is one attempt", async () => {
      expect(await countRequestsAfter(drop, { retries: 0 })).toBe(1);
    });

    test("Infinity retries outlast the default number", async () => {
      const server = await serve(...Array(12).fill(reply(503)), ok);
      expect(await readText(client({ retries: Infinity, budget: false }).send(server.url))).toBe("done");
    });

    test("a bad certificate is final", async () => {
      const server = await listen(createTlsServer(createSelfSignedCertificate()), "https");
      const { send, getReasons } = client();
      expect(getRootCause(await getError(send(server.url))).code).toBe("DEPTH_ZERO_SELF_SIGNED_CERT");
      expect([getReasons("retry"), getReasons("give-up")]).toEqual([[], ["permanent"]]);
    });

    test("an invalid argument is final", async () => {
      const server = await serve(ok);
      const { send, getEvents } = client();
      expect(await getStatus(send(server.url, { headers: { "bad name": "1" } }))).toBe("error");
      expect([getEvents("retry"), server.seen]).toEqual([[], []]);
    });

    test("too many content encodings are final", async () => {
      const server = await serve(reply(200, { "content-encoding": Array(9).fill("gzip").join() }, "junk"));
      await getStatus(client().send(server.url));
      expect(server.seen).toHaveLength(1);
    });

    test("a malformed data: URL and a revoked blob: URL are final", async () => {
      const revoked = URL.createObjectURL(new Blob(["gone"]));
      URL.revokeObjectURL(revoked);
      const { send, getEvents } = client();
      expect([await getStatus(send("data:junk")), await getStatus(send(revoked))]).toEqual(["error", "error"]);
      expect(getEvents("retry")).toEqual([]);
    });

    test("a redirect loop is final", async () => {
      const server = await serve(reply(302, { location: "/again" }));
      const { send, getEvents } = client();
      await getStatus(send(server.url));
      expect(getEvents("retry")).toEqual([]);
    });

    test("an unknown host gets two retries at most", async () => {
      const { send, getEvents } = client({ retries: 8 }, createFailingLookup(...Array(9).fill("ENOTFOUND")));
      expect(getRootCause(await getError(send("http://typo.test/"))).code).toBe("ENOTFOUND");
      expect(getEvents("retry")).toHaveLength(2);
    });

    test.skipIf(name === "lite")("a host that has responded before gets them all", async () => {
      const server = await serve(reply(200, { connection: "close" }));
      const { send, getEvents } = client({ retries: 8 }, createFailingLookup(undefined, ...Array(5).fill("ENOTFOUND")));
      const url = `http://known.test:${server.port}/`;
      await readText(send(url));
      expect(await getStatus(send(url, { headers: { authorization: "another" } }))).toBe(200);
      expect(getEvents("retry")).toHaveLength(5);
    });
  });
});
