/** Headers in any shape that a host takes: `Headers`, pairs, a flat list of names and values, or an object. */
export type HeaderSource = Iterable<unknown> | Readonly<Record<string, unknown>>;

/** Headers by lower-case name, with repeats joined. */
export type HeaderRecord = Record<string, string | undefined>;

/** A polluted `Object.prototype` makes no object iterable. */
export const isIterable = (value: object): value is Iterable<unknown> =>
  Symbol.iterator in value && value[Symbol.iterator] !== (Object.prototype as Iterable<unknown>)[Symbol.iterator];

/** Tests the tag, since it may come from another copy of undici. */
const isHeaders = (source: HeaderSource | undefined): source is Headers =>
  (source as { [Symbol.toStringTag]?: string } | undefined)?.[Symbol.toStringTag] === "Headers";

export function forEachHeader(source: HeaderSource | undefined, visit: (name: string, value: unknown) => void): void {
  if (!source || typeof source !== "object") return;
  if (!isIterable(source)) for (const name of Object.keys(source)) visit(name, source[name]);
  else if (Array.isArray(source) && typeof source[0] === "string") {
    for (let index = 0; index < source.length; index += 2) visit(String(source[index]), source[index + 1]);
  } else {
    for (const pair of source) {
      // The host rejects a malformed pair with its own error.
      const [name, value] = (typeof pair === "object" && pair ? pair : []) as unknown[];
      if (name !== undefined) visit(String(name), value);
    }
  }
}

const toHeaderValue = (value: unknown): string => String(value ?? "").trim();

export function normalizeHeaders(source: HeaderSource | undefined): HeaderRecord {
  const record: HeaderRecord = Object.create(null);
  forEachHeader(source, (originalName, value) => {
    if (value === undefined) return;
    const name = originalName.toLowerCase();
    const separator = name === "cookie" ? "; " : ", ";
    const text = Array.isArray(value) ? value.map(toHeaderValue).join(separator) : toHeaderValue(value);
    record[name] = name in record ? record[name] + separator + text : text;
  });
  return record;
}

export function toHeaders(source: HeaderSource | undefined): Headers {
  const headers = new Headers();
  for (const [name, value] of Object.entries(normalizeHeaders(source))) {
    try {
      headers.set(name, value!);
    } catch {
      // The host rejects an invalid header with its own error. This error would quote the value, which may be a secret.
    }
  }
  return headers;
}

function copyMutable(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copyMutable);
  return value instanceof Date ? new Date(value) : value instanceof URL ? new URL(value) : value;
}

/** Returns a copy in the same shape, which the caller's later changes do not affect. */
export function copyHeaders(source: HeaderSource | undefined): HeaderSource | undefined {
  if (!source || typeof source !== "object") return source;
  if (!isIterable(source)) {
    const copy = { ...source };
    for (const name in copy) if (typeof copy[name] === "object") copy[name] = copyMutable(copy[name]);
    return copy;
  }
  // Only its own class can copy the letter case of its names.
  if (isHeaders(source)) return new (source.constructor as typeof Headers)(source);
  return Array.from(source, copyMutable);
}

/** Returns a copy with some headers removed and others added. Names keep their letter case, on which some servers depend. */
export function mergeHeaders(
  source: HeaderSource | undefined,
  added?: HeaderSource,
  ...removed: string[]
): HeaderSource {
  const originalNames: HeaderRecord = Object.create(null);
  for (const each of [source, added]) forEachHeader(each, (name) => (originalNames[name.toLowerCase()] = name));
  const restoreCase = (record: HeaderRecord) =>
    Object.entries(record).map(([name, value]) => [originalNames[name]!, value!] as const);
  if (isHeaders(source)) {
    const copy = copyHeaders(source) as Headers;
    for (const name of removed) copy.delete(name);
    for (const [name, value] of restoreCase(normalizeHeaders(added))) copy.set(name, value);
    return copy;
  }
  const kept = normalizeHeaders(source);
  for (const name of removed) delete kept[name];
  return Object.fromEntries(restoreCase({ ...kept, ...normalizeHeaders(added) }));
}
