import axios from "axios";
import { createBackoffFetch } from "backoff-fetch";
import { classifyHttpError, constant, retry } from "backoff-fetch/core";
import got from "got";
import ky from "ky";
import { ofetch } from "ofetch";
import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { getError } from "../support/adapters.ts";
import { drop, ok, createRefusedUrl, reply, serve, neverRespond } from "../support/server.ts";

const createSdk = (baseURL, timeout) => new OpenAI({ baseURL, apiKey: "fake", maxRetries: 0, timeout });

const CLIENTS = {
  got: (url, { timeout, ...init }) => got(url, { ...init, retry: { limit: 0 }, timeout: { request: timeout } }),
  ofetch: (url, init) => ofetch(url, { ...init, retry: 0 }),
  ky: (url, init) => ky(url, { ...init, retry: 0 }),
  axios: (url, init) => axios(url, { ...init, proxy: false }),
  openai: (url, { timeout, signal }) => createSdk(url, timeout).models.list({ signal }),
};

describe.each(Object.entries(CLIENTS))("classifyHttpError with %s", (name, send) => {
  async function classify(replies, init = {}) {
    const { url } = await serve(...[replies].flat());
    return classifyHttpError({ attempt: 1, error: await getError(send(url, init)) });
  }

  test.each([
    [404, {}, false],
    [501, {}, false],
    [500, {}, true],
    [500, { "x-should-retry": "false" }, false],
    [503, { "Retry-After": "2" }, { after: 2000 }],
    [429, {}, { throttled: true }],
    [429, { "retry-after-ms": "150" }, { throttled: true, after: 150 }],
    [403, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "7" }, { throttled: true, after: 7000 }],
  ])("%i with %o gives %o", async (status, headers, expected) => {
    expect(await classify(reply(status, headers))).toEqual(expected);
  });

  test("network errors and timeouts are transient, and an abort is final", async () => {
    const error = await getError(send(await createRefusedUrl(), {}));
    expect(classifyHttpError({ attempt: 5, error })).toBe(true);
    expect(await classify(drop)).toBe(true);
    expect(await classify(neverRespond, { timeout: 20 })).toBe(true);
    expect(await classify(neverRespond, { signal: AbortSignal.abort() })).toBe(false);
  });

  test.skipIf(name === "openai")("a POST is repeated only if it was rejected or has an idempotency key", async () => {
    const method = "POST";
    expect(await classify(reply(500), { method })).toBe(false);
    expect(await classify(drop, { method })).toBe(false);
    expect(await classify([reply(303, { location: "/next" }), reply(429)], { method })).toBe(false);
    expect(await classify(reply(429), { method })).toEqual({ throttled: true });
    expect(await classify(reply(500), { method, headers: { "Idempotency-Key": "1" } })).toBe(true);
  });
});

test("OpenAI's insufficient_quota is final", async () => {
  const body = JSON.stringify({ error: { code: "insufficient_quota" } });
  const { url } = await serve(reply(429, { "content-type": "application/json" }, body));
  expect(classifyHttpError({ attempt: 1, error: await getError(CLIENTS.openai(url, {})) })).toBe(false);
});

test.each([new TypeError("x is not a function"), new TypeError("no rows"), new Error("other"), "text", undefined])(
  "%o is final",
  (error) => expect(classifyHttpError({ attempt: 1, error })).toBe(false),
);

test.each([new TypeError("Failed to fetch"), Object.assign(new Error(), { code: "ENOTFOUND" })])(
  "%o gets two retries",
  (error) => expect([2, 3].map((attempt) => classifyHttpError({ attempt, error }))).toEqual([true, false]),
);

test("retry() observes the wait that it reads", async () => {
  const { url } = await serve(reply(429, { "retry-after-ms": "20" }), ok);
  const delays = [];
  const options = { shouldRetry: classifyHttpError, schedule: constant(1), onRetry: ({ delay }) => delays.push(delay) };
  expect((await retry(() => CLIENTS.got(url, {}), options)).body).toBe("done");
  expect(delays[0]).toBeGreaterThan(20);
});

test("given to an adapter, it leaves responses to the default rules", async () => {
  const { url } = await serve(reply(500), ok);
  expect((await createBackoffFetch({ shouldRetry: classifyHttpError, schedule: constant(1) })(url)).status).toBe(200);
});
