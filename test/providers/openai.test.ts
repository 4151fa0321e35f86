import { createBackoffFetch } from "backoff-fetch";
import { openai } from "backoff-fetch/providers";
import OpenAI, { AzureOpenAI } from "openai";
import { describe, expect, test, vi } from "vitest";
import { inVirtualTime, sleep } from "../../simulation/clock.ts";
import {
  createClient,
  createPost,
  createText,
  matchEstimate,
  matchRetryAfter,
  resetConnection,
  sendJson,
  startServer,
} from "./support.ts";

const createSdk = (baseURL, fetch = createBackoffFetch(openai())) =>
  new OpenAI({ baseURL, apiKey: "fake", fetch, maxRetries: 0, timeout: 86_400_000 });
const createPrompt = (content: string) => ({ model: "test", messages: [{ role: "user" as const, content }] });
const createRejection = (ms: number) =>
  sendJson(429, { error: { code: "rate_limit_exceeded" } }, { "retry-after-ms": ms });
const echo = (response, request) =>
  sendJson(200, { choices: [{ message: JSON.parse(String(request.body)).messages[0] }] })(response, request);

test("a rate-limited batch returns each call its own result", async () => {
  const [limit, window] = [10, 300];
  let [used, resetAt] = [0, 0];
  const { url, received } = await startServer((response, request) => {
    if (request.receivedAt >= resetAt) [used, resetAt] = [0, request.receivedAt + window];
    const resetMs = resetAt - request.receivedAt;
    response.setHeader("x-ratelimit-limit-requests", limit);
    response.setHeader("x-ratelimit-remaining-requests", Math.max(0, limit - ++used));
    response.setHeader("x-ratelimit-reset-requests", `${resetMs}ms`);
    (used > limit ? createRejection(resetMs) : echo)(response, request);
  });
  const sdk = createSdk(url);
  const questions = Array.from({ length: 80 }, (_, index) => `question ${index}`);

  const completions = await Promise.all(
    questions.map((question) => sdk.chat.completions.create(createPrompt(question))),
  );

  expect(completions.map(({ choices }) => choices[0]?.message.content)).toEqual(questions);
  expect(received.at(-1).receivedAt - received[0].receivedAt).toBeGreaterThanOrEqual(7 * window);
  // Calls that each retried at the reset would send 80 + 70 + ... + 10 = 360.
  expect(received.length).toBeLessThan(questions.length * 3);
});

test("a streamed reply arrives incrementally, after a 429, a 500 and a reset", async () => {
  const event = (content: string) => `data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`;
  const firstRead = Promise.withResolvers<void>();
  const { url, received } = await startServer(createRejection(10), sendJson(500), resetConnection, async (response) => {
    response.writeHead(200, { "content-type": "text/event-stream" }).write(event("Hel"));
    await firstRead.promise;
    response.end(`${event("lo")}data: [DONE]\n\n`);
  });

  const deltas = [];
  for await (const chunk of await createSdk(url).chat.completions.create({ ...createPrompt("hi"), stream: true })) {
    deltas.push(chunk.choices[0]?.delta.content);
    firstRead.resolve();
  }

  expect(deltas).toEqual(["Hel", "lo"]);
  expect(received).toHaveLength(4);
});

test.each([
  "insufficient_quota",
  "credit_balance_exhausted",
  "billing_not_active",
  "project_spend_limit_exceeded",
  "organization_usage_limit_exceeded",
])("%s ends each call at once", async (code) => {
  const { url, received } = await startServer(sendJson(429, { error: { code } }));
  const sdk = createSdk(url);

  const errors = await Promise.all(
    ["a", "b", "c"].map((question) => sdk.chat.completions.create(createPrompt(question)).catch((error) => error)),
  );

  for (const error of errors) {
    expect(error).toBeInstanceOf(OpenAI.RateLimitError);
    expect(error.code).toBe(code);
  }
  expect(received).toHaveLength(3);
});

