// What the soak's client and server both know: the body that belongs to each call.

/** The status of an error response whose body never ends. */
export const ENDLESS_BODY_STATUS = 502;

/** Mostly small, and occasionally larger than a socket's buffer. No part of one is found in another. */
export function getBody(id: number): string {
  const lines = id % 101 === 0 ? 8000 : 1 + (id % 23);
  return Array.from({ length: lines }, (_, line) => `${id}:${line}\n`).join("");
}
