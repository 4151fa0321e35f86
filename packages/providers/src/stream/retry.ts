import { BASIC_HTTP_DEFAULTS, type HttpCall, type StreamRetry } from "@backoff-fetch/core/adapter";
import type { EventClassifier } from "./preamble.ts";
import { StreamCall } from "./stream-call.ts";

/**
 * Creates the middleware that retries an event stream which fails before its first content.
 * A stream from a path that matches `repeatablePath` is safe to repeat, unless the user has set `methods`.
 */
export function createStreamRetry(classifyEvent: EventClassifier, repeatablePath?: RegExp): StreamRetry {
  const streamCalls = new WeakMap<HttpCall, StreamCall>();
  return {
    call: (next) => async (request, context) => {
      const { call } = context;
      const { operation, settings } = call;
      const streamCall = new StreamCall(call, classifyEvent);
      streamCalls.set(call, streamCall);
      let body;
      try {
        const response = await next(request, context);
        body = streamCall.takeBody(response);
        if (!body) return response;
        operation.isKnownRepeatable =
          settings.methods === BASIC_HTTP_DEFAULTS.methods && !!repeatablePath?.test(request.path);
        return operation.transport.replaceBody!(response, body);
      } finally {
        if (!body) streamCall.close();
      }
    },
    attempt: (next) => (request, context) =>
      streamCalls.get(context.call)!.sendAttempt(context.attempt, () => next(request, context)),
  };
}
