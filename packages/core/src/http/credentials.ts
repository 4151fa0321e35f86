import { forEachHeader, type HeaderSource } from "./headers.ts";

/** The names of headers and query parameters that identify the caller. */
const CREDENTIAL =
  /^(authorization|cookie|key)$|(api|access|auth|app|application|subscription|client|master|secret)[-_]?key|token$|secret$|^x-auth|^appid$/i;
/** Names that match `CREDENTIAL` and identify a request, a page or a session's form instead. */
const NOT_CREDENTIAL = /idempoten|[cx]srf|page|next|continu|sync|request|cursor|captcha/i;
/** The parts of a signed `Authorization` that differ in each request, as in OAuth 1, SigV4, Digest and Hawk. */
const SIGNATURE = /(signature|signedheaders|nonce|timestamp|hash|\b(ts|mac|nc|uri|response))=/i;

/** Whether a header or a query parameter identifies the caller. */
export const isCredentialName = (name: string): boolean => CREDENTIAL.test(name) && !NOT_CREDENTIAL.test(name);

/** Whether a header may be a secret or is bound to its origin, so that it must not be sent to another. */
export const isOriginBoundHeader = (name: string): boolean =>
  CREDENTIAL.test(name) || /^host$|authorization/i.test(name);

/** Splits a credential into its parts, such as cookies, without those that differ in each request. */
export const getCredentialParts = (value: unknown): string[] =>
  String(value)
    .split(/[,;]/)
    .filter((part) => !SIGNATURE.test(part))
    .map((part) => part.trim());

/** Returns a string that is equal for two requests whose headers identify the same caller. */
export function getHeaderCredentials(headers: HeaderSource | undefined): string {
  const parts: string[] = [];
  forEachHeader(headers, (name, value) => {
    if (value !== undefined && isCredentialName(name))
      parts.push(`${name.toLowerCase()}=${getCredentialParts(value).join()}`);
  });
  return parts.sort().join("\n");
}
