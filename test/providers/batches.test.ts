// Whole jobs in virtual time, through the providers' SDKs.
import Anthropic from "@anthropic-ai/sdk";
import { createGraphQLClient } from "@shopify/graphql-client";
import { createBackoffFetch } from "backoff-fetch";
import { anthropic, openai, shopify } from "backoff-fetch/providers";
import OpenAI from "openai";
import { expect, test } from "vitest";
import { inVirtualTime, getTimeMs, createSeededRandom, sleep } from "../../simulation/clock.ts";
import { headerFormats } from "../../simulation/header-formats.ts";
import { createTokenBucket } from "../../simulation/limiters.ts";
import { createText } from "./support.ts";

const DAY = 86_400_000;
const SDK = { baseURL: "https://api.test/v1", apiKey: "fake", maxRetries: 0, timeout: DAY };
const createMinuteBucket = (limit) => createTokenBucket({ perSecond: limit / 60, burst: limit });
const drawLogUniform = (random, min, max) => Math.round(min * (max / min) ** random());
const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);
/** The minimum time in which a bucket that starts full admits `amount`. */
const getIdealMs = (amount, limit) => ((amount - limit) / limit) * 60_000;

/** A `fetch` whose requests reach `respond` after 10 to 30 ms, and whose successes take about `workMs`. */
function createUpstream(random, workMs, respond) {
  return async (_url, { body }) => {
    await sleep(10 + 20 * random());
    const [status, result, headers] = respond(JSON.parse(body));
    await sleep(status === 200 && !result.errors ? workMs * (0.5 + random()) : 20);
    return Response.json(result, { status, headers });
  };
}

/** Takes a cost from every bucket or from none, and gives the wait and the headers. */
function chargeBuckets(buckets, cost, dialect) {
  const entries = Object.entries(buckets);
  const wait = Math.max(...entries.map(([unit, limiter]) => limiter.getWaitMs(getTimeMs(), cost[unit])));
  if (!wait) for (const [unit, limiter] of entries) limiter.consume(getTimeMs(), cost[unit]);
  return {
    wait,
    headers: dialect(wait, () => entries.map(([unit, limiter]) => [unit, limiter.getQuota(getTimeMs())])),
  };
}

const runBatch = (seed, calls) =>
  inVirtualTime(seed, async () => ({ results: await Promise.all(calls()), elapsedMs: getTimeMs() }), DAY);

const SIZES = {
  "mostly short": (random) => drawLogUniform(random, 100, 20_000),
  even: (random) => 100 + Math.round(19_900 * random()),
};

test.each(Object.keys(SIZES).flatMap((sizes) => [1, 2, 3, 4, 6].map((seed) => [sizes, seed])))(
  "OpenAI: 300 prompts of %s sizes, three too large, lose no valid one, within 1.06 of the ideal (seed %i)",
  async (spread, seed) => {
    const random = createSeededRandom(seed);
    const sizes = Array.from({ length: 300 }, () => SIZES[spread](random));
    for (const from of [0, 10, 150]) sizes[from + Math.floor(random() * 10)] = 31_000 + Math.round(random() * 20_000);
    const buckets = { requests: createMinuteBucket(500), tokens: createMinuteBucket(30_000) };
    const fetch = createUpstream(random, 2000, ({ messages }) => {
      const tokens = messages[0].content.length / 4;
      // A rejection counts as a request, and has its wait only in the message.
      const { wait, headers } = chargeBuckets(buckets, { requests: 1, tokens }, (_, read) =>
        headerFormats.openai(0, read),
      );
      if (!wait) return [200, { usage: { prompt_tokens: tokens } }, headers];
      buckets.requests.consume(getTimeMs(), 1);
      const message =
        tokens > 30_000 ? "Request too large for gpt-test" : `Please try again in ${(wait / 1000).toFixed(3)}s.`;
      return [429, { error: { message, type: "tokens", code: "rate_limit_exceeded" } }, headers];
    });

    const { results, elapsedMs } = await runBatch(seed, () => {
      const sdk = new OpenAI({ ...SDK, fetch: createBackoffFetch(openai({ fetch })) });
      return sizes.map((size) =>
        sdk.chat.completions
          .create({ model: "gpt-test", messages: [{ role: "user", content: createText(size) }] })
          .then(
            ({ usage }) => usage.prompt_tokens,
            ({ message }) => message,
          ),
      );
    });

    const ratio = elapsedMs / getIdealMs(sum(sizes.filter((size) => size <= 30_000)), 30_000);
    expect(results).toEqual(sizes.map((size) => (size > 30_000 ? "429 Request too large for gpt-test" : size)));
    expect(ratio).toBeLessThan(1.06);
  },
);

