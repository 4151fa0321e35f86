// The limits and jobs that several families draw.
import type { ClientSettings } from "../client-factory.ts";
import type { HeaderFormatName } from "../header-formats.ts";
import type { Limiters } from "../rate-limited-upstream.ts";
import { type BucketConfig, createTokenBucket, type FixedWindowConfig, type Limiter } from "../limiters.ts";
import type { Sampler } from "../sampler.ts";

export interface Job {
  calls: number;
  /** The mean service time. */
  serviceMs: number;
  /** The default, `calls`, is a `Promise.all`. */
  workerCount?: number;
  /** Replaces the worker pool with Poisson arrivals. */
  arrivalsPerSecond?: number;
  /** Makes each call a POST, of this many tokens on average. */
  meanTokens?: number;
}

/** One server, and one job to do against it. */
export interface Sample extends Job, ClientSettings {
  createLimiters(): Limiters;
  headerFormat: HeaderFormatName;
  /** The status of a rejection. @default 429 */
  status?: number;
  /** The fraction of requests that is rejected at random. */
  noiseRatio?: number;
}

export const MAX_CALLS = 4000;

interface JobRate {
  perSecond: number;
  burst?: number;
  seconds?: number;
  serviceMs?: number;
}

/** A job that takes about `seconds` at `perSecond`, after `burst` calls. It is a `Promise.all` or a pool of workers. */
export function drawJob(sampler: Sampler, rate: JobRate): Job {
  const {
    perSecond,
    burst = 0,
    seconds = sampler.logUniform(10, 200),
    serviceMs = sampler.logUniform(10, 1500),
  } = rate;
  const calls = Math.min(MAX_CALLS, Math.ceil(burst + perSecond * seconds));
  const minWorkerCount = Math.ceil((perSecond * (serviceMs + 100)) / 1000);
  return {
    calls,
    serviceMs,
    workerCount: sampler.choose(calls, Math.max(8, Math.ceil(minWorkerCount * sampler.logUniform(2, 10)))),
  };
}

export function describeBucket(config: BucketConfig) {
  return { config, createLimiters: () => ({ requests: createTokenBucket(config) }), knownLimits: { requests: config } };
}

export function drawBucket(sampler: Sampler, seconds?: number, serviceMs?: number) {
  const perSecond = sampler.logUniform(2, 200);
  const burst = Math.max(3, Math.round(perSecond * sampler.logUniform(0.2, 5)));
  return { ...describeBucket({ perSecond, burst }), ...drawJob(sampler, { perSecond, burst, seconds, serviceMs }) };
}

export function drawWindow(sampler: Sampler, createLimiter: (config: FixedWindowConfig) => Limiter) {
  const windowMs = sampler.choose(1000, 1000, 10_000, 60_000);
  const limit = Math.ceil(sampler.logUniform(10, windowMs === 1000 ? 150 : 500));
  const config = { limit, windowMs, phase: sampler.choose(undefined, Math.floor(sampler.uniform() * windowMs)) };
  const perSecond = (limit * 1000) / windowMs;
  const job = drawJob(sampler, { perSecond, seconds: Math.max(sampler.logUniform(10, 200), (4 * windowMs) / 1000) });
  return {
    config,
    createLimiters: () => ({ requests: createLimiter(config) }),
    knownLimits: { requests: { perSecond, windowMs } },
    ...job,
  };
}

/** Requests and tokens a minute, refilled evenly. */
export function drawModelApi(sampler: Sampler) {
  const rpm = sampler.choose(60, 500, 1000);
  const meanTokens = Math.round(sampler.logUniform(300, 3000));
  const tpm = Math.round((rpm * meanTokens * sampler.logUniform(0.1, 1.5)) / 1000) * 1000 + 10 * meanTokens;
  const knownLimits = { requests: { perSecond: rpm / 60, burst: rpm }, tokens: { perSecond: tpm / 60, burst: tpm } };
  const perSecond = Math.min(rpm, tpm / meanTokens) / 60;
  return {
    config: { rpm, tpm },
    createLimiters: () => ({
      requests: createTokenBucket(knownLimits.requests),
      tokens: createTokenBucket(knownLimits.tokens),
    }),
    knownLimits,
    meanTokens,
    headerFormat: sampler.choose("openai", "anthropic"),
    ...drawJob(sampler, {
      perSecond,
      burst: perSecond * 60,
      seconds: sampler.logUniform(60, 240),
      serviceMs: sampler.logUniform(1000, 12_000),
    }),
  };
}
