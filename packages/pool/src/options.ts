import type { RequestDetails } from "@backoff-fetch/core";
import {
  BOOLEAN,
  checkOptions,
  checkValue,
  FUNCTION,
  isObject,
  normalizeHeaders,
  parseUrl,
  type Rule,
  toHeaders,
  normalizeUnit,
} from "@backoff-fetch/core/adapter";
import { type HeaderSource, LIMIT, type Limit, mergeHeaders } from "@backoff-fetch/core/pool";

/** What `transformRequest` changes, for one attempt. */
export interface RequestChanges {
  /** Replaces the whole URL, and may be relative to it. */
  url?: string | URL;
  /** Added to the request's headers, replacing those of the same name. */
  headers?: HeadersInit;
  body?: string | Blob | BufferSource;
}

export interface EndpointOptions {
  /** Replaces the first endpoint's `baseUrl` in a request's URL. Its query parameters are added to each request. */
  baseUrl: string | URL;
  /** Identifies it in `endpoint`, events, `stats()` and `getCallInfo`. @default the host of `baseUrl` */
  name?: string;
  /** Sent to this endpoint only. A function is called for each attempt. */
  headers?: HeadersInit | (() => HeadersInit | PromiseLike<HeadersInit>);
  /** Uses it only while no other endpoint can take a call within about a second. @default false */
  fallback?: boolean;
  /** A limit of this endpoint that you know of. Others are learned. */
  limit?: Limit | readonly Limit[];
  /** Adapts each attempt for this endpoint. The request already has the endpoint's URL and headers. */
  transformRequest?: (request: RequestDetails) => RequestChanges | void | PromiseLike<RequestChanges | void>;
}

/** An endpoint's options, checked and copied. */
export interface EndpointSettings extends Pick<EndpointOptions, "transformRequest"> {
  readonly name: string;
  readonly origin: string;
  /** With no trailing slash. */
  readonly basePath: string;
  /** Without the question mark. */
  readonly query: string;
  readonly headers: HeaderSource | (() => unknown) | undefined;
  readonly isFallback: boolean;
  readonly limits: readonly Limit[];
}

/** For a value that may contain a credential, which the message of a failed rule would quote. It is checked separately. */
export const UNCHECKED: Rule = [() => true, ""];

const RULES: Record<keyof EndpointOptions, Rule> = {
  baseUrl: UNCHECKED,
  name: [(value) => typeof value === "string" && !!value.trim(), "a string that is not empty"],
  headers: UNCHECKED,
  fallback: BOOLEAN,
  limit: LIMIT,
  transformRequest: FUNCTION,
};

/** Returns a copy of valid headers. Its errors name a header, and never quote a value. */
export function parseHeaders(headers: unknown, label: string): HeaderSource {
  if (typeof headers !== "object" || !headers) throw new TypeError(`${label} must be an object, pairs or Headers`);
  const source = headers as HeaderSource;
  const validHeaders = new Map(toHeaders(source));
  // An unset environment variable would otherwise leave the endpoint without its credential.
  const unsetName = Object.entries(headers).find(([, value]) => value == null)?.[0];
  const invalidName = unsetName ?? Object.keys(normalizeHeaders(source)).find((name) => !validHeaders.has(name));
  if (invalidName !== undefined) throw new TypeError(`${label} has a missing or invalid value for "${invalidName}"`);
  return mergeHeaders(undefined, source);
}

function parseBaseUrl(baseUrl: string | URL, label: string): URL {
  const url = parseUrl(baseUrl);
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new TypeError(`${label}.baseUrl must be an absolute HTTP or HTTPS URL with no user name or password`);
}

function parseEndpoint(options: EndpointOptions, label: string): EndpointSettings {
  if (!isObject(options)) throw new TypeError(`${label} must be an object with a baseUrl`);
  checkOptions(options, RULES, `${label}.`);
  const { baseUrl, name, headers, fallback = false, limit = [], transformRequest } = options;
  const { host, origin, pathname, search } = parseBaseUrl(baseUrl, label);
  return {
    name: name ?? host,
    origin,
    basePath: pathname.replace(/\/+$/, ""),
    query: search.slice(1),
    headers:
      headers === undefined || typeof headers === "function" ? headers : parseHeaders(headers, `${label}.headers`),
    isFallback: fallback,
    limits: [limit].flat().map((each) => ({ ...each, unit: normalizeUnit(each.unit ?? "requests") })),
    ...(transformRequest && { transformRequest }),
  };
}

export function parseEndpoints(list: readonly EndpointOptions[]): EndpointSettings[] {
  if (!Array.isArray(list) || !list.length) throw new TypeError("endpoints must be an array of at least one endpoint");
  const names = new Set<string>();
  return Array.from(list, (options: EndpointOptions, index) => {
    const endpoint = parseEndpoint(options, `endpoints[${index}]`);
    // A path may contain a credential, so endpoints on one host are distinguished by their index.
    const name = options.name === undefined && names.has(endpoint.name) ? `${endpoint.name}#${index}` : endpoint.name;
    checkValue(`endpoints[${index}].name`, name, [() => !names.has(name), "unique"]);
    names.add(name);
    return { ...endpoint, name };
  });
}
