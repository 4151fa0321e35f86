// The sweep: kinds of limit, each of which draws servers and jobs at random.
import { countTokens } from "../rate-limited-upstream.ts";
import {
  createBlockingLimiter,
  createTokenBucket,
  createConcurrencyCap,
  createFixedWindow,
  createSlidingWindow,
  createUnlimited,
} from "../limiters.ts";
import type { Sampler } from "../sampler.ts";
import { drawBucket, drawJob, drawModelApi, drawWindow, describeBucket, MAX_CALLS, type Sample } from "./draw.ts";
import { defineFamily, type Family } from "./sweep.ts";

const drawHintDialect = (sampler: Sampler) => ({ headerFormat: sampler.choose("retry-after", "silent") });
const drawQuotaDialect = (sampler: Sampler) => ({ headerFormat: sampler.choose("x-ratelimit", "ietf") });
const noLimit = { createLimiters: () => ({ requests: createUnlimited() }), headerFormat: "silent" } as const;

function drawConcurrencyCap(sampler: Sampler): Sample {
  const limit = Math.round(sampler.logUniform(2, 50));
  const serviceMs = sampler.logUniform(200, 8000);
  const seconds = Math.max(sampler.logUniform(20, 200), serviceMs / 50);
  return {
    createLimiters: () => ({ requests: createConcurrencyCap({ limit }) }),
    knownLimits: { requests: { concurrent: limit } },
    ...drawJob(sampler, { perSecond: (limit * 1000) / serviceMs, serviceMs, seconds }),
    status: sampler.choose(429, 429, 503),
    headerFormat: "silent",
  };
}

function drawChangingBucket(sampler: Sampler): Sample {
  const { config, ...job } = drawBucket(sampler, sampler.logUniform(60, 200));
  const change = { factor: sampler.choose(0.3, 0.5, 2, 4), atMs: (job.calls / config.perSecond) * 300 };
  return { ...job, ...describeBucket({ ...config, change }), knownLimits: undefined, ...drawHintDialect(sampler) };
}

function drawRandomRejections(sampler: Sampler): Sample {
  const workerCount = Math.ceil(sampler.logUniform(10, 100));
  return {
    ...noLimit,
    workerCount,
    calls: workerCount * 40,
    serviceMs: sampler.logUniform(50, 1000),
    noiseRatio: sampler.logUniform(0.001, 0.03),
  };
}

function drawNoisyBucket(sampler: Sampler): Sample {
  const noiseRatio = sampler.logUniform(0.1, 0.3);
  const sample = drawBucket(sampler, sampler.logUniform(100, 300), sampler.logUniform(10, 300));
  return { ...sample, workerCount: sample.calls, noiseRatio, headerFormat: "silent" };
}

function drawBlockingBucket(sampler: Sampler): Sample {
  const sample = drawBucket(sampler, sampler.logUniform(120, 400));
  const blockMs = sampler.choose(2000, 5000, 10_000);
  return {
    ...sample,
    createLimiters: () => ({ requests: createBlockingLimiter(createTokenBucket(sample.config), blockMs) }),
    headerFormat: "retry-after",
  };
}

function drawLongBatch(sampler: Sampler): Sample {
  const perSecond = sampler.logUniform(0.5, 4);
  const { calls, serviceMs } = drawJob(sampler, { perSecond, seconds: sampler.logUniform(600, 2400) });
  return {
    ...describeBucket({ perSecond, burst: Math.ceil(sampler.logUniform(5, 60)) }),
    calls,
    serviceMs,
    ...drawHintDialect(sampler),
  };
}

function drawOverload(sampler: Sampler): Sample {
  const perSecond = sampler.logUniform(5, 30);
  const arrivalsPerSecond = perSecond * sampler.logUniform(1.2, 2);
  const job = { calls: Math.ceil(arrivalsPerSecond * 120), arrivalsPerSecond, serviceMs: 50 };
  return { ...describeBucket({ perSecond, burst: 20 }), ...job, ...drawHintDialect(sampler) };
}

/** The server blocks a client for 30 s at any breach, so the limit must be kept exactly. */
function drawDeclaredWindow(sampler: Sampler): Sample {
  const createLimiter = sampler.choose(createFixedWindow, createSlidingWindow);
  const sample = drawWindow(sampler, ({ limit, windowMs }) =>
    createBlockingLimiter(createLimiter({ limit, windowMs }), 30_000),
  );
  return {
    ...sample,
    headerFormat: "silent",
    options: { limit: { max: sample.config.limit, per: sample.config.windowMs } },
  };
}

function drawDeclaredBucket(sampler: Sampler): Sample {
  const sample = drawBucket(sampler);
  const { perSecond, burst } = sample.config;
  return { ...sample, headerFormat: "silent", options: { limit: { max: perSecond, per: 1000, burst } } };
}

