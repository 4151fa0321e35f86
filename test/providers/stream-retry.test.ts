import { gzipSync } from "node:zlib";
import { constant, createBackoffFetch, getCallInfo } from "backoff-fetch";
import { createPool } from "backoff-fetch/pool";
import { anthropic, google } from "backoff-fetch/providers";
import { describe, expect, test } from "vitest";
import { adapters, getError, getRootCause, POST, readText } from "../support/adapters.ts";
import { reply, serve, neverRespond } from "../support/server.ts";
import { collectGarbage, sleepBriefly, waitUntil } from "../support/time.ts";
import {
  ANTHROPIC,
  formatEvent,
  formatFailure,
  formatSuccess,
  GEMINI,
  OPENAI_CHAT,
  OPENAI_RESPONSES,
  SSE_HEADERS,
  STREAM_APIS,
  sendStream,
  startStream,
} from "./stream-support.ts";

const TOKENS = ["né", "🌍", "!"];
const PREAMBLE = ANTHROPIC.formatPreamble("first");
const FAILURE = formatFailure(ANTHROPIC, "first");
const SUCCESS = formatSuccess(ANTHROPIC, "last", TOKENS);
const OPTIONS = { retries: 2, schedule: () => 0, pacing: false, budget: false };

const disconnectAfter = (text) => (response) => {
  startStream(text)(response);
  response.socket.end();
};

/** Makes one call whose attempts get these lists of chunks, and returns the consumer's text and the retry events. */
async function readChunks(api, attempts, options = {}) {
  const retries = [];
  let requestCount = 0;
  const fetch = async () => {
    const chunks = attempts[Math.min(requestCount++, attempts.length - 1)];
    return new Response(ReadableStream.from(chunks.map((chunk) => Buffer.from(chunk))), { headers: SSE_HEADERS });
  };
  const onRetry = ({ status, reason }) => retries.push(status ?? reason);
  const client = createBackoffFetch(api.preset({ ...OPTIONS, fetch, onRetry, ...options }));
  const response = await client(`https://llm.example.test${api.path}`, { method: "POST", body: '{"stream":true}' });
  return { text: await response.text(), retries };
}

describe.each(STREAM_APIS)("a stream of $name", (api) => {
  const success = formatSuccess(api, "last", TOKENS);

  async function readThroughSdk(replies, options) {
    const server = await serve(...replies);
    const fetch = createBackoffFetch(api.preset({ ...OPTIONS, ...options }));
    const tokens = [];
    try {
      for await (const token of api.readTokens(fetch, server.origin, "prompt")) tokens.push(token);
      return { tokens, requestCount: server.seen.length };
    } catch (error) {
      return { tokens, requestCount: server.seen.length, message: error.message };
    }
  }

  test.each([
    ["an error", sendStream(formatFailure(api, "first"))],
    ["a disconnect", disconnectAfter(api.formatPreamble("first"))],
    ["a clean end", sendStream(api.formatPreamble("first"))],
    ["an idle timeout", startStream(api.formatPreamble("first")), { idleTimeout: 250 }],
  ])("is retried after %s before content", async (_, failure, options) => {
    expect(await readThroughSdk([failure, sendStream(success)], options)).toEqual({ tokens: TOKENS, requestCount: 2 });
  });

  test("gives the SDK the last error when the retries fail", async () => {
    const result = await readThroughSdk(["a", "b", "c"].map((id) => sendStream(formatFailure(api, id))));
    expect(result).toEqual({ tokens: [], requestCount: 3, message: expect.stringContaining("Busy c") });
  });

  test("is not retried after content", async () => {
    const chunks = [api.formatPreamble("first") + api.formatToken("one"), api.formatError("Busy")];
    expect(await readChunks(api, [chunks, [success]])).toEqual({ text: chunks.join(""), retries: [] });
  });

  test.each([
    ["LF", (text) => text],
    ["CRLF and comments", (text) => `: wait é\n\n${text}`.replaceAll("\n", "\r\n")],
    ["CR and a BOM", (text) => `\uFEFF${text}`.replaceAll("\n", "\r")],
  ])("is retried at any chunk boundary, with %s", async (_, encode) => {
    const [failed, succeeded] = [formatFailure(api, "é🌍"), success].map((text) => Buffer.from(encode(text)));
    const expected = { text: new TextDecoder().decode(succeeded), retries: [expect.any(Number)] };
    const splitAt = (bytes, index) => [bytes.subarray(0, index), bytes.subarray(index)];
    for (let index = 1; index < Math.max(failed.length, succeeded.length); index++) {
      expect(await readChunks(api, [splitAt(failed, index), splitAt(succeeded, index)]), `${index}`).toEqual(expected);
    }
    const splitBytes = (bytes) => Array.from(bytes, (byte) => [byte]);
    expect(await readChunks(api, [splitBytes(failed), splitBytes(succeeded)])).toEqual(expected);
  });
});

