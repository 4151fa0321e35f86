import type { HttpFailure, Judgement, RequestDetails } from "@backoff-fetch/core";
import { getString, parseJson } from "./json.ts";
import { createModelOptions, type ModelCall } from "./model-call.ts";
import { ALL_METHODS, definePreset, type Preset } from "./preset.ts";
import { PromptCache } from "./prompt-cache.ts";
import { readResponseText } from "./response-text.ts";
import { createScopeName, matchPostPath } from "./scope.ts";
import { classifySdkStatus } from "./sdk-statuses.ts";
import { classifyAnthropicEvent } from "./stream/events.ts";
import { createStreamRetry } from "./stream/retry.ts";

/** Batches and token counting have separate limits. */
const MESSAGES_PATH = /^(.*)\/messages\/?$/;
const SPEND_LIMIT_CODE = /spend_limit_reached$/;

function describeCall(request: RequestDetails, promptCache: PromptCache): ModelCall | undefined {
  const match = matchPostPath(request, MESSAGES_PATH);
  const body = match && parseJson(request.body);
  if (!body) return undefined;
  const scope = createScopeName(request, getString(body, "model"), match[1]);
  // Output is charged as it is generated, so `max_tokens` is not part of the cost.
  const tokens = promptCache.estimateUncachedTokens(scope, body);
  return { scope, cost: { tokens, "input-tokens": tokens } };
}

async function classifyFailure(failure: HttpFailure): Promise<Judgement> {
  if (failure.status !== 429) return classifySdkStatus(failure);
  const code = getString(parseJson(await readResponseText(failure)), "error", "details", "error_code");
  return SPEND_LIMIT_CODE.test(code) ? false : undefined;
}

/** For the Claude API. */
export const anthropic: Preset = /* @__PURE__ */ definePreset(() => {
  const promptCache = new PromptCache();
  return {
    methods: ALL_METHODS,
    ...createModelOptions((request) => describeCall(request, promptCache)),
    classifyFailure,
    streamRetry: createStreamRetry(classifyAnthropicEvent),
  };
});
