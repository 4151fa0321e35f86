import * as fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { normalizeHeaders } from "../../packages/core/src/http/headers.ts";
import { readHints, readQuotas } from "../../packages/core/src/http/hints.ts";

const date = "Sun, 06 Nov 1994 08:49:07 GMT";
const modern = { date: "Fri, 01 Jan 2027 00:00:00 GMT" };
const epoch = Date.UTC(2027, 0, 1) / 1000;
const parseHints = (headers, status = 429) => readHints(normalizeHeaders({ date, ...headers }), status);

describe("Retry-After", () => {
  it.each([
    ["120", 120_000],
    ["0", 0],
    ["2.0", 2000],
    ["64.57", 64_570],
    [".25", 250],
    ["+3", 3000],
    ["  7 ", 7000],
    ['"7"', 7000],
    ["3, 5, 4", 5000],
    ["soon, 5", 5000],
    ["2200000", 2.2e9],
    ["Sun Nov 06 1994 09:50:07 GMT+0100 (Central European Standard Time)", 60_000],
    ["Sun Nov 06 1994 03:50:07 GMT-0500 (Eastern Standard Time)", 60_000],
    ["Sun, 06 Nov 1994 09:50:07 +0100 (CET)", 60_000],
    ["Sun Nov 06 03:50:07 EST 1994", 60_000],
    ["1994-11-06 09:50:07 +0100 CET", 60_000],
    ["1994-11-06 09:50:07+01", 60_000],
    ["1994-11-06T09:50:07+01:00[Europe/Paris]", 60_000],
    ["30s", 30_000],
    ["1H 2m  3.25 s", 3_723_250],
    ["Sun, 06 Nov 1994 08:49:37 GMT", 30_000],
    ["sun, 6 nov 1994 08:49:37 gmt", 30_000],
    ["Sunday, 06-Nov-94 08:49:37 GMT", 30_000],
    ["Sun Nov  6 08:49:37 1994", 30_000],
    ["Sun, 06 Nov 1994 08:49:37", 30_000],
    ["Sun, 06 Nov 1994 08:49:37 UTC", 30_000],
    ["Sun, 06 Nov 1994 09:49:37 +0100", 30_000],
    ["Sun, 06 Nov 1994 03:49:37 EST", 30_000],
    ["Sun, 06 Nov 1994 08:49:37 GMT, Sun, 06 Nov 1994 08:49:47 GMT", 40_000],
    ["1994-11-06T08:49:37Z", 30_000],
    ["1994-11-06t08:49:37z", 30_000],
    ["1994-11-06T08:49:37", 30_000],
    ["1994-11-06T09:49:37.500+01:00", 30_500],
    ["Sun, 06 Nov 1994 08:00:00 GMT", 0],
  ])("reads %j as %d ms, in any time zone", (value, after) => {
    vi.stubEnv("TZ", "Asia/Tokyo");
    expect(parseHints({ "Retry-After": value })).toMatchObject({ after: expect.closeTo(after), isExplicit: true });
    vi.unstubAllEnvs();
  });

  it.each([
    "",
    "soon",
    "-5",
    "1e3",
    "0x10",
    "Infinity",
    "5 apples",
    "in 5s",
    "5sx",
    "May 5",
    "12:30",
    "2027-13-45T99:99",
    "9".repeat(400),
  ])("ignores %j", (value) => {
    expect(parseHints({ "retry-after": value })).toMatchObject({ after: undefined, isExplicit: false });
  });

  it("measures a date against our own clock only when the response has none", () => {
    vi.spyOn(Date, "now").mockReturnValueOnce(Date.parse(date) + 10_000);
    expect(parseHints({ date: "junk", "retry-after": "Sun, 06 Nov 1994 08:49:37 GMT" }).after).toBe(20_000);
  });
});

