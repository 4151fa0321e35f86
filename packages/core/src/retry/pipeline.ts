import type { CallContext, Middleware, Send, SendContext } from "./contracts.ts";

export type CallMiddleware = Middleware<unknown, unknown, CallContext>;
export type AttemptMiddleware = Middleware<unknown, unknown, SendContext>;

/** The composed middleware of a call. Calls with the same features share one. */
export interface Pipeline {
  readonly wrapCall?: CallMiddleware | undefined;
  readonly sendAttempt: Send<unknown, unknown, SendContext>;
}

export const sendOperation: Pipeline["sendAttempt"] = (request, context) =>
  context.call.operation.send(request, context) as Promise<unknown>;

export const EMPTY_PIPELINE: Pipeline = { wrapCall: undefined, sendAttempt: sendOperation };

const composeMiddleware =
  <Context>(list: readonly Middleware<unknown, unknown, Context>[]): Middleware<unknown, unknown, Context> =>
  (next) =>
    list.reduceRight((inner, middleware) => middleware(inner), next);

/** In each list, the first middleware is the outermost. */
export const createPipeline = (call: readonly CallMiddleware[], attempt: readonly AttemptMiddleware[]): Pipeline => ({
  wrapCall: call.length ? composeMiddleware(call) : undefined,
  sendAttempt: composeMiddleware(attempt)(sendOperation),
});
