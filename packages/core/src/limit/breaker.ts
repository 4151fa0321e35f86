import { type Demand, type Feedback, type SentAttempt, type Limiter, PROBE_LEASE, showsHealth } from "./limiter.ts";

export interface BreakerSettings {
  readonly failureRatio: number;
  readonly minimumCalls: number;
  readonly cooldown: number;
}

/** The failure ratio covers between this many and twice this many of the latest outcomes. */
const WINDOW = 50;

/** Rejects attempts for a cooldown once too many have failed, then lets one at a time test for recovery. */
export class Breaker implements Limiter {
  isOpen = false;
  readonly #settings: BreakerSettings;
  readonly #probeLease: number;
  #cooldownEndsAt = 0;
  #probe: SentAttempt | undefined;
  #latest = { calls: 0, failures: 0 };
  #older = { calls: 0, failures: 0 };

  constructor(settings: BreakerSettings, attemptTimeout: number) {
    this.#settings = settings;
    this.#probeLease = PROBE_LEASE + (attemptTimeout < Infinity ? attemptTimeout : 0);
  }

  getReadyTime(_: Demand, now: number): number {
    return this.isOpen ? this.#probeAt : now;
  }

  /** Whether it is open and its probe is not yet overdue. */
  awaitsProbe(now: number): boolean {
    return this.isOpen && now < this.#probeAt + PROBE_LEASE;
  }

  startAttempt(attempt: SentAttempt): void {
    if (this.isOpen) this.#probe = attempt;
  }

  endAttempt(attempt: SentAttempt, { kind }: Feedback, now: number): void {
    const isProbe = attempt === this.#probe;
    if (isProbe) this.#probe = undefined;
    if (!showsHealth(kind) || (this.isOpen && !isProbe)) return;
    this.isOpen = isProbe ? kind !== "ok" : this.#addOutcome(kind !== "ok");
    this.#cooldownEndsAt = now + this.#settings.cooldown;
    if (isProbe)
      [this.#latest, this.#older] = [
        { calls: 0, failures: 0 },
        { calls: 0, failures: 0 },
      ];
  }

  get #probeAt(): number {
    return this.#probe ? this.#probe.sentAt + this.#probeLease : this.#cooldownEndsAt;
  }

  /** Returns whether the circuit opens. */
  #addOutcome(isFailed: boolean): boolean {
    const { minimumCalls, failureRatio } = this.#settings;
    if (this.#latest.calls >= Math.max(WINDOW, minimumCalls)) {
      this.#older = this.#latest;
      this.#latest = { calls: 0, failures: 0 };
    }
    const calls = ++this.#latest.calls + this.#older.calls;
    if (isFailed) this.#latest.failures++;
    return calls >= minimumCalls && (this.#latest.failures + this.#older.failures) / calls >= failureRatio;
  }
}
