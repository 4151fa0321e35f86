import Anthropic from "@anthropic-ai/sdk";
import { anthropic } from "backoff-fetch/providers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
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

const prompt = { model: "claude-test", max_tokens: 64_000, messages: [{ role: "user", content: createText(600) }] };
const message = sendJson(200, { type: "message", content: [{ type: "text", text: "Hello" }] });
const createError = (status, type, details, headers) =>
  sendJson(status, { type: "error", error: { type, details } }, headers);

function createSdk(baseURL, options) {
  const { fetch, retries } = createClient(anthropic, options);
  const sdk = new Anthropic({ baseURL, apiKey: "fake", authToken: null, fetch, maxRetries: 0, timeout: 86_400_000 });
  return { sendPrompt: (changes) => sdk.messages.create({ ...prompt, ...changes }), retries };
}

test("a message is retried after a 529, a 500 and a reset", async () => {
  const { url, received } = await startServer(
    createError(529, "overloaded_error"),
    createError(500, "api_error"),
    resetConnection,
    message,
  );
  expect((await createSdk(url).sendPrompt()).content[0].text).toBe("Hello");
  expect(received).toHaveLength(4);
});

test("a ramp limit is retried after its Retry-After", async () => {
  const ramp = createError(429, "rate_limit_error", { error_code: "ramp_limit_exceeded" }, { "retry-after": 7 });
  const { sendPrompt, retries } = createSdk((await startServer(ramp, message)).url);
  await sendPrompt();
  expect(retries).toEqual(matchRetryAfter(7000));
});

test.each(["enforced_spend_limit_reached", "contract_spend_limit_reached"])("%s is final", async (error_code) => {
  const { url, received } = await startServer(createError(429, "rate_limit_error", { error_code }));
  await expect(createSdk(url).sendPrompt()).rejects.toBeInstanceOf(Anthropic.RateLimitError);
  expect(received).toHaveLength(1);
});

test("a declared limit on input tokens counts each model's prompts", async () => {
  const { url, received } = await startServer(message);
  const { sendPrompt } = createSdk(url, { limit: { max: 1000, per: 86_400_000, unit: "input-tokens" }, maxWait: 0 });

  await sendPrompt();
  await sendPrompt({ model: "claude-other" });
  await expect(sendPrompt()).rejects.toBeInstanceOf(Anthropic.RateLimitError);
  expect(received).toHaveLength(2);
});

const cache_control = { type: "ephemeral" };
const createBlock = (tokens, properties, label = "") => ({
  type: "text",
  text: label + createText(tokens),
  ...properties,
});
const createTurn = (...content) => ({ role: "user", content });
const createMedia = (type, data) => ({ type, source: { type: "base64", data } });
const createPdf = (byteCount) => Buffer.from("%PDF-1.7".padEnd(byteCount)).toString("base64");
const estimateCost = (options, body, headers) =>
  options.cost(createPost("https://api.test/v1/messages?beta=true", body, headers))["input-tokens"];

test.each([
  ["text", { system: createText(9000), messages: [createTurn(createBlock(100))] }, 9100],
  ["a system prompt to cache", { system: [createBlock(9000, { cache_control })], messages: [] }, 9000],
  [
    "automatic caching",
    { cache_control, messages: [createTurn(createBlock(9000)), createTurn(createBlock(100))] },
    9100,
  ],
  ["an image", { messages: [createTurn(createMedia("image", createText(500_000)))] }, 1000],
  ["a short PDF", { messages: [createTurn(createMedia("document", createPdf(45_000)))] }, 2250],
  ["a long PDF", { messages: [createTurn(createMedia("document", createPdf(900_000)))] }, 45_000],
])("the cost of a first request with %s is estimated", (_, body, tokens) => {
  const cost = anthropic().cost(createPost("https://api.test/v1/messages", body));
  expect(cost).toEqual({ tokens: matchEstimate(tokens), "input-tokens": matchEstimate(tokens) });
});

describe("the prompt cache", () => {
  const createBody = (documentName, question, documentTokens = 9000) => ({
    system: [createBlock(documentTokens, { cache_control }, documentName)],
    messages: [{ role: "user", content: question }],
  });
  const estimateCosts = (bodies) => {
    const options = anthropic();
    return bodies.map((body) => estimateCost(options, body));
  };
  const [WRITE, READ] = [matchEstimate(9000), matchEstimate(0)];

  test("is written by the first request with each prefix, and read by later ones", () => {
    const bodies = [createBody("a", "1"), createBody("b", "1"), createBody("a", "2"), createBody("b", "2")];
    expect(estimateCosts(bodies)).toEqual([WRITE, WRITE, READ, READ]);
  });

  test("is not read by a request that is estimated again", () => {
    const bodies = ["1", "1", "2", "2"].map((question) => createBody("a", question));
    expect(estimateCosts(bodies)).toEqual([WRITE, WRITE, READ, READ]);
  });

  test("is separate for each model, credential and client", () => {
    const options = anthropic();
    estimateCost(options, createBody("a", "1"));
    expect([
      estimateCost(options, { ...createBody("a", "2"), model: "other" }),
      estimateCost(options, createBody("a", "3"), { "x-api-key": "other" }),
      estimateCost(anthropic(), createBody("a", "4")),
    ]).toEqual([WRITE, WRITE, WRITE]);
  });

  test("is not read without a breakpoint, or below the minimum length", () => {
    const noBreakpoint = { system: [createBlock(9000, {}, "a")], messages: [] };
    const bodies = [createBody("a", "1"), noBreakpoint, createBody("b", "1", 500), createBody("b", "2", 500)];
    expect(estimateCosts(bodies)).toEqual([WRITE, WRITE, matchEstimate(500), matchEstimate(500)]);
  });

  test("expires five minutes after its last use", () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => vi.useRealTimers());
    const options = anthropic();
    const costs = [0, 4, 4, 6].map((minutes, index) => {
      vi.setSystemTime(Date.now() + minutes * 60_000);
      return estimateCost(options, createBody("a", String(index)));
    });
    expect(costs).toEqual([WRITE, READ, READ, WRITE]);
  });

  test("is not relied on when a batch cycles through many prefixes", () => {
    const bodies = ["1", "2"].flatMap((question) =>
      Array.from({ length: 50 }, (_, index) => createBody(String(index), question)),
    );
    expect(estimateCosts(bodies)).toEqual(Array(100).fill(WRITE));
  });

  test.each([
    [
      "automatic caching",
      (turns) => ({ cache_control, messages: turns.map((text) => createTurn({ type: "text", text })) }),
    ],
    [
      "a moving breakpoint",
      (turns) => ({
        messages: turns.map((text) =>
          text === turns.at(-1) ? createTurn({ text, type: "text", cache_control }) : { role: "user", content: text },
        ),
      }),
    ],
  ])("charges a conversation with %s only for its new turns", (_, createConversation) => {
    const turns = [9000, 100, 200, 400].map(createText);
    const bodies = [1, 3, 4].map((turnCount) => createConversation(turns.slice(0, turnCount)));
    expect(estimateCosts(bodies)).toEqual([9000, 300, 400].map(matchEstimate));
  });
});
