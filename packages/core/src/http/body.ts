import { isIterable } from "./headers.ts";
import type { OneShot } from "./recording.ts";

/** Whether a body is consumed by being sent. Whatever has a length or a type of its own can be sent again as it is. */
export function isOneShot(body: unknown): body is OneShot {
  if (typeof body !== "object" || !body) return false;
  return "getReader" in body || Symbol.asyncIterator in body || (isIterable(body) && "next" in body);
}

/** Throws, as fetch does, on a stream that has been read from: a recording would send only the remainder. */
export function throwIfRead(body: unknown): void {
  // Nothing else shows whether a web stream has been read.
  if (globalThis.ReadableStream && body instanceof ReadableStream) return void new Response(body);
  const { readableDidRead, readableAborted } = Object(body) as Record<string, unknown>;
  if (readableDidRead || readableAborted) throw new TypeError("The body is a stream that has already been read");
}

export const isFormData = (body: unknown): body is FormData =>
  (body as { [Symbol.toStringTag]?: string } | undefined)?.[Symbol.toStringTag] === "FormData";

/** Whether a body is yet to be encoded, which is what gives it its type. */
export const isForm = (body: unknown): body is FormData | URLSearchParams =>
  isFormData(body) || body instanceof URLSearchParams;

/** Returns a copy of a body that the caller could change after the call. Others are returned as they are. */
export function copyBody(body: unknown): unknown {
  if (typeof body !== "object" || !body) return body;
  if (ArrayBuffer.isView(body)) {
    // A Buffer's own `slice` shares its memory.
    return body instanceof Uint8Array
      ? Uint8Array.prototype.slice.call(body)
      : new Uint8Array(body.buffer, body.byteOffset, body.byteLength).slice();
  }
  if (body instanceof ArrayBuffer) return body.slice(0);
  if (body instanceof URLSearchParams) return new URLSearchParams(body);
  if (!isFormData(body)) return body;
  // undici takes only its own FormData.
  const copy = new (body.constructor as typeof FormData)();
  for (const [name, value] of body) copy.append(name, value);
  return copy;
}

/** The length of a body, or 0 if that is unknown. */
export function getBodySize(body: unknown): number {
  if (typeof body === "string" || body instanceof URLSearchParams) return String(body).length;
  const { byteLength, size } = Object(body) as { byteLength?: number; size?: number };
  return byteLength ?? size ?? 0;
}
