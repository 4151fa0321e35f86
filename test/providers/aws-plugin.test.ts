import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { DynamoDBClient, PutItemCommand } from "@aws-sdk/client-dynamodb";
import { GetObjectCommand, PutObjectCommand, S3Client } from "@aws-sdk/client-s3";
import { RateLimitError } from "backoff-fetch/core";
import { createAwsPlugin } from "backoff-fetch/providers";
import { expect, onTestFinished, test, vi } from "vitest";
import { inVirtualTime, getTimeMs, sleep } from "../../simulation/clock.ts";
import { createTokenBucket } from "../../simulation/limiters.ts";
import { createFastClock } from "../support/time.ts";
import { createAwsConfig, createDynamoDbError, createS3Error, createXmlResponse } from "./aws-support.ts";
import { createFastOptions, matchRetryAfter, resetConnection, sendJson, startServer } from "./support.ts";

const OBJECT = { Bucket: "b", Key: "k" };
const createPutItem = (TableName = "t") => new PutItemCommand({ TableName, Item: { id: { S: "1" } } });

function createSdk(Client, endpoint, overrides = {}, config = {}) {
  const { options, retries } = createFastOptions();
  const plugin = createAwsPlugin({ ...options, ...overrides });
  const client = new Client({ ...createAwsConfig(endpoint), ...config });
  client.middlewareStack.use(plugin);
  return { client, plugin, retries };
}

test("a gzip-encoded object is returned as it is stored", async () => {
  const stored = gzipSync("content");
  const { url } = await startServer(
    createS3Error("SlowDown", 503),
    createXmlResponse(200, stored, { "content-encoding": "gzip" }),
  );
  const { Body } = await createSdk(S3Client, url).client.send(new GetObjectCommand(OBJECT));
  expect(Buffer.from(await Body.transformToByteArray())).toEqual(stored);
});

test("a Buffer of 40 MiB is retried", async () => {
  const Body = Buffer.alloc(40 * 2 ** 20, "x");
  const { url, received } = await startServer(createS3Error("SlowDown", 503), createXmlResponse(200, ""));
  const { $metadata } = await createSdk(S3Client, url).client.send(new PutObjectCommand({ ...OBJECT, Body }));
  expect([$metadata.attempts, received[1].body.equals(Body)]).toEqual([2, true]);
});

test.each([
  ["succeeds", createXmlResponse(200, ""), "ok"],
  ["is not retried after a rejection", createS3Error("SlowDown", 503), "SlowDown"],
  ["is not retried after a connection reset", resetConnection, "TimeoutError"],
])("a streamed upload %s", async (_, respond, expected) => {
  const { url, received } = await startServer(respond);
  const command = new PutObjectCommand({ ...OBJECT, Body: Readable.from([Buffer.from("content")]), ContentLength: 7 });
  const { client, retries } = createSdk(S3Client, url);
  const outcome = await client.send(command).then(
    () => "ok",
    ({ name }) => name,
  );
  expect([outcome, retries, received.length]).toEqual([expected, [], 1]);
  expect(String(received[0].body)).toContain("content");
});

test("the SDK's retries do not multiply the plugin's, and the error is the SDK's", async () => {
  const { url, received } = await startServer(createDynamoDbError("InternalServerError", 500));
  const call = createSdk(DynamoDBClient, url, { retries: 2 }).client.send(createPutItem());
  await expect(call).rejects.toMatchObject({ name: "InternalServerError", $metadata: { attempts: 3 } });
  expect(received).toHaveLength(3);
});

test("a connection reset is a network failure, with all of a call's retries", async () => {
  const { url } = await startServer(resetConnection, resetConnection, resetConnection, sendJson(200));
  const { client, retries } = createSdk(DynamoDBClient, url);
  await client.send(createPutItem());
  expect(retries.map(({ reason }) => reason)).toEqual(["network", "network", "network"]);
});

test("an attempt after a long wait is signed again, with the current credentials", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() });
  onTestFinished(() => vi.useRealTimers());
  const startedAt = Date.now();
  const credentials = async () => ({
    accessKeyId: Date.now() === startedAt ? "FIRST" : "SECOND",
    secretAccessKey: "fake",
    expiration: new Date(Date.now() + 400_000),
  });
  const throttle = createDynamoDbError("ThrottlingException", 400, { "retry-after": 290 });
  const { url, received } = await startServer((response) => {
    throttle(response);
    vi.setSystemTime(startedAt + 290_000);
  }, sendJson(200));
  const clock = createFastClock(20_000);
  const { client, retries } = createSdk(
    DynamoDBClient,
    url,
    { clock },
    { credentials, disableClockSkewCorrection: true },
  );

  await client.send(createPutItem());

  const [first, second] = received.map(({ headers }) => headers);
  expect(retries).toEqual(matchRetryAfter(290_000));
  expect(second["x-amz-date"]).not.toBe(first["x-amz-date"]);
  expect(second.authorization).toContain("Credential=SECOND/");
});

