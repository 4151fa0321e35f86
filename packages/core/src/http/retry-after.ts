import type { Quota } from "../limit/limiter.ts";
import type { HeaderRecord } from "./headers.ts";
import { parseDate, parseLongestWait } from "./time-values.ts";

/** What a failed response says about when to retry. */
export interface Hints {
  /** The wait that it asks for, in milliseconds. */
  readonly after: number | undefined;
  /** Whether a header such as `Retry-After` states the wait, as opposed to a quota's reset. */
  readonly isExplicit: boolean;
  /** Whether any quota has 0 remaining. */
  readonly isExhausted?: boolean;
  /** Whether a vendor's header reports throttling, whatever the status. */
  readonly isThrottled?: boolean;
  /** Whether it says that the limit covers every route. */
  readonly isGlobal?: boolean;
  readonly quotas?: readonly Quota[] | undefined;
  /** The server's name for the limit. */
  readonly bucket?: string | undefined;
}

/** The headers that state a wait, the most precise first, with the milliseconds in each one's unit. */
const WAIT_HEADERS = {
  "retry-after-ms": 1,
  "x-ms-retry-after-ms": 1,
  "x-amz-retry-after": 1,
  "x-retry-in": 1000,
  "retry-after": 1000,
};

/** Timestamps are compared with the response's own `Date`, so the local clock need not be right. It is parsed lazily. */
export function createServerClock(headers: HeaderRecord): () => number {
  let now: number | undefined;
  return () => (now ??= parseDate(headers.date ?? "") || Date.now());
}

/** Reads `Retry-After` and its variants. */
export function readRetryAfter(headers: HeaderRecord): Hints {
  const now = createServerClock(headers);
  const waits = Object.entries(WAIT_HEADERS).map(([name, unit]) => parseLongestWait(headers[name], unit, now));
  // Azure sends a `retry-after-ms` of 0 beside a real `Retry-After`.
  const after = waits.find((wait) => wait) ?? waits.find((wait) => wait === 0);
  return { after, isExplicit: after !== undefined };
}