describe("header formats", () => {
  const exhausted = { "x-ratelimit-remaining": "0" };

  it.each([
    ["OpenAI and Azure", { "retry-after-ms": "1200", "x-ms-retry-after-ms": "5", "retry-after": "9" }, 1200],
    ["Azure", { "retry-after-ms": "junk", "x-ms-retry-after-ms": "1300", "retry-after": "9" }, 1300],
    ["Azure's 0 beside a real wait", { "retry-after-ms": "0", "retry-after": "9" }, 9000],
    ["X-Retry-In", { "x-retry-in": "1.5s" }, 1500],
    ["AWS", { "x-amz-retry-after": "1400" }, 1400],
    ["a month in milliseconds", { "retry-after-ms": "2600000000" }, 2.6e9],
    ["draft 12", { ratelimit: '"default";a=0;w=30' }, 30_000],
    ["draft 10", { ratelimit: '"default";r=0;t=30' }, 30_000],
    ["draft 10, loosely written", { RateLimit: '"Default" ; R = 0 ; T = 30' }, 30_000],
    ["draft 10, two limits", { ratelimit: '"burst";r=0;t=5, "daily";r=9;t=900, "hour";r=0;t=60' }, 60_000],
    ["draft 7", { ratelimit: "limit=100, remaining=0, reset=5" }, 5000],
    ["draft 7, loosely written", { ratelimit: "Limit = 100, Remaining = 0, Reset = 5" }, 5000],
    ["draft 6", { "ratelimit-remaining": "0", "ratelimit-reset": "5" }, 5000],
    ["GitHub", { ...modern, ...exhausted, "x-ratelimit-reset": epoch + 40 }, 40_000],
    ["epoch milliseconds", { ...modern, ...exhausted, "x-ratelimit-reset": epoch * 1000 + 1500 }, 1500],
    ["GitLab", { "ratelimit-remaining": "0", "RateLimit-ResetTime": "Sun, 06 Nov 1994 08:49:37 GMT" }, 30_000],
    [
      "X",
      {
        ...modern,
        "x-rate-limit-remaining": 7,
        "x-rate-limit-reset": epoch + 5,
        "x-user-limit-24hour-remaining": 0,
        "x-user-limit-24hour-reset": epoch + 99,
      },
      99_000,
    ],
    [
      "Discord",
      { ...modern, ...exhausted, "x-ratelimit-reset": epoch + 70.123, "x-ratelimit-reset-after": "64.5" },
      64_500,
    ],
    ["Atlassian", { ...exhausted, "x-ratelimit-reset": "1994-11-06T08:50Z" }, 53_000],
    [
      "OpenAI's buckets",
      {
        "x-ratelimit-remaining-requests": 3,
        "x-ratelimit-reset-requests": "9m",
        "x-ratelimit-remaining-tokens": 0,
        "x-ratelimit-reset-tokens": "6m0s",
      },
      360_000,
    ],
    ["a Go duration", { ...exhausted, "x-ratelimit-reset": "20ms" }, 20],
    [
      "Anthropic",
      {
        "anthropic-ratelimit-input-tokens-remaining": 0,
        "anthropic-ratelimit-input-tokens-reset": "1994-11-06T08:49:10Z",
      },
      3000,
    ],
    ["Reddit", { "x-ratelimit-remaining": "0.4", "x-ratelimit-reset": "583" }, 583_000],
    ["a repeated count", { "x-ratelimit-remaining": ["4", "0", "2"], "x-ratelimit-reset": "3" }, 3000],
    ["an explicit wait beside a reset", { ...exhausted, "x-ratelimit-reset": "60", "retry-after": "1" }, 1000],
  ])("reads %s", (_, headers, after) => {
    expect(parseHints(headers, 503).after).toBe(after);
  });

  it.each([
    ["a reset with quota left", { "x-ratelimit-remaining": "4999", "x-ratelimit-reset": "3600" }],
    [
      "HubSpot's window",
      { "x-hubspot-ratelimit-remaining": "0", "x-hubspot-ratelimit-interval-milliseconds": "10000" },
    ],
    ["Shopify's bucket", { "x-shopify-shop-api-call-limit": "40/40" }],
    ["a malformed RateLimit", { ratelimit: '"default;r=0;t=30' }],
    ["a malformed dictionary", { ratelimit: "remaining=0, reset=5, ((" }],
    ["a RateLimit of strings", { ratelimit: '"default";r="0";t="30"' }],
    ["an unrelated reset", { "x-password-reset": "5" }],
  ])("finds no wait in %s", (_, headers) => {
    expect(parseHints(headers).after).toBeUndefined();
  });

  it("takes a reset with no count as a wait only on a 429, and only if no bucket is empty", () => {
    const headers = { "x-ratelimit-remaining": "-1", "x-ratelimit-reset": "8" };
    expect(parseHints(headers)).toMatchObject({ after: 8000, isExhausted: false, quotas: undefined });
    expect(parseHints(headers, 503).after).toBeUndefined();
    expect(parseHints({ ...headers, ratelimit: "a;r=0;t=2" })).toMatchObject({ after: 2000, isExhausted: true });
  });
});

