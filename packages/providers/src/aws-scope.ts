import type { RequestDetails } from "@backoff-fetch/core";
import { getArray, getString, getValue, parseJson } from "./json.ts";
import { createScopeName } from "./scope.ts";

/** A DynamoDB table has one capacity for reads and another for writes. Other APIs limit each operation. */
const DYNAMODB_READ = /^DynamoDB_\d+\.((Batch)?GetItem|TransactGetItems|Query|Scan)$/;
const DYNAMODB_WRITE = /^DynamoDB_\d+\.((Put|Update|Delete|BatchWrite)Item|TransactWriteItems)$/;
/** The parameters that name a separately limited resource in DynamoDB, Kinesis, Firehose and SQS. */
const RESOURCE_KEYS = ["TableName", "IndexName", "StreamName", "StreamARN", "DeliveryStreamName", "QueueUrl"];

/**
 * The JSON protocols send every request to `POST /`, with the operation in a header and the resource in the body.
 * The others have the resource in the path, from which a scope is inferred.
 */
export function getAwsScope(request: RequestDetails): string | undefined {
  const target = request.method === "POST" && request.headers.get("x-amz-target");
  if (!target || !URL.canParse(request.url)) return undefined;
  const operation = DYNAMODB_READ.test(target) ? "read" : DYNAMODB_WRITE.test(target) ? "write" : target;
  const resources = listResources(parseJson(request.body)).join();
  // The name shows only the start of a long list, so its hash covers the whole list.
  return createScopeName(request, `${operation} ${resources}`.trim(), resources);
}

function listResources(body: unknown): string[] {
  const transactionItems = getArray(body, "TransactItems").flatMap((item) => Object.values(item ?? {}));
  const names = [body, ...transactionItems].flatMap((item) => RESOURCE_KEYS.map((key) => getString(item, key)));
  const batchTableNames = Object.keys(getValue(body, "RequestItems") ?? {});
  return [...new Set([...names, ...batchTableNames])].filter(Boolean).sort();
}
