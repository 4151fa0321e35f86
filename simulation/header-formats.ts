// The header formats in which servers report their limits.
import type { QuotaState } from "./limiters.ts";

type HeaderFields = Record<string, string>;

/** Returns headers from `waitMs`, which is 0 for an accepted request, and from each unit's quota state. */
export type HeaderFormat = (waitMs: number, getQuotas: () => [unit: string, QuotaState][]) => HeaderFields;

const formatSeconds = (ms: number) => String(Math.ceil(ms / 1000));
const formatDuration = (ms: number) => (ms < 1000 ? `${Math.ceil(ms)}ms` : `${(ms / 1000).toFixed(3)}s`);
const formatTimestamp = (ms: number) =>
  new Date(Math.ceil((Date.now() + ms) / 1000) * 1000).toISOString().replace(".000", "");
const getRetryAfter = (waitMs: number): HeaderFields => (waitMs ? { "retry-after": formatSeconds(waitMs) } : {});

const createPerUnitFormat =
  (getFields: (unit: string, quota: QuotaState) => HeaderFields): HeaderFormat =>
  (waitMs, getQuotas) =>
    Object.assign(getRetryAfter(waitMs), ...getQuotas().map(([unit, quota]) => getFields(unit, quota)));

const openaiQuotas = createPerUnitFormat((unit, { limit, remaining, reset }) => ({
  [`x-ratelimit-limit-${unit}`]: String(limit),
  [`x-ratelimit-remaining-${unit}`]: String(remaining),
  [`x-ratelimit-reset-${unit}`]: formatDuration(reset),
}));

export const headerFormats = {
  silent: () => ({}),
  "retry-after": getRetryAfter,
  "always 5 s": (waitMs) => getRetryAfter(waitMs && 5000),
  "x-ratelimit": createPerUnitFormat((_unit, { limit, remaining, reset }) => ({
    "x-ratelimit-limit": String(limit),
    "x-ratelimit-remaining": String(remaining),
    "x-ratelimit-reset": formatSeconds(Date.now() + reset),
  })),
  ietf(waitMs, getQuotas) {
    const quotas = getQuotas();
    const formatList = (parameters: (quota: QuotaState) => string) =>
      quotas.map(([unit, quota]) => `"${unit}";${parameters(quota)}`).join(", ");
    return {
      ...getRetryAfter(waitMs),
      "ratelimit-policy": formatList(({ limit, window }) => `q=${limit}${window ? `;w=${window / 1000}` : ""}`),
      ratelimit: formatList(({ remaining, reset }) => `r=${remaining};t=${formatSeconds(reset)}`),
    };
  },
  openai: (waitMs, getQuotas) => ({
    ...openaiQuotas(waitMs, getQuotas),
    ...(waitMs > 0 && { "retry-after-ms": String(Math.ceil(waitMs)) }),
  }),
  anthropic: createPerUnitFormat((unit, { limit, remaining, reset }) => ({
    [`anthropic-ratelimit-${unit}-limit`]: String(limit),
    [`anthropic-ratelimit-${unit}-remaining`]: String(
      unit === "tokens" ? Math.round(remaining / 1000) * 1000 : remaining,
    ),
    [`anthropic-ratelimit-${unit}-reset`]: formatTimestamp(reset),
  })),
} satisfies Record<string, HeaderFormat>;

export type HeaderFormatName = keyof typeof headerFormats;
