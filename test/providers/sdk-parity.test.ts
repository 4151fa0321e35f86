// Each documented set-up disables an SDK's retries, so it must recover from every failure that the SDK recovers from.
// Every case runs twice against a server that fails once: with the SDK's own retries, and with the set-up.
import Anthropic from "@anthropic-ai/sdk";
import { DynamoDBClient, PutItemCommand } from "@aws-sdk/client-dynamodb";
import { CompleteMultipartUploadCommand, CopyObjectCommand, S3Client } from "@aws-sdk/client-s3";
import { GoogleGenAI } from "@google/genai";
import { createGraphQLClient } from "@shopify/graphql-client";
import { anthropic, createAwsPlugin, google, openai, shopify, wrapGoogleFetch } from "backoff-fetch/providers";
import OpenAI from "openai";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { createAwsConfig, createDynamoDbError, createS3Error, createXmlResponse } from "./aws-support.ts";
import { createClient, createFastOptions, resetConnection, sendJson, startServer } from "./support.ts";

// The AWS SDK's backoff is fully jittered, so this removes it. The other SDKs obey `SHORT_WAIT`.
beforeEach(() => {
  const random = vi.spyOn(Math, "random").mockReturnValue(0);
  return () => random.mockRestore();
});
const SHORT_WAIT = { "retry-after-ms": 1, "retry-after": 1 };

/** `sendRequest(url, usesPreset)` makes one call. Each case is a name, a failure and whether the SDK recovers from it. */
function testParity(sendRequest, success, cases) {
  test.each(cases)("%s", async (_, failure, isRetried = true) => {
    const getOutcome = async (usesPreset) => {
      const { url, received } = await startServer(failure, success);
      const hasSucceeded = await sendRequest(url, usesPreset).then(
        () => true,
        () => false,
      );
      return { hasSucceeded, requestCount: received.length };
    };
    const expected = { hasSucceeded: isRetried, requestCount: isRetried ? 2 : 1 };
    expect({ sdk: await getOutcome(false), preset: await getOutcome(true) }).toEqual({
      sdk: expected,
      preset: expected,
    });
  });
}

const createStatusCases = (statuses, isRetried, headers = SHORT_WAIT) =>
  statuses.map((status) => [status, sendJson(status, {}, isRetried ? headers : {}), isRetried]);
const MODEL_API_CASES = [
  ...createStatusCases([408, 409, 429, 500, 501, 502, 503, 504, 507, 520, 525, 529, 599], true),
  ...createStatusCases([400, 401, 403, 404, 413, 422], false),
  ["a connection reset", resetConnection],
];
const SHOULD_RETRY_CASES = [
  ["a 400 with x-should-retry: true", sendJson(400, {}, { "x-should-retry": "true", ...SHORT_WAIT })],
  ...[409, 429, 500, 503].map((status) => [
    `a ${status} with x-should-retry: false`,
    sendJson(status, {}, { "x-should-retry": "false" }),
    false,
  ]),
];
const PROMPT = { model: "test", max_tokens: 10, messages: [{ role: "user", content: "hi" }] };

describe.each([
  ["OpenAI", openai, (options) => new OpenAI(options).chat.completions.create(PROMPT)],
  ["Anthropic", anthropic, (options) => new Anthropic({ ...options, authToken: null }).messages.create(PROMPT)],
])("%s", (_, preset, sendPrompt) => {
  const sendRequest = (baseURL, usesPreset) =>
    sendPrompt({ baseURL, apiKey: "fake", ...(usesPreset && { fetch: createClient(preset).fetch, maxRetries: 0 }) });
  testParity(sendRequest, sendJson(200), [...MODEL_API_CASES, ...SHOULD_RETRY_CASES]);

  test("a CDN's 502 with Retry-After: 60, for which the SDK waits a minute", async () => {
    const { url, received } = await startServer(sendJson(502, {}, { "retry-after": 60 }), sendJson(200));
    await sendRequest(url, true);
    expect(received).toHaveLength(2);
  });
});

