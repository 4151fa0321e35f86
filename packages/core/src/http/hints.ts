import { parseDictionary, parseList } from "structured-headers";
import { memoize } from "../base/memoize.ts";
import { normalizeUnit } from "../limit/declared.ts";
import { isConcurrencyQuota, type Quota } from "../limit/limiter.ts";
import { isAwsThrottlingCode } from "./aws.ts";
import { forEachHeader, type HeaderRecord, type HeaderSource } from "./headers.ts";
import { createServerClock, type Hints, readRetryAfter } from "./retry-after.ts";
import { isTimestamp, parseLongestWait, splitHeaderValues } from "./time-values.ts";

/** What a response says of the server's limits. */
export interface Limits {
  readonly quotas: readonly Quota[] | undefined;
  /** The server's name for the limit. */
  readonly bucket: string | undefined;
}

/** A quota, of which a server may report only a part. */
type Reading = Omit<Quota, "remaining" | "reset"> & { remaining: number | undefined; reset: number | undefined };

/** Families such as `x-ratelimit-remaining-tokens`: the same name around a different word is the same quota. */
const FAMILY = /^(.*limit.*-)(remaining|reset(?:-?after|-?time)?)(-.*)?$/;
const WORDS = ["remaining", "limit", "reset-after", "reset", "resettime"];
/** The families that name a unit are those of model APIs, whose reset is the time until a bucket is full. */
const UNIT = /(?:(?:input|output)-)?tokens|requests/;
/** Kong names a quota by its window, and gives no reset beside it. */
const PERIOD = /-(second|minute|hour|day)$/;

/** Reads what a successful response says about the server's limits, if anything. */
export function readQuotas(headers: HeaderSource): Limits | undefined {
  const headerRecord: HeaderRecord = {};
  let isAnnounced = false;
  forEachHeader(headers, (name, value) => {
    const isLimitHeader = name.length > 8 && name.includes("limit");
    isAnnounced ||= isLimitHeader;
    if (isLimitHeader || name === "date" || name === "age") headerRecord[name] = value?.toString();
  });
  return isAnnounced ? getLimits(headerRecord, getReadings(headerRecord, createServerClock(headerRecord))) : undefined;
}

/** Reads the headers of a failed response, in every dialect. */
export function readHints(headerRecord: HeaderRecord, status: number): Hints {
  const { after, isExplicit } = readRetryAfter(headerRecord);
  const readings = getReadings(headerRecord, createServerClock(headerRecord));
  const exhausted = readings.filter(({ remaining }) => remaining === 0);
  // A reset is a wait only if its own quota is exhausted, or if a 429 has no count at all.
  const uncounted = status === 429 ? readings.filter(({ remaining }) => remaining === undefined) : [];
  return {
    after: after ?? getLongestReset(exhausted) ?? getLongestReset(uncounted),
    isExplicit,
    isExhausted: exhausted.length > 0,
    isThrottled: isAwsThrottlingCode(headerRecord["x-amzn-errortype"] ?? ""),
    isGlobal:
      /^true$/i.test(headerRecord["x-ratelimit-global"] ?? "") ||
      /^global$/i.test(headerRecord["x-ratelimit-scope"] ?? ""),
    ...getLimits(headerRecord, readings),
  };
}

/** A bucket has room for one more long before it is full. */
function getLongestReset(readings: Reading[]): number | undefined {
  const waits = readings.flatMap(({ reset, refills, limit, unit }) =>
    reset === undefined || isConcurrencyQuota({ unit }) ? [] : reset / ((refills && limit) || 1),
  );
  return waits.length ? Math.max(...waits) : undefined;
}

function getLimits(headerRecord: HeaderRecord, readings: Reading[]): Limits {
  const quotas = readings.filter(
    (reading): reading is Quota => reading.remaining !== undefined && reading.reset !== undefined,
  );
  return {
    // A cached response reports an outdated quota.
    quotas: quotas.length && !(Number(headerRecord.age) > 0) ? quotas : undefined,
    bucket: headerRecord["x-ratelimit-resource"] ?? headerRecord["x-ratelimit-bucket"],
  };
}

