// Translates a request from axios's config to core's shape, and back for each attempt.
import {
  type AttemptRequest,
  type HttpRequest,
  isOneShot,
  normalizeHeaders,
  throwIfRead,
} from "@backoff-fetch/core/adapter";
import { createPlaybackStream, splitUrl } from "@backoff-fetch/fetch/adapter";
import { AxiosHeaders, type InternalAxiosRequestConfig as Config } from "axios";
import { replayAsNodeStream } from "./body.ts";
import { isNodeStream } from "./streams.ts";
import { serializeUrl } from "./url.ts";

const URL_WITH_USERINFO = /^[^/?#]*\/\/[^/?#]*@/;

export function describeRequest(config: Config, href: string, body: unknown): HttpRequest {
  if (isOneShot(config.data)) throwIfRead(config.data);
  const { origin, path } = splitUrl(href);
  const authorization = getBasicAuthorization(config, href);
  const headers = authorization ? config.headers.concat().set("Authorization", authorization, true) : config.headers;
  return { method: config.method!.toUpperCase(), origin, path, headers: getEnabledHeaders(headers), body };
}

/** Like `toJSON`, whose result has no prototype and is several times slower to copy. */
function getEnabledHeaders(headers: AxiosHeaders): Record<string, unknown> {
  const enabledHeaders: Record<string, unknown> = {};
  for (const name of Object.keys(headers)) {
    const value = headers[name];
    if (value != null && value !== false) enabledHeaders[name] = value;
  }
  return enabledHeaders;
}

/** The header that the adapter will derive from `auth` or the URL. Callbacks and scopes need it earlier. */
function getBasicAuthorization({ auth }: Config, href = ""): string | undefined {
  if (auth) return encodeBasic(encodeURIComponent(`${auth.username || ""}:${auth.password || ""}`));
  if (!URL_WITH_USERINFO.test(href)) return undefined;
  // The base resolves a scheme-relative URL.
  const { username, password } = new URL(href, "http://localhost");
  return encodeBasic(`${username}:${password}`);
}

/** It avoids `TextEncoder`, which Jest's jsdom environment lacks. */
function encodeBasic(percentEncoded: string): string {
  const bytes = percentEncoded.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  return `Basic ${btoa(bytes)}`;
}

/** `request.headers` already has the credential that `auth` gives, unless the attempt goes to another origin. */
function getUrlOverrides({ url, origin }: AttemptRequest, config: Config): Partial<Config> {
  const overrides = { url, baseURL: undefined, allowAbsoluteUrls: true, params: undefined, auth: undefined };
  if (origin === splitUrl(serializeUrl({ ...config, params: undefined })!.href).origin) return overrides;
  return { ...overrides, socketPath: undefined, withXSRFToken: false };
}

/** The URL, headers and body of one attempt, which `beforeAttempt` may have changed. */
export function getAttemptOverrides(request: AttemptRequest, config: Config, isHttpAdapter: boolean): Partial<Config> {
  const { body, recording } = request;
  // The values are already normalized, and the constructor's search for duplicate names is quadratic.
  const headers = Object.assign(new AxiosHeaders(), request.headers);
  // `false` and `null` stop the adapter from adding its default header.
  for (const name of Object.keys(config.headers)) {
    const value = config.headers[name];
    if (value === false || value === null) headers.set(name, value, false);
  }

  let data = body;
  if (recording) {
    data =
      isHttpAdapter || isNodeStream(recording.body) ? replayAsNodeStream(recording) : createPlaybackStream(recording);
  } else if (ArrayBuffer.isView(body) && !("readUInt8" in body)) {
    // The http adapter takes neither a typed array nor `URLSearchParams`, and `transformRequest` has already run.
    data = body.buffer;
  } else if (body instanceof URLSearchParams) {
    headers.setContentType("application/x-www-form-urlencoded;charset=utf-8");
    data = String(body);
  }
  if (request.url) return { headers, data, ...getUrlOverrides(request, config) } as Partial<Config>;
  // `auth` would override a credential from `beforeAttempt`.
  const isAuthReplaced =
    config.auth && normalizeHeaders(request.headers).authorization !== getBasicAuthorization(config);
  return (isAuthReplaced ? { headers, data, auth: undefined } : { headers, data }) as Partial<Config>;
}
