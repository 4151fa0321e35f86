import type { Fetch } from "./request.ts";

const SENT = Symbol();

/**
 * Returns a function that calls the current global fetch. That may be one of our clients, or a wrapper around one, so an attempt that
 * re-enters it goes to the fetch that was global when the client was created.
 */
export function createGlobalFetch(): Fetch {
  const original = globalThis.fetch;
  return (input, init) => {
    const { fetch } = globalThis;
    if (fetch === original || (init && SENT in init)) return original(input, init);
    return fetch(input, { ...init, [SENT]: true } as RequestInit);
  };
}
