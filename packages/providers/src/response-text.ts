import type { HttpFailure } from "@backoff-fetch/core";
import { globalClock, Recording, waitFor } from "@backoff-fetch/core/adapter";

/** An error body is short and arrives with its headers, so a much longer or slower body is not inspected. */
const MAX_BYTES = 32 * 1024;
const DEFAULT_TIMEOUT_MS = 1000;

/**
 * Reads a clone of the response, so that the user's `shouldRetry` can still read the body.
 * Returns `undefined` if the body exceeds `MAX_BYTES` or `timeoutMs`, or fails.
 */
export async function readResponseText(
  { response }: HttpFailure,
  timeoutMs = DEFAULT_TIMEOUT_MS,
): Promise<string | undefined> {
  if (!response?.body || Number(response.headers.get("content-length")) > MAX_BYTES) return undefined;
  const recording = new Recording(response.clone().body!, MAX_BYTES);
  await waitFor(recording.fill(), timeoutMs, globalClock, undefined);
  recording.cancel();
  return recording.isComplete ? new Blob(recording.chunks as BlobPart[]).text() : undefined;
}

export const hasJsonBody = ({ response }: HttpFailure): boolean =>
  /^application\/(graphql-response\+)?json\b/i.test(response?.headers.get("content-type") ?? "");
