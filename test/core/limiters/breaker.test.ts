import * as fc from "fast-check";
import { expect, it } from "vitest";
import { Breaker } from "../../../packages/core/src/limit/breaker.ts";
import { checkProperty, runAttempt, endAttempt, startAttempt, getAdmissionTime } from "./driver.ts";

const SETTINGS = { failureRatio: 0.5, minimumCalls: 4, cooldown: 1000 };

function openBreaker(attemptTimeout = Infinity) {
  const breaker = new Breaker(SETTINGS, attemptTimeout);
  const staleAttempt = startAttempt(breaker, 0);
  for (let count = 0; count < 4; count++) runAttempt(breaker, 0, "failed");
  return { breaker, staleAttempt };
}

it("opens exactly when failureRatio is reached over minimumCalls, and counts no rejection or abort", () => {
  const settings = fc.record({
    failureRatio: fc.constantFrom(0.2, 0.5, 1),
    minimumCalls: fc.integer({ min: 1, max: 20 }),
    cooldown: fc.constant(1000),
  });
  const kind = fc.constantFrom("ok", "ok", "failed", "timeout", "overloaded", "throttled", "ignored", "unsent");
  return checkProperty(settings, fc.array(kind, { maxLength: 50, size: "max" }), (settings, kinds) => {
    const breaker = new Breaker(settings, Infinity);
    const counted = [];

    for (const kind of kinds) {
      runAttempt(breaker, 0, kind);
      if (!["throttled", "ignored", "unsent"].includes(kind)) counted.push(kind);
      const ratio = counted.filter((kind) => kind !== "ok").length / counted.length;
      const isOpen = counted.length >= settings.minimumCalls && ratio >= settings.failureRatio;
      expect(getAdmissionTime(breaker, 0)).toBe(isOpen ? 1000 : 0);
      if (isOpen) return;
    }
  });
});

it.each([
  ["ok", false, 1010],
  ["failed", true, 2010],
  ["ignored", true, 1010],
  ["unsent", true, 1010],
])("after a probe that is %s, is open: %s, and admits the next at %i", (kind, isOpen, next) => {
  const { breaker } = openBreaker();
  endAttempt(breaker, startAttempt(breaker, 1000), 1010, kind);
  expect([breaker.isOpen, getAdmissionTime(breaker, 1010)]).toEqual([isOpen, next]);
});

it("admits one probe at a time, and presumes it lost only after its timeout", () => {
  const { breaker } = openBreaker(50_000);
  startAttempt(breaker, 1000);
  expect(getAdmissionTime(breaker, 1000)).toBeGreaterThanOrEqual(51_000);
  expect(getAdmissionTime(breaker, 1000)).toBeLessThanOrEqual(61_000);
});

it("is not closed by an attempt from before it openBreaker", () => {
  const { breaker, staleAttempt } = openBreaker();
  endAttempt(breaker, staleAttempt, 500, "ok");
  expect(getAdmissionTime(breaker, 500)).toBe(1000);
});
