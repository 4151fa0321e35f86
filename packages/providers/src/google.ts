import type { HttpFailure, Judgement, RequestDetails } from "@backoff-fetch/core";
import { parseLongestWait } from "@backoff-fetch/core/adapter";
import { getArray, getString, getValue, parseJson } from "./json.ts";
import { createModelOptions, type ModelCall } from "./model-call.ts";
import { definePreset, type Preset } from "./preset.ts";
import { readResponseText } from "./response-text.ts";
import { createScopeName, getPathname, matchPostPath } from "./scope.ts";
import { classifySdkStatus } from "./sdk-statuses.ts";
import { classifyGoogleEvent } from "./stream/events.ts";
import { createStreamRetry } from "./stream/retry.ts";
import { estimateTokens } from "./tokens.ts";

/** The base path contains Vertex AI's project and location. An interaction names its model in the body. */
const MODEL_PATH =
  /^(.*)\/(?:interactions|models\/([^/:]+):(?:generateContent|streamGenerateContent|embedContent|batchEmbedContents))$/;
const INTERACTIONS_PATH = /\/interactions(\/|$)/;
/** Unlike an interaction, it only generates. */
const GENERATION_STREAM_PATH = /^[^?]*:streamGenerateContent(\?|$)/;
const PROMPT_KEYS = ["systemInstruction", "system_instruction", "contents", "content", "input", "requests", "tools"];
/** Gemini charges a page as one image. */
const TOKENS_PER_PDF_PAGE = 258;

const RATE_LIMIT_REASON = /^((user)?RateLimitExceeded|RATE_LIMIT_EXCEEDED)$/i;
const DAILY_QUOTA = /^dailyLimitExceeded|per[ _]?day/i;

function describeCall(request: RequestDetails): ModelCall | undefined {
  const match = matchPostPath(request, MODEL_PATH);
  if (!match) return undefined;
  const body = parseJson(request.body);
  const model = match[2] ?? (getString(body, "model").replace(/^models\//, "") || getString(body, "agent"));
  if (!model) return undefined;
  // Only input is charged.
  const prompt = PROMPT_KEYS.map((key) => getValue(body, key));
  const tokens = estimateTokens(prompt, TOKENS_PER_PDF_PAGE);
  return { scope: createScopeName(request, model, match[1]), cost: body ? { tokens, "input-tokens": tokens } : 1 };
}

/** A streaming call's error is wrapped in an array. */
const readError = async (failure: HttpFailure): Promise<unknown> =>
  getValue([parseJson(await readResponseText(failure))].flat()[0], "error");

function classifyQuotaError(error: unknown, status: number): Judgement {
  const details = [...getArray(error, "details"), ...getArray(error, "errors")];
  const reasons = details.map((detail) => getString(detail, "reason"));
  const quotaNames = [
    ...details.flatMap((detail) => getArray(detail, "violations")).map((violation) => getString(violation, "quotaId")),
    ...details.map((detail) => getString(detail, "metadata", "quota_limit")),
  ];
  // An exhausted daily quota has a `retryDelay` of under a minute, after which it is still exhausted.
  if ([...reasons, ...quotaNames].some((name) => DAILY_QUOTA.test(name))) return false;
  const after = parseLongestWait(
    details.map((detail) => getString(detail, "retryDelay")).find(Boolean),
    1000,
    Date.now,
  );
  const isThrottled =
    reasons.some((reason) => RATE_LIMIT_REASON.test(reason)) || (status === 429 && after !== undefined);
  return isThrottled ? { throttled: true, after } : undefined;
}

async function classifyFailure(failure: HttpFailure): Promise<Judgement> {
  const { status, request } = failure;
  if (status === 429 || status === 403) return classifyQuotaError(await readError(failure), status);
  if (status === 503 && matchPostPath(request, MODEL_PATH)) {
    return getString(await readError(failure), "status") === "UNAVAILABLE" ? { throttled: true } : undefined;
  }
  return INTERACTIONS_PATH.test(getPathname(request) ?? "") ? classifySdkStatus(failure) : undefined;
}

/** For Gemini and the Workspace APIs. A POST may send an email or run an agent, so only a rejected one is retried. */
export const google: Preset = /* @__PURE__ */ definePreset(() => ({
  ...createModelOptions(describeCall),
  classifyFailure,
  streamRetry: createStreamRetry(classifyGoogleEvent, GENERATION_STREAM_PATH),
}));