describe("an error before content", () => {
  const formatData = (data) => `data: ${JSON.stringify(data)}\n\n`;
  const anthropicError = (type) => formatEvent({ type: "error", error: { type } });
  const dailyQuota = { code: 429, details: [{ violations: [{ quotaId: "RequestsPerDay" }] }] };

  test.each([
    [429, ANTHROPIC, anthropicError("rate_limit_error")],
    [500, ANTHROPIC, anthropicError("api_error")],
    [504, ANTHROPIC, anthropicError("timeout_error")],
    [529, ANTHROPIC, anthropicError("overloaded_error").trimEnd()],
    [502, OPENAI_CHAT, `: OPENROUTER PROCESSING\n\n${formatData({ error: { code: 502 }, choices: [] })}`],
    [429, OPENAI_RESPONSES, formatEvent({ type: "error", code: "slow_down" })],
    [500, OPENAI_RESPONSES, formatEvent({ type: "response.failed", response: { error: { code: "server_error" } } })],
    [500, GEMINI, JSON.stringify({ error: { code: 500 } })],
  ])("is retried as a %i: %#", async (status, api, error) => {
    const success = formatSuccess(api, "last", TOKENS);
    expect(await readChunks(api, [[error], [success]])).toEqual({ text: success, retries: [status] });
  });

  test.each([
    ["an invalid request", ANTHROPIC, anthropicError("invalid_request_error")],
    ["a billing limit", OPENAI_RESPONSES, formatEvent({ type: "error", error: { code: "insufficient_quota" } })],
    ["a daily quota", GEMINI, JSON.stringify({ error: dailyQuota })],
    [
      "a background response",
      OPENAI_RESPONSES,
      formatEvent({ type: "response.created", response: { background: true } }),
    ],
    ["a tool call", OPENAI_CHAT, formatData({ choices: [{ delta: { role: "assistant", tool_calls: [{}] } }] })],
    ["invalid JSON", ANTHROPIC, `data: {"type"\n\n${FAILURE}`],
    ["text that is not an event", ANTHROPIC, `<html>\n${FAILURE}`],
    ["a preamble past 1 MiB", ANTHROPIC, `:${"x".repeat(2 ** 20)}\n${FAILURE}`],
    ["streamRetry: false", ANTHROPIC, FAILURE, { streamRetry: false }],
    ["the user's shouldRetry", ANTHROPIC, FAILURE, { shouldRetry: ({ status }) => status !== 529 }],
    ["methods without POST", ANTHROPIC, FAILURE, { methods: ["GET"] }],
    ["Gemini's methods without POST", GEMINI, "", { methods: ["GET"] }],
    ["an interaction", { preset: google, path: "/v1beta/interactions" }, ""],
  ])("is passed through unchanged for %s", async (_, api, text, options) => {
    for (const chunks of [[text], [text.slice(0, 3), text.slice(3)]]) {
      expect(await readChunks(api, [chunks, [SUCCESS]], options)).toEqual({ text, retries: [] });
    }
  });

  test("is retried after a preamble just under 1 MiB", async () => {
    const { text } = await readChunks(ANTHROPIC, [[`:${"x".repeat(2 ** 20 - 1000)}\n`, FAILURE], [SUCCESS]]);
    expect(text).toBe(SUCCESS);
  });

  test("reaches the consumer with the events that follow it", async () => {
    const events = formatFailure(OPENAI_RESPONSES, "first").split(/(?<=\n\n)/);
    expect((await readChunks(OPENAI_RESPONSES, [events])).text).toBe(events.join(""));
  });

  test("has the wait in its message observed", async () => {
    const error = formatEvent({ type: "error", code: "rate_limit_exceeded", message: "Please try again in 20ms." });
    const delays = [];
    await readChunks(OPENAI_RESPONSES, [[error]], { retries: 1, onRetry: ({ delay }) => delays.push(delay) });
    expect(delays).toEqual([expect.toSatisfy((delay) => delay >= 20)]);
  });

  test("rejects the read with the error of a shouldRetry that throws", async () => {
    const shouldRetry = () => Promise.reject(new Error("Callback failed"));
    await expect(readChunks(ANTHROPIC, [[FAILURE]], { shouldRetry })).rejects.toThrow("Callback failed");
  });

  test("counts as a failure for the breaker", async () => {
    const server = await serve(sendStream(FAILURE));
    const fetch = createBackoffFetch(anthropic({ retries: 0, breaker: true, pacing: false }));
    const callRepeatedly = async () => {
      for (let index = 0; index < 100; index++) await readText(fetch(server.url, POST));
    };
    await expect(callRepeatedly()).rejects.toMatchObject({ name: "CircuitOpenError" });
  });
});

