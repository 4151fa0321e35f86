// While the device is offline a retry cannot succeed, so it waits for the `online` event instead of its delay.
import type { Call, CallCoordinator } from "../retry/contracts.ts";

/** For a call without `maxWait`. `navigator.onLine` can be wrong, so the usual retries follow. */
const MAX_OFFLINE_WAIT = 300_000;

/** For each call, its waits to be online. */
const offlineWaits = new WeakMap<Call, { count: number; totalMs: number }>();

/** How much longer a call that has just failed may wait to be online. It is 0 or less if the call should not wait. */
function getOfflineWaitLeft(call: Call): number {
  if (globalThis.navigator?.onLine !== false || call.outcome?.ok !== false) return 0;
  const { maxWait } = call.settings;
  return maxWait === undefined ? MAX_OFFLINE_WAIT - (offlineWaits.get(call)?.totalMs ?? 0) : maxWait - call.waited;
}

/** The attempts of a failed call that count as evidence about its origin. */
export const getOnlineAttemptCount = (call: Call): number =>
  getOfflineWaitLeft(call) > 0 ? 0 : call.attemptCount - (offlineWaits.get(call)?.count ?? 0);

async function waitUntilOnline(coordinator: CallCoordinator, call: Call, maxMs: number): Promise<void> {
  const { clock } = call.settings;
  const startedAt = clock.now();
  const { promise, resolve } = Promise.withResolvers<unknown>();
  addEventListener("online", resolve);
  call.emit({ type: "hold", reason: "offline", ahead: 0 });
  try {
    await coordinator.wait(call, maxMs, promise);
  } finally {
    removeEventListener("online", resolve);
    const waited = clock.now() - startedAt;
    call.waited += waited;
    const { count = 0, totalMs = 0 } = offlineWaits.get(call) ?? {};
    offlineWaits.set(call, { count: count + 1, totalMs: totalMs + waited });
    call.emit({ type: "release", reason: "offline", waited });
  }
}

export const decorateForOffline = (base: CallCoordinator): CallCoordinator => ({
  ...base,
  settle(call, attempt, classification) {
    const isOffline = classification.retry && getOfflineWaitLeft(call) > 0;
    // Such a failure says nothing about the server.
    return base.settle(
      call,
      attempt,
      isOffline ? { ...classification, kind: "ignored", isRetryExempt: true } : classification,
    );
  },
  wait(call, ms, event) {
    // The wait ends one delay before the deadline, which leaves time for a last attempt.
    const maxMs = event ? 0 : Math.min(getOfflineWaitLeft(call), call.getTimeLeft() - ms);
    return maxMs > ms ? waitUntilOnline(base, call, maxMs) : base.wait(call, ms, event);
  },
});
