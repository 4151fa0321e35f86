// Calls keep arriving at twice the limit, for a minute.
import { describe, expect } from "vitest";
import { createTokenBucket } from "../../simulation/index.ts";
import {
  runConcurrently,
  createLimitedHandler,
  getTimeMs,
  createScriptedClient,
  runAtInterval,
  testInVirtualTime,
} from "./timeline.ts";

const BUCKET_OPTIONS = { perSecond: 10, burst: 10 };

describe.each([
  ["a learned limit", {}],
  ["a declared limit", { limit: { max: 10, per: 1000, burst: 10 } }],
])("at %s", (_, options) => {
  const createClient = () =>
    createScriptedClient(createLimitedHandler({ requests: createTokenBucket(BUCKET_OPTIONS) }, "retry-after"), options);

  /** `prompt` counts the calls that were served within a second. Without retries, about 600 would be. */
  async function runOverload(createInit) {
    const { get, sent } = createClient();
    const calls = await runAtInterval(1200, 50, async (index) => {
      const start = getTimeMs();
      const status = await get(`/items/${index}`, createInit()).catch(({ name }) => name);
      return { status, durationMs: getTimeMs() - start };
    });
    const served = calls.filter(({ status }) => status === 200);
    return { sent, served: served.length, prompt: served.filter(({ durationMs }) => durationMs < 1000).length };
  }

  /** The ids of the calls that were accepted at their first attempt, in the order of sending. */
  const getSendOrder = (sent) =>
    [...Map.groupBy(sent, ({ path }) => Number(path.slice(7)))].flatMap(([id, attempts]) => (attempts[1] ? [] : id));
  const sortAscending = (ids) => ids.toSorted((a, b) => a - b);

  testInVirtualTime(
    "reads go newest first, so that about as many are served within a second as the limit allows, and none is lost",
    async () => {
      const { prompt, served } = await runOverload(() => ({}));
      expect(prompt).toBeGreaterThan(450);
      expect(served).toBe(1200);
    },
  );

  testInVirtualTime("writes keep their order", async () => {
    const { sent, served } = await runOverload(() => ({ method: "POST" }));
    expect([served, getSendOrder(sent)]).toEqual([1200, sortAscending(getSendOrder(sent))]);
  });

  for (const [title, createInit] of [
    ["totalTimeout", () => ({ method: "POST", backoff: { totalTimeout: 3000 } })],
    ["AbortSignal.timeout", () => ({ method: "POST", signal: AbortSignal.timeout(3000) })],
  ]) {
    testInVirtualTime(
      `writes whose callers give up by ${title} go newest first, and little of the limit is wasted`,
      async () => {
        const { sent, served, prompt } = await runOverload(createInit);
        expect(prompt).toBeGreaterThan(400);
        expect(served / sent.filter(({ status }) => status === 200).length).toBeGreaterThan(0.95);
      },
    );
  }

  testInVirtualTime("a batch of reads is no overload, and keeps its order", async () => {
    const { get, sent } = createClient();
    await runConcurrently(600, (index) => get(`/items/${index}`));
    expect(getSendOrder(sent)).toEqual(sortAscending(getSendOrder(sent)));
  });
});

testInVirtualTime("no call is sent with too little time left for the usual latency", async () => {
  const { get, sent } = createScriptedClient(() => ({ ms: 800 }), { limit: { max: 1, per: 2000 } });
  await get();
  expect([await get("/items", { backoff: { totalTimeout: 1700 } }), sent.length]).toEqual([429, 1]);
});
