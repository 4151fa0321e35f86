import type { AdaptiveState, BlockState } from "../adaptive/state.ts";
import { HIGH_NOISE_RATIO } from "../adaptive/throttle-monitor.ts";
import { isRejection, type Limiter, type Quota, UNIT_DEMAND } from "../limit/limiter.ts";
import { INITIAL_WINDOW } from "../limit/slow-start.ts";
import type { AdmissionRequest } from "./admission.ts";
import type { AttemptRecord } from "./attempt-record.ts";
import type { Queue } from "./queue.ts";
import type { ScopeProber } from "./scope-prober.ts";
import type { ScopeState } from "./scope-set.ts";
import { LONG_BLOCK, type ServerLimiter } from "./server-limiter.ts";
import { bypassAt, type Decision, getLatestAdmission, getPrecautionEnd, type Stage, type Wait } from "./stage.ts";

/** A server that has accepted nothing for longer than a window of one minute has no quota left. */
const EXHAUSTION_TIMEOUT = 62_000;
/** While new calls arrive at a blocked server, one is sent this often, so that a service notices a recovery soon. */
const ARRIVAL_PROBE_INTERVAL = 1000;
/** A call that is still rejected after this many attempts has a problem of its own, and uses up its retries. */
const MAX_EXEMPT_ATTEMPTS = 32;
/** Where the limit is not enforced at present, this many rejections use up retries, so that the backoff grows. */
const BACKOFF_ATTEMPTS = 4;

/** Only the server knows a request's cost in tokens, so any quota of them that is not full may have rejected it. */
const mayBeTooLow = ({ remaining, limit = 0, unit }: Quota): boolean => remaining < (unit === "requests" ? 1 : limit);

/** The queue of the calls that share a server's limit, and the rules that keep an inference from failing one of them. */
export class PacingStage implements Stage, ScopeState {
  readonly reason = "pacing";
  readonly queue: Queue;
  readonly limiter: ServerLimiter;
  readonly prober: ScopeProber | undefined;

  /** The endpoints of a pool share one `queue`. */
  constructor(limiter: ServerLimiter, queue: Queue, prober?: ScopeProber) {
    this.queue = queue;
    this.limiter = limiter;
    this.prober = prober;
  }

  /** When the server is expected to accept requests again. */
  getBlockEnd(now: number): number {
    const { limiter } = this;
    return Math.max(limiter.getProbeTime(now), limiter.wait?.endsAt ?? now, limiter.shared?.getBlockEnd(now) ?? now);
  }

  /** Whether calls are queued for the end of a block, so that a retry gains nothing by giving up sooner. */
  hasBlockedBacklog(now: number): boolean {
    const { block } = this.limiter.getState(now);
    return !!block?.mayBeWindow && this.queue.firstAttemptCount > 0 && now < block.startedAt + EXHAUSTION_TIMEOUT;
  }

  review(request: AdmissionRequest, wait: Wait, now: number): Decision {
    const { limiter } = this;
    const state = limiter.getState(now);
    const serverWait = limiter.wait && now < limiter.wait.endsAt ? limiter.wait : undefined;
    limiter.shared?.renewLease(now);
    this.queue.setPreference(state.block ? "first-attempts" : "oldest", now);

    const probeLimiter = !serverWait?.isMandatory && this.#tryProbe(request, wait, state, now);
    if (probeLimiter) return { type: "bypass", limiter: probeLimiter };

    if (serverWait?.covers(request, request.key.traits) && serverWait.endsAt > getLatestAdmission(request, wait, now))
      return { type: "reject", reason: "too-late", readyAt: serverWait.endsAt };
    if (serverWait?.isMandatory) return { type: "wait", reviewAt: serverWait.endsAt };

    const sendAt = this.#getBypassTime(request, wait, state, now);
    if (sendAt > now && now >= wait.endsAt)
      return { type: "reject", reason: "too-late", readyAt: this.getBlockEnd(now) };
    return bypassAt(sendAt, limiter, now);
  }

  classifyFailure(request: AdmissionRequest, record: AttemptRecord, now: number): "exempt" | "last" | undefined {
    const { phase, block, noiseRatio } = this.limiter.getState(now);
    if (!isRejection(record.feedback!) || now >= (block?.outageAt ?? Infinity)) return undefined;
    if (record.sentAt >= this.#getLastAttemptTime(request, block, record.sentAt)) return "last";
    const isAtLimit = phase !== "slow-start" || this.#isLimitLikely(record, noiseRatio, now);
    return isAtLimit && record.attempt < MAX_EXEMPT_ATTEMPTS ? "exempt" : undefined;
  }

  isBusy(now: number): boolean {
    return (
      this.queue.size > 0 || this.getBlockEnd(now) > now || this.limiter.announced.getReadyTime(UNIT_DEMAND, now) > now
    );
  }

  dispose(now: number): void {
    this.queue.wake(now);
  }

  /** Whether a rejection may come from a limit, although none is enforced at present. */
  #isLimitLikely(record: AttemptRecord, noiseRatio: number, now: number): boolean {
    const { hasConfirmedLimit, wait, announced } = this.limiter;
    const { quotas } = record.feedback!;
    const mayHaveLimit = hasConfirmedLimit || noiseRatio > HIGH_NOISE_RATIO;
    return (
      (mayHaveLimit && record.attempt > BACKOFF_ATTEMPTS) ||
      !!wait?.isConfirmed ||
      !!quotas?.some(mayBeTooLow) ||
      announced.getReadyTime(record, now) > now
    );
  }

