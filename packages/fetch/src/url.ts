import { detachString, parseUrl } from "@backoff-fetch/core/adapter";

/** What fetch resolves a relative URL against. */
export const getBaseUrl = (): string | undefined => globalThis.document?.baseURI ?? globalThis.location?.href;

/** Most calls go to the same origin as the previous one. The prefix is that origin and a slash. */
let lastPrefix = "\0";
let lastOrigin = "";

/** Splits a URL into its origin and the rest, without parsing it if possible. The origin is safe to retain. */
export function splitUrl(url: string): { origin: string; path: string } {
  if (url.slice(0, lastPrefix.length) === lastPrefix) return { origin: lastOrigin, path: url.slice(lastOrigin.length) };
  const parsed = parseUrl(url, getBaseUrl());
  // The underlying fetch may understand an invalid URL. If not, its own error is the one to report.
  if (!parsed) return { origin: "null", path: url };
  const origin = detachString(parsed.origin);
  if (origin !== "null") lastPrefix = `${(lastOrigin = origin)}/`;
  return { origin, path: parsed.pathname + parsed.search };
}
