import { createMethodsRule } from "../base/check.ts";
import type { HttpAttemptMiddleware, HttpCallMiddleware, MiddlewareDefinition } from "./definition.ts";

/** The middleware that retries an event stream. A preset provides it, so that only the presets bundle a parser. */
export interface StreamRetry {
  readonly call: HttpCallMiddleware<StreamRetryOptions>;
  readonly attempt: HttpAttemptMiddleware<StreamRetryOptions>;
}

export interface StreamRetryOptions {
  /** The `openai`, `anthropic` and `google` presets set it, to retry a stream that fails before its content. `false` turns that off. */
  streamRetry?: StreamRetry | false;
}

const [isStreamRetry] = createMethodsRule("call", "attempt");

export const streamRetry: MiddlewareDefinition<StreamRetryOptions> = {
  rules: { streamRetry: [(value) => value === false || isStreamRetry(value), "false, or left to a preset"] },
  // Only one middleware may re-enter the loop of a call.
  isEnabled: (settings, method) => !!settings.streamRetry && !(method === "GET" && Reflect.get(settings, "resume")),
  create: () => ({
    call: (next) => (request, context) =>
      (context.call.settings.streamRetry as StreamRetry).call(next)(request, context),
    attempt: (next) => (request, context) =>
      (context.call.settings.streamRetry as StreamRetry).attempt(next)(request, context),
  }),
};
