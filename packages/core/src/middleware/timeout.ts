import { waitFor } from "../base/wait.ts";
import { sendAbortable } from "../retry/abortable.ts";
import type { Send, SendContext } from "../retry/contracts.ts";
import { TimeoutError } from "../retry/errors.ts";
import { unwrapOutcome } from "../retry/outcome.ts";
import type { RetrySettings } from "../retry/settings.ts";
import type { MiddlewareDefinition } from "./definition.ts";

export const hasTimeout = ({ attemptTimeout, totalTimeout }: RetrySettings): boolean =>
  attemptTimeout < Infinity || totalTimeout < Infinity;

/** Ends an attempt at `attemptTimeout`, at the call's deadline or on an abort, even if the attempt ignores its signal. */
export const enforceTimeouts =
  <Req, Res, Context extends SendContext>(next: Send<Req, Res, Context>): Send<Req, Res, Context> =>
  async (request, context) => {
    const { call, signal, attempt } = context;
    if (attempt.isTimedByHost) return next(request, context);
    const { attemptTimeout, clock } = call.settings;
    const attemptTimeLeft = attemptTimeout - (attempt.elapsedMs ?? 0);
    const callTimeLeft = call.getTimeLeft();
    const sending = sendAbortable(next, request, context);
    let outcome;
    try {
      outcome = await waitFor(sending.outcome, Math.min(attemptTimeLeft, callTimeLeft), clock, signal);
      if (!outcome)
        throw attemptTimeLeft < callTimeLeft ? new TimeoutError("attemptTimeout", attemptTimeout) : call.expire();
    } catch (error) {
      sending.cancel(error);
      throw error;
    }
    return unwrapOutcome(outcome);
  };

export const timeout: MiddlewareDefinition = { isEnabled: hasTimeout, create: () => ({ attempt: enforceTimeouts }) };
