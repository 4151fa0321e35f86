// Users pass their host's own response or error, so these tests do not use the common shape of `adapters`.
import axios from "axios";
import { createBackoffFetch, getCallInfo } from "backoff-fetch";
import { backoffAxios } from "backoff-fetch/axios";
import { backoffPlugin } from "backoff-fetch/ky";
import { backoffInterceptor } from "backoff-fetch/undici";
import { openai } from "backoff-fetch/providers";
import ky from "ky";
import OpenAI from "openai";
import * as undici from "undici";
import { describe, expect, test } from "vitest";
import { createAgent, getError, FAST_RETRIES, IS_UNDICI_7 } from "../support/adapters.ts";
import { drop, ok, createRefusedUrl, reply, serve } from "../support/server.ts";

const createAxios = (adapter) => (options) => {
  const api = axios.create({ adapter, proxy: false });
  backoffAxios(api, options);
  return api;
};

const HOSTS = {
  fetch: createBackoffFetch,
  ky: (options) => ky.extend(backoffPlugin(options)),
  "ky with a hook": (options) => ky.extend(backoffPlugin(options)).extend({ hooks: { afterResponse: [() => {}] } }),
  undici: (options) => (url) => undici.request(url, { dispatcher: createAgent().compose(backoffInterceptor(options)) }),
  "axios on http": createAxios("http"),
  "axios on fetch": createAxios("fetch"),
};

const getResult = (call) => call.catch((error) => error);
const listOutcomes = ({ attempts }) => attempts.map(({ status, errorCode }) => status ?? errorCode);

// undici 7 rebuilds a response's headers, so its result shares no object with the call.
const supportedHosts = Object.entries(HOSTS).filter(([name]) => !(IS_UNDICI_7 && name === "undici"));

describe.each(supportedHosts)("getCallInfo with %s", (_name, createClient) => {
  test.each([{}, { resume: true }, { attemptTimeout: 20_000 }])(
    "lists the attempts of a success under %o",
    async (options) => {
      const server = await serve(reply(503), drop, ok);
      const info = getCallInfo(await createClient({ ...FAST_RETRIES, ...options })(server.url));
      expect(listOutcomes(info)).toEqual([503, expect.stringMatching(/^(ECONNRESET|UND_ERR_SOCKET)$/), 200]);
      expect(info.attemptCount).toBe(3);
      expect(info.backoffMs).toBeGreaterThan(0);
    },
  );

  test.each([
    [500, [500, 500, 500]],
    [404, [404]],
  ])("lists the attempts of a call that ends with a %i", async (status, expected) => {
    const server = await serve(reply(status));
    expect(listOutcomes(getCallInfo(await getResult(createClient(FAST_RETRIES)(server.url))))).toEqual(expected);
  });

  test("lists the attempts behind a network error, with no credential", async () => {
    const info = getCallInfo(await getError(createClient(FAST_RETRIES)(`${await createRefusedUrl()}?key=SECRET`)));
    expect(listOutcomes(info)).toEqual(Array(3).fill("ECONNREFUSED"));
    expect(JSON.stringify(info)).not.toContain("SECRET");
  });
});

test.each([
  [reply(500), 500],
  [drop, "UND_ERR_SOCKET"],
])("getCallInfo reads an SDK's error (%#)", async (respond, expected) => {
  const { origin } = await serve(respond);
  const sdk = new OpenAI({ baseURL: origin, apiKey: "fake", maxRetries: 0, fetch: createBackoffFetch(FAST_RETRIES) });
  expect(listOutcomes(getCallInfo(await getError(sdk.models.list())))).toEqual(Array(3).fill(expected));
});

test("getCallInfo lists each attempt of a retried stream once", async () => {
  const replyWithEvent = (event) =>
    reply(200, { "content-type": "text/event-stream" }, `data: ${JSON.stringify(event)}\n\n`);
  const { origin } = await serve(
    replyWithEvent({ error: { type: "server_error", message: "Try again" } }),
    replyWithEvent({ choices: [{ delta: { content: "done" } }] }),
  );
  const init = { method: "POST", body: JSON.stringify({ model: "gpt-4o", stream: true }) };
  const response = await createBackoffFetch(openai(FAST_RETRIES))(`${origin}/v1/chat/completions`, init);
  expect(await response.text()).toContain("done");
  expect(getCallInfo(response)).toMatchObject({ attemptCount: 2, attempts: [{}, { status: 200 }] });
});