const getReadings = (headerRecord: HeaderRecord, now: () => number): Reading[] =>
  headerRecord.ratelimit
    ? [...readFamilies(headerRecord, now), ...readRateLimitField(headerRecord, now)]
    : readFamilies(headerRecord, now);

/** Returns the smallest of a header's counts. Some servers send -1 for "unknown". */
function parseCount(field: string | undefined): number | undefined {
  let minimum = Infinity;
  for (const text of splitHeaderValues(field)) {
    const value = Number.parseFloat(text);
    if (value >= 0 && value < minimum) minimum = value;
  }
  return minimum < Infinity ? Math.floor(minimum) : undefined;
}

/** The quota that a header belongs to, with the names of its other headers. */
const getFamily = /* @__PURE__ */ memoize((header) => {
  const [, before, , after = ""] = FAMILY.exec(header) ?? [];
  if (!before) return null;
  const name = before + after;
  const unit = UNIT.exec(name)?.[0];
  const [remaining, limit, ...resets] = WORDS.map((word) => before + word + after) as [string, string, ...string[]];
  return { name, unit: unit ?? "requests", refills: !!unit && !PERIOD.test(name), remaining, limit, resets };
});

function readFamilies(headerRecord: HeaderRecord, now: () => number): Reading[] {
  const readings: Reading[] = [];
  for (const header in headerRecord) {
    const family = getFamily(header);
    if (!family || readings.some(({ name }) => name === family.name)) continue;
    let reset: number | undefined;
    const source = family.resets.find(
      (name) => (reset = parseLongestWait(headerRecord[name], 1000, now)) !== undefined,
    );
    readings.push({
      name: family.name,
      unit: family.unit,
      remaining: parseCount(headerRecord[family.remaining]),
      limit: parseCount(headerRecord[family.limit]),
      reset,
      isMoment: isTimestamp(source && headerRecord[source]),
      window: undefined,
      refills: family.refills,
    });
  }
  return readings;
}

/** The IETF `RateLimit` field: a dictionary in draft 7, a list with `r` and `t` in draft 10, with `a` and `w` since. */
function readRateLimitField(headerRecord: HeaderRecord, now: () => number): Reading[] {
  const tryParse = <Result>(parser: (text: string) => Result, field: string | undefined): Result | undefined => {
    try {
      return field ? parser(field.toLowerCase().replace(/ ?([;=]) ?/g, "$1")) : undefined;
    } catch {
      return undefined;
    }
  };
  const toText = (value: unknown) => (typeof value === "number" ? String(value) : undefined);
  const createReading = (
    name: string,
    remaining: unknown,
    reset: unknown,
    limit: unknown,
    window?: unknown,
    unit?: unknown,
  ): Reading => ({
    name,
    unit: typeof unit === "string" ? normalizeUnit(unit) : "requests",
    remaining: parseCount(toText(remaining)),
    limit: parseCount(toText(limit)),
    reset: parseLongestWait(toText(reset), 1000, now),
    isMoment: isTimestamp(toText(reset)),
    window: parseLongestWait(toText(window), 1000, now),
    refills: false,
  });

  if (/^\s*\w+\s*=/.test(headerRecord.ratelimit!)) {
    const members = tryParse(parseDictionary, headerRecord.ratelimit);
    return [createReading("", members?.get("remaining")?.[0], members?.get("reset")?.[0], members?.get("limit")?.[0])];
  }
  const policies = tryParse(parseList, headerRecord["ratelimit-policy"]);
  return (tryParse(parseList, headerRecord.ratelimit) ?? []).map(([item, terms]) => {
    const name = JSON.stringify(item);
    const policy = policies?.find(([other]) => JSON.stringify(other) === name)?.[1];
    const [remaining, reset] = [terms.get("r") ?? terms.get("a"), terms.get("t") ?? terms.get("w")];
    return createReading(name, remaining, reset, policy?.get("q"), policy?.get("w"), policy?.get("qu"));
  });
}
