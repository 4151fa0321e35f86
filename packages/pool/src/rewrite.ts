// Turns a request for a pool's first endpoint into one for any of its endpoints.
import type { RequestDetails } from "@backoff-fetch/core";
import {
  type AttemptRequest,
  checkOptions,
  isObject,
  isOneShot,
  normalizeHeaders,
  parseUrl,
  type Rule,
  toHeaders,
} from "@backoff-fetch/core/adapter";
import { isCredentialName, isOriginBoundHeader, mergeHeaders, redirectRequest } from "@backoff-fetch/core/pool";
import { type EndpointSettings, parseHeaders, type RequestChanges, UNCHECKED } from "./options.ts";

/** Secrets that identify no caller, or that signed URLs use. */
const SECRET_NAME = /passw|signature|credential|jwt|^(sig|auth|pwd)$|session[-_]?(id|key)?$/i;
/** A path with one of these may resolve to another, as `/v1/../admin` does. */
const DOT_SEGMENT = /\/(\.|%2e)|[\\\t\n\r]/i;

const CHANGE_RULES: Record<keyof RequestChanges, Rule> = {
  url: UNCHECKED,
  headers: UNCHECKED,
  body: [
    (body) =>
      typeof body === "string" || body instanceof Blob || body instanceof ArrayBuffer || ArrayBuffer.isView(body),
    "a string, a Blob or bytes",
  ],
};

/** The part of a request's path and query after an endpoint's base URL. Undefined if the request is not under it. */
export function getRelativePath(request: AttemptRequest, { origin, basePath }: EndpointSettings): string | undefined {
  if (request.origin !== origin) return undefined;
  const url = DOT_SEGMENT.test(request.path) ? parseUrl(origin + request.path) : undefined;
  const path = url ? url.pathname + url.search : request.path;
  const isMatch = path.startsWith(basePath) && "/?#".includes(path.charAt(basePath.length));
  return isMatch ? path.slice(basePath.length) : undefined;
}

const getParameterName = (parameter: string): string => [...new URLSearchParams(parameter).keys()][0] ?? "";

/** The parameters that remain keep their order and their encoding. */
function rewriteQuery(query: string, endpoint: EndpointSettings, isCrossOrigin: boolean): string {
  const ownParameters = new URLSearchParams(endpoint.query);
  const isDropped = (name: string) =>
    ownParameters.has(name) || (isCrossOrigin && (isCredentialName(name) || SECRET_NAME.test(name)));
  const kept = query.split("&").filter((parameter) => !isDropped(getParameterName(parameter)));
  return [...kept, endpoint.query].filter(Boolean).join("&");
}

/** Returns the request with an endpoint's URL. Across origins it omits the caller's credentials. */
export function rewriteUrl(
  request: AttemptRequest,
  first: EndpointSettings,
  endpoint: EndpointSettings,
): AttemptRequest {
  if (endpoint === first && !endpoint.query) return request;
  const { origin, basePath } = endpoint;
  const isCrossOrigin = origin !== first.origin;
  const [, pathname, query] = /^([^?#]*)\??([^#]*)/.exec(getRelativePath(request, first)!)!;
  const newQuery = query ? rewriteQuery(query, endpoint, isCrossOrigin) : endpoint.query;
  const path = (basePath + pathname! || "/") + (newQuery && `?${newQuery}`);
  const dropped = isCrossOrigin
    ? Object.keys(normalizeHeaders(request.headers)).filter(
        (name) => isOriginBoundHeader(name) || SECRET_NAME.test(name),
      )
    : [];
  const headers = dropped.length ? mergeHeaders(request.headers, undefined, ...dropped) : request.headers;
  return { ...request, url: origin + path, origin, path, headers };
}

function getDetails({ method, origin, path, headers, body, hostBody }: AttemptRequest): RequestDetails {
  const content = body ?? hostBody;
  return { method, url: origin + path, headers: toHeaders(headers), body: isOneShot(content) ? undefined : content };
}

function applyChanges(request: AttemptRequest, changes: RequestChanges): AttemptRequest {
  checkOptions(changes, CHANGE_RULES, "", " in the result of transformRequest");
  const { url, headers, body } = changes;
  const redirected = url === undefined ? request : { ...request, ...redirectRequest(request, url) };
  if (body === undefined) return { ...redirected, headers: mergeHeaders(redirected.headers, headers) };
  return {
    ...redirected,
    headers: mergeHeaders(redirected.headers, headers, "content-length"),
    body: body instanceof ArrayBuffer ? new Uint8Array(body) : body,
    recording: undefined,
  };
}

/** Adds an endpoint's `headers`, and applies its `transformRequest`. It returns a promise only if either is a function. */
export function customizeRequest(
  request: AttemptRequest,
  endpoint: EndpointSettings,
): AttemptRequest | Promise<AttemptRequest> {
  const { headers } = endpoint;
  if (typeof headers === "function" || endpoint.transformRequest) return runCallbacks(request, endpoint);
  return headers ? { ...request, headers: mergeHeaders(request.headers, headers) } : request;
}

async function runCallbacks(request: AttemptRequest, endpoint: EndpointSettings): Promise<AttemptRequest> {
  const { name, headers, transformRequest } = endpoint;
  const added =
    typeof headers === "function" ? parseHeaders(await headers(), `The result of headers() of "${name}"`) : headers;
  const authorized = { ...request, headers: mergeHeaders(request.headers, added) };
  const changes = await transformRequest?.(getDetails(authorized));
  return isObject(changes) ? applyChanges(authorized, changes) : authorized;
}
