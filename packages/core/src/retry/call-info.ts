// What `getCallInfo` reports, and how it finds that from a response or an error.
import { getSingleton } from "../base/singleton.ts";
import type { Outcome } from "./outcome.ts";

export interface AttemptInfo {
  /** Set if a response arrived. */
  status?: number;
  /** Otherwise the error's code, such as `ECONNRESET`, or its name. */
  errorCode?: string;
  /** Until the response headers, or the failure. */
  durationMs: number;
  /** With a pool, the endpoint's name. */
  endpoint?: string;
}

/** Where the time of a call went. It is safe to log whole. */
export interface CallInfo {
  attemptCount: number;
  /** The time in queues, behind an earlier write, and offline. */
  queuedMs: number;
  /** The time in the delays before retries, which include a server's waits. */
  backoffMs: number;
  attempts: AttemptInfo[];
}

const MAX_CAUSE_DEPTH = 8;

export const createCallInfo = (): CallInfo => ({ attemptCount: 0, queuedMs: 0, backoffMs: 0, attempts: [] });

/** An entry is undefined if several calls have ended with its key, such as the reason of a shared signal. */
const getRegistry = () => getSingleton("call-info", new WeakMap<object, CallInfo | undefined>());

/** Hosts and SDKs wrap a response in objects and errors of their own, which keep either it or its headers. */
function getResponseKeys(subject: unknown): unknown[] {
  const { headers, response } = Object(subject);
  return [subject, headers, response, response?.headers];
}

/** Makes `info` available through the outcome that its call has ended with. */
export function registerCallInfo(outcome: Outcome<unknown>, info: CallInfo): void {
  const registry = getRegistry();
  for (const key of outcome.ok ? getResponseKeys(outcome.value) : [outcome.error]) {
    if (typeof key !== "object" || !key) continue;
    registry.set(key, registry.has(key) && registry.get(key) !== info ? undefined : info);
  }
}

/**
 * Returns the attempts and waits of the call that ended with this response or error, or with one that it wraps. It may
 * be undefined for a call that succeeded at once.
 */
export function getCallInfo(responseOrError: unknown): CallInfo | undefined {
  const registry = getRegistry();
  let subject = responseOrError;
  for (let depth = 0; subject && depth < MAX_CAUSE_DEPTH; depth++, subject = (subject as Error).cause) {
    const info = getResponseKeys(subject)
      .map((key) => registry.get(key as object))
      .find(Boolean);
    if (info) return { ...info, attempts: info.attempts.map((attempt) => ({ ...attempt })) };
  }
  return undefined;
}
