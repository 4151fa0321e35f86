import type { Send, SendContext } from "./contracts.ts";
import { fromError, fromValue, type Outcome } from "./outcome.ts";

/** An attempt that middleware can end early. */
export interface AbortableSend<Res> {
  /** It never rejects. */
  readonly outcome: Promise<Outcome<Res>>;
  /** Aborts the attempt, and discards its value if it still yields one. */
  cancel(reason: unknown): void;
}

/** Calls `next` with a signal of its own. Until the outcome, the caller must `cancel` if `context.signal` aborts. */
export function sendAbortable<Req, Res, Context extends SendContext>(
  next: Send<Req, Res, Context>,
  request: Req,
  context: Context,
): AbortableSend<Res> {
  const { call, signal, attempt } = context;
  const controller = new AbortController();
  (attempt.controllers ??= []).push(controller);
  const outcome = Promise.try(next, request, { ...context, signal: controller.signal }).then((value) => {
    if (signal) call.operation.forwardAbort(value, signal, controller);
    return fromValue(value);
  }, fromError);
  return {
    outcome,
    cancel(reason) {
      controller.abort(reason);
      void outcome.then((late) => late.ok && call.operation.discard(late.value));
    },
  };
}
