// The baseline: an independent retry loop with the default schedule. It shares no code with the product.
import { sleep } from "./clock.ts";
import type { ClientFactory } from "./client-factory.ts";

export const MAX_RETRIES = 8;
const BASE_DELAY_MS = 100;
/** A longer `Retry-After` ends the call. */
const MAX_SERVER_WAIT_MS = 300_000;

export const drawBackoffMs = (retry: number): number => BASE_DELAY_MS * 2 ** retry * (0.5 + Math.random());

/** After a 5xx, a POST may have been processed, so repeating it requires an idempotency key. */
export const isIdempotent = ({ method, headers }: RequestInit = {}): boolean =>
  method !== "POST" || new Headers(headers).has("idempotency-key");

export const plainRetries: ClientFactory = (fetch) => async (url, init) => {
  for (let retry = 0; ; retry++) {
    const response = await fetch(url, init);
    const isRetryable = response.status === 429 || (response.status >= 500 && isIdempotent(init));
    if (!isRetryable || retry === MAX_RETRIES) return response;
    const serverWaitMs = 1000 * Number(response.headers.get("retry-after"));
    if (serverWaitMs > MAX_SERVER_WAIT_MS) return response;
    await sleep(Math.max(drawBackoffMs(retry), serverWaitMs));
  }
};
