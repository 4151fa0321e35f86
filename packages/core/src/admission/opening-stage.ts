import { SlowStart } from "../limit/slow-start.ts";
import type { AdmissionRequest } from "./admission.ts";
import { Queue } from "./queue.ts";
import { bypassAt, type Decision, getPrecautionEnd, type Stage, type Wait } from "./stage.ts";

/** Slow start for the calls that no scope covers, so that a large batch is not rejected wholesale. */
export class OpeningStage implements Stage {
  readonly reason = "pacing";
  readonly queue = new Queue();
  readonly limiter = new SlowStart();

  review(_: AdmissionRequest, wait: Wait, now: number): Decision {
    return bypassAt(getPrecautionEnd(wait), this.limiter, now);
  }
}
