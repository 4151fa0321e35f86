import type { Dispatcher } from "undici";
import { type Dispatch, IS_UNDICI_7 } from "./handler.ts";

/** Returns a check of whether a dispatcher ignores the `origin` option, as a Client or a Pool does. */
export function createOriginCheck(dispatch: Dispatch, boundOrigin: string | null | undefined): () => boolean {
  // undici 8 passes `boundOrigin` to the interceptors of such a dispatcher.
  if (boundOrigin !== undefined || !IS_UNDICI_7) return () => boundOrigin !== undefined;
  let isFixed: boolean | undefined;
  return () => (isFixed ??= !requiresOrigin(dispatch));
}

/**
 * Dispatches a request with neither an origin nor a path, which can never be sent. A dispatcher that routes by origin
 * rejects it at once for its origin. Any other rejects it for its path, or queues it first.
 */
function requiresOrigin(dispatch: Dispatch): boolean {
  let rejection: Error | undefined;
  try {
    dispatch({ method: "GET" } as Dispatcher.DispatchOptions, {
      onRequestStart() {},
      onResponseError: (_controller, error) => (rejection = error),
    });
  } catch (error) {
    rejection = error as Error;
  }
  return !!rejection && !rejection.message.startsWith("path ");
}