test("abortSignal ends a wait with the SDK's AbortError", async () => {
  const controller = new AbortController();
  const { url, received } = await startServer(createDynamoDbError("ThrottlingException", 400, { "retry-after": 200 }));
  const { client } = createSdk(DynamoDBClient, url, { onRetry: () => controller.abort("reason") });
  const call = client.send(createPutItem(), { abortSignal: controller.signal });
  await expect(call).rejects.toMatchObject({ name: "AbortError", cause: "reason" });
  expect(received).toHaveLength(1);
});

test("a declared limit applies to each table, and an unsent call rejects with RateLimitError", async () => {
  const { url } = await startServer(sendJson(200));
  const { client, plugin } = createSdk(DynamoDBClient, url, { limit: { max: 1, per: 86_400_000 }, maxWait: 0 });
  await client.send(createPutItem("a"));
  await client.send(createPutItem("b"));
  await expect(client.send(createPutItem("a"))).rejects.toBeInstanceOf(RateLimitError);
  expect(plugin.stats()).toMatchObject({ waiting: 0, inFlight: 0, settled: 3 });
});

test("a concurrency slot is released when a command resolves", async () => {
  const { url, received } = await startServer(sendJson(200));
  const { client } = createSdk(DynamoDBClient, url, { concurrency: { max: 1, until: "body" } });
  await Promise.all([client.send(createPutItem()), client.send(createPutItem())]);
  expect(received).toHaveLength(2);
});

test("shouldRetry receives the status and the error code", async () => {
  const { url, received } = await startServer(createS3Error("NoSuchKey", 404), createXmlResponse(200, ""));
  const shouldRetry = ({ status, response }) =>
    status === 404 && response.headers.get("x-amzn-errortype") === "NoSuchKey";
  await createSdk(S3Client, url, { shouldRetry }).client.send(new GetObjectCommand(OBJECT));
  expect(received).toHaveLength(2);
});

test.each([
  [{ attemptTimeout: 1000 }, "does not support attemptTimeout"],
  [{ profile: "interactive" }, 'does not support profile: "interactive"'],
  [{ hedge: true }, "does not support hedge"],
  [{ retrys: 1 }, "Unknown option retrys"],
])("%j is rejected", (options, message) => {
  expect(() => createAwsPlugin(options)).toThrow(message);
});

test.each([
  ["DynamoDB table", DynamoDBClient, createPutItem, 400, '{"__type":"ProvisionedThroughputExceededException"}'],
  [
    "S3 prefix",
    S3Client,
    (prefix, index) => new PutObjectCommand({ Bucket: "b", Key: `${prefix}/${index}`, Body: "x" }),
    503,
    "<Error><Code>SlowDown</Code></Error>",
  ],
])(
  "a throttled %s loses no call and does not stall another",
  async (_, Client, createCommand, statusCode, errorBody) => {
    const latencies = await inVirtualTime(1, async () => {
      const capacity = createTokenBucket({ perSecond: 5, burst: 5 });
      async function handle({ path, body }) {
        await sleep(20);
        const isHot = (path + Buffer.from(body)).includes("hot");
        if (isHot && capacity.getWaitMs(getTimeMs(), 1))
          return { response: { statusCode, headers: {}, body: Buffer.from(errorBody) } };
        if (isHot) capacity.consume(getTimeMs(), 1);
        return { response: { statusCode: 200, headers: {}, body: Buffer.alloc(0) } };
      }
      const client = new Client({ ...createAwsConfig("http://aws.test"), requestHandler: { handle } });
      client.middlewareStack.use(createAwsPlugin());
      const measureLatency = async (index) => {
        await sleep(2000 + 500 * index);
        const startedAt = getTimeMs();
        await client.send(createCommand("cold", index));
        return getTimeMs() - startedAt;
      };
      const [coldLatencies] = await Promise.all([
        Promise.all(Array.from({ length: 16 }, (_, index) => measureLatency(index))),
        ...Array.from({ length: 100 }, (_, index) => client.send(createCommand("hot", index))),
      ]);
      return coldLatencies;
    });
    expect(Math.max(...latencies)).toBeLessThan(2000);
  },
);
