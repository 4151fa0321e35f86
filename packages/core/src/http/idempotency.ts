import type { HeaderRecord } from "./headers.ts";

/** A missing value that has been converted to a string is no key. */
export const isIdempotencyKey = (value: HeaderRecord[string] | null): boolean =>
  !/^(null|undefined)?$/.test(value ?? "");

/** Whether `idempotencyKey: true` applies to a method. */
export const takesIdempotencyKey = (method: string): boolean => method === "POST" || method === "PATCH";

/** It has no upper-case letter. A page that is not served securely has no `randomUUID`. */
export const createRandomId = (): string =>
  crypto.randomUUID?.() ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
