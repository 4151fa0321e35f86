import { createBackoffFetch } from "backoff-fetch";
import { mapConcurrent } from "backoff-fetch/batch";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { inVirtualTime, sleep } from "../../simulation/clock.ts";
import { sleepUnlessAborted } from "./support.ts";

const delayMs = fc.oneof(fc.constant(0), fc.nat(50));
const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const sleepIfPositive = (ms) => ms && sleep(ms);

const scenarios = fc.record({
  items: fc.array(
    fc.record({
      readMs: delayMs,
      workMs: delayMs,
      callCount: fc.nat(2),
      behavior: fc.constantFrom("fulfill", "ignore signal", "reject", "throw"),
    }),
    { maxLength: 40, size: "max" },
  ),
  isAsync: fc.boolean(),
  hasMonitor: fc.boolean(),
  ordered: fc.boolean(),
  maxConcurrency: fc.constantFrom(1, 3, 1000),
  consumeMs: delayMs,
  sourceErrorIndex: optional(fc.nat(40)),
  exitAfterCount: optional(fc.integer({ min: 1, max: 40 })),
  abortAtMs: optional(fc.nat(500)),
});

/** Runs a batch, and records everything that its source, mapper and consumer saw. */
async function runScenario(scenario) {
  const { items, isAsync, ordered, maxConcurrency, abortAtMs } = scenario;
  const trace = { started: [], results: [], closeCount: 0, peakPending: 0, startsAfterEnd: 0, hasExited: false };
  const controller = new AbortController();
  const fetch = createBackoffFetch({ fetch: async () => new Response(), limit: { max: 5, per: 100 } });
  const client = scenario.hasMonitor ? fetch : { stats: () => ({ waiting: fetch.stats().waiting }) };

  function* generateItems() {
    try {
      for (const [index, item] of items.entries()) {
        if (index === scenario.sourceErrorIndex) throw "source error";
        yield item;
      }
    } finally {
      trace.closeCount++;
    }
  }
  async function* generateItemsAsync() {
    for (const item of generateItems()) {
      await sleepIfPositive(item.readMs);
      yield item;
    }
  }
  async function processItem({ workMs, callCount, behavior }, signal) {
    await (behavior === "ignore signal" || !workMs ? sleepIfPositive(workMs) : sleepUnlessAborted(workMs, signal));
    for (let call = 0; call < callCount; call++) await fetch("https://api.test/", { signal });
    if (behavior === "reject") throw "item error";
  }
  function mapper(item, { index, signal }) {
    trace.started.push(index);
    trace.peakPending = Math.max(trace.peakPending, trace.started.length - trace.results.length);
    if (controller.signal.aborted || trace.hasEnded) trace.startsAfterEnd++;
    if (item.behavior === "throw") throw "item error";
    return processItem(item, signal);
  }

  if (abortAtMs !== undefined) setTimeout(() => controller.abort("aborted"), abortAtMs);
  const source = isAsync ? generateItemsAsync() : generateItems();
  const options = { client, ordered, maxConcurrency, signal: controller.signal };
  try {
    for await (const result of mapConcurrent(source, mapper, options)) {
      trace.hasExited = trace.results.push(result) === scenario.exitAfterCount;
      if (trace.hasExited) break;
      await sleepIfPositive(scenario.consumeMs);
    }
  } catch (error) {
    trace.error = error;
  }
  trace.hasEnded = true;
  trace.wasAborted = controller.signal.aborted;
  await sleep(10_000);
  return trace;
}

test("every started item is yielded exactly once, the source is closed, and no rejection is unhandled", async () => {
  const onUnhandledRejection = vi.fn();
  process.on("unhandledRejection", onUnhandledRejection);
  onTestFinished(() => void process.off("unhandledRejection", onUnhandledRejection));

  const property = fc.asyncProperty(scenarios, async (scenario) => {
    const { items, sourceErrorIndex = Infinity } = scenario;
    const { started, results, error, hasExited, wasAborted, ...trace } = await inVirtualTime(1, () =>
      runScenario(scenario),
    );
    const indexes = results.map(({ index }) => index);

    expect(started).toEqual([...started.keys()]);
    expect(new Set(indexes).size).toBe(indexes.length);
    if (!hasExited) expect(indexes.toSorted((a, b) => a - b)).toEqual(started);
    if (scenario.ordered) expect(indexes).toEqual([...indexes.keys()]);
    for (const { index, input } of results) expect(input).toBe(items[index]);

    if (!hasExited && !wasAborted) {
      expect(started).toHaveLength(Math.min(items.length, sourceErrorIndex));
      expect(error).toBe(sourceErrorIndex < items.length ? "source error" : undefined);
    } else if (!hasExited) expect(["aborted", "source error"]).toContain(error);
    expect(trace).toMatchObject({ closeCount: 1, startsAfterEnd: 0 });
    // The consumer counts a result a few microtasks after the batch does.
    expect(trace.peakPending).toBeLessThanOrEqual(scenario.maxConcurrency + 1);
    expect(onUnhandledRejection).not.toHaveBeenCalled();
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
