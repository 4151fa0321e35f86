// The `aws` preset under fetch. aws-plugin.test.ts covers the set-up for the AWS SDK.
import { DynamoDBClient, PutItemCommand } from "@aws-sdk/client-dynamodb";
import { CompleteMultipartUploadCommand, CopyObjectCommand, GetObjectCommand, S3Client } from "@aws-sdk/client-s3";
import { FetchHttpHandler } from "@smithy/fetch-http-handler";
import { aws } from "backoff-fetch/providers";
import { describe, expect, test } from "vitest";
import { createAwsConfig, createDynamoDbError, createS3Error, createXmlResponse } from "./aws-support.ts";
import { createClient, createPost, resetConnection, sendJson, startServer } from "./support.ts";

function createSdk(endpoint, Client = DynamoDBClient) {
  const { fetch, retries } = createClient(aws);
  const requestHandler = new FetchHttpHandler({ customFetch: fetch });
  const client = new Client({ ...createAwsConfig(endpoint), requestHandler, maxAttempts: 1 });
  const putItem = () => client.send(new PutItemCommand({ TableName: "t", Item: { id: { S: "1" } } }));
  return { client, putItem, retries };
}

test.each([
  [
    "ProvisionedThroughputExceededException",
    createDynamoDbError("ProvisionedThroughputExceededException"),
    "rate-limit",
  ],
  ["RequestLimitExceeded", createDynamoDbError("RequestLimitExceeded"), "rate-limit"],
  [
    "a code in the header",
    sendJson(400, {}, { "x-amzn-errortype": "ThrottlingException:http://internal.test/" }),
    "rate-limit",
  ],
  ["a code in XML", createS3Error("Throttling", 400), "rate-limit"],
  ["S3's SlowDown", createS3Error("SlowDown", 503), "rate-limit"],
  ["S3's RequestTimeout", createS3Error("RequestTimeout", 400), "status"],
  ["a write conflict", createDynamoDbError("ReplicatedWriteConflictException", 409), "status"],
  ["a 500", sendJson(500), "status"],
  ["a connection reset", resetConnection, "network"],
])("a signed POST is retried, unchanged, after %s", async (_, respond, reason) => {
  const { url, received } = await startServer(respond, sendJson(200));
  const { putItem, retries } = createSdk(url);

  await putItem();

  expect(retries).toMatchObject([{ reason }]);
  expect(received[1].headers).toEqual(received[0].headers);
  expect(JSON.parse(received[1].body)).toEqual({ TableName: "t", Item: { id: { S: "1" } } });
});

test.each(["ConditionalCheckFailedException", "ItemCollectionSizeLimitExceededException"])(
  "%s is final",
  async (name) => {
    const { url, received } = await startServer(createDynamoDbError(name));
    await expect(createSdk(url).putItem()).rejects.toMatchObject({ name });
    expect(received).toHaveLength(1);
  },
);

test("a wait beyond the signature's validity ends the call", async () => {
  const { url, received } = await startServer(
    sendJson(429, { __type: "ThrottlingException" }, { "retry-after": 290 }),
    sendJson(200),
  );
  await expect(createSdk(url).putItem()).rejects.toMatchObject({ name: "ThrottlingException" });
  expect(received).toHaveLength(1);
});

describe.each([
  ["CopyObject", new CopyObjectCommand({ Bucket: "b", Key: "k", CopySource: "b/j" })],
  ["CompleteMultipartUpload", new CompleteMultipartUploadCommand({ Bucket: "b", Key: "k", UploadId: "u" })],
])("%s", (name, command) => {
  test.each([
    ["InternalError", createS3Error("InternalError", 200), "status"],
    ["SlowDown", createS3Error("SlowDown", 200), "rate-limit"],
    ["no body", createXmlResponse(200, ""), "status"],
  ])("is retried after a 200 with %s", async (_, respond, reason) => {
    const { url } = await startServer(respond, createXmlResponse(200, `<${name}Result></${name}Result>`));
    const { client, retries } = createSdk(url, S3Client);
    await client.send(command);
    expect(retries).toMatchObject([{ reason }]);
  });
});

test("an object whose content is an S3 error is returned", async () => {
  const { url, received } = await startServer(createS3Error("SlowDown", 200));
  const { Body } = await createSdk(url, S3Client).client.send(new GetObjectCommand({ Bucket: "b", Key: "k" }));
  expect([await Body.transformToString(), received.length]).toEqual(["<Error><Code>SlowDown</Code></Error>", 1]);
});

test.each([
  ["DynamoDB_20120810.PutItem", { TableName: "a" }, "write a"],
  ["DynamoDB_20120810.BatchWriteItem", { RequestItems: { a: [] } }, "write a"],
  [
    "DynamoDB_20120810.TransactWriteItems",
    { TransactItems: [{ Put: { TableName: "b" } }, { Delete: { TableName: "a" } }] },
    "write a,b",
  ],
  ["DynamoDB_20120810.GetItem", { TableName: "a" }, "read a"],
  ["DynamoDB_20120810.GetItem", undefined, "read"],
  ["DynamoDB_20120810.Query", { TableName: "a", IndexName: "i" }, "read a,i"],
  ["Kinesis_20131202.PutRecord", { StreamName: "s" }, "Kinesis_20131202.PutRecord s"],
])("%s of %j is in the scope %s", (target, body, resource) => {
  const request = createPost("https://aws.test/", body, { "x-amz-target": target });
  expect(aws().scope(request)).toContain(`https://aws.test ${resource} #`);
});
