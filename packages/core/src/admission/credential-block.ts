import type { Demand, Limiter } from "../limit/limiter.ts";
import type { AdmissionRequest } from "./admission.ts";
import { Queue } from "./queue.ts";
import { type Decision, getLatestAdmission, type Stage, type Wait } from "./stage.ts";

/** A wait that the server has said covers every request with one credential. No probe tests it. */
export class CredentialBlock implements Stage, Limiter {
  readonly reason = "pacing";
  readonly queue = new Queue();
  readonly limiter: Limiter = this;
  endsAt = -Infinity;

  getReadyTime(_: Demand, now: number): number {
    return Math.max(now, this.endsAt);
  }

  startAttempt(): void {}

  endAttempt(): void {}

  review(request: AdmissionRequest, wait: Wait, now: number): Decision | undefined {
    const readyAt = this.endsAt;
    return readyAt > getLatestAdmission(request, wait, now)
      ? { type: "reject", reason: "too-late", readyAt }
      : undefined;
  }
}