test.each([
  ["input", 200],
  ["output", 2000],
])("Anthropic: 200 prompts that are limited by their %s lose none", async (_, meanOutputTokens) => {
  const random = createSeededRandom(1);
  const jobs = Array.from({ length: 200 }, () => ({
    requests: 1,
    "input-tokens": drawLogUniform(random, 100, 20_000),
    "output-tokens": Math.round(meanOutputTokens * (0.5 + random())),
  }));
  const limits = { requests: 50, "input-tokens": 30_000, "output-tokens": 8000 };
  const buckets = Object.fromEntries(Object.entries(limits).map(([unit, limit]) => [unit, createMinuteBucket(limit)]));
  const fetch = createUpstream(random, 2000, ({ metadata }) => {
    const job = jobs[metadata.user_id];
    // A reply's length is not known in advance, so it needs only one token to start.
    const { wait, headers } = chargeBuckets(buckets, { ...job, "output-tokens": 1 }, headerFormats.anthropic);
    if (!wait) setTimeout(() => buckets["output-tokens"].consume(getTimeMs(), job["output-tokens"] - 1), 1000);
    return wait ? [429, { error: { type: "rate_limit_error" } }, headers] : [200, { id: "done" }, headers];
  });

  const { results, elapsedMs } = await runBatch(1, () => {
    const sdk = new Anthropic({ ...SDK, authToken: null, fetch: createBackoffFetch(anthropic({ fetch })) });
    return jobs.map((job, index) => {
      const messages = [{ role: "user", content: createText(job["input-tokens"]) }];
      const metadata = { user_id: String(index) };
      return sdk.messages
        .create({ model: "claude-test", max_tokens: 4096, messages, metadata })
        .catch((error) => error);
    });
  });

  const ideal = Math.max(
    ...Object.entries(limits).map(([unit, limit]) => getIdealMs(sum(jobs.map((job) => job[unit])), limit)),
  );
  expect(results.filter(({ id }) => id !== "done")).toEqual([]);
  expect(elapsedMs / ideal).toBeLessThan(1.06);
});

test.each([
  ["of one cost", () => 52, {}],
  ["of mixed costs, with more retries,", (random) => drawLogUniform(random, 10, 500), { retries: 50 }],
])("Shopify: 300 mutations %s each run once", async (_, drawCost, options) => {
  const random = createSeededRandom(1);
  const costs = Array.from({ length: 300 }, () => drawCost(random));
  const points = createTokenBucket({ perSecond: 100, burst: 2000 });
  const applied = [];
  const fetch = createUpstream(random, 200, ({ variables: { index } }) => {
    if (!chargeBuckets({ points }, { points: costs[index] }, headerFormats.silent).wait)
      return [200, { data: applied.push(index) }];
    const throttleStatus = {
      maximumAvailable: 2000,
      currentlyAvailable: points.getQuota(getTimeMs()).remaining,
      restoreRate: 100,
    };
    const cost = { requestedQueryCost: costs[index], throttleStatus };
    return [200, { errors: [{ extensions: { code: "THROTTLED" } }], extensions: { cost } }];
  });

  const { elapsedMs } = await runBatch(1, () => {
    const customFetchApi = createBackoffFetch(shopify({ fetch, ...options }));
    const client = createGraphQLClient({ url: "https://shop.test/graphql.json", headers: {}, customFetchApi });
    return costs.map((_, index) => client.request("mutation { run }", { variables: { index } }));
  });

  expect(applied.sort((a, b) => a - b)).toEqual([...costs.keys()]);
  expect(elapsedMs / ((sum(costs) - 2000) * 10)).toBeLessThan(1.06);
});

const PROMPT_BLOCKS = {
  "cache writes": (tokens, index) => ({ type: "text", text: `${index} ${createText(tokens)}`, cache_control: {} }),
  "PDFs of 10 kB a page": (tokens) => ({ type: "document", source: { data: "JVBER".padEnd(6 * tokens, "A") } }),
  "PDFs of 100 kB a page": (tokens) => ({ type: "document", source: { data: "JVBER".padEnd(60 * tokens, "A") } }),
};

test.each(Object.keys(PROMPT_BLOCKS))("Anthropic: a batch of %s is no worse than with no preset", async (blockName) => {
  async function runSeeds(preset) {
    const total = { lostCount: 0, rejectionCount: 0, elapsedMs: 0 };
    for (const seed of [1, 2, 3]) {
      const random = createSeededRandom(seed);
      const sizes = Array.from({ length: 60 }, () => 2000 + Math.round(18_000 * random()));
      const buckets = { "input-tokens": createMinuteBucket(50_000) };
      const fetch = createUpstream(random, 2000, ({ metadata }) => {
        const { wait, headers } = chargeBuckets(buckets, { "input-tokens": metadata.tokens }, headerFormats.anthropic);
        if (wait) total.rejectionCount++;
        return [wait ? 429 : 200, {}, headers];
      });
      const { results, elapsedMs } = await runBatch(seed, () => {
        const sdk = new Anthropic({ ...SDK, authToken: null, fetch: createBackoffFetch(preset({ fetch })) });
        return sizes.map((tokens, index) => {
          const messages = [{ role: "user", content: [PROMPT_BLOCKS[blockName](tokens, index)] }];
          const body = { model: "claude-test", max_tokens: 500, messages, metadata: { tokens } };
          return sdk.messages.create(body).catch(() => "lost");
        });
      });
      total.lostCount += results.filter((result) => result === "lost").length;
      total.elapsedMs += elapsedMs;
    }
    return total;
  }

  const withPreset = await runSeeds(anthropic);
  const withoutPreset = await runSeeds((options) => options);

  expect(withPreset.lostCount).toBe(0);
  expect(withPreset.elapsedMs).toBeLessThan(1.05 * withoutPreset.elapsedMs);
  expect(withPreset.rejectionCount).toBeLessThan(1.5 * withoutPreset.rejectionCount);
});
