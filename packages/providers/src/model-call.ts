import type { Amounts, BackoffOptions, RequestDetails } from "@backoff-fetch/core";

export interface ModelCall {
  scope: string;
  cost: Amounts;
}

/** Derives `scope` and `cost` from one call of `describeCall` per request, so that a body is parsed once. */
export function createModelOptions(
  describeCall: (request: RequestDetails) => ModelCall | undefined,
): Pick<BackoffOptions, "scope" | "cost"> {
  const calls = new WeakMap<RequestDetails, ModelCall | undefined>();
  function getCall(request: RequestDetails): ModelCall | undefined {
    if (!calls.has(request)) calls.set(request, describeCall(request));
    return calls.get(request);
  }
  return {
    scope: (request) => getCall(request)?.scope,
    cost: Object.assign((request: RequestDetails) => getCall(request)?.cost ?? 1, { isEstimate: true }),
  };
}
