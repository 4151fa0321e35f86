// Reads the arguments of fetch.
import { type HttpRequest, throwIfRead } from "@backoff-fetch/core/adapter";
import { cancelBody } from "./responses.ts";
import { splitUrl } from "./url.ts";

export type FetchInput = string | URL | Request;
export type Fetch = (input: FetchInput, init?: RequestInit) => Promise<Response>;

/** Tests the shape, since a Request may come from another realm or another copy of undici. */
export const isRequest = (input: unknown): input is Request => typeof input === "object" && !!input && "clone" in input;

export const mayHaveBody = (method: string): boolean => method !== "GET" && method !== "HEAD";

/** In upper case. */
export function getMethod(request: Request | undefined, init: RequestInit | undefined): string {
  const method = init?.method ?? request?.method;
  return method === undefined ? "GET" : String(method).toUpperCase();
}

export function describeRequest(input: FetchInput, init: RequestInit | undefined): HttpRequest {
  const request = isRequest(input) ? input : undefined;
  const { origin, path } = splitUrl(request?.url ?? String(input));
  const headers = (init?.headers ?? request?.headers) as HttpRequest["headers"];
  if (typeof init?.body === "object") throwIfRead(init.body);
  return { method: getMethod(request, init), origin, path, headers, body: init?.body };
}

const INIT_FIELDS =
  "body cache credentials duplex headers integrity keepalive method mode priority redirect referrer referrerPolicy signal";

/** Returns a copy that the caller's later changes do not affect. A Request may serve as `init`, and inherits its fields. */
export function copyInit(init: RequestInit): RequestInit {
  const copy: Record<string, unknown> = { ...init };
  if (Object.getPrototypeOf(init) !== Object.prototype) {
    for (const name of INIT_FIELDS.split(" ")) if (name in init) copy[name] = init[name as keyof RequestInit];
  }
  return copy;
}

/** A Request hides the source of its body, but the constructor rejects a streamed one in no-cors mode. */
export function hasStreamBody(request: Request): boolean {
  const probe = request.clone();
  try {
    cancelBody(new Request(probe, { method: "POST", mode: "no-cors" }));
    return false;
  } catch {
    cancelBody(probe);
    return true;
  }
}
