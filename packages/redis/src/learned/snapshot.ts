import { isObject } from "@backoff-fetch/core/adapter";
import { MAX_DURATION, MAX_RECORD_BYTES, RETENTION } from "../constants.ts";

/** A scope's record as the server transmits it. Times are milliseconds from now. */
export interface RecordSnapshot {
  /** The hash of the scope's name. */
  readonly scope: string;
  readonly pausedFor: number;
  /** The remaining lease of each member. */
  readonly members: Readonly<Record<string, number>>;
  /** A string, since the server would round a number. */
  readonly rate?: string;
  readonly ratedAgo?: number;
}

const isInRange = (value: unknown, min: number, max: number): boolean =>
  typeof value === "number" && value >= min && value <= max;

const isValidDuration = (value: unknown): boolean => isInRange(value, 0, MAX_DURATION + RETENTION);

/** In requests a millisecond. A shared rate is applied unchecked, so one near zero would block every call. */
export const isValidRate = (value: number): boolean => isInRange(value, 1 / (2 * MAX_DURATION), 1e6);

export const isHash = (value: unknown): value is string => typeof value === "string" && /^[0-9a-f]{64}$/.test(value);

const VALIDATORS: Record<keyof RecordSnapshot, (value: unknown) => boolean> = {
  scope: isHash,
  pausedFor: isValidDuration,
  members: (value) => isObject(value) && Object.values(value).every(isValidDuration),
  rate: (value) => value === undefined || (typeof value === "string" && isValidRate(Number(value))),
  // A rate can be as old as its process, which is assumed to be under a year.
  ratedAgo: (value) => value === undefined || isInRange(value, 0, 365 * MAX_DURATION),
};

/** Returns undefined if `text` is not a valid snapshot. */
export function parseSnapshot(text: unknown): RecordSnapshot | undefined {
  if (typeof text !== "string" || text.length > MAX_RECORD_BYTES) return undefined;
  try {
    const snapshot = JSON.parse(text);
    return Object.entries(VALIDATORS).every(([field, isValid]) => isValid(snapshot[field])) ? snapshot : undefined;
  } catch {
    return undefined;
  }
}
