import type { Limit } from "./declared.ts";
import type { Demand, Limiter } from "./limiter.ts";

/** What the processes that share one limit know of it. Times are relative, so their clocks need not agree. */
export interface SharedState {
  /** The milliseconds until the pause ends: 0 or less if it has. */
  readonly pausedFor: number;
  /** How many processes have queued calls. */
  readonly members: number;
  /** The latest rate that any has published, for all of them together, in requests a millisecond. */
  readonly rate: number | undefined;
}

/** A declared limit that processes enforce together. It admits what the store has granted this process. */
export interface SharedLimiter extends Limiter {
  /** Reports that `head` is first of `waiting` queued calls, so that the store can request capacity for them. */
  expect(head: Demand, waiting: number, now: number): void;
}

/**
 * Shares limits between processes. No member may block or throw: reads are answered from memory, and writes go out in
 * the background. A name may contain a credential, so a store must hash it before it leaves the process.
 */
export interface Store {
  /** Set for as long as the store is unreachable, slow or returning invalid data. */
  readonly failure: Error | undefined;
  /** Whether no pause or rate is known at all, so that healthy calls can skip the lookup. */
  readonly isEmpty: boolean;
  read(name: string): SharedState | undefined;
  /** Pauses for `ms` from now, unless it is paused for longer already. */
  pause(name: string, ms: number): void;
  publish(name: string, rate: number): void;
  /** Counts this process as a member for at least the next `ms`. Called for every paced call, so it must be cheap. */
  renewLease(name: string, ms: number): void;
  /** A limiter for limits that were declared under `name`. It calls `wake` when it may be ready sooner than it said. */
  share(name: string, limits: readonly Limit[], wake: () => void): SharedLimiter;
}