describe.each(adapters)("a stream through $name", ({ client, isDispatcher }) => {
  const createClient = (options, agentOptions) => client(anthropic(options), agentOptions);

  test("is returned at its headers, and retried with the same body and the call's remaining retries", async () => {
    const server = await serve(reply(529), startStream(PREAMBLE), sendStream(SUCCESS));
    const { send, getEvents, controls } = createClient();
    const response = await send(server.url, POST);
    server.seen[1].response.end(ANTHROPIC.formatError("Busy"));
    expect([await response.text(), server.bodies()]).toEqual([SUCCESS, ["order", "order", "order"]]);
    expect(getEvents("retry").map(({ retriesLeft }) => retriesLeft)).toEqual([2, 1]);
    expect(controls.stats()).toMatchObject({ inFlight: 0, waiting: 0 });
  });

  test("is retried after a disconnect, and delivers content before the stream ends", async () => {
    const content = ANTHROPIC.formatPreamble("last") + ANTHROPIC.formatToken("one");
    const server = await serve(disconnectAfter(PREAMBLE), startStream(content));
    let text = "";
    for await (const chunk of (await createClient().send(server.url, POST)).body) {
      if ((text += Buffer.from(chunk)).length >= content.length) break;
    }
    expect(text).toBe(content);
    await waitUntil(() => server.seen[1].socket.destroyed);
  });

  test("frees the connection and the slot of a failed stream that stays open", async () => {
    const server = await serve(startStream(FAILURE), sendStream(SUCCESS));
    const { send } = createClient({ concurrency: { max: 1, until: "body" } }, { connections: 1 });
    expect(await readText(send(server.url, POST))).toBe(SUCCESS);
  });

  test("gives the stream's error if its retry gets no stream", async () => {
    const server = await serve(startStream(FAILURE), reply(401, {}, "denied"));
    expect(await readText(createClient().send(server.url, POST))).toBe(FAILURE);
  });

  test("does not repeat a POST after a disconnect if methods excludes it", async () => {
    const server = await serve(disconnectAfter(PREAMBLE), sendStream(SUCCESS));
    const { send, getReasons } = createClient({ methods: ["GET"] });
    await getError(readText(send(server.url, POST)));
    expect([getReasons("give-up"), server.seen.length]).toEqual([["unsafe"], 1]);
  });

  test("passes a compressed stream to the consumer intact", async () => {
    const compressed = gzipSync(SUCCESS);
    const server = await serve(reply(200, { ...SSE_HEADERS, "content-encoding": "gzip" }, compressed));
    const bytes = Buffer.concat(await Array.fromAsync((await createClient().send(server.url, POST)).body));
    expect([Buffer.from(SUCCESS), ...(isDispatcher ? [compressed] : [])]).toContainEqual(bytes);
  });

  const cancelBody = ({ body }) => (body.cancel ? body.cancel() : body.on("error", () => {}).destroy());

  test("ends a retry in flight when it is cancelled", async () => {
    const server = await serve(sendStream(FAILURE), neverRespond);
    const response = await createClient().send(server.url, POST);
    await waitUntil(() => server.seen.length === 2);
    await cancelBody(response);
    await waitUntil(() => server.seen[1].socket.destroyed);
    await sleepBriefly();
    expect(server.seen.length).toBe(2);
  });

  test("ends a retry's delay when it is cancelled", async () => {
    const server = await serve(sendStream(FAILURE));
    const { send, getEvents, getReasons, controls } = createClient({ schedule: constant(15_000) });
    const response = await send(server.url, POST);
    await waitUntil(() => getEvents("retry").length);
    await cancelBody(response);
    await waitUntil(() => getEvents("give-up").length);
    expect([getReasons("give-up"), controls.stats().waiting]).toEqual([["aborted"], 0]);
  });

  test.each([
    ["a retry in flight", neverRespond],
    ["a retry's content", startStream(PREAMBLE + ANTHROPIC.formatToken("one"))],
  ])("rejects its read if the caller aborts during %s", async (_, retryReply) => {
    const server = await serve(sendStream(FAILURE), retryReply);
    const controller = new AbortController();
    const error = getError(readText(createClient().send(server.url, { ...POST, signal: controller.signal })));
    await waitUntil(() => server.seen.length === 2);
    await sleepBriefly();
    controller.abort();
    expect(getRootCause(await error).name).toBe("AbortError");
    await waitUntil(() => server.seen[1].socket.destroyed);
  });
});