test("a wait of half an hour gives the SDK's own error, and the SDK does not retry it", async () => {
  const { url, received } = await startServer(createRejection(31 * 60_000));
  await expect(createSdk(url).chat.completions.create(createPrompt("hi"))).rejects.toBeInstanceOf(
    OpenAI.RateLimitError,
  );
  expect(received).toHaveLength(1);
});

test("the SDK's timeout includes a wait, and aborts it", async () => {
  const { url, received } = await startServer(createRejection(4 * 60_000));
  const call = createSdk(url).chat.completions.create(createPrompt("hi"), { timeout: 200 });
  await expect(call).rejects.toBeInstanceOf(OpenAI.APIConnectionTimeoutError);
  expect(received.length).toBeLessThanOrEqual(1);
});

test.each([429, 413])("a request that is too large ends at its first %i", async (status) => {
  const message =
    "Request too large for gpt-4o in organization org-1 on tokens per min (TPM): Limit 30000, Requested 40000.";
  const { url, received } = await startServer(
    sendJson(status, { error: { message, code: "rate_limit_exceeded" } }, { "retry-after": 1 }),
  );
  await expect(createSdk(url).chat.completions.create(createPrompt("hi"))).rejects.toMatchObject({ status });
  expect(received).toHaveLength(1);
});

test.each([
  ["820ms", 820],
  ["1.775s", 1775],
  ["1m2.5s", 62_500],
])("a wait of %s in the message is honored", async (wait, ms) => {
  const { url } = await startServer(
    sendJson(429, { error: { message: `Rate limit reached. Please try again in ${wait}. Visit` } }),
    echo,
  );
  const { fetch, retries } = createClient(openai);
  await createSdk(url, fetch).chat.completions.create(createPrompt("hi"));
  expect(retries).toEqual(matchRetryAfter(ms));
});

test("x-should-retry: false overrides a wait in the message", async () => {
  const { url, received } = await startServer(
    sendJson(429, { error: { message: "Try again in 1ms" } }, { "x-should-retry": "false" }),
  );
  await expect(createSdk(url).chat.completions.create(createPrompt("hi"))).rejects.toMatchObject({ status: 429 });
  expect(received).toHaveLength(1);
});

test("a paused model delays neither another model nor another key, and stats show no key", async () => {
  const { url, received } = await startServer(createRejection(60_000), echo);
  const fetch = createBackoffFetch(openai({ limit: { max: 1, per: 60_000 } }));
  const sdk = createSdk(url, fetch);
  const queuedCall = sdk.chat.completions.create(createPrompt("hi")).catch((error) => error);
  await expect.poll(() => received.length && fetch.stats().waiting).toBe(1);

  await sdk.chat.completions.create({ ...createPrompt("hi"), model: "other" });
  await sdk.withOptions({ apiKey: "second" }).chat.completions.create(createPrompt("hi"));

  expect(fetch.stats().scopes.map(({ name }) => name)).toContainEqual(expect.stringContaining(`${url} test #`));
  expect(JSON.stringify(fetch.stats())).not.toMatch(/fake|second|completions/);
  await fetch.close();
  expect(await queuedCall).toMatchObject({ status: 429 });
});

test("Azure's deployments have a limit each, and stats do not show the path", async () => {
  const { url } = await startServer(echo);
  const fetch = createBackoffFetch(openai({ limit: { max: 1, per: 60_000 }, maxWait: 0 }));
  const sendPrompt = (deployment) =>
    new AzureOpenAI({
      endpoint: url,
      apiKey: "fake",
      apiVersion: "2024-10-21",
      deployment,
      fetch,
      maxRetries: 0,
    }).chat.completions.create(createPrompt("hi"));

  await sendPrompt("east");
  await sendPrompt("west");
  await expect(sendPrompt("east")).rejects.toBeInstanceOf(OpenAI.RateLimitError);
  expect(JSON.stringify(fetch.stats())).not.toMatch(/east|west|2024/);
});

const image = { type: "image_url", image_url: { url: `data:image/png;base64,${createText(500_000)}` } };

