import * as fc from "fast-check";
import { expect, it } from "vitest";
import { Semaphore } from "../../../packages/core/src/limit/semaphore.ts";
import { checkProperty, createDemand, startAttempt, getAdmissionTime } from "./driver.ts";

it("admits a call exactly when fewer than that call's cap are held", () => {
  const step = fc.oneof(fc.record({ max: fc.integer({ min: 1, max: 6 }) }), fc.record({ release: fc.nat() }));
  return checkProperty(fc.array(step, { maxLength: 100, size: "max" }), (steps) => {
    const semaphore = new Semaphore();
    const held = [];
    for (const [at, { max, release }] of steps.entries()) {
      if (max) {
        const cap = semaphore.createLimiter(max, Infinity);
        expect(cap.getReadyTime(createDemand(), at)).toBe(held.length < max ? at : Infinity);
        if (held.length < max) held.push(startAttempt(cap, at));
      } else if (held.length) semaphore.release(held.splice(release % held.length, 1)[0]);
      expect(semaphore.usedCount).toBe(held.length);
    }
  });
});

it("reclaims the slot of a request with no response, and does not release it twice", () => {
  const semaphore = new Semaphore();
  const cap = semaphore.createLimiter(2, 1000);
  const lost = startAttempt(cap, 0);
  startAttempt(cap, 400);
  expect(getAdmissionTime(cap, 400)).toBe(1000);
  startAttempt(cap, 1000);
  semaphore.release(lost);
  expect(getAdmissionTime(cap, 1000)).toBe(1400);
});

it("keeps the slot of a response whose body is still being read", () => {
  const cap = new Semaphore().createLimiter(1, 1000);
  startAttempt(cap, 0).endedAt = 10;
  expect(getAdmissionTime(cap, 10)).toBe(Infinity);
});