describe.each([
  ["get", {}, (interactions, options) => interactions.get("id", {}, options)],
  [
    "create, with POST in methods",
    { methods: ["GET", "POST"] },
    (interactions, options) => interactions.create({ model: "test", input: "hi" }, options),
  ],
])("Google's interactions.%s", (_, overrides, sendInteraction) => {
  function sendRequest(baseUrl, usesPreset) {
    const fetch = usesPreset ? wrapGoogleFetch(createClient(google, overrides).fetch) : undefined;
    const { interactions } = new GoogleGenAI({ vertexai: false, apiKey: "fake", httpOptions: { baseUrl, fetch } });
    return sendInteraction(interactions, usesPreset ? { maxRetries: 0 } : {});
  }
  testParity(sendRequest, sendJson(200), MODEL_API_CASES);
});

describe("Shopify", () => {
  async function sendRequest(url, usesPreset) {
    const options = usesPreset ? { customFetchApi: createClient(shopify).fetch } : { retries: 1 };
    const { errors } = await createGraphQLClient({ url: `${url}/graphql.json`, headers: {}, ...options }).request(
      "{ a }",
    );
    if (errors) throw new Error(errors.message);
  }
  testParity(sendRequest, sendJson(200, { data: {} }), [
    ...createStatusCases([429], true),
    ...createStatusCases([400, 500], false),
  ]);
});

function createAwsSender(Client, command, config) {
  return (endpoint, usesPreset) => {
    const client = new Client({ ...createAwsConfig(endpoint), ...config });
    if (usesPreset) client.middlewareStack.use(createAwsPlugin(createFastOptions().options));
    return client.send(command());
  };
}
const truncateBody = (response) =>
  response.writeHead(200, { "content-length": 99 }).write("{", () => response.destroy());

describe("DynamoDB", () => {
  const RETRIED_CODES = [
    "ProvisionedThroughputExceededException",
    "ThrottlingException",
    "RequestLimitExceeded",
    "LimitExceededException",
    "TransactionInProgressException",
    "RequestTimeoutException",
    "ReplicatedWriteConflictException",
    "ExpiredTokenException",
  ];
  // Like the default provider chain, whose cached credentials the SDK can invalidate.
  const credentials = Object.assign(async () => createAwsConfig().credentials, { memoized: true, invalidate() {} });
  const createCommand = () => new PutItemCommand({ TableName: "t", Item: {} });
  testParity(createAwsSender(DynamoDBClient, createCommand, { credentials }), sendJson(200), [
    ...RETRIED_CODES.map((code) => [code, createDynamoDbError(code)]),
    ...["ConditionalCheckFailedException", "ValidationException"].map((code) => [
      code,
      createDynamoDbError(code),
      false,
    ]),
    ...createStatusCases([429, 500, 502, 503, 504], true, {}),
    ["an expired signature", sendJson(400, { __type: "InvalidSignatureException", message: "Signature expired" })],
    ["a connection reset", resetConnection],
    ["a truncated body", truncateBody],
  ]);
});

describe.each([
  ["CopyObject", () => new CopyObjectCommand({ Bucket: "b", Key: "k", CopySource: "b/j" })],
  ["CompleteMultipartUpload", () => new CompleteMultipartUploadCommand({ Bucket: "b", Key: "k", UploadId: "u" })],
])("S3's %s", (name, createCommand) => {
  const date = new Date(Date.now() + 3_600_000).toUTCString();
  testParity(createAwsSender(S3Client, createCommand), createXmlResponse(200, `<${name}Result></${name}Result>`), [
    ["a 200 with InternalError", createS3Error("InternalError", 200)],
    ["a 200 with SlowDown", createS3Error("SlowDown", 200)],
    ["a 200 with no body", createXmlResponse(200, "")],
    ["a truncated body", truncateBody],
    ["SlowDown", createS3Error("SlowDown", 503)],
    ["RequestTimeout", createS3Error("RequestTimeout", 400)],
    ["clock skew", createS3Error("RequestTimeTooSkewed", 403, { date })],
    ["AccessDenied", createS3Error("AccessDenied", 403), false],
  ]);
});
