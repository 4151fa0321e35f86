import { waitFor } from "../base/wait.ts";
import type { HttpCall } from "../http/call.ts";
import { MIN_DRAIN_MS } from "../http/drain.ts";
import type { HttpResponse } from "../http/transport.ts";
import { TimeoutError } from "../retry/errors.ts";
import { fromError, fromValue } from "../retry/outcome.ts";
import type { Failure, Judgement } from "../retry/settings.ts";
import type { MiddlewareDefinition } from "./definition.ts";

/** Applies `attemptTimeout` to a response body that `shouldRetry` reads, which may stall just as the headers may. */
export const inspectionTimeout: MiddlewareDefinition = {
  isEnabled: ({ shouldRetry, attemptTimeout }) => !!shouldRetry && attemptTimeout < Infinity,
  create: () => ({
    attempt: (next) => (request, context) => {
      const { call, attempt } = context;
      if (!attempt.isTimedByHost) call.shouldRetry = (failure) => inspectWithTimeout(call, failure);
      return next(request, context);
    },
  }),
};

async function inspectWithTimeout(call: HttpCall, failure: Failure): Promise<Judgement> {
  const { outcome, attempt, operation, settings } = call;
  const { attemptTimeout, shouldRetry } = settings;
  const judgement = Promise.resolve(shouldRetry!(failure));
  if (!outcome?.ok || attemptTimeout >= call.getTimeLeft()) return judgement;
  if (!(await isBodyStalled(call, outcome.value, judgement))) return judgement;

  const error = new TimeoutError("attemptTimeout", attemptTimeout);
  call.replaceOutcome(fromError(error));
  for (const controller of attempt?.controllers ?? []) controller.abort(error);
  return shouldRetry!(operation.describeFailure({ attempt: failure.attempt, error }));
}

/** Whether `shouldRetry` is still reading an incomplete body when `attemptTimeout` has passed. */
async function isBodyStalled(call: HttpCall, response: HttpResponse, judgement: Promise<Judgement>): Promise<boolean> {
  const { attemptTimeout, clock, maxBuffer } = call.settings;
  const { operation } = call;
  if (await waitFor(judgement.then(fromValue), attemptTimeout, clock, call.signal)) return false;
  const prefetch = operation.responseCopy?.bodyUsed && operation.transport.createPrefetch?.(response, maxBuffer);
  if (!prefetch) return false;
  // A body that has arrived whole takes no time to buffer.
  const isIncomplete = waitFor(prefetch.fill(), MIN_DRAIN_MS, clock, undefined).then(() => {
    prefetch.close?.();
    return !prefetch.isEnded;
  });
  return Promise.race([judgement.then(() => false), isIncomplete]);
}
