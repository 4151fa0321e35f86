import type { Admission, ScopeKey } from "../admission/admission.ts";
import { createAbortError } from "../base/abort.ts";
import { MAX_TIMER, waitFor } from "../base/wait.ts";
import type { Attempt, Call, CallCoordinator, Rejection } from "./contracts.ts";
import type { Classification } from "./decision.ts";
import { fromError } from "./outcome.ts";
import { CircuitOpenError, RateLimitError } from "./rejections.ts";
import type { CallTracker } from "./tracker.ts";

const CLOSED: Rejection = { reason: "closed", detail: "the client is closed" };

/** A call that waits outside any queue, with the values by which it counts toward the client's capacity. */
interface Sleeper {
  readonly key: ScopeKey;
  readonly retainedBytes: number;
  readonly isBackingOff: boolean;
  readonly startedAt: number;
  readonly wake: () => void;
  timer: unknown;
}

/** Creates the coordinator of the calls that share `admission`. `endWaits` ends every wait of theirs. */
export function createClientCoordinator(
  admission: Admission,
  tracker: CallTracker,
): { coordinator: CallCoordinator; endWaits: () => void } {
  const sleepers = new Map<Call, Sleeper>();

  function wait(call: Call, ms: number, event?: PromiseLike<unknown>): PromiseLike<unknown> {
    const { signal, settings } = call;
    const { key, retainedBytes, canWait } = call.admissionRequest!;
    const { promise, resolve: wake, reject } = Promise.withResolvers<void>();
    const sleeper: Sleeper = {
      key,
      retainedBytes,
      isBackingOff: !event,
      startedAt: settings.clock.now(),
      wake,
      timer: undefined,
    };
    endSleep(call);
    sleepers.set(call, sleeper);
    admission.addSleeper(key, retainedBytes);
    tracker.backingOff += +sleeper.isBackingOff;
    if (tracker.isClosed && canWait) wake();
    event?.then(wake as () => void, reject);
    if (signal || ms > MAX_TIMER) return waitFor(promise, ms, settings.clock, signal);
    // A bare timer holds far less memory, which counts when an outage has thousands of calls backing off.
    sleeper.timer = settings.clock.setTimeout(wake, Math.ceil(ms));
    return promise;
  }

  /** It runs at the call's next step, in its own async context: on Workers a timer belongs to the request that set it. */
  function endSleep(call: Call): void {
    const sleeper = sleepers.size ? sleepers.get(call) : undefined;
    if (!sleeper) return;
    sleepers.delete(call);
    admission.removeSleeper(sleeper.key, sleeper.retainedBytes);
    tracker.backingOff -= +sleeper.isBackingOff;
    const { clock } = call.settings;
    if (sleeper.isBackingOff) call.admissionRequest!.addWait("backoffMs", clock.now() - sleeper.startedAt);
    if (sleeper.timer !== undefined) clock.clearTimeout(sleeper.timer);
  }

  const coordinator: CallCoordinator = {
    wait,
    settle: settleAttempt,
    acquire(call) {
      const request = call.admissionRequest!;
      endSleep(call);
      if (tracker.isClosed && request.canWait) return CLOSED;
      const reason = call.attemptCount ? call.operation.getObstacle() : undefined;
      if (reason) return { reason };
      request.refresh();
      return admission.acquire(request, call.signal);
    },
    getObstacle(call) {
      const request = call.admissionRequest!;
      if (tracker.isClosed || !request.canWait) return "closed";
      return admission.getRetryObstacle(request) ?? call.operation.getObstacle();
    },
    getRejectedOutcome: (call, rejection) => (call.outcome ? undefined : fromError(createRejectionError(rejection))),
    onStageChange(call, previous) {
      endSleep(call);
      tracker.moveCall(previous, call.stage, call.admissionRequest!.canWait);
    },
  };

  function endWaits(): void {
    admission.close();
    for (const [call, { wake }] of sleepers) if (call.admissionRequest!.canWait) wake();
  }

  return { coordinator, endWaits };
}

function settleAttempt(call: Call, { permit, isSent }: Attempt, classification: Classification): Classification {
  permit.settle(classification);
  permit.releaseSlot();
  call.latency = permit.latency;
  if (isSent) call.endpoint = permit.endpoint;
  if (permit.isLastAttempt && classification.retry === "rate-limit") return { ...classification, obstacle: "quota" };
  return permit.isRetryExempt ? { ...classification, isRetryExempt: true } : classification;
}

export function createRejectionError({ reason, retryAfter = 0, detail }: Rejection): Error {
  if (reason === "breaker") return new CircuitOpenError();
  if (reason === "closed") return createAbortError("Request not sent: the client is closed");
  return new RateLimitError(retryAfter, detail);
}