test.each([ANTHROPIC, OPENAI_CHAT, OPENAI_RESPONSES])(
  "a batch of $name with 30% errors and 5% stalls before content loses no call and repeats no token",
  async (api) => {
    let requestCount = 0;
    const server = await serve((response, { body }) => {
      // The golden ratio spreads the failures evenly, with no period.
      const position = (++requestCount * 0.618_034) % 1;
      const [prompt] = /prompt-\d+/.exec(body);
      if (position < 0.3) sendStream(formatFailure(api, "failed"))(response);
      else if (position < 0.35) startStream(api.formatPreamble("stalled"))(response);
      else sendStream(formatSuccess(api, "last", [prompt, ...TOKENS]))(response);
    });
    const fetch = createBackoffFetch(api.preset({ idleTimeout: 500, schedule: constant(5) }));
    const prompts = Array.from({ length: 100 }, (_, index) => `prompt-${index}`);
    const results = await Promise.all(
      prompts.map((prompt) => Array.fromAsync(api.readTokens(fetch, server.origin, prompt))),
    );
    expect(results).toEqual(prompts.map((prompt) => [prompt, ...TOKENS]));
    expect(requestCount).toBeGreaterThan(140);
  },
);

describe("a retried stream", () => {
  async function sendRetriedStream(options, lastReply = sendStream(SUCCESS), createInput = (url) => [url, POST]) {
    const server = await serve(sendStream(FAILURE), lastReply);
    const fetch = createBackoffFetch(anthropic({ ...OPTIONS, ...options }));
    return { server, response: await fetch(...createInput(server.url)) };
  }

  test("has each attempt listed once by getCallInfo", async () => {
    const { response } = await sendRetriedStream();
    await response.text();
    expect(getCallInfo(response).attempts.map(({ status }) => status)).toEqual([529, 200]);
  });

  test("has actualCost called for the attempt that succeeded alone", async () => {
    const copies = [];
    const actualCost = async ({ response }) => void copies.push(await response.text());
    await (await sendRetriedStream({ actualCost })).response.text();
    await waitUntil(() => copies.length);
    expect(copies).toEqual([SUCCESS]);
  });

  test("resends the body of a Request, with the changes of beforeAttempt, under an orderKey", async () => {
    const options = { orderKey: () => "key", beforeAttempt: ({ attempt }) => ({ headers: { "x-attempt": attempt } }) };
    const { server, response } = await sendRetriedStream(options, undefined, (url) => [new Request(url, POST)]);
    expect(await response.text()).toBe(SUCCESS);
    expect([server.bodies().join(), server.header("x-attempt").join()]).toEqual(["order,order", "1,2"]);
  });

  test.each([
    ["the caller", {}],
    ["beforeAttempt", { beforeAttempt: () => ({ body: new Blob(["order"]).stream() }) }],
  ])("resends a streamed body from %s", async (_, options) => {
    const init = { method: "POST", body: new Blob(["order"]).stream(), duplex: "half" };
    const { server, response } = await sendRetriedStream(options, undefined, (url) => [url, init]);
    expect([await response.text(), server.bodies()]).toEqual([SUCCESS, ["order", "order"]]);
  });

  test("moves to another endpoint of a pool, with no delay", async () => {
    let requestCount = 0;
    const failFirst = (response) => sendStream(requestCount++ ? SUCCESS : FAILURE)(response);
    const servers = [await serve(failFirst), await serve(failFirst)];
    const pool = createPool(servers.map(({ origin }) => ({ baseUrl: `${origin}/v1` })));
    const fetch = createBackoffFetch(anthropic({ pool, schedule: constant(60_000) }));
    expect(await readText(fetch(servers[0].url, POST))).toBe(SUCCESS);
    expect(servers.map((server) => server.bodies())).toEqual([["order"], ["order"]]);
  });

  test("is cancelled once it has been collected unread", async () => {
    const content = startStream(PREAMBLE + ANTHROPIC.formatToken("one"));
    const server = await sendRetriedStream({ pacing: true }, content).then((result) => result.server);
    await waitUntil(async () => (await collectGarbage(), server.seen[1]?.socket.destroyed));
    expect(server.seen.length).toBe(2);
  });
});
