import { gzipSync } from "node:zlib";
import { createBackoffFetch } from "backoff-fetch";
import { anthropic, aws, github, google, openai, shopify } from "backoff-fetch/providers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { adapters, getStatus } from "../support/adapters.ts";
import { ok, reply, serve, stall } from "../support/server.ts";
import { sleepBriefly, waitUntil } from "../support/time.ts";
import { createClient, createPost, createText } from "./support.ts";

const JSON_TYPE = { "content-type": "application/json; charset=utf-8" };
const POST = { method: "POST", body: "{}" };
const QUOTA_ERROR = JSON.stringify({ error: { code: "insufficient_quota" } });
const THROTTLED = JSON.stringify({ errors: [{ extensions: { code: "THROTTLED" } }] });

async function readText(body) {
  return String(Buffer.concat(await Array.fromAsync(body, (chunk) => Buffer.from(chunk))));
}

/** Makes a preset's timeout of 1,000 ms for reading a body expire at once. */
function shortenReadTimeout() {
  const { setTimeout } = globalThis;
  const spy = vi.spyOn(globalThis, "setTimeout");
  spy.mockImplementation((callback, ms, ...args) => setTimeout(callback, ms === 1000 ? 1 : ms, ...args));
  onTestFinished(() => spy.mockRestore());
}

describe.each(adapters)("through $name", ({ name, client }) => {
  test("a final 429 costs one request", async () => {
    const { url, seen } = await serve(reply(429, JSON_TYPE, QUOTA_ERROR));
    const { status } = await client(openai()).send(url, POST);
    expect([status, seen.length]).toEqual([429, 1]);
  });

  test("a throttled 200 is retried, compressed or not, and the success that follows is intact", async () => {
    const zipped = reply(200, { ...JSON_TYPE, "content-encoding": "gzip" }, gzipSync(THROTTLED));
    const { origin } = await serve(reply(200, JSON_TYPE, THROTTLED), zipped, reply(200, JSON_TYPE, '{"data":1}'));
    expect(await (await client(shopify()).send(`${origin}/graphql.json`, POST)).text()).toBe('{"data":1}');
  });

  test("a result too long to inspect arrives whole", async () => {
    const body = JSON.stringify({ data: createText(1_000_000) });
    const { origin } = await serve(reply(200, JSON_TYPE, body));
    expect((await (await client(github()).send(`${origin}/graphql`, POST)).text()) === body).toBe(true);
  });

  test("a result too slow to inspect is returned, and remains readable", async () => {
    shortenReadTimeout();
    const { origin, seen } = await serve(stall(200, JSON_TYPE, '{"data":'));
    const { body } = await client(github()).send(`${origin}/graphql`, POST);
    seen[0].response.end("1}");
    expect(await readText(body)).toBe('{"data":1}');
  });

  test.each([
    ["an event stream", "/graphql", "text/event-stream"],
    ["a deferred result", "/graphql", "multipart/mixed"],
    ["a download", "/export.json", "application/json"],
  ])("%s is returned without waiting for its body", async (_, path, type) => {
    const { origin, seen } = await serve(stall(200, { "content-type": type }, "first"));
    const timers = vi.spyOn(globalThis, "setTimeout");
    const { body } = await client(shopify()).send(origin + path, POST);
    const delays = timers.mock.calls.map(([, ms]) => ms);
    timers.mockRestore();

    expect(delays).not.toContain(1000);
    seen[0].response.end(", last");
    expect(await readText(body)).toBe("first, last");
  });

  test("an inspected download that nobody reads applies backpressure", async () => {
    const [chunk, total] = [Buffer.alloc(2 ** 20, " "), 256];
    let sent = 0;
    const { origin } = await serve((response) => {
      const write = () => void (++sent < total ? response.write(chunk, (error) => error || write()) : response.end());
      response.writeHead(200, JSON_TYPE);
      write();
    });
    const response = await client(shopify()).send(`${origin}/graphql.json`, POST);
    for (let before = -1; before !== sent; await sleepBriefly()) before = sent;
    expect([response.status, sent < total / 4]).toEqual([200, true]);
    for await (const _ of response.body) break;
  });

  test("a 429 whose body never ends gets the default classification", async () => {
    shortenReadTimeout();
    const { url } = await serve(stall(429, JSON_TYPE, QUOTA_ERROR), ok);
    expect(await getStatus(client(openai()).send(url, POST))).toBe(200);
  });

  test("the user's hook can read the body that the preset has read", async () => {
    const { url, seen } = await serve(reply(429, JSON_TYPE, QUOTA_ERROR));
    const bodies = [];
    const shouldRetry = async ({ response }) => void bodies.push(await response.text());
    await client(openai({ shouldRetry })).send(url, POST);
    expect([bodies, seen.length]).toEqual([[QUOTA_ERROR], 1]);
  });

  // Node's fetch hands a dispatcher every body as a stream.
  test.skipIf(name === "undici under fetch")("the model and the cost are read from the request", async () => {
    const { origin } = await serve(ok);
    const { send } = client(openai({ limit: { max: 100, per: 60_000, unit: "tokens" }, maxWait: 0 }));
    const sendPrompt = (model) =>
      getStatus(
        send(`${origin}/v1/responses`, { method: "POST", body: JSON.stringify({ model, input: createText(60) }) }),
      );
    expect([await sendPrompt("a"), await sendPrompt("b"), await sendPrompt("a")]).toEqual([200, 200, 429]);
  });
});

