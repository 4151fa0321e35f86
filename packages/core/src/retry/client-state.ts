import type { Admission, ScopeStats } from "../admission/admission.ts";
import { checkValue, NOT_NEGATIVE } from "../base/check.ts";
import type { Clock } from "../base/clock.ts";
import { QUEUE_MONITOR } from "../base/monitor.ts";
import { createClientCoordinator } from "./client-coordinator.ts";
import type { CallCoordinator } from "./contracts.ts";
import { CallTracker } from "./tracker.ts";

/** Every call is in exactly one of the three counts. */
export interface Stats {
  /** In a queue, behind an earlier write, before a retry or in `beforeAttempt`. */
  waiting: number;
  inFlight: number;
  settled: number;
  scopes: ScopeStats[];
}

/** How to observe and stop the calls of a client. */
export interface Controls {
  stats(): Stats;
  /** Discards what the client has learned about its upstreams. Declared limits still apply. */
  reset(): void;
  /**
   * Waits up to `grace` milliseconds, and then ends each waiting call with its last outcome, or an `AbortError` if it
   * was never sent. It resolves when the attempts in flight have ended too. A later call is sent once if no limit
   * delays it, and otherwise rejects with an `AbortError`.
   */
  close(grace?: number): Promise<void>;
}

/** What the calls of an HTTP client or a retrier share. */
export interface ClientState {
  readonly tracker: CallTracker;
  readonly coordinator: CallCoordinator;
  readonly controls: Controls;
}

export function createClientState(admission: Admission, clock: Clock): ClientState {
  const tracker = new CallTracker();
  const { coordinator, endWaits } = createClientCoordinator(admission, tracker);
  const controls: Controls = {
    stats() {
      const { waiting, inFlight, settled } = tracker;
      const stats = { waiting, inFlight, settled, scopes: admission.getStats() };
      return Object.defineProperty(stats, QUEUE_MONITOR, { value: tracker });
    },
    reset: () => admission.reset(),
    async close(grace = 0) {
      checkValue("grace", grace, NOT_NEGATIVE);
      await tracker.close(grace, clock, endWaits);
    },
  };
  return { tracker, coordinator, controls };
}
