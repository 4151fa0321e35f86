import { Semaphore } from "../limit/semaphore.ts";
import type { AdmissionRequest } from "./admission.ts";
import type { AttemptRecord } from "./attempt-record.ts";
import { HEAD_TIMEOUT, Queue } from "./queue.ts";
import type { Stage } from "./stage.ts";

/** The slot of a request that never responds is reclaimed after as long as Node's fetch waits for headers. */
const DEFAULT_LEASE = 300_000;

/** The user's `concurrency` for one origin. Each call may have its own cap on the one count. */
export class ConcurrencySlots {
  readonly queue = new Queue();
  readonly semaphore = new Semaphore();
  /** The cap of the latest call. */
  max = Infinity;

  getStage({ key, policy: { concurrency, attemptTimeout } }: AdmissionRequest): Stage {
    const requestLease = attemptTimeout < Infinity ? attemptTimeout + HEAD_TIMEOUT : DEFAULT_LEASE;
    // A retrier's work may ignore its signal, and keeps its slot for as long as it runs.
    const lease = key.origin ? requestLease : Infinity;
    this.max = concurrency!.max;
    return { reason: "concurrency", queue: this.queue, limiter: this.semaphore.createLimiter(this.max, lease) };
  }

  release(record: AttemptRecord, now: number): void {
    this.semaphore.release(record);
    this.queue.wake(now);
  }
}
