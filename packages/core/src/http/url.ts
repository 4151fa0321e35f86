/** Returns undefined for an invalid URL. React Native has neither `URL.parse` nor `URL.canParse`. */
export function parseUrl(url: string | URL, base?: string): URL | undefined {
  try {
    return new URL(url, base);
  } catch {
    return undefined;
  }
}

/** Resolves the URL that an attempt is to be sent to instead of `current`. */
export function resolveTargetUrl(target: string | URL, current: string): URL {
  const url = parseUrl(target, parseUrl(current)?.href);
  // The URL is not quoted, since it may contain a credential.
  if (!url || !/^https?:\/\/[^@/]+\//.test(url.href))
    throw new TypeError("url must be an HTTP or HTTPS URL with no user name or password");
  return url;
}
