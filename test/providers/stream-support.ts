import Anthropic from "@anthropic-ai/sdk";
import { GoogleGenAI } from "@google/genai";
import { anthropic, google, openai, wrapGoogleFetch } from "backoff-fetch/providers";
import OpenAI from "openai";

export const SSE_HEADERS = { "content-type": "text/event-stream; charset=utf-8" };

const formatData = (data) => `data: ${JSON.stringify(data)}\n\n`;
export const formatEvent = (data) => `event: ${data.type}\n${formatData(data)}`;
const formatChunk = (id, delta, reason = null) =>
  formatData({ id, choices: [{ index: 0, delta, finish_reason: reason }] });
const createOpenAi = (fetch, baseURL) => new OpenAI({ fetch, baseURL, apiKey: "test", maxRetries: 0 });

/**
 * Each streaming API: its events on the wire, and `readTokens`, which calls it through its SDK. `formatPreamble` takes
 * an ID for the attempt, and `formatError` gives a transient error.
 */
export const ANTHROPIC = {
  name: "Anthropic",
  preset: anthropic,
  path: "/v1/messages",
  formatPreamble: (id) =>
    formatEvent({ type: "message_start", message: { id, role: "assistant", content: [], usage: {} } }) +
    formatEvent({ type: "content_block_start", index: 0, content_block: { type: "text", text: "" } }) +
    formatEvent({ type: "ping" }),
  formatToken: (text) => formatEvent({ type: "content_block_delta", index: 0, delta: { type: "text_delta", text } }),
  formatError: (message) => formatEvent({ type: "error", error: { type: "overloaded_error", message } }),
  ending: formatEvent({ type: "message_stop" }),
  async *readTokens(fetch, baseURL, content) {
    const client = new Anthropic({ fetch, baseURL, apiKey: "test", maxRetries: 0 });
    const params = { model: "model", max_tokens: 9, stream: true, messages: [{ role: "user", content }] };
    for await (const event of await client.messages.create(params)) if (event.delta?.text) yield event.delta.text;
  },
};

export const OPENAI_CHAT = {
  name: "OpenAI Chat",
  preset: openai,
  path: "/v1/chat/completions",
  formatPreamble: (id) =>
    formatData({ id, choices: [] }) + formatChunk(id, { role: "assistant", content: "", refusal: null }),
  formatToken: (content) => formatChunk("", { content }),
  formatError: (message) => formatData({ error: { type: "server_error", code: null, message } }),
  ending: `${formatChunk("", {}, "stop")}data: [DONE]\n\n`,
  async *readTokens(fetch, baseURL, content) {
    const params = { model: "model", stream: true, messages: [{ role: "user", content }] };
    for await (const { choices } of await createOpenAi(fetch, baseURL).chat.completions.create(params)) {
      if (choices[0]?.delta.content) yield choices[0].delta.content;
    }
  },
};

export const OPENAI_RESPONSES = {
  name: "OpenAI Responses",
  preset: openai,
  path: "/v1/responses",
  formatPreamble: (id) =>
    formatEvent({ type: "response.created", response: { id, error: null, background: false } }) +
    formatEvent({ type: "response.in_progress", response: { id, error: null } }) +
    formatEvent({ type: "response.output_item.added", item: { type: "message", content: [] } }) +
    formatEvent({ type: "response.content_part.added", part: { type: "output_text", text: "" } }),
  formatToken: (delta) => formatEvent({ type: "response.output_text.delta", delta }),
  formatError: (message) =>
    formatEvent({ type: "error", error: { code: "server_is_overloaded", message } }) +
    formatEvent({ type: "response.failed", response: { error: { code: "server_is_overloaded", message } } }),
  ending: formatEvent({ type: "response.completed", response: {} }),
  async *readTokens(fetch, baseURL, input) {
    const stream = await createOpenAi(fetch, baseURL).responses.create({ model: "model", stream: true, input });
    for await (const { delta } of stream) if (delta) yield delta;
  },
};

export const GEMINI = {
  name: "Gemini",
  preset: google,
  path: "/v1beta/models/model:streamGenerateContent?alt=sse",
  formatPreamble: () => "",
  formatToken: (text) => formatData({ candidates: [{ content: { parts: [{ text }] } }] }),
  formatError: (message) => JSON.stringify({ error: { code: 503, status: "UNAVAILABLE", message } }, null, 2),
  ending: "",
  async *readTokens(fetch, baseUrl, contents) {
    const client = new GoogleGenAI({
      apiKey: "test",
      vertexai: false,
      httpOptions: { baseUrl, fetch: wrapGoogleFetch(fetch) },
    });
    for await (const { text } of await client.models.generateContentStream({ model: "model", contents })) yield text;
  },
};

export const STREAM_APIS = [ANTHROPIC, OPENAI_CHAT, OPENAI_RESPONSES, GEMINI];

export const formatSuccess = (api, id, tokens) =>
  api.formatPreamble(id) + tokens.map(api.formatToken).join("") + api.ending;
export const formatFailure = (api, id) => api.formatPreamble(id) + api.formatError(`Busy ${id}`);

export const sendStream = (text) => (response) => {
  response.writeHead(200, SSE_HEADERS).write(text);
  response.end();
};

/** Starts a stream and leaves it open. */
export const startStream = (text) => (response) => {
  response.writeHead(200, SSE_HEADERS).flushHeaders();
  response.write(text);
};
