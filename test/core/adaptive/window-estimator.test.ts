import { expect, it } from "vitest";
import { History } from "../../../packages/core/src/adaptive/history.ts";
import { WindowEstimator } from "../../../packages/core/src/adaptive/window-estimator.ts";
import { addSend, addSends } from "./fixtures.ts";

/** The jitter of a history whose rejections return at once is 2 ms, and lengths include it. */
function createEstimator() {
  const history = new History();
  const estimator = new WindowEstimator(history);
  /** Sends `count` accepted requests at `time`, and returns whether they start a trial. */
  const sendBurst = (time, count) =>
    Array.from({ length: count }, () => {
      const isTrial = estimator.startRound(time);
      addSend(history, time);
      return isTrial;
    }).includes(true);
  /** Reports a block that was last seen `uncertainty` before it reopened. */
  const addBlock = (startedAt, reopenedAt, uncertainty = 100) =>
    estimator.update(estimator.getFullWindow(startedAt), {
      startedAt,
      lastedUntil: reopenedAt - uncertainty,
      reopenedAt,
    });
  return { history, estimator, sendBurst, addBlock };
}

/** An estimator that has twice seen 20 requests accepted, and then a block until `length` after them. */
function createConfirmed(length) {
  const fixture = createEstimator();
  for (const start of [0, length]) {
    fixture.sendBurst(start, 20);
    fixture.addBlock(start + 10, start + length);
  }
  return fixture;
}

it.each([
  ["the common period that fits the block", 10_002, 10_500, 1000],
  ["the length of a block that fits no common period", 7000, 7000, 100],
])("measures a count and %s, and delays nothing after one block", (_, length, reopenedAt, uncertainty) => {
  const { estimator, sendBurst, addBlock } = createEstimator();
  sendBurst(0, 20);
  addBlock(10, reopenedAt, uncertainty);
  expect(estimator).toMatchObject({ count: 20, length, isConfirmed: false });
  sendBurst(reopenedAt, 20);
  expect(estimator.getReadyTime(reopenedAt)).toBe(reopenedAt);
});

it.each([2, 5000])("takes a block after %i requests for no window", (count) => {
  const { estimator, sendBurst, addBlock } = createEstimator();
  sendBurst(0, count);
  addBlock(10, 10_000);
  expect(estimator.count).toBe(0);
});

it("forgets an unconfirmed window once the server accepts two more rounds", () => {
  const { estimator, sendBurst, addBlock } = createEstimator();
  sendBurst(0, 20);
  addBlock(10, 10_000);
  for (const time of [10_000, 10_100]) sendBurst(time, 20);
  expect(estimator.count).toBe(20);
  sendBurst(10_200, 1);
  expect(estimator.count).toBe(0);
});

it("once confirmed, delays each request until the one a count before it has left the window", () => {
  const { estimator, sendBurst } = createConfirmed(10_000);
  sendBurst(20_000, 5);
  expect(estimator.getReadyTime(21_000)).toBeLessThan(21_000);
  sendBurst(23_000, 15);
  expect(estimator.getReadyTime(23_000)).toBe(30_002);
  expect(sendBurst(30_002, 5)).toBe(false);
  expect(estimator.getReadyTime(30_002)).toBe(33_002);
});

it("predicts when a full window reopens, and not one that is under half full", () => {
  const [full, partial] = [20, 5].map((count) => {
    const { estimator, sendBurst } = createConfirmed(10_000);
    sendBurst(20_000, count);
    return estimator.getFullWindow(20_010);
  });
  expect([full.reopensAt, partial.reopensAt]).toEqual([30_002, undefined]);
});

it("bisects for a shorter length while its trials are accepted", () => {
  const { estimator, sendBurst } = createConfirmed(8000);
  sendBurst(16_000, 20);
  const lengths = [];
  for (let time = 16_000; lengths.length < 3;) {
    const readyTime = estimator.getReadyTime(time);
    lengths.push(Math.round((readyTime - time) / 100) * 100);
    expect([sendBurst((time = readyTime), 1), estimator.isProbing]).toEqual([true, true]);
    sendBurst(time, 19);
    expect(estimator.isProbing).toBe(false);
  }
  expect(lengths).toEqual([4000, 2000, 1000]);
  expect(estimator.length).toBeCloseTo(2000, -2);
});

it("retests an exact length after 30 times as long", () => {
  const { estimator, sendBurst } = createConfirmed(10_000);
  sendBurst(20_000, 20);
  expect([320_000, 321_000].map((now) => estimator.getReadyTime(now))).toEqual([30_002, 25_001]);
});

it("takes a block that outlasts the window for a penalty, and lengthens the window only slightly", () => {
  const { estimator, sendBurst, addBlock } = createConfirmed(1000);
  sendBurst(2000, 20);
  addBlock(2010, 22_000);
  expect(estimator).toMatchObject({ count: 20, length: expect.closeTo(1102, 0), isConfirmed: true });
});

it("finds a window of a minute around a shorter one", () => {
  const { estimator, sendBurst, addBlock } = createConfirmed(1000);
  for (const time of [2000, 3002, 4004]) sendBurst(time, 20);
  addBlock(5006, 60_000);
  expect(estimator).toMatchObject({ count: 100, length: 60_002, isConfirmed: true });
});

it("counts rejected requests too, once they alone explain a block", () => {
  const { history, estimator, sendBurst, addBlock } = createConfirmed(10_000);
  addSends(history, 10, 19_000, "throttled");
  sendBurst(20_100, 10);
  addBlock(20_110, 29_000);
  addSends(history, 20, 29_000, "throttled");
  expect([estimator.count, estimator.getReadyTime(29_000)]).toEqual([20, 39_002]);
});

it("stops counting rejected requests once it measures a larger count", () => {
  const { history, estimator, sendBurst, addBlock } = createConfirmed(10_000);
  addSends(history, 10, 19_000, "throttled");
  sendBurst(20_100, 10);
  addBlock(20_110, 29_000);
  sendBurst(29_000, 20);
  sendBurst(29_001, 5);
  addBlock(29_010, 39_000);
  addSends(history, 25, 39_000, "throttled");
  expect([estimator.count, estimator.getReadyTime(39_000)]).toEqual([25, expect.closeTo(39_002, 0)]);
});

it("takes a trial's block that ends after the window for a penalty, and backs away from that length", () => {
  const { estimator, sendBurst, addBlock } = createConfirmed(8000);
  for (const time of [16_000, 20_000, 22_000]) sendBurst(time, 20);
  sendBurst(23_000, 1);
  addBlock(23_000, 24_600);
  sendBurst(24_600, 20);
  expect([estimator.length, estimator.getReadyTime(24_600) - 24_600]).toEqual([2000, (2000 + 1300) / 2]);
});

it("forgets a window once a trial that is shorter than two round trips is accepted", () => {
  const { history, estimator, sendBurst } = createConfirmed(8000);
  addSend(history, 15_000, "throttled", 500);
  for (const time of [16_000, 20_000, 22_000, 23_000]) sendBurst(time, 20);
  expect(estimator.count).toBe(20);
  sendBurst(23_500, 1);
  expect(estimator.count).toBe(0);
});

it("starts the outer window anew after a block of over a second", () => {
  const [afterShort, afterLong] = [1000, 10_000].map((length) => {
    const { estimator, sendBurst } = createConfirmed(length);
    sendBurst(2 * length, 20);
    return estimator.getFullWindow(2 * length).outerStartedAt;
  });
  expect([afterShort, afterLong]).toEqual([0, 20_000]);
});
