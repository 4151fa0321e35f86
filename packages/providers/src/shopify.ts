import type { HttpFailure, Judgement } from "@backoff-fetch/core";
import { isRejectedResult, readGraphqlResult } from "./graphql.ts";
import { getNumber, getString, getValue } from "./json.ts";
import { definePreset, type Preset } from "./preset.ts";

const isThrottlingError = (error: unknown) => getString(error, "extensions", "code") === "THROTTLED";

async function classifySuccess(success: HttpFailure): Promise<Judgement> {
  const result = await readGraphqlResult(success);
  if (!isRejectedResult(result, isThrottlingError)) return undefined;

  const cost = getValue(result, "extensions", "cost");
  const requestedPoints = getNumber(cost, "requestedQueryCost");
  const bucket = getValue(cost, "throttleStatus");
  if (requestedPoints > getNumber(bucket, "maximumAvailable")) return false;
  const after = (1000 * (requestedPoints - getNumber(bucket, "currentlyAvailable"))) / getNumber(bucket, "restoreRate");
  return { throttled: true, after: Number.isFinite(after) ? after : undefined };
}

/** For Shopify's APIs. REST reports its limits in headers, and GraphQL throttles with a 200. */
export const shopify: Preset = /* @__PURE__ */ definePreset(() => ({ classifySuccess }));