  /** When a call is sent whatever the limiter says, so that no inference can fail it. */
  #getBypassTime(request: AdmissionRequest, wait: Wait, state: AdaptiveState, now: number): number {
    const { block } = state;
    const isFlushFull = this.limiter.announced.inFlightCount >= INITIAL_WINDOW;
    return Math.min(
      this.#isLimitConfirmed(request, state, now) ? Infinity : getPrecautionEnd(wait),
      this.#getVerificationTime(request, getLatestAdmission(request, wait, now), now),
      block && now < block.outageAt && !block.mayBeWindow ? block.outageAt : Infinity,
      isFlushFull ? Infinity : this.#getLastAttemptTime(request, block, wait.startedAt),
    );
  }

  /** Returns the limiter to report to if the call goes at once, since the block may not apply to it. */
  #tryProbe(request: AdmissionRequest, wait: Wait, state: AdaptiveState, now: number): Limiter | undefined {
    const { limiter } = this;
    if (this.#passesBlock(request, wait, state, now)) return limiter;
    const isBlocked = this.#isBlocked(request, state, now);
    if (!isBlocked && now < wait.startedAt + LONG_BLOCK) return undefined;
    const probeLimiter = this.prober?.tryProbe(request, isBlocked ? undefined : limiter, now);
    const isSmaller =
      limiter.wait?.compare(request, request.key.traits) === "smaller" && !limiter.announced.inFlightCount;
    return probeLimiter ?? (isSmaller ? limiter : undefined);
  }

  /** Whether a call is sent to a blocked server all the same. */
  #passesBlock({ attempt }: AdmissionRequest, { isJoining }: Wait, state: AdaptiveState, now: number): boolean {
    const { block, rate, concurrency } = state;
    const { queue, limiter } = this;
    if (!block) return false;
    const isNew = attempt === 1 && isJoining;
    if (block.outageAt === Infinity) {
      return isNew && queue.size > 1 && !limiter.wait && now >= limiter.lastSentAt + ARRIVAL_PROBE_INTERVAL;
    }
    // 503s that no known limit explains are an outage. Only a batch that may have filled a window keeps waiting.
    if (now >= block.outageAt) return isNew || !this.hasBlockedBacklog(now);
    return rate === Infinity && concurrency === Infinity && queue.firstAttemptCount === Number(isNew);
  }

  #isBlocked(request: AdmissionRequest, { block }: AdaptiveState, now: number): boolean {
    const { wait, announced } = this.limiter;
    const blockEnd = Math.max(wait?.endsAt ?? now, announced.getReadyTime(request, now));
    return blockEnd > now + LONG_BLOCK || now > (block?.startedAt ?? Infinity) + LONG_BLOCK;
  }

  /** Whether a call may fail at its own bound, instead of being sent on the chance that the inference is wrong. */
  #isLimitConfirmed(request: AdmissionRequest, { isConfirmed, phase, block }: AdaptiveState, now: number): boolean {
    const { hasConfirmedLimit, hasRejected, announced, lastSentAt, shared } = this.limiter;
    const isBlocked =
      lastSentAt > (block?.startedAt ?? Infinity) + LONG_BLOCK || (shared?.getBlockEnd(now) ?? now) > now;
    // While a known limit is measured anew, calls that bypassed the pacer would make their rejections look like noise.
    const isRemeasuring = hasConfirmedLimit && phase !== "slow-start";
    return isConfirmed || isRemeasuring || isBlocked || (hasRejected && announced.getReadyTime(request, now) > now);
  }

  /** A header or another process may report a block that the call cannot wait for. It is then sent, to find out. */
  #getVerificationTime(request: AdmissionRequest, latestAt: number, now: number): number {
    const { announced, shared, wait, lastSentAt } = this.limiter;
    const reportedEnd = Math.max(announced.getReadyTime(request, now), shared?.getBlockEnd(now) ?? now);
    if (reportedEnd <= Math.max(now, latestAt)) return Infinity;
    const earliestAt = announced.inFlightCount ? lastSentAt + ARRIVAL_PROBE_INTERVAL : now;
    return wait && now < wait.endsAt ? wait.readyAt : earliestAt;
  }

  /**
   * When a call is sent once more, to get the server's own answer: after the server has accepted nothing for a minute
   * beyond the wait that it named, and the call has waited as long as its own retries would have lasted.
   */
  #getLastAttemptTime(request: AdmissionRequest, block: BlockState | undefined, waitingSince: number): number {
    const { wait } = this.limiter;
    const idleSince = block?.idleSince ?? wait?.startedAt ?? Infinity;
    if (idleSince === Infinity) return Infinity;
    const { maxWait, maxServerWait } = request.policy;
    if (wait && wait.duration > (maxWait ?? maxServerWait)) return idleSince + EXHAUSTION_TIMEOUT;
    const isCountingDown = wait && wait.endsAt < wait.firstEndsAt + LONG_BLOCK;
    const scheduleEnd =
      waitingSince - request.waited + request.getRemainingScheduleMs(wait && !isCountingDown ? wait.duration : 0);
    return Math.max(Math.max(idleSince, wait?.firstEndsAt ?? 0) + EXHAUSTION_TIMEOUT, scheduleEnd);
  }
}
