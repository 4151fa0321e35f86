import type { HttpFailure } from "@backoff-fetch/core";
import { getArray, getValue, parseJson } from "./json.ts";
import { hasJsonBody, readResponseText } from "./response-text.ts";

const GRAPHQL_URL = /^[^?#]*\/graphql(\.json)?\/?([?#]|$)/;

/** Parses a response that is a single GraphQL result. Any other returns `undefined` without being read or delayed. */
export async function readGraphqlResult(success: HttpFailure): Promise<unknown> {
  const isResult = success.status === 200 && GRAPHQL_URL.test(success.request.url) && hasJsonBody(success);
  return isResult ? parseJson(await readResponseText(success)) : undefined;
}

/**
 * Whether the whole operation was rejected before execution. If a result has data, or an error with a `path`, execution
 * had started and a mutation may have been applied.
 */
export function isRejectedResult(result: unknown, isThrottlingError: (error: unknown) => boolean): boolean {
  const errors = getArray(result, "errors");
  const isRejection = (error: unknown) => isThrottlingError(error) && !getArray(error, "path").length;
  return getValue(result, "data") == null && errors.length > 0 && errors.every(isRejection);
}
