// What every transport gives a middleware, tested through the adapters with middleware that `client.ts` does not have.
import { describe, expect, test, vi } from "vitest";
import { redirectRequest } from "../../packages/core/src/http/request.ts";
import { fromError } from "../../packages/core/src/retry/outcome.ts";
import { adapters, POST, createPut, readText } from "../support/adapters.ts";
import { ok, reply, serve } from "../support/server.ts";

const current = vi.hoisted(() => ({ middleware: {} }));

// It replaces an entry of the list, and takes its middleware from the test.
vi.mock("../../packages/core/src/middleware/body-slot.ts", () => ({
  bodySlot: { isEnabled: () => true, create: () => current.middleware },
}));

function replaceText(transport, response, transform) {
  const reader = transport.getReader(response);
  const read = async () => {
    const { done, value } = await reader.read();
    return { done, value: value && new TextEncoder().encode(transform(Buffer.from(value).toString())) };
  };
  return transport.replaceBody(response, { read, cancel: (reason) => reader.cancel(reason) });
}

describe.each(adapters)("$name lets", ({ client }) => {
  test("middleware at both positions replace a body, which shouldRetry can still read", async () => {
    const wrap = (transform) => (next) => async (request, context) =>
      replaceText(context.call.operation.transport, await next(request, context), transform);
    current.middleware = { attempt: wrap((text) => text.toUpperCase()), call: wrap((text) => `<${text}>`) };
    const server = await serve(reply(400, {}, "again"), reply(200, { "x-id": "7" }, "done"));
    const response = await client({ shouldRetry: async ({ response }) => (await response.text()) === "AGAIN" }).send(
      server.url,
    );
    expect([response.status, response.headers.get("x-id"), await response.text()]).toEqual([200, "7", "<DONE>"]);
  });

  test("attempt middleware change the URL, headers and body of one attempt alone", async () => {
    const [first, other] = [await serve(ok), await serve(reply(503))];
    const rewrite = (request) => ({
      ...request,
      ...redirectRequest(request, other.url),
      body: "other",
      recording: undefined,
    });
    current.middleware = {
      attempt: (next) => (request, context) => next(context.attempt.number === 1 ? rewrite(request) : request, context),
    };
    await client().send(first.url, { ...createPut("first"), headers: { authorization: "secret" } });
    expect([other.bodies(), other.header("authorization")]).toEqual([["other"], [undefined]]);
    expect([first.bodies(), first.header("authorization")]).toEqual([["first"], ["secret"]]);
  });

  test("call middleware re-enter the loop, with the call's body and its remaining retries", async () => {
    const reset = Object.assign(new Error("reset"), { code: "ECONNRESET" });
    current.middleware = {
      call: (next) => async (request, context) => {
        const { call, signal } = context;
        const releaseBody = call.operation.request.retainBody();
        call.operation.discard(await next(request, context));
        return call.retry(fromError(reset), signal).finally(releaseBody);
      },
    };
    const server = await serve(reply(503), ok, reply(200, {}, "second"));
    const { send, getEvents } = client({ idempotencyKey: true });
    expect([await readText(send(server.url, POST)), server.bodies()]).toEqual(["second", ["order", "order", "order"]]);
    expect(getEvents("retry").map(({ retriesLeft }) => retriesLeft)).toEqual([2, 1]);
  });
});
