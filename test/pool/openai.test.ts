// The real OpenAI SDK, over two Azure-style regions and a fallback.
import { createPool } from "backoff-fetch/pool";
import { openai } from "backoff-fetch/providers";
import OpenAI from "openai";
import { expect, test } from "vitest";
import { createClient, sendJson, startServer } from "../providers/support.ts";

const messages = [{ role: "user", content: "Hello" }];
const sendCompletion = (content) => sendJson(200, { choices: [{ message: { role: "assistant", content } }] });
const sendRateLimit = sendJson(
  429,
  { error: { code: "429", message: "Rate limit exceeded" } },
  { "retry-after": "60" },
);
const sendQuotaError = sendJson(429, { error: { code: "insufficient_quota", message: "Quota exceeded" } });

async function createSdk(...handlers) {
  const [east, west, backup] = await Promise.all(handlers.map((handler) => startServer(handler)));
  const renameModel = (body) => JSON.stringify({ ...JSON.parse(body), model: "backup-model" });
  const pool = createPool([
    { name: "east", baseUrl: `${east.url}/openai/v1`, headers: { "api-key": "east-key" } },
    {
      name: "west",
      baseUrl: `${west.url}/openai/deployments/chat?api-version=2024-10-21`,
      headers: async () => ({ authorization: "Bearer west-token" }),
    },
    {
      name: "backup",
      baseUrl: `${backup.url}/v1`,
      fallback: true,
      headers: { authorization: "Bearer backup-key" },
      transformRequest: ({ body }) => ({ body: renameModel(body) }),
    },
  ]);
  const { fetch } = createClient(openai, { pool, clock: undefined });
  const sdk = new OpenAI({ baseURL: `${east.url}/openai/v1`, apiKey: "sdk-key", fetch, maxRetries: 0 });
  const complete = async () =>
    (await sdk.chat.completions.create({ model: "chat", messages })).choices[0].message.content;
  return { sdk, complete, east, west, backup };
}

test("calls are spread over the regions, each with its own URL and credential", async () => {
  const { complete, east, west, backup } = await createSdk(...["east", "west", "backup"].map(sendCompletion));
  expect(new Set(await Promise.all(Array.from({ length: 6 }, complete)))).toEqual(new Set(["east", "west"]));
  expect(east.received[0]).toMatchObject({ url: "/openai/v1/chat/completions", headers: { "api-key": "east-key" } });
  expect(west.received[0]).toMatchObject({
    url: "/openai/deployments/chat/chat/completions?api-version=2024-10-21",
    headers: { authorization: "Bearer west-token" },
  });
  expect(JSON.stringify(west.received.map(({ headers }) => headers))).not.toMatch(/east-key|sdk-key/);
  expect(backup.received).toEqual([]);
});

test("the fallback serves a call when one region is throttled and the other is out of quota", async () => {
  const { complete, backup } = await createSdk(sendRateLimit, sendQuotaError, sendCompletion("backup"));
  expect(await complete()).toBe("backup");
  expect(JSON.parse(backup.received[0].body)).toEqual({ model: "backup-model", messages });
  expect(backup.received[0].headers.authorization).toBe("Bearer backup-key");
});

test("the SDK gets the quota error if every endpoint sends it", async () => {
  const { complete, east, west, backup } = await createSdk(sendQuotaError, sendQuotaError, sendQuotaError);
  await expect(complete()).rejects.toMatchObject({ status: 429, code: "insufficient_quota" });
  expect([east, west, backup].map(({ received }) => received.length)).toEqual([1, 1, 1]);
});

const sendEvents =
  (...events) =>
  (response) =>
    response
      .writeHead(200, { "content-type": "text/event-stream" })
      .end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
const createChunk = (delta) => ({ object: "chat.completion.chunk", choices: [{ index: 0, delta }] });
const PREAMBLE = createChunk({ role: "assistant", content: "" });
const SERVER_ERROR = { error: { type: "server_error", message: "The server had an error" } };

test("a stream that fails before its first token moves to another endpoint", async () => {
  const { sdk, east } = await createSdk(
    sendEvents(PREAMBLE, SERVER_ERROR),
    sendEvents(PREAMBLE, createChunk({ content: "west" })),
    sendCompletion("backup"),
  );
  const chunks = await Array.fromAsync(await sdk.chat.completions.create({ model: "chat", messages, stream: true }));
  expect(chunks.map(({ choices }) => choices[0].delta.content)).toEqual(["", "west"]);
  expect(east.received).toHaveLength(1);
});
