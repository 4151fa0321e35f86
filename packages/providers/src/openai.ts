import type { HttpFailure, Judgement, RequestDetails } from "@backoff-fetch/core";
import { parseLongestWait } from "@backoff-fetch/core/adapter";
import { getArray, getNumber, getString, getValue, parseJson } from "./json.ts";
import { createModelOptions, type ModelCall } from "./model-call.ts";
import { ALL_METHODS, definePreset, type Preset } from "./preset.ts";
import { hasJsonBody, readResponseText } from "./response-text.ts";
import { createScopeName, matchPostPath } from "./scope.ts";
import { classifySdkStatus, forbidsRetry } from "./sdk-statuses.ts";
import { classifyOpenAiEvent } from "./stream/events.ts";
import { createStreamRetry } from "./stream/retry.ts";
import { estimateTokens } from "./tokens.ts";

/** The endpoints that share a model's limits. The base path contains Azure's deployment. */
const MODEL_PATH = /^(.*?)\/(?:chat\/completions|completions|responses|embeddings)\/?$/;
const PROMPT_KEYS = ["instructions", "messages", "input", "prompt", "tools"];
const MAX_OUTPUT_KEYS = ["max_completion_tokens", "max_output_tokens", "max_tokens"];
const AZURE_URL = /^[^/]*\/\/[^/]*\.azure(\.(com|us|cn)|-api\.net)[:/]|\/openai\/deployments\/|[?&]api-version=/i;
/** As `JSON.stringify` writes it. Quotes inside a JSON string are escaped, so a prompt cannot match. */
const STREAM_FLAG = '"stream":true';

const BILLING_CODE = /^(insufficient_quota|credit_balance_exhausted|billing_\w+|\w*(spend|usage)_limit_exceeded)$/;
/** The request exceeds the whole per-minute token limit. Its error code is that of any rate limit. */
const TOO_LARGE_MESSAGE = /^Request too large/i;
const WAIT_MESSAGE = /try again in ((?:[\d.]+(?:ms|[hms]))+)/i;

function describeCall(request: RequestDetails): ModelCall | undefined {
  const match = matchPostPath(request, MODEL_PATH);
  const body = match && parseJson(request.body);
  if (!body) return undefined;
  const promptTokens = estimateTokens(PROMPT_KEYS.map((key) => getValue(body, key)));
  const maxOutputTokens = MAX_OUTPUT_KEYS.map((key) => getNumber(body, key)).find(Boolean) ?? 0;
  const tokens = AZURE_URL.test(request.url) ? promptTokens + maxOutputTokens : Math.max(promptTokens, maxOutputTokens);
  return { scope: createScopeName(request, getString(body, "model"), match[1]), cost: { tokens } };
}

async function classifyFailure(failure: HttpFailure): Promise<Judgement> {
  // Groq rejects a request that is too large with a 413 and a `Retry-After`.
  if (failure.status !== 429 && failure.status !== 413) return classifySdkStatus(failure);
  if (forbidsRetry(failure)) return undefined;
  const error = getValue(parseJson(await readResponseText(failure)), "error");
  const message = getString(error, "message");
  const isBillingError = BILLING_CODE.test(getString(error, "code")) || BILLING_CODE.test(getString(error, "type"));
  if (isBillingError || TOO_LARGE_MESSAGE.test(message)) return false;
  const after = parseLongestWait(WAIT_MESSAGE.exec(message)?.[1], 1000, Date.now);
  return after === undefined ? undefined : { after };
}

/** OpenRouter sends a 200 before the model has answered, and reports a later failure as `error.code`, an HTTP status. */
async function classifySuccess(success: HttpFailure): Promise<Judgement> {
  const { request } = success;
  if (!matchPostPath(request, MODEL_PATH)) return undefined;
  // Checked before the content type, because reading `response` tees the stream.
  if (typeof request.body === "string" && request.body.includes(STREAM_FLAG)) return undefined;
  if (!hasJsonBody(success)) return undefined;

  // No timeout: whitespace precedes the JSON for as long as the model runs, and the caller needs the whole body too.
  const result = parseJson(await readResponseText(success, Infinity));
  if (getArray(result, "choices").length) return undefined;
  const status = getNumber(result, "error", "code");
  if (status === 429) return { throttled: true };
  return status === 408 || (status >= 500 && status < 600) || undefined;
}

/** For OpenAI, Azure OpenAI and compatible APIs. */
export const openai: Preset = /* @__PURE__ */ definePreset(() => ({
  methods: ALL_METHODS,
  ...createModelOptions(describeCall),
  classifyFailure,
  classifySuccess,
  streamRetry: createStreamRetry(classifyOpenAiEvent),
}));
