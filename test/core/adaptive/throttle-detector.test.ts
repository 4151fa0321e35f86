import { expect, it } from "vitest";
import { ThrottleDetector } from "../../../packages/core/src/adaptive/throttle-detector.ts";
import { createSampler } from "../../../simulation/sampler.ts";
import { SEEDS } from "./fixtures.ts";

/** Adds samples with random rejections, ends each run that crosses the threshold, and counts those. */
function addNoise(detector, random, ratio, sampleCount) {
  let alarmCount = 0;
  for (let index = 0; index < sampleCount; index++) {
    if (!detector.addSample(random() < ratio, false)) continue;
    detector.endRun(true, false);
    alarmCount++;
  }
  return alarmCount;
}

function countRejectionsToAlarm(detector) {
  let count = 1;
  while (count < 1000 && !detector.addSample(true, false)) count++;
  return count;
}

const getMean = (values) => values.reduce((sum, value) => sum + value) / values.length;

it("detects throttling at the second rejection however long the history of successes", () => {
  const detector = new ThrottleDetector();
  addNoise(detector, () => 1, 0, 20_000);
  expect(countRejectionsToAlarm(detector)).toBe(2);
});

it.each([0.02, 0.2, 0.5, 0.8])("learns a noise ratio of %d, and then raises few false alarms", (ratio) => {
  const runs = SEEDS.map((seed) => {
    const detector = new ThrottleDetector();
    const { uniform } = createSampler(seed);
    addNoise(detector, uniform, ratio, 500);
    return { alarmCount: addNoise(detector, uniform, ratio, 1000), estimate: detector.noiseRatio };
  });
  expect(getMean(runs.map(({ estimate }) => estimate))).toBeCloseTo(ratio, 1);
  expect(getMean(runs.map(({ alarmCount }) => alarmCount))).toBeLessThan(0.5);
});

it("detects a block within 20 rejections under 20% noise", () => {
  for (const seed of SEEDS) {
    const detector = new ThrottleDetector();
    addNoise(detector, createSampler(seed).uniform, 0.2, 500);
    expect(countRejectionsToAlarm(detector)).toBeLessThanOrEqual(20);
  }
});

it("forgets noise that has ended", () => {
  const detector = new ThrottleDetector();
  addNoise(detector, createSampler(1).uniform, 0.5, 500);
  addNoise(detector, () => 1, 0, 500);
  expect(detector.noiseRatio).toBeLessThan(0.01);
});

it("learns no noise from rejections above a known limit", () => {
  const [below, above] = [false, true].map((isAboveLimit) => {
    const detector = new ThrottleDetector();
    for (let index = 1; index <= 300; index++) detector.addSample(index % 12 === 0, isAboveLimit);
    return detector.noiseRatio;
  });
  expect(below).toBeCloseTo(0.08, 1);
  expect(above).toBe(new ThrottleDetector().noiseRatio);
});

it.each([
  ["expectNoise", (detector) => detector.expectNoise(), 1],
  ["a restart", (detector) => detector.restart(), -1],
])("moves its threshold after %s", (_, prepare, expectedSign) => {
  const detector = new ThrottleDetector();
  prepare(detector);
  expect(Math.sign(countRejectionsToAlarm(detector) - countRejectionsToAlarm(new ThrottleDetector()))).toBe(
    expectedSign,
  );
});

it("takes an unexplained run for noise, but only slightly under a trusted limit", () => {
  const getRatioAfter = (isUnexplained, isTrusted) => {
    const detector = new ThrottleDetector();
    countRejectionsToAlarm(detector);
    detector.endRun(isUnexplained, isTrusted);
    return detector.noiseRatio / new ThrottleDetector().noiseRatio;
  };
  expect(getRatioAfter(false, true)).toBe(1);
  expect(getRatioAfter(false, false)).toBeGreaterThan(1);
  expect(getRatioAfter(true, true)).toBeGreaterThan(1.5);
  expect(getRatioAfter(true, true)).toBeLessThan(4);
  expect(getRatioAfter(true, false)).toBeGreaterThan(20);
});