describe("quotas", () => {
  it("are each read, with their own policy", () => {
    const headers = {
      ratelimit: "daily;r=900;t=5000, burst;r=4;t=2",
      "ratelimit-policy": 'daily;q=1000;w=86400;qu="Input_Tokens", burst;q=10;w=3',
    };
    expect(parseHints(headers, 200).quotas).toMatchObject([
      { unit: "input-tokens", remaining: 900, reset: 5_000_000, limit: 1000, window: 86_400_000 },
      { unit: "requests", remaining: 4, reset: 2000, limit: 10, window: 3000 },
    ]);
  });

  it("are buckets of a unit where the header names one", () => {
    const headers = { "x-ratelimit-remaining-tokens": "7", "x-ratelimit-reset-tokens": "6s" };
    expect(parseHints(headers, 200).quotas).toMatchObject([
      { unit: "tokens", remaining: 7, reset: 6000, refills: true },
    ]);
  });

  it.each([
    [{ ratelimit: "limit=100, remaining=50, reset=5" }],
    [{ "x-ratelimit-limit": "100, 100;w=60", "x-ratelimit-remaining": "50", "x-ratelimit-reset": "5", age: "0" }],
  ])("are read from %j, on a rejection or a success", (headers) => {
    for (const { quotas } of [parseHints(headers), readQuotas(headers), readQuotas(new Headers(headers))]) {
      expect(quotas).toMatchObject([{ unit: "requests", remaining: 50, reset: 5000, limit: 100, refills: false }]);
    }
  });

  it("are not looked for in ordinary headers, or trusted from a cache", () => {
    const headers = { "content-length": "1", etag: "1" };
    expect([readQuotas(headers), readQuotas(new Headers(headers))]).toEqual([undefined, undefined]);
    expect(readQuotas({ ratelimit: "a;r=0;t=5", age: "3" }).quotas).toBeUndefined();
  });
});

it("never throws, and never gives a negative or non-finite number, on any text", async () => {
  const names = [
    "date",
    "retry-after",
    "retry-after-ms",
    "ratelimit",
    "ratelimit-policy",
    "x-ratelimit-reset",
    "x-ratelimit-remaining",
    "x-ratelimit-limit",
  ];
  const piece = fc.constantFrom(
    "0",
    "9".repeat(90),
    "-",
    ".",
    ",",
    ";",
    "=",
    " ",
    '"',
    "r=0",
    "t=",
    "a",
    "h",
    "ms",
    "Nov",
    "2027-01-01",
    "T",
    "08:49",
    "reset=",
  );
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.double().map(String),
    fc.array(piece).map((pieces) => pieces.join("")),
  );
  const property = fc.property(fc.dictionary(fc.constantFrom(...names), text), (headers) => {
    const { after, quotas = [] } = readHints(headers, 429);
    const numbers = quotas.flatMap(({ remaining, limit, reset, window }) => [remaining, limit, reset, window]);
    return [after, ...numbers].every((value) => value === undefined || (value >= 0 && value < Infinity));
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});
