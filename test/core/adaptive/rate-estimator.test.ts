import { expect, it } from "vitest";
import { History } from "../../../packages/core/src/adaptive/history.ts";
import { RateEstimator } from "../../../packages/core/src/adaptive/rate-estimator.ts";
import { addSend, createEvent, getDoublingTime } from "./fixtures.ts";

const addEvent = (estimator, time, acceptedCount, event = {}) =>
  estimator.update({ time, acceptedCount }, createEvent(event), time);

/** An estimator that has seen an event each second up to `seconds`, with a burst of 500 and then 100 requests a second. */
function createMeasured(seconds) {
  const estimator = new RateEstimator(new History());
  for (let second = 0; second <= seconds; second++) addEvent(estimator, second * 1000, 500 + second * 100);
  return estimator;
}

it("enforces no rate after one event", () => {
  expect(createMeasured(0)).toMatchObject({ rate: 0, pacer: undefined });
});

it("measures slightly under the rate between two events, whatever the burst before them", () => {
  expect(createMeasured(1)).toMatchObject({ rate: expect.closeTo(0.0997, 5), confirmationCount: 0 });
});

it("counts consistent measurements as confirmations, up to eight, and raises the rate more slowly after them", () => {
  expect([2, 3, 20].map((seconds) => createMeasured(seconds).confirmationCount)).toEqual([1, 2, 8]);
  expect([1, 2].map((seconds) => getDoublingTime(createMeasured(seconds).pacer.gain))).toEqual([3000, 6000]);
});

it("loses a confirmation when pacing had no effect", () => {
  const estimator = createMeasured(3);
  addEvent(estimator, 4000, 900, { wasEffective: false });
  expect(estimator.confirmationCount).toBe(1);
});

it("averages a short consistent measurement with earlier ones", () => {
  const estimator = createMeasured(5);
  addEvent(estimator, 5040, 1005);
  expect(estimator.rate).toBeCloseTo(0.1, 2);
});

it("follows a higher rate at once, as an unconfirmed estimate", () => {
  const estimator = createMeasured(5);
  addEvent(estimator, 6000, 1300);
  expect(estimator).toMatchObject({ rate: expect.closeTo(0.3), confirmationCount: 0 });
});

it("at most halves the rate at one event", () => {
  const estimator = createMeasured(5);
  addEvent(estimator, 6000, 1001);
  expect(estimator.rate).toBeCloseTo(0.05, 3);
});

it("measures over at least one round trip", () => {
  const history = new History();
  const estimator = new RateEstimator(history);
  addSend(history, 0, "throttled", 100);
  addEvent(estimator, 0, 0);
  addEvent(estimator, 1, 10);
  expect(estimator.rate).toBeCloseTo(9.7 / history.latency);
});

it("yields to other clients by AIMD after an event below the estimate, until two events are expected again", () => {
  const estimator = createMeasured(5);
  /** The requests a second that are added in the second after an event. A refund reveals the pacer's interval. */
  function getIncreaseAfter(second, isExpected) {
    addEvent(estimator, second * 1000, 500 + second * 100, { isExpected });
    const { rate, pacer } = estimator;
    const time = (second + 1) * 1000;
    const readyTime = pacer.getReadyTime(time);
    pacer.refundToken(time);
    return 1000 * (1 / (readyTime - pacer.getReadyTime(time)) - rate * pacer.gain.getValue(time));
  }
  expect(getIncreaseAfter(6, false)).toBeCloseTo(0.2);
  expect(estimator.rate).toBeCloseTo(0.085, 3);
  expect(getIncreaseAfter(7, true)).toBeCloseTo(0.2);
  expect(getIncreaseAfter(8, true)).toBeCloseTo(0);
});

it("lets the server's bucket gain two tokens first, and credits at most a second of refill", () => {
  expect(createMeasured(1).pacer.getReadyTime(1000)).toBeCloseTo(1033, 0);
  const estimator = createMeasured(0);
  estimator.update({ time: 1000, acceptedCount: 600 }, createEvent(), 60_000);
  expect(estimator.pacer.getReadyTime(60_000)).toBeCloseTo(59_010, 0);
});

it("resumes a known rate as confirmed, retests it soon, and keeps it through the next event", () => {
  const estimator = new RateEstimator(new History());
  estimator.resume(0.05, undefined, 0);
  expect(getDoublingTime(estimator.pacer.gain)).toBe(3000);
  addEvent(estimator, 1000, 7);
  expect(estimator).toMatchObject({ rate: 0.05, confirmationCount: 1 });
});

it("discards the rate at a reset, and measures from the checkpoint that it is given", () => {
  const estimator = createMeasured(5);
  estimator.reset({ time: 9000, acceptedCount: 1000 });
  expect(estimator).toMatchObject({ rate: 0, pacer: undefined, confirmationCount: 0 });
  addEvent(estimator, 10_000, 1010);
  expect(estimator.rate).toBeCloseTo(0.01, 3);
});
