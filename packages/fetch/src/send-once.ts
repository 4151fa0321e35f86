import { type Hop, layers } from "@backoff-fetch/core/adapter";
import { type Fetch, type FetchInput, getMethod, isRequest, mayHaveBody } from "./request.ts";

/** Calls a fetch so that a dispatcher of ours underneath it does not retry. */
export const sendOnce = (
  fetch: Fetch,
  input: FetchInput,
  init: RequestInit | undefined,
  hops?: Hop[],
): Promise<Response> => (layers.markSending ? layers.markSending(() => fetch(input, init), hops) : fetch(input, init));

/** The `init` of one attempt, before its headers and body. */
export function createAttemptInit(
  input: FetchInput,
  init: RequestInit | undefined,
  signal: AbortSignal | undefined,
  attempt: number,
): RequestInit & { duplex?: "half" } {
  // `backoff: false` makes any layer of ours underneath send only once.
  const result: RequestInit & { backoff: false } = init ? { ...init, backoff: false } : { backoff: false };
  // Next.js answers a repeated GET from its memoize unless it has a signal.
  if (signal || attempt > 1) result.signal = signal ?? new AbortController().signal;
  if (isRequest(input)) {
    // Passing any init would reset these.
    result.referrer ??= input.referrer;
    result.referrerPolicy ??= input.referrerPolicy;
    // Next.js folds `init` into a Request, where its memoize sees no signal. It does see this, which only a page acts on.
    if (attempt > 1 && !mayHaveBody(getMethod(input, init)) && !globalThis.document) result.keepalive = true;
  }
  return result;
}
