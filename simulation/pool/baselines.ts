// Hand-written endpoint selection with the default retry schedule. Both repeat any failed request, a POST included.
import { sleep } from "../clock.ts";
import { drawBackoffMs, MAX_RETRIES } from "../plain-retries.ts";
import type { PoolClientFactory } from "./scenario.ts";

/** Returns the endpoint index for an attempt. `retry` is 0 for a call's first attempt. */
type EndpointSelector = (retry: number) => number;

function createBaseline(createSelector: (endpointCount: number) => EndpointSelector): PoolClientFactory {
  return (fetch, { endpoints, timeout }) => {
    const selectEndpoint = createSelector(endpoints.length);
    return async (url, init) => {
      const path = url.slice(endpoints[0]!.baseUrl.length);
      for (let retry = 0; ; retry++) {
        const { baseUrl, headers } = endpoints[selectEndpoint(retry)]!;
        const signal = timeout ? AbortSignal.timeout(timeout) : undefined;
        const response = await fetch(baseUrl + path, { ...init, headers, signal }).catch(() => Response.error());
        if (response.ok || retry === MAX_RETRIES) return response;
        await sleep(drawBackoffMs(retry));
      }
    };
  };
}

export const poolBaselines = {
  "round robin": createBaseline((endpointCount) => {
    let attemptCount = 0;
    return () => attemptCount++ % endpointCount;
  }),
  "failover in order": createBaseline((endpointCount) => (retry) => retry % endpointCount),
};