describe.each(Object.entries({ anthropic, aws, github, google, openai, shopify }))("%s", (_, preset) => {
  const { client } = adapters[0];
  const shapes = [
    "null",
    "[]",
    "7",
    '{"error":"no"}',
    '{"error":{"details":[null],"errors":7,"message":{}},"errors":[null],"__type":1}',
  ];

  test.each([
    ["HTML", reply(429, {}, "<html>")],
    ["empty", reply(429)],
    ["huge", reply(429, JSON_TYPE, QUOTA_ERROR + " ".repeat(2 ** 21))],
    ["truncated", (response) => response.writeHead(429).write("{", () => response.destroy())],
    ...shapes.map((body) => [body, reply(429, JSON_TYPE, body)]),
  ])("a 429 whose body is %s gets the default classification", async (_, respond) => {
    const { origin } = await serve(respond, ok);
    expect(await getStatus(client(preset()).send(`${origin}/graphql`, POST))).toBe(200);
  });

  test("a request whose body is not the usual JSON is sent as it is", async () => {
    const { origin, bodies } = await serve(ok);
    const sent = [
      "{",
      "[".repeat(50_000) + "]".repeat(50_000),
      '{"cache_control":{},"system":7,"messages":[{"content":[null,[]]}],"TransactItems":[null],"RequestItems":7}',
      '{"model":{},"messages":[null],"max_tokens":1e999}',
      ...shapes,
    ];
    const { send } = client(preset());
    for (const path of ["responses", "messages", "models/m:generateContent"]) {
      for (const body of sent)
        await send(`${origin}/v1/${path}`, { method: "POST", body, headers: { "x-amz-target": "A.B" } });
    }
    expect(bodies()).toEqual([...sent, ...sent, ...sent]);
  });
});

describe.each([
  ["openai", openai, "responses"],
  ["anthropic", anthropic, "messages"],
  ["google", google, "models/m:generateContent"],
])("%s", (_, preset, path) => {
  const prompt = [{ role: "user", content: createText(5000) }];
  const init = { method: "POST", body: JSON.stringify({ model: "m", messages: prompt, contents: prompt }) };

  test("parses a request's body once", async () => {
    const { origin } = await serve(reply(429), reply(200, JSON_TYPE, "{}"));
    const parse = vi.spyOn(JSON, "parse");
    await createClient(preset).fetch(`${origin}/v1/${path}`, init);
    const parseCount = parse.mock.calls.filter(([text]) => text === init.body).length;
    parse.mockRestore();
    expect(parseCount).toBe(1);
  });

  test("sends a request whose estimate exceeds a declared limit", async () => {
    const { origin } = await serve(ok);
    const { fetch } = createClient(preset, { limit: { max: 1000, per: 60_000, unit: "tokens" } });
    expect((await fetch(`${origin}/v1/${path}`, init)).status).toBe(200);
  });
});

