// An adapter for the AWS SDK's middleware stack. Its retry step wraps signing, the request handler and deserialization,
// so each attempt has a fresh signature, bodies are not copied or decoded, and errors are the SDK's own.
import { type BackoffOptions, type Controls, RateLimitError } from "@backoff-fetch/core";
import {
  Client,
  type HttpRequest,
  isOneShot,
  runCall,
  type HttpResponse,
  type Transport,
} from "@backoff-fetch/core/adapter";
import { classifyAwsFailure } from "./aws.ts";
import { getAwsScope } from "./aws-scope.ts";
import { ALL_METHODS, definePreset } from "./preset.ts";

/** These options abort, change or read an attempt, which only the SDK's request handler can do. */
const UNSUPPORTED_OPTIONS = [
  "actualCost",
  "attemptTimeout",
  "beforeAttempt",
  "bufferResponse",
  "hedge",
  "idempotencyKey",
  "idleTimeout",
  "inspectSuccess",
  "pool",
  "resume",
  "totalTimeout",
] as const;

export type AwsPluginOptions = Omit<BackoffOptions, (typeof UNSUPPORTED_OPTIONS)[number]>;

export interface AwsPlugin extends Controls {
  // oxlint-disable-next-line typescript/no-explicit-any -- each client has its own stack type, from a package that is no dependency
  applyToStack(stack: { add(middleware: any, options: any): void }): void;
}

interface SdkRequest {
  method: string;
  protocol: string;
  hostname: string;
  port?: number;
  path: string;
  query?: Record<string, string | string[] | null>;
  headers: Record<string, string>;
  body?: unknown;
}

interface SdkMetadata {
  httpStatusCode?: number;
  attempts?: number;
  clockSkewCorrected?: boolean;
  credentialsInvalidated?: boolean;
}

interface SdkResult {
  response: { statusCode?: number; headers?: Record<string, string> };
  output: { $metadata?: SdkMetadata };
}

interface SdkError extends Error {
  code?: string;
  $metadata?: SdkMetadata;
  $response?: SdkResult["response"];
  $retryable?: { throttling?: boolean };
}

type SdkHandler = (args: { request: SdkRequest }) => Promise<SdkResult>;
type SdkContext = { __smithy_context?: { abortSignal?: unknown } };

/** A response, with what the SDK deserialized from it. */
interface SdkReply extends HttpResponse {
  headers: Record<string, string>;
  result?: SdkResult;
  error?: SdkError;
}

const applyDefaults = /* @__PURE__ */ definePreset(() => ({
  methods: ALL_METHODS,
  scope: getAwsScope,
  classifyFailure: classifyAwsFailure,
}));

/** Creates a plugin for `client.middlewareStack.use()` that replaces the retries of an AWS SDK v3 client. */
export function createAwsPlugin(options: AwsPluginOptions = {}): AwsPlugin {
  const settings = applyDefaults<Record<string, unknown>>(options);
  const unsupportedName =
    settings.profile === "interactive" ? 'profile: "interactive"' : UNSUPPORTED_OPTIONS.find((name) => settings[name]);
  if (unsupportedName) {
    throw new TypeError(
      `createAwsPlugin does not support ${unsupportedName}: the SDK's requestHandler sends each attempt. For timeouts, use its options or abortSignal`,
    );
  }
  const client = new Client(settings);
  const middleware =
    (next: SdkHandler, context: SdkContext): SdkHandler =>
    (args) => {
      const signal = context.__smithy_context?.abortSignal;
      return runCommand(client, args.request, () => next(args), signal instanceof AbortSignal ? signal : undefined);
    };
  // The SDK positions its signing middleware by this name.
  const position = { name: "retryMiddleware", step: "finalizeRequest", priority: "high", override: true };
  return { ...client.controls, applyToStack: (stack) => stack.add(middleware, position) };
}

async function runCommand(
  client: Client,
  request: SdkRequest,
  sendAttempt: () => Promise<SdkResult>,
  signal: AbortSignal | undefined,
): Promise<SdkResult> {
  let attemptCount = 0;
  const transport: Transport<SdkReply> = {
    send() {
      attemptCount++;
      return sendAttempt().then(convertResult, convertError);
    },
    createResponse: ({ status, headers }) => ({
      status,
      headers,
      redirected: false,
      error: new RateLimitError(1000 * Number(headers["retry-after"])),
    }),
    copyResponse: ({ status, headers }) => new Response(null, { status, headers }),
    // The SDK names both a connection reset and its own timeouts `TimeoutError`.
    getCause: (error) =>
      (error as SdkError)?.name === "TimeoutError" ? { code: (error as SdkError).code ?? "ETIMEDOUT" } : error,
    hostBody: { isConsumed: isOneShot(request.body) },
  };

  const call = client.createCall(convertRequest(request), transport, client.settings, signal);
  const reply = await runCall(call).catch((error: unknown) => {
    if (!signal?.aborted) throw error;
    // The SDK reports every abort under this name, whatever its reason.
    throw Object.assign(new Error("Request aborted", { cause: signal.reason }), { name: "AbortError" });
  });

  const metadata = (reply.result?.output ?? reply.error)?.$metadata;
  if (metadata) metadata.attempts = attemptCount;
  if (reply.error) throw reply.error;
  return reply.result!;
}

function convertRequest({ method, protocol, hostname, port, path, query, headers, body }: SdkRequest): HttpRequest {
  const search = new URLSearchParams(Object.entries(query ?? {}).map(([name, value]) => [name, String(value ?? "")]));
  return {
    method,
    origin: `${protocol}//${hostname}${port ? `:${port}` : ""}`,
    path: search.size ? `${path}?${search}` : path,
    headers,
    body: undefined,
    hostBody: body,
  };
}

/** The presigner runs the same stack, and returns an empty `response`. */
function convertResult(result: SdkResult): SdkReply {
  const { statusCode = 200, headers = {} } = result.response;
  return { status: statusCode, headers, redirected: false, result };
}

/** Expresses the SDK's classification of an error response as the headers that core reads. Rethrows any other error. */
function convertError(error: SdkError): SdkReply {
  const { httpStatusCode: status = 0, clockSkewCorrected, credentialsInvalidated } = error.$metadata ?? {};
  if (status < 400) throw error;
  const hasExpired = error.name === "InvalidSignatureException" && error.message.includes("Signature expired");
  const isRetryable = error.$retryable || clockSkewCorrected || credentialsInvalidated || hasExpired;
  const headers = {
    ...error.$response?.headers,
    "x-amzn-errortype": error.$retryable?.throttling ? "ThrottlingException" : encodeURIComponent(error.name),
    ...(isRetryable && { "x-should-retry": "true" }),
  };
  return { status, headers, redirected: false, error };
}
