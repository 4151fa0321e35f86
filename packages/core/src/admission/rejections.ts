import type { AdmissionRejection, AdmissionRequest } from "./admission.ts";

/** What a rejection advises where no time of admission is known. */
const DEFAULT_RETRY_AFTER = 1000;

export const CLOSED: AdmissionRejection = { reason: "closed", retryAfter: 0, detail: "the client is closed" };

export const createBreakerRejection = (retryAfter: number): AdmissionRejection => ({
  reason: "breaker",
  retryAfter,
  detail: "the circuit is open",
});

export const createCapacityRejection = (bound: string): AdmissionRejection => ({
  reason: "overloaded",
  retryAfter: DEFAULT_RETRY_AFTER,
  detail: `the client is at its capacity of ${bound}`,
});

export const createBudgetRejection = ({ policy }: AdmissionRequest): AdmissionRejection => ({
  reason: "budget",
  retryAfter: 0,
  detail: `the outage has outlasted ${policy.outageTimeout === undefined ? "the retry schedule" : `outageTimeout (${policy.outageTimeout} ms)`}`,
});

/** For a call that cannot be admitted before its deadline, its `maxWait` or the longest server wait that it accepts. */
export function createLateRejection(
  { policy }: AdmissionRequest,
  isDeadline: boolean,
  wait: number,
): AdmissionRejection {
  const retryAfter = wait < Infinity ? Math.max(0, wait) : DEFAULT_RETRY_AFTER;
  if (isDeadline) return { reason: "deadline", retryAfter, detail: "the queue wait would exceed totalTimeout" };
  const detail =
    policy.maxWait === undefined
      ? `the server's wait exceeds ${policy.maxServerWait} ms, and maxWait is not set`
      : `the queue wait would exceed maxWait (${policy.maxWait} ms)`;
  return { reason: "max-wait", retryAfter, detail };
}
