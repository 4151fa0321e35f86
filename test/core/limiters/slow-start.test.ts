import { expect, it } from "vitest";
import { SlowStart } from "../../../packages/core/src/limit/slow-start.ts";
import { endAttempt, getAdmissionTime, runAttempt, saturateLimiter, startAttempt } from "./driver.ts";

/** A slow start of 20 that was saturated until `saturatedUntil`, when every attempt ended with `kind`. */
function createAfterRound(kind, saturatedUntil = 0) {
  const slowStart = new SlowStart(20, 100);
  for (const attempt of saturateLimiter(slowStart, 0, saturatedUntil))
    endAttempt(slowStart, attempt, saturatedUntil, kind);
  return slowStart;
}

it("admits its initial window at once, and no more for one doubling time", () => {
  expect(saturateLimiter(new SlowStart(20, 100), 0, 99)).toHaveLength(20);
  expect(saturateLimiter(new SlowStart(), 0)).toHaveLength(50);
});

it.each([
  [200, 40],
  [400, 160],
  [600, 640],
])("doubles with time while it is saturated: by %i ms it has admitted about %i", (end, expectedCount) => {
  expect(saturateLimiter(new SlowStart(20, 100), 0, end).length / expectedCount).toBeCloseTo(1, 1);
});

it("does not grow by time in which the event loop was blocked", () => {
  const slowStart = new SlowStart(20, 100);
  saturateLimiter(slowStart, 0);
  expect(saturateLimiter(slowStart, 1000, 1099)).toHaveLength(1);
});

it("grows by a fraction of a request with each success, and with no other outcome", () => {
  const getWindowAfter = (kind) => saturateLimiter(createAfterRound(kind), 10).length;
  expect(getWindowAfter("ok")).toBe(22);
  expect(["throttled", "overloaded", "failed", "ignored"].map(getWindowAfter)).toEqual([20, 20, 20, 20]);
});

it("does not grow with successes while under half of the window is used", () => {
  const slowStart = new SlowStart(20, 100);
  for (let time = 0; time < 1000; time++) runAttempt(slowStart, time, "ok");
  expect(saturateLimiter(slowStart, 1000)).toHaveLength(20);
});

it("keeps its window through a short idle period, and resets it after a long one", () => {
  const getWindowAt = (time) => saturateLimiter(createAfterRound("ok", 400), time).length;
  expect(getWindowAt(5000)).toBeGreaterThan(150);
  expect(getWindowAt(600_000)).toBe(20);
});

it("admits another attempt as soon as one is released", () => {
  const slowStart = new SlowStart(1, 100);
  startAttempt(slowStart, 0);
  expect(getAdmissionTime(slowStart, 10)).toBe(100);
  slowStart.release();
  expect(getAdmissionTime(slowStart, 10)).toBe(10);
});
