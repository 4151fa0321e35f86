import { gzipSync } from "node:zlib";
import { backoffInterceptor } from "backoff-fetch/undici";
import { interceptors, request } from "undici";
import { expect, test, vi } from "vitest";
import { createAgent, getError, POST, FAST_RETRIES } from "../support/adapters.ts";
import { createFile, replyWithRanges } from "../support/files.ts";
import { ok, reply, serve } from "../support/server.ts";

const { cache, decompress, dns, redirect, responseError } = interceptors;
const lookup = (_origin, _options, done) => done(null, [{ address: "127.0.0.1", family: 4 }]);

/** In the order that the manual gives. */
const createChain = (options = {}) =>
  createAgent().compose(
    dns({ lookup, dualStack: false }),
    backoffInterceptor({ ...FAST_RETRIES, ...options }),
    redirect({ maxRedirections: 3 }),
    decompress(),
    cache(),
    responseError(),
  );

test("only the failed hop is repeated, under its host's name, and the redirect history survives", async () => {
  const server = await serve(reply(302, { location: "/b" }), reply(503), ok);
  const [origin, onEvent] = [`http://api.test:${server.port}`, vi.fn()];
  const { body, context } = await request(`${origin}/a`, { dispatcher: createChain({ onEvent }) });
  expect([await body.text(), server.seen.map(({ url }) => url)]).toEqual(["done", ["/a", "/b", "/b"]]);
  expect(context.history.map(({ pathname }) => pathname)).toEqual(["/a", "/b"]);
  expect(onEvent.mock.calls).toMatchObject([[{ origin }]]);
});

test("a gzip download resumes beneath decompress", async () => {
  const file = createFile("file", 60_000);
  const [zipped, headers] = [gzipSync(file), { etag: '"1"', "content-encoding": "gzip" }];
  const server = await serve(replyWithRanges(zipped, headers, 10_000), replyWithRanges(zipped, headers));
  const { body } = await request(server.url, { dispatcher: createChain({ resume: true }) });
  expect((await body.text()) === String(file)).toBe(true);
});

test("a retried response is cached, and a hit makes no attempt", async () => {
  const server = await serve(reply(503), reply(200, { "cache-control": "max-age=600" }, "done"));
  const beforeAttempt = vi.fn();
  const dispatcher = createChain({ beforeAttempt });
  const get = async () => (await request(server.url, { dispatcher })).body.text();
  expect([await get(), await get(), beforeAttempt.mock.calls.length]).toEqual(["done", "done", 2]);
});

test("responseError makes an error of the last response only", async () => {
  const server = await serve(reply(502), reply(503, { "content-type": "text/plain" }, "busy"));
  const error = await getError(request(server.url, { dispatcher: createChain() }));
  expect([error.statusCode, error.body, server.seen.length]).toEqual([503, "busy", 3]);
});

test("with redirect beneath, a POST whose receipt is rejected is still not repeated", async () => {
  const server = await serve(reply(303, { location: "/receipt" }), reply(429));
  const dispatcher = createAgent().compose(redirect({ maxRedirections: 3 }), backoffInterceptor(FAST_RETRIES));
  const { statusCode, context } = await request(server.url, { ...POST, dispatcher });
  expect([statusCode, server.seen.length, context.history.length]).toEqual([429, 2, 2]);
});

test("an interceptor beneath that throws ends the call with its error", async () => {
  const mistake = new Error("a bug in the interceptor");
  const throwing = () => (_options, _handler) => {
    throw mistake;
  };
  const dispatcher = createAgent().compose(throwing, backoffInterceptor(FAST_RETRIES));
  expect(await getError(request("http://api.test/", { dispatcher }))).toBe(mistake);
});
