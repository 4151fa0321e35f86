import { constant, createBackoffFetch } from "backoff-fetch";
import { expect } from "vitest";
import { createFastClock } from "../support/time.ts";

export { resetConnection, sendJson, startServer } from "../recipes/mock-server.ts";

/** Options under which a minute's wait takes a fraction of a second. `retries` records each retry. */
export function createFastOptions() {
  const retries = [];
  const onRetry = ({ reason, delay }) => retries.push({ reason, delay });
  return { options: { clock: createFastClock(200), schedule: constant(1), onRetry }, retries };
}

export function createClient(preset, overrides = {}) {
  const { options, retries } = createFastOptions();
  return { fetch: createBackoffFetch(preset({ ...options, ...overrides })), retries };
}

/** Matches the single retry of a call that was told to wait `ms`, plus jitter. */
export const matchRetryAfter = (ms) => [
  { reason: "rate-limit", delay: expect.toSatisfy((delay) => delay >= ms && delay <= ms * 1.1 + 1) },
];

/** A POST as `scope` and `cost` receive it. */
export const createPost = (url, body, headers = {}) => ({
  method: "POST",
  url,
  headers: new Headers(headers),
  body: JSON.stringify(body),
});

export const createText = (tokens) => "word".repeat(tokens);

/** Matches an estimate of `tokens`, plus a few for the JSON around the text. */
export const matchEstimate = (tokens) => expect.toSatisfy((estimate) => estimate >= tokens && estimate <= tokens + 30);
