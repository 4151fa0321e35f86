import { getAbortReason, onAbort } from "./abort.ts";
import type { Clock } from "./clock.ts";

export type MaybePromise<T> = T | Promise<T>;

/** A longer timer would fire at once. */
export const MAX_TIMER = 2 ** 31 - 1;

/**
 * Settles as `event` does, resolves to undefined after `ms`, or rejects when the signal aborts. The waiter clears its
 * own timer, in its own async context: on Cloudflare Workers a timer belongs to the request that set it.
 */
export async function waitFor<T>(
  event: PromiseLike<T> | undefined,
  ms: number,
  clock: Clock,
  signal: AbortSignal | undefined,
): Promise<T | undefined> {
  let timer: unknown;
  let unsubscribe: (() => void) | undefined;
  try {
    return await new Promise<T | undefined>((resolve, reject) => {
      const startTimer = (remaining: number) => {
        const callback = remaining > MAX_TIMER ? () => startTimer(remaining - MAX_TIMER) : () => resolve(undefined);
        timer = clock.setTimeout(callback, Math.min(Math.ceil(remaining), MAX_TIMER));
      };
      event?.then(resolve, reject);
      if (signal?.aborted) return reject(getAbortReason(signal));
      if (ms < Infinity) startTimer(Math.max(0, ms));
      unsubscribe = signal && onAbort(signal, reject);
    });
  } finally {
    if (timer !== undefined) clock.clearTimeout(timer);
    unsubscribe?.();
  }
}
