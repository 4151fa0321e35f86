import type { SharedState } from "@backoff-fetch/core/adapter";
import { MAX_DURATION, RETENTION } from "../constants.ts";
import { isValidRate, type RecordSnapshot } from "./snapshot.ts";

/** What one process writes to a scope's record. Times are whole milliseconds from now. */
export interface RecordUpdate {
  readonly lease: number;
  readonly pause: number;
  /** Empty if there is no new rate. */
  readonly rate: string;
  readonly ratedAgo: number;
}

/** A lease is written this much longer than requested, so that it needs renewing only twice a second. */
const LEASE_MARGIN = 500;

const getRemainingMs = (until: number, now: number): number =>
  Math.min(Math.max(0, Math.ceil(until - now)), MAX_DURATION);

/** This process's copy of one scope's record, on its own clock. Local writes apply at once, even while disconnected. */
export class ScopeRecord {
  readonly hash: string;
  expiresAt = -Infinity;
  /** Whether this process has written to it, and so can restore it to a server that has lost it. */
  hasOwnWrites = false;

  #pausedUntil = -Infinity;
  #ownLease = -Infinity;
  #otherLeases: number[] = [];
  #rate: { value: number; at: number } | undefined;
  /** When this process set a rate that the server has yet to confirm or replace. */
  #unconfirmedSince = -Infinity;
  /** Only a local extension of the pause is sent, since each round trip would lengthen a received one. */
  #isPauseUnsent = false;
  #isRateUnsent = false;

  constructor(hash: string) {
    this.hash = hash;
  }

  /** While disconnected, other members' leases do not expire, or each process would take the whole rate. */
  getState(now: number, isDisconnected: boolean): SharedState {
    const otherCount = this.#otherLeases.reduce((count, lease) => count + Number(isDisconnected || lease > now), 0);
    return {
      pausedFor: Math.max(0, this.#pausedUntil - now),
      members: otherCount + Number(this.#ownLease > now),
      rate: this.#rate?.value,
    };
  }

  // The next four methods return whether the server must be updated.

  extendPause(ms: number, now: number): boolean {
    const until = now + Math.min(ms, MAX_DURATION);
    if (!(until > Math.max(now, this.#pausedUntil))) return false;
    this.#pausedUntil = until;
    this.#extendExpiry(until);
    return (this.#isPauseUnsent = true);
  }

  setRate(value: number, now: number): boolean {
    if (!isValidRate(value)) return false;
    this.#rate = { value, at: now };
    this.#unconfirmedSince = now;
    this.#extendExpiry(now);
    return (this.#isRateUnsent = true);
  }

  renewLease(ms: number, now: number): boolean {
    const until = now + Math.min(ms, MAX_DURATION);
    if (!(until > this.#ownLease)) return false;
    this.#ownLease = until + LEASE_MARGIN;
    this.#extendExpiry(this.#ownLease);
    return true;
  }

  releaseLease(now: number): boolean {
    const wasMember = this.#ownLease > now;
    this.#ownLease = -Infinity;
    return wasMember;
  }

  /** Makes the next update include every field, since the server may have missed or lost any of them. */
  markAllUnsent(): void {
    this.#isPauseUnsent = this.#isRateUnsent = true;
  }

  takeUpdate(now: number): RecordUpdate {
    const rate = this.#isRateUnsent ? this.#rate : undefined;
    const pause = this.#isPauseUnsent ? getRemainingMs(this.#pausedUntil, now) : 0;
    this.#isPauseUnsent = this.#isRateUnsent = false;
    return {
      lease: getRemainingMs(this.#ownLease, now),
      pause,
      rate: rate ? String(rate.value) : "",
      ratedAgo: rate ? Math.floor(now - rate.at) : 0,
    };
  }

  /** The snapshot may be older than this process's latest write. */
  mergeSnapshot({ pausedFor, members, rate, ratedAgo = 0 }: RecordSnapshot, ownId: string, now: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, now + pausedFor);
    this.#otherLeases = Object.entries(members).flatMap(([member, lease]) => (member === ownId ? [] : now + lease));
    this.#extendExpiry(Math.max(this.#pausedUntil, ...this.#otherLeases));

    if (rate === undefined) return;
    const receivedRate = { value: Number(rate), at: now - ratedAgo };
    if (receivedRate.value !== this.#rate?.value && receivedRate.at < this.#unconfirmedSince) return;
    // From here on the server's write order decides, so that all processes converge on one rate.
    this.#rate = receivedRate;
    this.#unconfirmedSince = -Infinity;
  }

  #extendExpiry(activeUntil: number): void {
    this.expiresAt = Math.max(this.expiresAt, activeUntil + RETENTION);
  }
}