test.each([
  ["a prompt", "chat/completions", createPrompt(createText(5000)), 5000],
  ["a longer reply", "chat/completions", { ...createPrompt(createText(50)), max_completion_tokens: 4000 }, 4000],
  ["a shorter reply", "chat/completions", { ...createPrompt(createText(500)), max_tokens: 100 }, 500],
  ["a non-numeric max_tokens", "chat/completions", { ...createPrompt(createText(500)), max_tokens: "many" }, 500],
  ["an image", "chat/completions", createPrompt([image]), 1000],
  ["a generated image", "responses", { input: [{ type: "image_generation_call", result: createText(500_000) }] }, 1000],
  ["encrypted reasoning", "responses", { input: [{ encrypted_content: createText(300) }] }, 300],
  ["instructions and input", "responses", { instructions: createText(100), input: createText(200) }, 300],
  ["token ids", "embeddings", { input: [Array(700).fill(12_345)] }, 700],
])("the cost of %s is estimated", (_, path, body, tokens) => {
  expect(openai().cost(createPost(`https://api.test/v1/${path}`, body))).toEqual({ tokens: matchEstimate(tokens) });
});

test.each([
  ["https://east.openai.azure.com/openai/v1/chat/completions", 900],
  ["https://gateway.test/openai/deployments/east/chat/completions?api-version=2024-10-21", 900],
  ["https://api.groq.test/openai/v1/chat/completions", 500],
])("a prompt of 500 tokens with max_tokens of 400 to %s costs %i", (url, tokens) => {
  const request = createPost(url, { ...createPrompt(createText(500)), max_tokens: 400 });
  expect(openai().cost(request)).toEqual({ tokens: matchEstimate(tokens) });
});

describe("an error in a plain 200, as from OpenRouter,", () => {
  const createError = (code, properties) =>
    sendJson(200, { error: { code, message: "Provider error" }, ...properties });

  test.each([
    [429, "rate-limit"],
    [408, "status"],
    [502, "status"],
  ])("is retried if its code is %i", async (code, reason) => {
    const { url } = await startServer(createError(code), echo);
    const { fetch, retries } = createClient(openai);
    const { choices } = await createSdk(url, fetch).chat.completions.create(createPrompt("hi"));
    expect([choices[0].message.content, retries]).toMatchObject(["hi", [{ reason }]]);
  });

  test("is retried after whitespace of any duration", async () => {
    const result = await inVirtualTime(1, async () => {
      async function* generateBody() {
        yield Buffer.from("\n ");
        await sleep(120_000);
        yield Buffer.from('{"error":{"code":502}}');
      }
      const headers = { "content-type": "application/json" };
      const responses = [new Response(ReadableStream.from(generateBody()), { headers }), Response.json({ id: 1 })];
      const fetch = createBackoffFetch(openai({ fetch: async () => responses.shift() }));
      return (await fetch("https://api.test/v1/chat/completions", { method: "POST", body: "{}" })).json();
    });
    expect(result).toEqual({ id: 1 });
  });

  test.each([
    ["its code is 402", createError(402), {}],
    ["there is output too", createError(502, { choices: [{}] }), {}],
    ["POST is not in methods", createError(502), { methods: ["GET"] }],
    ["inspectSuccess is false", createError(502), { inspectSuccess: false }],
  ])("is returned if %s", async (_, respond, options) => {
    const { url, received } = await startServer(respond, echo);
    const result = await createSdk(url, createClient(openai, options).fetch).chat.completions.create(
      createPrompt("hi"),
    );
    expect([result.error.message, received.length]).toEqual(["Provider error", 1]);
  });

  test("is not looked for in a stream, which is not cloned", async () => {
    const response = new Response("data: {}\n\n", { headers: { "content-type": "text/event-stream" } });
    const clone = vi.spyOn(response, "clone");
    const { fetch } = createClient(openai, { fetch: async () => response });
    await fetch("https://api.test/v1/responses", { method: "POST", body: JSON.stringify({ stream: true }) });
    expect(clone).not.toHaveBeenCalled();
  });
});
