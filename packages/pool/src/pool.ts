import { throwIfAborted, waitFor } from "@backoff-fetch/core/adapter";
import type { Pool, RoutedRequest } from "@backoff-fetch/core/pool";
import { decorateForFailover } from "./failover.ts";
import { type EndpointOptions, parseEndpoints } from "./options.ts";
import { customizeRequest, rewriteUrl } from "./rewrite.ts";
import { Route } from "./route.ts";

/**
 * Combines several regions, replicas or providers of one API, for the option `pool`. A request under the first
 * endpoint's `baseUrl` may go to any of them. It throws if an endpoint is invalid.
 */
export function createPool(endpoints: readonly EndpointOptions[]): Pool {
  const settings = parseEndpoints(endpoints);
  return {
    wrapCall: (next) => (request, context) => {
      const { call } = context;
      const admissionRequest: RoutedRequest = call.admissionRequest!;
      // A host that forces a retry enters the middleware again.
      const route = (admissionRequest.router ??= new Route(settings, call)) as Route;
      call.coordinator = decorateForFailover(call.coordinator, call, route);
      return next(request, context);
    },

    wrapAttempt: (next) => (request, context) => {
      const { call, signal } = context;
      const route = (call.admissionRequest as RoutedRequest).router as Route;
      const { permit } = route;
      if (!permit) return next(request, context);
      const endpoint = permit.target.settings;
      const customized = customizeRequest(rewriteUrl(request, settings[0]!, endpoint), endpoint);
      if (!(customized instanceof Promise)) return next(customized, context);

      const reported = customized.catch((error: unknown) => {
        // The attempt may have timed out, and another begun.
        if (!permit.isSettled) route.hasCallbackFailed = true;
        throw error;
      });
      return waitFor(reported, Infinity, call.settings.clock, signal).then((result) => {
        throwIfAborted(signal);
        return next(result!, context);
      });
    },
  };
}
