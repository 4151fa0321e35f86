import type { HttpFailure, Judgement, RequestDetails } from "@backoff-fetch/core";
import { isRejectedResult, readGraphqlResult } from "./graphql.ts";
import { getArray, getString, parseJson } from "./json.ts";
import { definePreset, type Preset } from "./preset.ts";
import { readResponseText } from "./response-text.ts";
import { createScopeName, getPathname } from "./scope.ts";

const MINUTE_MS = 60_000;
const SECONDARY_LIMIT_MESSAGE = /secondary rate limit|abuse detection/i;

/** Each `x-ratelimit-resource` has its own primary quota. The first match applies, and the default is `core`. */
const RESOURCE_PATHS = {
  graphql: /^\/graphql\/?$/,
  code_search: /^\/search\/code\b/,
  search: /^\/search\//,
  scim: /^\/scim\//,
  integration_manifest: /^\/app-manifests\//,
  audit_log: /^\/(orgs|enterprises)\/[^/]+\/audit-log\b/,
  actions_runner_registration: /\/actions\/runners\/registration-token$/,
  code_scanning_upload: /\/code-scanning\/sarifs$/,
  dependency_snapshots: /\/dependency-graph\/snapshots$/,
  dependency_sbom: /\/dependency-graph\/sbom\b/,
};
const ENTERPRISE_SERVER_PREFIX = /^\/api(\/v3)?(?=\/)/;

function getScope(request: RequestDetails): string | undefined {
  const path = getPathname(request)?.replace(ENTERPRISE_SERVER_PREFIX, "");
  if (path === undefined) return undefined;
  const [resource = "core"] = Object.entries(RESOURCE_PATHS).find(([, pattern]) => pattern.test(path)) ?? [];
  return createScopeName(request, resource);
}

const isSecondaryLimit = (error: unknown) => SECONDARY_LIMIT_MESSAGE.test(getString(error, "message"));
const isThrottlingError = (error: unknown) =>
  /^RATE_LIMIT(ED)?$/.test(getString(error, "type")) || isSecondaryLimit(error);

/** GitHub may ban an integration that sends requests while it is rate limited, so each limit sets `blocks`: no probes. */
function classifyLimit({ response }: HttpFailure, body: unknown): Judgement {
  const isExhausted = response!.headers.get("x-ratelimit-remaining") === "0";
  const hasRetryAfter = response!.headers.has("retry-after");
  const isSecondary = [body, ...getArray(body, "errors")].some(isSecondaryLimit) || (hasRetryAfter && !isExhausted);
  if (!isSecondary && !isExhausted && !isRejectedResult(body, isThrottlingError)) return undefined;
  return {
    throttled: true,
    // GitHub asks for at least a minute if no header gives a wait.
    after: hasRetryAfter || isExhausted ? undefined : MINUTE_MS,
    blocks: isSecondary ? "credential" : "scope",
  };
}

async function classifyFailure(failure: HttpFailure): Promise<Judgement> {
  if (failure.status !== 403 && failure.status !== 429) return undefined;
  return classifyLimit(failure, parseJson(await readResponseText(failure)));
}

async function classifySuccess(success: HttpFailure): Promise<Judgement> {
  const result = await readGraphqlResult(success);
  return isRejectedResult(result, isThrottlingError) ? classifyLimit(success, result) : undefined;
}

/** For GitHub's REST and GraphQL APIs. */
export const github: Preset = /* @__PURE__ */ definePreset(() => ({
  // A primary quota resets within an hour.
  maxWait: 65 * MINUTE_MS,
  scope: getScope,
  classifyFailure,
  classifySuccess,
}));
