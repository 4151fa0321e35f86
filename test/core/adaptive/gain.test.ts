import { expect, it } from "vitest";
import { Gain } from "../../../packages/core/src/adaptive/gain.ts";
import { getDoublingTime } from "./fixtures.ts";

it("starts below the estimate, stays near it for a third of the doubling time, and then accelerates", () => {
  const gain = new Gain(0, 0.1, 50, 1000);
  const values = [1000, 2000, 4000, 7000].map((time) => gain.getValue(time).toFixed(2));
  expect(values).toEqual(["0.97", "0.98", "1.97", "16.97"]);
  expect(gain.getValue(gain.getTimeOfValue(1.5))).toBeCloseTo(1.5);
});

it.each([
  ["an unconfirmed estimate", 3000, 0, 100, 50],
  ["an estimate that was confirmed once", 6000, 1, 100, 50],
  ["an estimate that was confirmed many times", 8000, 8, 100, 50],
  ["a confirmed low rate", 50_000, 8, 2, 50],
  ["an unconfirmed low rate", 5000, 0, 0.1, 50],
  ["an estimate whose rejections take 10 s", 30_000, 0, 100, 10_000],
])("doubles %s in %i ms", (_, expectedMs, confirmationCount, perSecond, latency) => {
  expect(getDoublingTime(new Gain(confirmationCount, perSecond / 1000, latency, 0))).toBe(expectedMs);
});

it("expires at 12 times the estimate", () => {
  const gain = new Gain(0, 0.1, 50, 0);
  expect([11.9, 12.1].map((value) => gain.hasExpired(gain.getTimeOfValue(value)))).toEqual([false, true]);
});
