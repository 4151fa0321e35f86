import type { Admission } from "../admission/admission.ts";
import { waitFor } from "../base/wait.ts";
import { SAFE_METHODS } from "../http/settings.ts";
import { type AbortableSend, sendAbortable } from "../retry/abortable.ts";
import type { Attempt, Call, Send, SendContext } from "../retry/contracts.ts";
import { IGNORED } from "../retry/decision.ts";
import type { CallSettings } from "../retry/options.ts";
import { type Outcome, unwrapOutcome } from "../retry/outcome.ts";
import type { MiddlewareDefinition } from "./definition.ts";

export type HedgeAdmission = Pick<Admission, "acquireHedge" | "getHedgeDelay">;

/** Sends a second copy of an attempt that is slow. The better outcome is returned, and the other copy is aborted. */
export const createHedge =
  (admission: HedgeAdmission) =>
  <Req, Res, Context extends SendContext>(next: Send<Req, Res, Context>): Send<Req, Res, Context> =>
  async (request, context) => {
    const { call, signal, attempt } = context;
    const { hedge, attemptTimeout, clock } = call.settings as CallSettings;
    const after = (hedge as { after?: number }).after ?? admission.getHedgeDelay(call.admissionRequest!);
    const isClosed = call.admissionRequest?.canWait === false;
    if (isClosed || after >= Math.min(attemptTimeout, call.getTimeLeft())) return next(request, context);

    const copies = [sendAbortable(next, request, context)];
    let winner: AbortableSend<Res> | undefined;
    let second: Attempt | undefined;
    let abortReason: unknown;
    try {
      const isSlow = !(await waitFor(copies[0]!.outcome, after, clock, signal));
      const permit = isSlow && admission.acquireHedge(call.admissionRequest!);
      if (permit) {
        second = { ...attempt, permit, elapsedMs: after };
        call.emit({ type: "hedge", after });
        copies.push(sendAbortable(next, request, { ...context, attempt: second }));
      }
      winner = await waitFor(selectWinner(copies, call, second), Infinity, clock, signal);
    } catch (error) {
      throw (abortReason = error);
    } finally {
      // One copy is left, and the attempt's own permit reports its outcome.
      second?.permit.settle(IGNORED);
      second?.permit.releaseSlot();
      for (const copy of copies) if (copy !== winner) copy.cancel(abortReason);
    }
    return unwrapOutcome(await winner!.outcome);
  };

/** Resolves to the first copy with a final response, or else to the one with the highest rank, the later on a tie. */
function selectWinner<Res>(
  copies: AbortableSend<Res>[],
  call: Call,
  second: Attempt | undefined,
): Promise<AbortableSend<Res>> {
  let best = { copy: copies[0]!, rank: -Infinity };
  let pendingCount = copies.length;
  return new Promise((resolve, reject) => {
    const compare = (copy: AbortableSend<Res>, outcome: Outcome<Res>) => {
      if (best.rank === Infinity) return;
      const rank = second ? rankOutcome(outcome, call, second) : Infinity;
      if (rank >= best.rank) best = { copy, rank };
      if (!--pendingCount || rank === Infinity) resolve(best.copy);
    };
    for (const copy of copies) copy.outcome.then((outcome) => compare(copy, outcome)).catch(reject);
  });
}

/** A final response ranks above the longest server wait, which ranks above other transient responses and errors. */
function rankOutcome(outcome: Outcome<unknown>, call: Call, second: Attempt): number {
  if (!outcome.ok) return -1;
  const classification = call.operation.classify(outcome);
  // The limiters must learn of a rate limit whichever copy wins.
  if (classification.kind === "throttled") second.permit.settle(classification);
  return classification.retry ? (classification.retryAfter ?? 0) : Infinity;
}

export const hedge: MiddlewareDefinition = {
  // A late copy of a write could undo a later write, so only safe methods are hedged.
  isEnabled: ({ hedge, methods }, method) => !!hedge && SAFE_METHODS.includes(method) && methods.includes(method),
  create: (admission) => ({
    attempt(next) {
      const sendHedged = createHedge(admission)(next);
      return (request, context) => {
        const hasOneShotBody = request.recording || context.call.operation.transport.hostBody;
        return (hasOneShotBody ? next : sendHedged)(request, context);
      };
    },
  }),
};
