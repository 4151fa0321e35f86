// Draws what a server does other than succeed. Faults are plain data, so that a failing draw can be printed.
import type { HeaderFormatName } from "../header-formats.ts";
import type { Sampler } from "../sampler.ts";
import type { Call } from "./traffic.ts";

/** A concurrency cap is high enough to serve every call in this time. */
const MAX_CAPPED_JOB_MS = 1_800_000;

/** A fault is counted separately for each value of `per`. With `only`, it applies to that value alone. */
export interface Scope {
  per: "origin" | "method" | "route" | "path" | "tenant" | "operation";
  only?: string | undefined;
}

export interface Rejection {
  status: number;
  retryAfterS?: number | undefined;
}

export type LimitModel =
  | { model: "bucket"; perSecond: number; burst: number }
  | { model: "fixed window" | "sliding window"; limit: number; windowMs: number }
  | { model: "concurrency"; limit: number };

export type Fault =
  | ({ kind: "limit"; headerFormat: HeaderFormatName; status: number } & LimitModel & Scope)
  | ({ kind: "noise"; ratio: number } & Rejection)
  /** Noise for a bounded time. A `ratio` of 1 is an outage. */
  | ({ kind: "episode"; ratio: number; startMs: number; endMs: number } & Rejection & Scope)
  | ({ kind: "poisoned URL"; path: string } & Rejection)
  /** Applies to those of `callCount` consecutive calls that have a body. Each such body is oversized. */
  | ({ kind: "poisoned bodies"; firstIndex: number; callCount: number } & Rejection)
  /** This `ratio` of the successes report an exhausted quota that is not enforced. */
  | { kind: "false quota"; ratio: number; resetS: number };

/** The key under which `call` is counted, or `undefined` if it is outside the scope. */
function getScopeKey({ per, only }: Scope, call: Call): string | undefined {
  const key = per === "origin" ? per : call[per];
  return only === undefined || only === key ? key : undefined;
}

/** The key under which `fault` applies to `call`, or `undefined` if it does not apply. */
export function getFaultKey(fault: Fault, call: Call): string | undefined {
  switch (fault.kind) {
    case "limit":
    case "episode":
      return getScopeKey(fault, call);
    case "poisoned URL":
      return call.path === fault.path ? "poisoned" : undefined;
    case "poisoned bodies": {
      const offset = call.index - fault.firstIndex;
      return call.method !== "GET" && offset >= 0 && offset < fault.callCount ? "poisoned" : undefined;
    }
    default:
      return "origin";
  }
}

function drawScope({ choose }: Sampler, call: Call): Scope {
  const per = choose("origin", "origin", "origin", "method", "route", "path", "tenant", "operation");
  return per === "origin" ? { per } : { per, only: choose(undefined, call[per]) };
}

function drawLimitModel({ logUniform, choose }: Sampler, totalServiceMs: number): LimitModel {
  const model = choose("bucket", "fixed window", "sliding window", "concurrency");
  if (model === "concurrency") {
    return { model, limit: Math.max(Math.floor(logUniform(1, 30)), Math.ceil(totalServiceMs / MAX_CAPPED_JOB_MS)) };
  }
  const perSecond = logUniform(0.5, 50);
  if (model === "bucket") return { model, perSecond, burst: Math.ceil(logUniform(2, 60)) };
  const windowMs = choose(1000, 10_000, 60_000);
  return { model, limit: Math.ceil((perSecond * windowMs) / 1000), windowMs };
}

export function drawFault(sampler: Sampler, calls: Call[], serviceMs: number): Fault {
  const { uniform, logUniform, choose } = sampler;
  const target = choose(...calls);
  const drawTransient = () => ({ status: choose(429, 429, 503, 529), retryAfterS: choose(undefined, undefined, 1, 5) });
  const drawPermanent = () => ({ status: choose(429, 429, 503, 500), retryAfterS: choose(undefined, 20, 86_400) });
  const drawEpisode = (ratio: number, durationMs: number): Fault => {
    const startMs = target.startMs + choose(0, logUniform(100, 20_000));
    const scope = drawScope(sampler, target);
    return { kind: "episode", ratio, startMs, endMs: startMs + durationMs, ...drawTransient(), ...scope };
  };

  switch (choose("limit", "limit", "limit", "noise", "noise", "episode", "outage", "poison", "false quota")) {
    case "limit": {
      const model = drawLimitModel(sampler, calls.length * serviceMs);
      const quotaDialect = model.model === "concurrency" ? "silent" : choose("x-ratelimit", "ietf", "openai");
      const headerFormat = choose("silent", "retry-after", quotaDialect);
      return {
        kind: "limit",
        ...model,
        headerFormat,
        status: choose(429, 429, 429, 503),
        ...drawScope(sampler, target),
      };
    }
    case "noise":
      return {
        kind: "noise",
        ratio: choose(logUniform(0.005, 0.2), 0.8 * uniform(), 0.8 * uniform()),
        ...drawTransient(),
      };
    case "episode":
      return drawEpisode(logUniform(0.2, 0.8), logUniform(3000, 60_000));
    case "outage":
      return drawEpisode(1, logUniform(500, 45_000));
    case "poison":
      return target.method === "GET" || uniform() < 0.25
        ? { kind: "poisoned URL", path: target.path, ...drawPermanent() }
        : { kind: "poisoned bodies", firstIndex: target.index, callCount: choose(1, 4, 12), ...drawPermanent() };
    case "false quota":
      return { kind: "false quota", ratio: choose(1, logUniform(0.01, 0.3)), resetS: Math.ceil(logUniform(2, 3600)) };
  }
}
