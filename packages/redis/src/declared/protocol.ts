// The messages between a process and a ledger. Times are milliseconds from now, so that clocks need not agree.

/** One number for each limit, in the order of the limits. */
export type Amounts = readonly number[];

/** A declared limit in canonical form. Its JSON is hashed into the ledger's key, so it is part of the stored layout. */
export interface NormalizedLimit {
  readonly unit: string;
  readonly max: number;
  readonly per: number;
  /** The most that can be used at once: `burst`, or else `max`. */
  readonly size: number;
  readonly isBucket: boolean;
}

/** Requests a grant, or else a position in the ledger's queue. */
export interface GrantRequest {
  readonly id: string;
  /** The cost of one call. */
  readonly cost: Amounts;
  readonly minCalls: number;
  readonly maxCalls: number;
  /** How long after the start of the grant its last call will have reached the upstream. */
  readonly arrivalDelays: Amounts;
  /** How long the queue position is kept. */
  readonly lease: number;
  /** Set to go to the front of the queue, for a call that was admitted and then returned its permit unsent. */
  readonly isReadmission: boolean;
}

/** The actual usage of a grant, which replaces the worst case that the ledger had reserved. */
export interface UsageReport {
  readonly id: string;
  readonly used: Amounts;
  /** The overestimate found since the previous report. It is already deducted from `used`. */
  readonly refund: Amounts;
  /** When all of the grant's calls will have reached the upstream. */
  readonly arrivesIn: Amounts;
  /** Whether all of its calls have ended. */
  readonly isFinal: boolean;
}

/** The estimated usage of all processes, for a ledger that was unreachable and may have lost its data. */
export interface UsageEstimate {
  readonly used: Amounts;
  readonly lastUsedAgo: number;
}

export interface LedgerMessage {
  readonly member: string;
  readonly limits: readonly NormalizedLimit[];
  readonly reports: readonly UsageReport[];
  readonly outageUsage: UsageEstimate | undefined;
  /** What calls have used beyond their estimates. */
  readonly surcharge: Amounts | undefined;
  /** Without a request, the member leaves the queue. */
  readonly request: GrantRequest | undefined;
}

export interface LedgerReply {
  /** The number of calls granted, which may be 0. */
  readonly callCount: number;
  /** The time until the grant starts, or until one might. */
  readonly wait: number;
  /** How many members have recently requested a grant. */
  readonly memberCount: number;
  readonly used: Amounts;
  readonly wasCorrupt: boolean;
}

/** A grant may start this far ahead, which hides the latency of the request. */
export const LOOKAHEAD = 100;
/** The relative tolerance for floating-point sums. */
export const EPSILON = 1e-9;

export const isZero = (amounts: Amounts): boolean => !amounts.some(Boolean);

export const addAmounts = (left: Amounts, right: Amounts): Amounts =>
  left.map((amount, index) => amount + right[index]!);

/** Stops at 0. */
export const subtractAmounts = (left: Amounts, right: Amounts): Amounts =>
  left.map((amount, index) => Math.max(0, amount - right[index]!));
