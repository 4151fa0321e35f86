import { ExponentialBackoff } from "backoff-fetch/core";
import { expect, it, vi } from "vitest";
import { createFailingWork, catchError, getTimeMs, sleep, testInVirtualTime } from "./timeline.ts";

const createBuilder = (work) => ExponentialBackoff.over(work).withCustomRng(() => 1 - 1 / Math.E);

async function collectDelays(configure) {
  const delays = [];
  await catchError(
    configure(createBuilder(createFailingWork(Infinity))).withCustomDelay(
      async (ms) => void delays.push(Math.round(ms)),
    ),
  );
  return delays;
}

it.each([
  [(builder) => builder, [100, 200, 400, 800, 1600, 3200, 6400, 12800]],
  [(builder) => builder.withRetries(3).withBaseDelay(10).withFactor(3), [10, 30, 90]],
  [(builder) => builder.withRetries(3).withFactor(0.5), [100, 50, 25]],
  [(builder) => builder.withRetries(3).withFactor(0), [100, 0, 0]],
  [(builder) => builder.withRetries(4).withMaxDelay(250), [100, 200, 250, 250]],
  [(builder) => builder.withRetries(3).withBaseDelay(0).withFactor(1e308), [0, 0, 0]],
  [(builder) => builder.withRetries(2).withBaseDelay(1e6), [1e6, 2e6]],
  [(builder) => builder.withRetries(0), []],
])("gives the mean delays: %s", async (configure, delays) => {
  expect(await collectDelays(configure)).toEqual(delays);
});

testInVirtualTime("reports before each delay, and throws the last error", async () => {
  const report = vi.fn();
  expect(await catchError(createBuilder(createFailingWork(5)).withRetries(2).withProgress(report))).toEqual(
    new Error("3"),
  );
  expect(report.mock.calls.flat()).toEqual([
    { retries: 2, backoffDelay: expect.closeTo(100), error: new Error("1") },
    { retries: 1, backoffDelay: expect.closeTo(200), error: new Error("2") },
  ]);
  expect(getTimeMs()).toBeCloseTo(300, -1);
});

testInVirtualTime("is immutable, starts when first awaited, and runs once", async () => {
  const work = createFailingWork(1);
  const builder = ExponentialBackoff.over(work);
  builder.withRetries(0);
  await sleep(10);
  expect(work.startedAt).toEqual([]);
  expect([await builder, await builder]).toEqual(["done", "done"]);
  expect(work.startedAt).toHaveLength(2);
});

it("has catch and finally", async () => {
  const builder = createBuilder(createFailingWork(1)).withRetries(0);
  const after = vi.fn();
  expect(await builder.catch((error) => error.message)).toBe("1");
  await catchError(builder.finally(after));
  expect(after).toHaveBeenCalledOnce();
});

it("rejects a random number outside [0, 1)", async () => {
  expect(await catchError(createBuilder(createFailingWork(1)).withCustomRng(() => 1))).toBeInstanceOf(RangeError);
});

testInVirtualTime("is cancelled in a delay, also one that ignores the signal", async () => {
  const controller = new AbortController();
  const delay = vi.fn(() => new Promise(() => {}));
  const builder = createBuilder(createFailingWork(1)).withCancellation(controller.signal);
  setTimeout(() => controller.abort("gone"), 20);
  expect(await Promise.all([catchError(builder), catchError(builder.withCustomDelay(delay))])).toEqual([
    "gone",
    "gone",
  ]);
  expect([getTimeMs(), delay.mock.calls[0][1]]).toEqual([20, controller.signal]);
});

testInVirtualTime("lets running work finish in spite of cancellation, unless it watches the signal", async () => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), 20);
  expect(
    await createBuilder(({ signal }) => sleep(50).then(() => signal.aborted)).withCancellation(controller.signal),
  ).toBe(true);
});

it("gives a custom delay a signal even with no cancellation", async () => {
  const delay = vi.fn(async () => {});
  await createBuilder(createFailingWork(1)).withCustomDelay(delay);
  expect(delay.mock.calls[0][1]).toBeInstanceOf(AbortSignal);
});

it.each([
  ["withRetries", -1, "retries"],
  ["withRetries", undefined, "retries"],
  ["withBaseDelay", -1, "baseDelay"],
  ["withFactor", Infinity, "factor"],
  ["withMaxDelay", Number.NaN, "maxDelay"],
  ["withCustomRng", 0.5, "random"],
  ["withProgress", {}, "report"],
  ["withCustomDelay", 5, "delay"],
  ["withCancellation", {}, "signal"],
])("rejects %s(%s)", (method, value, name) => {
  expect(() => createBuilder(createFailingWork(0))[method](value)).toThrow(new RegExp(`^${name} must be`));
});

it("rejects work that is no function", () => {
  expect(() => ExponentialBackoff.over()).toThrow("work must be a function");
});
