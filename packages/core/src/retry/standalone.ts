import type { Permit } from "../admission/admission.ts";
import { waitFor } from "../base/wait.ts";
import type { CallCoordinator } from "./contracts.ts";

export const noop = (): undefined => {};

/** No limiter is behind it, so its flags are unset. */
export const FREE_PERMIT = { markResponded: noop, settle: noop, releaseSlot: noop } as unknown as Permit;

/** Admits every attempt at once, for a call that shares no state with others. */
export const STANDALONE_COORDINATOR: CallCoordinator = {
  acquire: () => FREE_PERMIT,
  settle: (_call, _attempt, classification) => classification,
  getObstacle: (call) => call.operation.getObstacle(),
  getRejectedOutcome: noop,
  wait: (call, ms, event) => waitFor(event, ms, call.settings.clock, call.signal),
  onStageChange: noop,
};
