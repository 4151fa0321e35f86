import type { Clock } from "../base/clock.ts";
import type { QueueMonitor } from "../base/monitor.ts";
import { waitFor } from "../base/wait.ts";
import type { CallStage } from "./contracts.ts";

/** Counts the calls of one client by stage, and shuts them down. */
export class CallTracker implements QueueMonitor {
  /** The sequence number of the latest call. */
  started = 0;
  inFlight = 0;
  settled = 0;
  backingOff = 0;
  /** Whether `close` has been called. Later calls may not wait. */
  isClosing = false;
  /** Whether the grace period is over, so that earlier calls may wait no longer. */
  isClosed = false;

  readonly #listeners = new Set<() => void>();
  /** The unsettled calls that were made before `close`. */
  #pendingCount = 0;
  #idle: PromiseWithResolvers<void> | undefined;

  get waiting(): number {
    return this.started - this.inFlight - this.settled;
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Counts a new call as waiting, and returns its sequence number. */
  addCall(): number {
    if (!this.isClosing) this.#pendingCount++;
    return ++this.started;
  }

  moveCall(from: CallStage, to: CallStage, isBeforeClose: boolean): void {
    const settledChange = +(to === "settled") - +(from === "settled");
    this.inFlight += +(to === "in-flight") - +(from === "in-flight");
    this.settled += settledChange;
    if (isBeforeClose && !(this.#pendingCount -= settledChange)) this.#idle?.resolve();
    if (from === "waiting" && this.#listeners.size) for (const listener of this.#listeners) listener();
  }

  /** Calls `endWaits` after the grace period, and resolves when the earlier calls have settled. The first period to end counts. */
  async close(graceMs: number, clock: Clock, endWaits: () => void): Promise<void> {
    this.isClosing = true;
    const { promise: idle, resolve } = (this.#idle ??= Promise.withResolvers());
    if (!this.#pendingCount) resolve();
    if (graceMs > 0) await waitFor(idle, graceMs, clock, undefined);
    if (!this.isClosed) {
      this.isClosed = true;
      endWaits();
    }
    await idle;
  }
}
