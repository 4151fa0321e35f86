import { stringify } from "node:querystring";
import {
  type AttemptRequest,
  detachString,
  type HttpRequest,
  isIterable,
  normalizeHeaders,
} from "@backoff-fetch/core/adapter";
import type { Dispatcher } from "undici";
import { toRecordable } from "./upload.ts";

type Options = Dispatcher.DispatchOptions;

/** Most calls have the same origin as the previous one, which saves parsing it. */
let lastOrigin = "null";

/** undici takes an origin with a slash, or with a password, which must reach no event. A `Client` needs none. */
function parseOrigin(value: string | URL | undefined): string {
  if (value === lastOrigin || value === undefined) return value ? lastOrigin : "null";
  const origin = (typeof value === "object" ? value?.origin : URL.parse(value)?.origin) ?? "null";
  return origin === lastOrigin ? lastOrigin : (lastOrigin = detachString(origin));
}

/** Returns a copy whose URL the caller's later changes do not affect. Core copies the headers and the body. */
export function copyOptions(options: Options): Options {
  const { origin, query } = options;
  const copy = { ...options };
  if (origin instanceof URL) copy.origin = new URL(origin);
  if (query && typeof query === "object") {
    const entries = Object.entries(query).map(([name, value]) => [name, Array.isArray(value) ? [...value] : value]);
    copy.query = Object.fromEntries(entries);
  }
  return copy;
}

/** The options that send an attempt to the URL that core has set. */
export function getUrlOptions(
  options: Options,
  { origin, path }: AttemptRequest,
  isOriginFixed: () => boolean,
): object {
  if (origin === parseOrigin(options.origin)) return { path, query: undefined };
  // Such a dispatcher ignores `origin`, and would send the request to the wrong server.
  if (!options.origin || isOriginFixed())
    throw new TypeError("url cannot be changed on a dispatcher that is bound to one origin");
  return { origin, path, query: undefined, servername: undefined };
}

/** Whether headers are an iterable of pairs. An array is a flat list of names and values. */
export const isPairs = (headers: unknown): headers is Iterable<unknown> =>
  typeof headers === "object" && !!headers && !Array.isArray(headers) && isIterable(headers);

/** An iterable may be readable only once. */
export function withReusableHeaders<Given extends Options>(options: Given): Given {
  const { headers } = options;
  return isPairs(headers) ? { ...options, headers: toPairs([...headers]) } : options;
}

/** undici takes pairs in any iterable but an array. A Set would drop a repeated pair. */
export const toPairs = (list: unknown[]): Iterable<unknown> => ({ [Symbol.iterator]: () => list.values() });

/** Whether undici will reject these options for their shape, so that they need no handling here. */
export function isMalformed({ method, path, headers }: Options): boolean {
  if (typeof method !== "string" || typeof path !== "string") return true;
  if (isPairs(headers)) return [...headers].some((pair) => !Array.isArray(pair) || pair.length !== 2);
  if (!Array.isArray(headers)) return headers != null && typeof headers !== "object";
  return headers.some((name, index) => index % 2 === 0 && typeof name !== "string");
}

export function describeRequest({ method, origin, path, query, headers, body }: Options): HttpRequest {
  return {
    method: method.toUpperCase(),
    origin: parseOrigin(origin),
    path: query ? `${path}?${stringify(query)}` : path,
    headers: headers ?? undefined,
    body: body && toRecordable(body),
  };
}

/** undici takes neither URLSearchParams nor the global FormData, and `beforeAttempt` may give either. */
export function encodeForm(form: FormData | URLSearchParams, headers: HttpRequest["headers"]): object {
  const encoded = new Response(form);
  return {
    headers: { "content-type": encoded.headers.get("content-type"), ...normalizeHeaders(headers) },
    body: form instanceof URLSearchParams ? String(form) : encoded.body,
  };
}
