// The shapes in which servers write a timestamp or a duration. One header name can carry any of them.

import { memoize } from "../base/memoize.ts";

const NUMBER = /^\+?(\d+(\.\d*)?|\.\d+)$/;
const DURATION = /^(\d+(\.\d+)? ?(h|ms|m|[nuµμ]s|s) ?)+$/i;
const DURATION_PART = /([\d.]+) ?([^\d. ]+)/g;
/** Go writes smaller units too, which count as 0. */
const UNITS: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 };
/** `Date.parse` finds a date in almost anything, so it only gets text that has a day and a time. */
const DATE = /(\d{4}-\d\d-\d\d|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec).*\d:\d\d/i;
const ZONE = /(?<![a-z])(z|gmt|utc?|[ecmp][sd]t)(?![a-z])|:\d\d(\.\d+)? ?[+-]\d\d:?\d\d/i;
/** JavaScript, Java and Go follow an offset with the zone's name, and Postgres leaves out its minutes. */
const ZONE_NAME = / ?[([].*| [a-z]{3,5}$(?<=[+-]\d{4} [a-z]+)/i;
const OFFSET_IN_HOURS = /:\d\d(\.\d+)?[+-]\d\d$/;
/** No wait is 31 years long, so larger numbers are timestamps: in seconds, and from a thousand times this in ms. */
const MIN_EPOCH_SECONDS = 1e9;
const MAX_VALUE_LENGTH = 100;
const ONE_WORD = /^[\w.]+$/;

/** Splits a header that may have been repeated. The comma after a weekday belongs to its date. */
export function splitHeaderValues(field: string | undefined): string[] {
  if (!field) return [];
  if (field.length <= MAX_VALUE_LENGTH && ONE_WORD.test(field)) return [field];
  return field
    .replace(/\b(mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},/gi, "")
    .split(",")
    .map((value) => value.replaceAll('"', "").replace(/\s+/g, " ").trim())
    .filter((value) => value && value.length <= MAX_VALUE_LENGTH);
}

/** Milliseconds since 1970, or NaN. A date with no zone is UTC. */
export const parseDate: (field: string) => number = /* @__PURE__ */ memoize((field) => {
  const [given = ""] = splitHeaderValues(field);
  const text = given.replace(ZONE_NAME, "").replace(OFFSET_IN_HOURS, "$&:00");
  if (!DATE.test(text)) return Number.NaN;
  return Date.parse(text.toUpperCase() + (ZONE.test(text) ? "" : /^\d{4}-/.test(text) ? "Z" : " GMT"));
});

function parseWait(text: string, unit: number, now: () => number): number {
  if (NUMBER.test(text)) {
    const number = Number(text);
    if (number < MIN_EPOCH_SECONDS || unit === 1) return number * unit;
    return (number < MIN_EPOCH_SECONDS * 1000 ? number * 1000 : number) - now();
  }
  if (!DURATION.test(text)) return parseDate(text) - now();
  let sum = 0;
  for (let part; (part = DURATION_PART.exec(text));) sum += Number(part[1]) * (UNITS[part[2]!.toLowerCase()] ?? 0);
  return sum;
}

/** Returns the longest wait in a header, in milliseconds from `now`. `unit` is what a bare number counts. */
export function parseLongestWait(field: string | undefined, unit: number, now: () => number): number | undefined {
  let longest = -Infinity;
  for (const text of splitHeaderValues(field)) {
    const wait = parseWait(text, unit, now);
    if (wait > longest) longest = wait;
  }
  return longest === -Infinity ? undefined : Math.min(Math.max(0, longest), Number.MAX_SAFE_INTEGER);
}

/** Whether a header is a timestamp, as opposed to a duration. */
export const isTimestamp = (field: string | undefined): boolean =>
  !!field && (Number.parseFloat(field) >= MIN_EPOCH_SECONDS || field.includes(":"));
