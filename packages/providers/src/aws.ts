import type { Failure, HttpFailure, Judgement, RequestDetails } from "@backoff-fetch/core";
import { isAwsThrottlingCode } from "@backoff-fetch/core/adapter";
import { getAwsScope } from "./aws-scope.ts";
import { getString, parseJson } from "./json.ts";
import { ALL_METHODS, definePreset, type Preset } from "./preset.ts";
import { readResponseText } from "./response-text.ts";

/** The SDK retries `ReplicatedWriteConflictException` by a trait in DynamoDB's model, which no response shows. */
const TRANSIENT_CODE = /^(RequestTimeout|ReplicatedWriteConflict)(Exception)?$/;

/** The JSON protocols name an error in the body, and the others use XML. */
function getErrorType(body = ""): string {
  const json = parseJson(body);
  const jsonType = getString(json, "__type") || getString(json, "code") || getString(json, "Code");
  return jsonType || (/<Code>(\w+)<\/Code>/.exec(body)?.[1] ?? "");
}

/** `errorType` is `namespace#Code:url`, where the namespace and the URL are optional. */
function classifyErrorType(errorType: string): Judgement {
  const code = errorType.split(/[:,]/)[0]!.split("#").at(-1)!;
  return isAwsThrottlingCode(code) ? { throttled: true } : TRANSIENT_CODE.test(code) || undefined;
}

export async function classifyAwsFailure(failure: Failure & HttpFailure): Promise<Judgement> {
  if (failure.status === undefined) return classifyErrorType(getString(failure.error, "name"));
  if (failure.status === 404) return undefined;
  const header = failure.response?.headers.get("x-amzn-errortype");
  return classifyErrorType(header || getErrorType(await readResponseText(failure)));
}

/** `CopyObject`, `UploadPartCopy` and `CompleteMultipartUpload`. */
const isLongRunningS3Request = (request: RequestDetails): boolean =>
  (request.method === "PUT" && request.headers.has("x-amz-copy-source")) ||
  (request.method === "POST" && /[?&]uploadId=/.test(request.url));

/** S3 answers a long-running request with a 200 at once, and then sends whitespace until it has a result or an error. */
async function classifySuccess(success: HttpFailure): Promise<Judgement> {
  if (success.status !== 200 || !isLongRunningS3Request(success.request)) return undefined;
  const body = (await readResponseText(success, Infinity))?.trim();
  const hasFailed = body === "" || body?.endsWith("</Error>");
  return hasFailed ? (classifyErrorType(getErrorType(body)) ?? true) : undefined;
}

/** For signed requests to AWS's APIs. With the AWS SDK, use `createAwsPlugin`. */
export const aws: Preset = /* @__PURE__ */ definePreset(() => ({
  methods: ALL_METHODS,
  // A request is signed before it is queued, and a signature is valid for five minutes.
  maxWait: 240_000,
  scope: getAwsScope,
  classifyFailure: classifyAwsFailure,
  classifySuccess,
}));
