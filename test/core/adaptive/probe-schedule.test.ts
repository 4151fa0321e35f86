import { expect, it } from "vitest";
import { History } from "../../../packages/core/src/adaptive/history.ts";
import { ProbeSchedule } from "../../../packages/core/src/adaptive/probe-schedule.ts";
import { createEvent, createFullWindow } from "./fixtures.ts";

/** A schedule for a throttle event at time 0. Its jitter is 2 ms. */
const createSchedule = (event = {}, window = {}) =>
  new ProbeSchedule(createEvent({ ...event, window: createFullWindow(window) }), new History(), 0);

const addWait = (schedule, time, retryAfter) =>
  schedule.addRejection({ sentAt: time, endedAt: time, feedback: { retryAfter } });

/** The times of the probes up to `end`, if each is rejected. */
function getProbeTimes(schedule, end, windowCount = 0) {
  const times = [];
  while ((schedule.lastProbeAt = schedule.getNextTime(0, windowCount)) <= end) times.push(schedule.lastProbeAt);
  return times;
}

it("backs off exponentially from 100 ms to an interval of one minute", () => {
  const times = getProbeTimes(createSchedule(), 1_000_000);
  expect(times.slice(0, 5)).toEqual([100, 200, 300, 420, 588]);
  expect(times.at(-1) - times.at(-2)).toBeCloseTo(60_000);
  expect(times.length).toBeLessThan(50);
});

it.each([
  ["an unconfirmed rate of 2 a second", 100, { rate: 0.002 }],
  ["a confirmed rate of 2 a second", 500, { rate: 0.002, isRateConfirmed: true }],
  ["a confirmed rate of 6 a minute", 1000, { rate: 0.0001, isRateConfirmed: true }],
  ["a rate of 100 a second", 10, { rate: 0.1 }],
  ["50% noise", 50, { noiseRatio: 0.5 }],
])("with %s, sends the first probe after %i ms", (_, expectedMs, event) => {
  expect(createSchedule(event).getNextTime(0, 0)).toBe(expectedMs);
});

it.each([
  ["each common period after the start of the window", { startedAt: -300 }, [702, 4702, 9702, 59_702]],
  ["a minute after the start of the outer window", { outerStartedAt: -20_000 }, [40_002]],
  ["the predicted end of the window", { reopensAt: 7777 }, [7777]],
  ["the times when the event's own rejections leave a window", {}, [11_000, 61_000]],
])("probes at %s", (_, window, expectedTimes) => {
  expect(getProbeTimes(createSchedule({}, window), 70_000)).toEqual(expect.arrayContaining(expectedTimes));
});

it("sends no probe after a rejected trial until the window reopens", () => {
  expect(getProbeTimes(createSchedule({}, { isTrial: true, reopensAt: 7777 }), 7900)).toEqual([7777, 7877]);
});

it("probes at the end of a named wait, and more rarely before it", () => {
  const schedule = createSchedule();
  addWait(schedule, 0, 45_000);
  const times = getProbeTimes(schedule, 45_000);
  expect(times.at(-1)).toBe(45_000);
  expect(times.length).toBeLessThan(getProbeTimes(createSchedule(), 45_000).length - 5);
});

it("probes a small window more rarely than a large one, since rejections may count against it", () => {
  const [smallCount, largeCount] = [15, 500].map((count) => getProbeTimes(createSchedule(), 60_000, count).length);
  expect(smallCount).toBeLessThan(largeCount - 5);
});

it("keeps the earliest of the waits that round to the same end, and takes a later end", () => {
  const schedule = createSchedule();
  const ends = [
    [0, 5000],
    [500, 5000],
    [1200, 3000],
    [2000, 30_000],
  ].map(([time, retryAfter]) => {
    addWait(schedule, time, retryAfter);
    return schedule.retryAt;
  });
  expect(ends).toEqual([5000, 5000, 4200, 32_000]);
});
