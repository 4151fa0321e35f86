import { GoogleGenAI } from "@google/genai";
import { google, wrapGoogleFetch } from "backoff-fetch/providers";
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  createClient,
  createPost,
  createText,
  matchEstimate,
  matchRetryAfter,
  sendJson,
  startServer,
} from "./support.ts";

describe("Gemini", () => {
  const prompt = { model: "gemini-test", contents: createText(600) };
  const result = { candidates: [{ content: { parts: [{ text: "Hello" }] } }] };
  const createQuotaError = (quotaId) => ({
    error: {
      code: 429,
      status: "RESOURCE_EXHAUSTED",
      details: [
        { "@type": "type.googleapis.com/google.rpc.QuotaFailure", violations: [{ quotaId }] },
        { "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "17.5s" },
      ],
    },
  });
  const PER_MINUTE_ERROR = createQuotaError("GenerateRequestsPerMinutePerProjectPerModel-FreeTier");

  function createSdk(baseUrl, options) {
    const { fetch, retries } = createClient(google, options);
    const { models, interactions } = new GoogleGenAI({
      vertexai: false,
      apiKey: "fake",
      httpOptions: { baseUrl, fetch: wrapGoogleFetch(fetch) },
    });
    return { models, interactions, retries, fetch };
  }

  test("the wait in the body is honored", async () => {
    const { models, retries } = createSdk(
      (await startServer(sendJson(429, PER_MINUTE_ERROR), sendJson(200, result))).url,
    );
    expect((await models.generateContent(prompt)).text).toBe("Hello");
    expect(retries).toEqual(matchRetryAfter(17_500));
  });

  test("the wait in a stream's error, which is in an array, is honored", async () => {
    const events = (response) =>
      response.writeHead(200, { "content-type": "text/event-stream" }).end(`data: ${JSON.stringify(result)}\n\n`);
    const { models, retries } = createSdk((await startServer(sendJson(429, [PER_MINUTE_ERROR]), events)).url);
    expect(await Array.fromAsync(await models.generateContentStream(prompt), ({ text }) => text)).toEqual(["Hello"]);
    expect(retries).toEqual(matchRetryAfter(17_500));
  });

  test("a daily quota is final, whatever wait comes with it", async () => {
    const { url, received } = await startServer(
      sendJson(429, createQuotaError("GenerateRequestsPerDayPerProjectPerModel-FreeTier")),
    );
    await expect(createSdk(url).models.generateContent(prompt)).rejects.toMatchObject({
      name: "ApiError",
      status: 429,
    });
    expect(received).toHaveLength(1);
  });

  test("an overloaded model is retried, but not after a gateway's 503", async () => {
    const { url, received } = await startServer(sendJson(503, { error: { status: "UNAVAILABLE" } }), sendJson(503));
    await expect(createSdk(url).models.generateContent(prompt)).rejects.toMatchObject({ status: 503 });
    expect(received).toHaveLength(2);
  });

  test("a declared limit on tokens counts each model's prompts", async () => {
    const { url, received } = await startServer(sendJson(200, result));
    const { models, fetch } = createSdk(url, { limit: { max: 1000, per: 86_400_000, unit: "tokens" }, maxWait: 0 });

    await models.generateContent(prompt);
    await models.generateContent({ ...prompt, model: "gemini-other" });
    await expect(models.generateContent(prompt)).rejects.toMatchObject({ status: 429 });

    expect(received).toHaveLength(2);
    expect(JSON.stringify(fetch.stats())).not.toMatch(/fake|v1beta/);
  });

  const interaction = { model: "gemini-test", input: createText(600) };
  const NO_SDK_RETRIES = { maxRetries: 0 };

  test("an interaction counts toward its model's limit, and is sent unchanged", async () => {
    const { url, received } = await startServer(sendJson(200, result));
    const limit = { max: 1000, per: 86_400_000, unit: "tokens" };
    const { models, interactions } = createSdk(url, { limit, maxWait: 0 });

    await interactions.create(interaction, NO_SDK_RETRIES);
    await interactions.create({ ...interaction, model: "gemini-other" }, NO_SDK_RETRIES);
    await expect(models.generateContent(prompt)).rejects.toMatchObject({ status: 429 });

    expect(received).toHaveLength(2);
    expect(JSON.parse(received[0].body)).toMatchObject(interaction);
    expect(received[0].headers).toMatchObject({ "x-goog-api-key": "fake", "content-type": "application/json" });
  });

  test("an interaction is retried after a rejection, but not after a 500", async () => {
    const overloaded = sendJson(503, { error: { status: "UNAVAILABLE" } });
    const { url, received } = await startServer(
      sendJson(429, PER_MINUTE_ERROR),
      overloaded,
      sendJson(409),
      sendJson(500),
    );
    const call = createSdk(url).interactions.create(interaction, NO_SDK_RETRIES);
    await expect(call).rejects.toMatchObject({ status: 500 });
    expect(received).toHaveLength(4);
  });

  test("an interaction's signal aborts it", async () => {
    const controller = new AbortController();
    const { url } = await startServer(() => controller.abort());
    const call = createSdk(url).interactions.create(interaction, { ...NO_SDK_RETRIES, signal: controller.signal });
    await expect(call).rejects.toThrow(/abort/i);
  });

  test("every attempt uses the global dispatcher, with its timeouts disabled", async () => {
    const timeouts = [];
    const recordTimeouts = (dispatch) => (options, handler) => {
      timeouts.push([options.headersTimeout, options.bodyTimeout]);
      return dispatch(options, handler);
    };
    const original = getGlobalDispatcher();
    setGlobalDispatcher(new Agent().compose(recordTimeouts));
    onTestFinished(() => setGlobalDispatcher(original));
    const { models, interactions } = createSdk((await startServer(sendJson(429), sendJson(200, result))).url);

    await models.generateContent(prompt);
    await interactions.create(interaction, NO_SDK_RETRIES);

    expect(timeouts).toEqual(Array(3).fill([0, 0]));
  });

  test.each([
    ["a thought signature", { thoughtSignature: createText(400_000) }, 1000],
    ["a PDF", { inlineData: { data: `JVBER${"A".repeat(599_995)}` } }, 2580],
  ])("the cost of %s is not that of its base64", (_, part, tokens) => {
    const request = createPost("https://api.test/v1/models/m:generateContent", { contents: [{ parts: [part] }] });
    expect(google().cost(request).tokens).toEqual(matchEstimate(tokens));
  });
});

describe("Workspace", () => {
  const createRejection = (reason, details) =>
    sendJson(403, { error: { errors: [{ domain: "usageLimits", reason }], details } });
  const send = (url) =>
    createClient(google).fetch(`${url}/gmail/v1/users/me/messages/send`, { method: "POST", body: "{}" });

  test.each(["rateLimitExceeded", "userRateLimitExceeded"])("a POST is retried after a 403 %s", async (reason) => {
    expect((await send((await startServer(createRejection(reason), sendJson(200))).url)).status).toBe(200);
  });

  test.each([
    ["dailyLimitExceeded", createRejection("dailyLimitExceeded"), 403],
    [
      "a rate limit by the day",
      createRejection("rateLimitExceeded", [{ metadata: { quota_limit: "defaultPerDayPerProject" } }]),
      403,
    ],
    ["insufficientPermissions", createRejection("insufficientPermissions"), 403],
    ["a 503", sendJson(503, { error: { status: "UNAVAILABLE" } }), 503],
  ])("a POST is not retried after %s", async (_, respond, status) => {
    expect((await send((await startServer(respond, sendJson(200))).url)).status).toBe(status);
  });
});
