// Rate-limited upstreams: limiters, and the header format that reports them.
import { type HeaderFormat, type HeaderFormatName, headerFormats } from "./header-formats.ts";
import {
  type BucketConfig,
  createTokenBucket,
  type FixedWindowConfig,
  createFixedWindow,
  type Limiter,
} from "./limiters.ts";
import type { SimulatedResponse, UniformUpstream } from "./upstreams.ts";

/** A limiter named `tokens` charges a request by its body. Any other charges 1. */
export type Limiters = Record<string, Limiter>;

interface LimitedRequest {
  timeMs: number;
  body?: string;
  /** The service time. */
  serviceMs?: number;
}

export const countTokens = (body: string): number => body.length / 4;

/** Accepts a request only if every limiter would. */
export class LimitEnforcer {
  readonly #limiters: [unit: string, Limiter][];
  readonly #headerFormat: HeaderFormat;
  readonly #rejectionStatus: number;

  constructor(limiters: Limiters, headerFormat: HeaderFormatName, rejectionStatus = 429) {
    this.#limiters = Object.entries(limiters);
    this.#headerFormat = headerFormats[headerFormat];
    this.#rejectionStatus = rejectionStatus;
  }

  getWaitMs(request: LimitedRequest): number {
    let waitMs = 0;
    for (const [unit, limiter] of this.#limiters)
      waitMs = Math.max(waitMs, limiter.getWaitMs(request.timeMs, getCost(request, unit)));
    return waitMs;
  }

  handleRequest(request: LimitedRequest): SimulatedResponse {
    if (this.getWaitMs(request)) return this.reject(request);
    for (const [unit, limiter] of this.#limiters)
      limiter.consume(request.timeMs, getCost(request, unit), request.serviceMs ?? 0);
    return { status: 200, headers: this.#headers(request, 0), serviceMs: request.serviceMs };
  }

  reject(request: LimitedRequest): SimulatedResponse {
    for (const [, limiter] of this.#limiters) limiter.reject?.(request.timeMs);
    return { status: this.#rejectionStatus, headers: this.#headers(request, this.getWaitMs(request) || 1) };
  }

  #headers({ timeMs }: LimitedRequest, wait: number) {
    return this.#headerFormat(wait, () => this.#limiters.map(([unit, limiter]) => [unit, limiter.getQuota!(timeMs)]));
  }
}

const getCost = ({ body = "" }: LimitedRequest, unit: string) => (unit === "tokens" ? countTokens(body) : 1);

/** Windows that follow the clock. The `"ratelimit"` hint reports the quota on every response. */
export interface FixedWindow extends FixedWindowConfig {
  hint: "retry-after" | "ratelimit" | "none";
}

export interface TokenBucket extends BucketConfig {
  hint: "retry-after" | "none";
}

/** One limit on requests, as plain data that can be sent to another process. */
export type LimitConfig = FixedWindow | TokenBucket;

const HEADER_FORMAT_BY_HINT = { "retry-after": "retry-after", ratelimit: "ietf", none: "silent" } as const;

export function createLimitedUpstream(limit: LimitConfig): UniformUpstream {
  const limiter = "windowMs" in limit ? createFixedWindow({ phase: 0, ...limit }) : createTokenBucket(limit);
  const enforcer = new LimitEnforcer({ default: limiter }, HEADER_FORMAT_BY_HINT[limit.hint]);
  return (request) => enforcer.handleRequest(request);
}

/** The minimum time in which `limit` admits `count` requests, measured by polling every millisecond. */
export function getIdealMs(limit: LimitConfig, count: number): number {
  const upstream = createLimitedUpstream({ ...limit, hint: "none" });
  const DAY_MS = 86_400_000;
  let timeMs = 0;
  for (let admitted = 0; admitted < count && timeMs < DAY_MS;) {
    if (upstream({ timeMs }).status === 200) admitted++;
    else timeMs++;
  }
  return timeMs;
}