describe("the user's options", () => {
  const { client } = adapters[0];

  test("override the preset's, unless they are undefined", () => {
    expect(openai({ methods: ["GET"], cost: 2, retries: 1 })).toMatchObject({ methods: ["GET"], cost: 2, retries: 1 });
    expect(github({ maxWait: undefined }).maxWait).toBe(github().maxWait);
  });

  test.each([
    [true, 3],
    [undefined, 1],
    [{ throttled: false }, 1],
  ])("a shouldRetry that gives %j makes an exhausted quota cost %i requests", async (classification, requests) => {
    const { url, seen } = await serve(reply(429, JSON_TYPE, QUOTA_ERROR));
    await client(openai({ shouldRetry: () => classification })).send(url, POST);
    expect(seen).toHaveLength(requests);
  });

  test.each([
    [undefined, 0],
    [true, 1],
  ])("with inspectSuccess %s, shouldRetry is called for %i successes", async (inspectSuccess, count) => {
    const shouldRetry = vi.fn();
    await client(github({ shouldRetry, inspectSuccess })).send((await serve(ok)).url);
    expect(shouldRetry).toHaveBeenCalledTimes(count);
  });

  test.each([openai, aws, github, shopify])("a call's own shouldRetry cannot repeat a success (%#)", async (preset) => {
    const { url, seen } = await serve(ok);
    await createClient(preset).fetch(url, { backoff: { shouldRetry: () => true } });
    expect(seen).toHaveLength(1);
  });

  test("scope takes precedence", () => {
    const { scope } = openai({ scope: ({ headers }) => headers.get("x-team") ?? undefined });
    const url = "https://api.test/v1/responses";
    expect(scope(createPost(url, { model: "m" }, { "x-team": "red" }))).toBe("red");
    expect(scope(createPost(url, { model: "m" }))).toMatch(/^https:\/\/api.test m #\w+$/);
  });

  test.each([
    [{ shouldRetry: true }, "shouldRetry must be a function"],
    [{ scope: "model" }, "scope must be a function"],
    [{ retrys: 1 }, "Unknown option retrys"],
    ["sk-fake", "options must be an object"],
  ])("%j is rejected", (options, message) => {
    expect(() => createBackoffFetch(openai(options))).toThrow(message);
  });

  test("an abort ends the wait for a body", async () => {
    const { url, seen } = await serve(stall(429), ok);
    const controller = new AbortController();
    const call = createBackoffFetch(openai())(url, { signal: controller.signal });
    await waitUntil(() => seen.length);
    controller.abort();
    await expect(call).rejects.toMatchObject({ name: "AbortError" });
  });
});

describe("a scope's name", () => {
  const getScopeName = (preset, url, headers, model = "m") => preset().scope(createPost(url, { model }, headers));
  const CHAT = "https://api.test/v1/chat/completions";
  const createVertexUrl = (project, query = "") =>
    `https://api.test/v1/projects/${project}/models/m:generateContent${query}`;

  test("separates origins, models and tenants, and shows no credential, path or query", () => {
    const headers = [
      "authorization",
      "api-key",
      "x-api-key",
      "x-goog-api-key",
      "openai-project",
      "openai-organization",
    ];
    const names = [
      getScopeName(openai, CHAT),
      getScopeName(openai, CHAT, {}, "other"),
      getScopeName(openai, CHAT.replace("api.test", "other.test")),
      ...["secret1", "secret2"].flatMap((secret) => [
        ...headers.map((name) => getScopeName(anthropic, "https://api.test/v1/messages", { [name]: secret })),
        getScopeName(openai, CHAT.replace("v1", secret)),
        getScopeName(google, createVertexUrl(secret)),
        getScopeName(google, createVertexUrl("p", `?key=${secret}`)),
      ]),
    ];
    expect(new Set(names).size).toBe(names.length);
    for (const name of names) expect(name).toMatch(/^https:\/\/\w+\.test (m|other) #\w{1,9}$/);
    expect(names.join()).not.toContain("secret");
  });

  test("is the same across a model's endpoints, signatures and kinds of body", () => {
    const createSignedHeaders = (signature) => ({
      authorization: `AWS4-HMAC-SHA256 Credential=FAKE/20270101/s, Signature=${signature}`,
    });
    const request = createPost(
      "https://api.test/v1/responses?x=1",
      { model: "m" },
      { ...createSignedHeaders(2), "x-request-id": "2" },
    );
    expect(openai().scope({ ...request, body: Buffer.from(request.body) })).toBe(
      getScopeName(openai, CHAT, createSignedHeaders(1)),
    );
  });

  test("is left to inference where no model's limit applies", () => {
    expect(getScopeName(openai, "https://api.test/v1/fine_tuning/jobs")).toBeUndefined();
    expect(getScopeName(anthropic, "https://api.test/v1/messages/count_tokens")).toBeUndefined();
    expect(getScopeName(google, "https://api.test/drive/v3/files")).toBeUndefined();
  });
});
