import { devNull } from "node:os";
import { vi } from "vitest";
import { sendJson } from "./support.ts";

// The SDK must not read the machine's configuration or contact a metadata service.
vi.stubEnv("AWS_CONFIG_FILE", devNull);
vi.stubEnv("AWS_SHARED_CREDENTIALS_FILE", devNull);
vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true");

export const createAwsConfig = (endpoint) => ({
  endpoint,
  region: "us-east-1",
  defaultsMode: "standard",
  forcePathStyle: true,
  credentials: { accessKeyId: "FAKE", secretAccessKey: "fake" },
});

export const createDynamoDbError = (code, status = 400, headers = {}) =>
  sendJson(status, { __type: `com.amazonaws.dynamodb.v20120810#${code}` }, headers);

export const createXmlResponse =
  (status, body, headers = {}) =>
  (response) =>
    response.writeHead(status, { "content-type": "application/xml", ...headers }).end(body);

export const createS3Error = (code, status, headers = {}) =>
  createXmlResponse(status, `<Error><Code>${code}</Code></Error>`, headers);
