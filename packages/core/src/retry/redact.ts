const MAX_DEPTH = 4;
const MAX_MEMBERS = 4;
const MAX_MESSAGE = 200;
/** Where a message begins to quote something: a URL, a path, a query, a header's value, a credential or a body. */
const QUOTATION = /["`{]|(?<!\w)'|\S*(?:(?<!HTTP)\/|[?=@\\])|\b(?:bearer |basic |data:|blob:|authorization:|cookie:)/i;

/** The end of a quotation cannot be found, since a URL that failed to parse may contain anything. */
function truncateAtQuotation(message: string): string {
  const start = message.slice(0, MAX_MESSAGE);
  const end = QUOTATION.exec(start)?.index ?? (start === message ? -1 : start.lastIndexOf(" ") + 1);
  return end < 0 ? message : `${start.slice(0, end)}…`;
}

/** Returns a copy of an error that is safe to log. A host's own may hold the whole request, or quote a part of it. */
export function redactError(error: unknown, depth = MAX_DEPTH): unknown {
  if (Object(error) !== error) return typeof error === "string" ? truncateAtQuotation(error) : error;
  const { name, message, code, cause, errors } = error as Record<string, unknown>;
  const redactText = (value: unknown) => (typeof value === "string" ? truncateAtQuotation(value) : "");
  const copy = new Error(
    redactText(message),
    depth && cause !== undefined ? { cause: redactError(cause, depth - 1) } : {},
  );
  if (name && name !== copy.name) copy.name = redactText(name);
  copy.stack = String(copy);
  return Object.assign(
    copy,
    (typeof code === "string" || typeof code === "number") && { code: redactError(code) },
    depth &&
      Array.isArray(errors) && { errors: errors.slice(0, MAX_MEMBERS).map((each) => redactError(each, depth - 1)) },
  );
}

/** A path segment or a word that is long and not plain text, as is the token in a webhook's URL. */
const TOKEN = /(?=[^/ ]*[\dA-Z])[^/ ]{20,}/g;
const MAX_TEXT_LENGTH = 500;

export const redactTokens = (text: string): string => text.slice(0, MAX_TEXT_LENGTH).replace(TOKEN, "…");

/** Drops the query, the parameters and any token. What has no leading slash may be a whole URL with a password. */
export const redactPath = (path: string): string => redactTokens(/^\/[^?#;\s]*/.exec(path)?.[0] ?? "");

/** A code or a class name. Anything else may be free text, which may contain a secret. */
const IDENTIFIER = /^[A-Z]\w{1,63}$/;

/** The first code in the cause chain, since fetch reports every network failure as a `TypeError`, or else the error's name. */
export function getErrorCode(error: unknown): string | undefined {
  const candidates: unknown[] = [];
  for (let cause = error; cause && candidates.length <= MAX_DEPTH; cause = (cause as Error).cause) {
    candidates.push((cause as { code?: unknown }).code);
  }
  candidates.push(Object(error).name);
  return candidates.find((name): name is string => typeof name === "string" && IDENTIFIER.test(name));
}