function drawDeclaredTokens(sampler: Sampler): Sample {
  const sample = drawModelApi(sampler);
  const { rpm, tpm } = sample.config;
  const limit = [
    { max: rpm, per: 60_000, burst: rpm },
    { max: tpm, per: 60_000, burst: tpm, unit: "tokens" },
  ];
  return { ...sample, options: { limit, cost: ({ body }) => ({ tokens: countTokens(String(body)) }) } };
}

const learned = { lostPct: 0, timeVsIdeal: 1.1, worstTimeVsIdeal: 1.5, rejectedPerCall: 0.12 };
const announced = { ...learned, rejectedPerCall: 0.1 };
const declared = { lostPct: 0, timeVsIdeal: 1.05, worstTimeVsIdeal: 1.15, rejectedPerCall: 0.005 };

export const sweepCases: Family[] = [
  defineFamily("bucket", (sampler) => ({ ...drawBucket(sampler), ...drawHintDialect(sampler) }), learned),
  defineFamily(
    "short batch",
    (sampler) => ({ ...drawBucket(sampler, sampler.logUniform(4, 15)), ...drawHintDialect(sampler) }),
    {
      ...learned,
      timeVsIdeal: 1.2,
      worstTimeVsIdeal: 1.8,
      rejectedPerCall: 0.2,
    },
  ),
  defineFamily(
    "overstated Retry-After",
    (sampler) => ({ ...drawBucket(sampler, sampler.logUniform(100, 300)), headerFormat: "always 5 s" }),
    { ...learned, timeVsIdeal: 1.5, worstTimeVsIdeal: 2.5 },
  ),
  defineFamily(
    "fixed window",
    (sampler) => ({ ...drawWindow(sampler, createFixedWindow), ...drawHintDialect(sampler) }),
    {
      ...learned,
      timeVsIdeal: 1.12,
    },
  ),
  defineFamily(
    "sliding window",
    (sampler) => ({ ...drawWindow(sampler, createSlidingWindow), ...drawHintDialect(sampler) }),
    learned,
  ),
  defineFamily(
    "rejections count",
    (sampler) => ({
      ...drawWindow(sampler, (config) => createSlidingWindow({ ...config, countsRejections: true })),
      ...drawHintDialect(sampler),
    }),
    { ...learned, timeVsIdeal: 1.25, worstTimeVsIdeal: 1.8 },
  ),
  defineFamily(
    "rejected with 503",
    (sampler) => ({ ...drawBucket(sampler), status: 503, headerFormat: "silent" }),
    learned,
  ),
  defineFamily("concurrency cap", drawConcurrencyCap, { ...learned, timeVsIdeal: 1.12 }),
  defineFamily(
    "announced window",
    (sampler) => ({
      ...drawWindow(sampler, sampler.choose(createFixedWindow, createFixedWindow, createSlidingWindow)),
      ...drawQuotaDialect(sampler),
    }),
    announced,
  ),
  defineFamily("announced bucket", (sampler) => ({ ...drawBucket(sampler), ...drawQuotaDialect(sampler) }), announced),
  defineFamily("requests and tokens", drawModelApi, { ...announced, timeVsIdeal: 1.06, worstTimeVsIdeal: 1.2 }),
  defineFamily("the limit changes", drawChangingBucket, { ...learned, timeVsIdeal: 1.15 }),
  defineFamily("rare random 429s", drawRandomRejections, { lostPct: 0, timeVsIdeal: 1.1, worstTimeVsIdeal: 1.5 }),
  defineFamily("a limit and random 429s", drawNoisyBucket, {
    lostPct: 0.1,
    timeVsIdeal: 1.25,
    worstTimeVsIdeal: 1.8,
    rejectedPerCall: 0.5,
  }),
  defineFamily("a block after each breach", drawBlockingBucket, {
    ...learned,
    timeVsIdeal: 1.6,
    worstTimeVsIdeal: 2.5,
  }),
  defineFamily("long batch", drawLongBatch, { ...learned, timeVsIdeal: 1.05, worstTimeVsIdeal: 1.2 }),
  defineFamily("overload", drawOverload, { ...learned, latePct: 50 }),
  defineFamily(
    "no limit",
    (sampler) => ({
      ...noLimit,
      calls: Math.ceil(sampler.logUniform(20, MAX_CALLS)),
      serviceMs: sampler.logUniform(20, 10_000),
    }),
    { lostPct: 0, worstAddedS: 1 },
  ),

  defineFamily("declared window", drawDeclaredWindow, { ...declared, timeVsIdeal: 1.08 }),
  defineFamily("declared bucket", drawDeclaredBucket, declared),
  defineFamily("declared tokens", drawDeclaredTokens, declared),
];
