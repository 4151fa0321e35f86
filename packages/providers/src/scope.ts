import type { RequestDetails } from "@backoff-fetch/core";

/** The headers that identify the tenant whose limit a request counts against. */
const TENANT_HEADER =
  /^(authorization|openai-(organization|project)|x-goog-user-project)$|(api|subscription)-?key$|-(workspace|profile)-id$/;
/** The key id is the only part of a SigV4 `Authorization` that is the same in each request. */
const SIGV4_KEY_ID = /Credential=[^/]+/;
const MAX_RESOURCE_LENGTH = 100;

/**
 * Names one tenant's use of one resource, such as a model or a table. `basePath` may contain a deployment or a project.
 * `stats()` shows the name, so it contains `basePath` and the credentials only as a hash, the same in every process.
 */
export function createScopeName({ url, headers }: RequestDetails, resource: string, basePath = ""): string {
  const { origin, searchParams } = new URL(url);
  const tenant = [basePath, searchParams.get("key"), searchParams.get("api-key")];
  headers.forEach((value, name) => {
    if (TENANT_HEADER.test(name)) tenant.push(name, SIGV4_KEY_ID.exec(value)?.[0] ?? value);
  });
  return `${origin} ${resource.slice(0, MAX_RESOURCE_LENGTH)} #${hashText(JSON.stringify(tenant))}`;
}

/** A 45-bit polynomial hash: too short to reveal a key, and long enough to separate tenants. Web Crypto is async only. */
export function hashText(text: string): string {
  const PRIME = 2 ** 45 - 55;
  let hash = 0;
  for (let index = 0; index < text.length; index++) {
    hash = hash * 251 + text.charCodeAt(index);
    // Equal to `%`, which is several times slower on numbers above 32 bits.
    hash -= Math.floor(hash / PRIME) * PRIME;
  }
  return hash.toString(36);
}

/** Returns `undefined` for an invalid URL, which the host rejects with its own error. */
export const getPathname = ({ url }: RequestDetails): string | undefined =>
  URL.canParse(url) ? new URL(url).pathname : undefined;

export const matchPostPath = (request: RequestDetails, pattern: RegExp): RegExpExecArray | null =>
  request.method === "POST" ? pattern.exec(getPathname(request) ?? "") : null;
