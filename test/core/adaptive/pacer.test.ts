import { expect, it } from "vitest";
import { Pacer } from "../../../packages/core/src/adaptive/pacer.ts";

/** A pacer of 100 requests a second, with a constant gain that starts at time 0. */
const createPacer = ({ gain = 1, increase = 0, startAt = 0 } = {}) =>
  new Pacer(0.1, { startedAt: 0, getValue: () => gain }, increase, startAt);

/** Takes every token that is ready at each `step` from `start` to `end`, and counts them. */
function takeTokens(pacer, start, end = start, step = 1) {
  let count = 0;
  for (let time = start; time <= end; time += step)
    for (; pacer.getReadyTime(time) <= time; count++) pacer.takeToken(time);
  return count;
}

it.each([0.5, 1, 2])("spaces requests at the rate times a gain of %d", (gain) => {
  expect(takeTokens(createPacer({ gain }), 0, 1000)).toBe(100 * gain);
});

it("keeps its rate when timers fire late", () => {
  expect(takeTokens(createPacer(), 0, 1000, 25)).toBe(100);
});

it("accumulates tokens for 150 ms of an idle period", () => {
  expect(takeTokens(createPacer(), 60_000)).toBe(16);
});

it("spends the tokens from before its start once, and then returns to the usual burst", () => {
  const pacer = createPacer({ startAt: -1000 });
  expect([takeTokens(pacer, 0), takeTokens(pacer, 60_000)]).toEqual([100, 16]);
});

it("adds the increase to the rate as time passes", () => {
  const pacer = createPacer({ increase: 0.1 / 1000 });
  expect([0, 1000].map((time) => pacer.getReadyTime(time))).toEqual([10, 5]);
});

it("admits another request at once for a refunded token", () => {
  const pacer = createPacer();
  takeTokens(pacer, 100);
  pacer.refundToken(100);
  expect(takeTokens(pacer, 100)).toBe(1);
});

it("is probing only above the rate, and once the reserve is used", () => {
  const isProbingAfter = (gain, time) => {
    const pacer = createPacer({ gain });
    takeTokens(pacer, time);
    return pacer.isProbing(time);
  };
  expect([isProbingAfter(1, 100), isProbingAfter(2, 5), isProbingAfter(2, 10)]).toEqual([false, false, true]);
});

it("does not count a refunded token against the reserve", () => {
  const pacer = createPacer({ gain: 2 });
  takeTokens(pacer, 10);
  pacer.refundToken(10);
  expect(pacer.isProbing(10)).toBe(false);
});
