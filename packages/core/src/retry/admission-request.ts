import type { AdmissionEvent, AdmissionPolicy, ScopeKey } from "../admission/admission.ts";
import type { Cost } from "../limit/limiter.ts";
import { type CallInfo, createCallInfo } from "./call-info.ts";
import type { Call, ClientAdmissionRequest } from "./contracts.ts";
import type { CallTracker } from "./tracker.ts";

/** The part of an admission request that depends on what the call sends. */
export type Workload = Pick<
  ClientAdmissionRequest,
  "key" | "cost" | "isCostEstimate" | "size" | "priority" | "retainedBytes" | "isRepeatable" | "refresh"
>;

/** Far enough along any schedule to exceed `maxWait` or to have stopped mattering. */
const MAX_DELAYS_SUMMED = 100;

/** A call of a client, as admission sees it. Creating one counts the call as waiting. */
export class CallAdmissionRequest implements ClientAdmissionRequest {
  readonly call: number;
  readonly canWait: boolean;
  policy: AdmissionPolicy;
  outageWaitMs = 0;
  outageAttempt = 0;
  info: CallInfo | undefined;
  readonly #loop: Call;
  readonly #workload: Workload;

  constructor(loop: Call, workload: Workload, policy: AdmissionPolicy, tracker: CallTracker) {
    this.call = tracker.addCall();
    this.canWait = !tracker.isClosing;
    this.policy = policy;
    this.#loop = loop;
    this.#workload = workload;
  }

  get key(): ScopeKey {
    return this.#workload.key;
  }

  get cost(): Cost {
    return this.#workload.cost;
  }

  get isCostEstimate(): boolean {
    return this.#workload.isCostEstimate;
  }

  get size(): number {
    return this.#workload.size;
  }

  get priority(): number {
    return this.#workload.priority;
  }

  get retainedBytes(): number {
    return this.#workload.retainedBytes;
  }

  get isRepeatable(): boolean {
    return this.#workload.isRepeatable;
  }

  get attempt(): number {
    return this.#loop.attempt?.number ?? this.#loop.attemptCount + 1;
  }

  get deadline(): number {
    return this.#loop.deadline;
  }

  get waited(): number {
    return this.#loop.waited;
  }

  set waited(ms: number) {
    this.#loop.waited = ms;
  }

  refresh(): void {
    this.#workload.refresh();
  }

  addWait(kind: "queuedMs" | "backoffMs", ms: number): void {
    (this.info ??= createCallInfo())[kind] += ms;
  }

  emit(event: AdmissionEvent): void {
    this.#loop.emit(event);
  }

  getRemainingScheduleMs(serverWait: number): number {
    const { settings, scheduleIndex, retriesLeft, latency } = this.#loop;
    const summedCount = Math.min(retriesLeft, MAX_DELAYS_SUMMED);
    let sum = 0;
    for (let offset = 0, delay = this.#loop.delay; offset < summedCount; offset++) {
      sum += (delay = settings.schedule(scheduleIndex + offset, () => 0.5, delay)) || 0;
    }
    // `|| 0` covers 0 times Infinity.
    return ((latency + serverWait) * (retriesLeft + 1) || 0) + ((sum * retriesLeft) / summedCount || 0);
  }
}
