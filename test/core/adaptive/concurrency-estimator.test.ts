import { expect, it } from "vitest";
import { ConcurrencyEstimator } from "../../../packages/core/src/adaptive/concurrency-estimator.ts";
import { History } from "../../../packages/core/src/adaptive/history.ts";
import { startSend } from "./fixtures.ts";

function createEstimator(caps, inFlightCount = 0) {
  const history = new History();
  const estimator = new ConcurrencyEstimator(history);
  for (const cap of caps) estimator.update(cap, 0);
  for (let count = 0; count < inFlightCount; count++) startSend(history, 0);
  return estimator;
}

/** Refutes a cap, and counts the further events until one is plausible again. */
function countSkippedEvents(estimator) {
  let count = 0;
  for (estimator.refute(); !estimator.isPlausible; count++) estimator.refute();
  return count;
}

it.each([
  ["with no cap", [], 1000],
  ["below the cap", [10], 9],
])("admits a request at once %s", (_, caps, inFlightCount) => {
  const estimator = createEstimator(caps, inFlightCount);
  expect([estimator.getReadyTime(5), estimator.isProbing]).toEqual([5, false]);
});

it.each([10, 19])("admits a probe above a cap of 10, with %i in flight, once the gain covers it", (inFlightCount) => {
  const estimator = createEstimator([10], inFlightCount);
  expect(estimator.isProbing).toBe(true);
  expect(10 * estimator.gain.getValue(estimator.getReadyTime(0))).toBeCloseTo(inFlightCount + 1);
});

it.each([
  [[10], 10, 0],
  [[10, 11, 10], 11, 2],
  [[10, 10, 20], 20, 0],
  [[10, 10, 5], 10, 0],
])("after measurements of %j, has a cap of %i with %i confirmations", (caps, cap, confirmationCount) => {
  expect(createEstimator(caps)).toMatchObject({ cap, confirmationCount });
});

it("probes a confirmed cap later", () => {
  const [unconfirmed, confirmed] = [[10], [10, 10, 10]].map((caps) => createEstimator(caps, 10).getReadyTime(0));
  expect(confirmed).toBeGreaterThan(2 * unconfirmed);
});

it("drops a refuted cap, and skips exponentially more events before it considers another", () => {
  const estimator = createEstimator([10, 10]);
  expect([1, 2, 3].map(() => countSkippedEvents(estimator))).toEqual([1, 3, 9]);
  expect(estimator).toMatchObject({ cap: Infinity, gain: undefined, confirmationCount: 0 });
});

it("forgets its refutations once a cap has been confirmed twice", () => {
  const estimator = createEstimator([]);
  countSkippedEvents(estimator);
  for (const cap of [10, 10, 10]) estimator.update(cap, 0);
  expect(countSkippedEvents(estimator)).toBe(1);
});
