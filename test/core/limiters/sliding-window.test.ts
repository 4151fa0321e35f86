import * as fc from "fast-check";
import { expect, it } from "vitest";
import { SlidingWindow } from "../../../packages/core/src/limit/sliding-window.ts";
import {
  arbitrarySteps,
  checkProperty,
  demandRequests,
  createDemand,
  runSteps,
  getMaxExcess,
  runAttempt,
  endAttempt,
  startAttempt,
  getAdmissionTime,
} from "./driver.ts";

const arbitraryLimit = fc.record({ max: fc.integer({ min: 1, max: 500 }), per: fc.integer({ min: 10, max: 60_000 }) });
const createWindow = ({ max, per }) => new SlidingWindow(max, per, "requests");

it("admits at most max in any interval of its length", () =>
  checkProperty(
    arbitraryLimit,
    arbitrarySteps,
    (limit, steps) => !getMaxExcess(runSteps(createWindow(limit), steps, limit.max), limit),
  ));

it("is not changed by getReadyTime", () =>
  checkProperty(arbitraryLimit, arbitrarySteps, (limit, steps) => {
    const polled = createWindow(limit);
    const poll = (at) => polled.getReadyTime(demandRequests(limit.max), at + 2 * limit.per);
    expect(runSteps(polled, steps, limit.max, poll)).toEqual(runSteps(createWindow(limit), steps, limit.max));
  }));

it("admits all of its max at once, and more as each request leaves it", () => {
  const window = createWindow({ max: 3, per: 1000 });
  for (const at of [0, 0, 400]) {
    expect(getAdmissionTime(window, at)).toBe(at);
    runAttempt(window, at, "ok");
  }
  expect([1, 2, 3].map((amount) => getAdmissionTime(window, 400, demandRequests(amount)))).toEqual([1000, 1000, 1400]);
});

it("allows for a request that arrives late, until its response shows that it had arrived", () => {
  const window = createWindow({ max: 1, per: 1000 });
  const attempt = startAttempt(window, 0);
  expect(getAdmissionTime(window, 0)).toBeGreaterThan(1030);
  endAttempt(window, attempt, 5, "ok");
  expect(getAdmissionTime(window, 5)).toBe(1005);
});

it("refunds an unsent attempt, and not a rejected one", () => {
  for (const [kind, isFree] of [
    ["unsent", true],
    ["throttled", false],
  ]) {
    const window = createWindow({ max: 2, per: 1000 });
    const first = startAttempt(window, 0);
    startAttempt(window, 0);
    endAttempt(window, first, 0, kind);
    expect([getAdmissionTime(window, 0) === 0, getAdmissionTime(window, 0, demandRequests(2)) === 0]).toEqual([
      isFree,
      false,
    ]);
  }
});

it("counts only its own unit", () => {
  const window = new SlidingWindow(10, 1000, "tokens");
  const tokens = createDemand({ cost: { requests: 1, tokens: 10 } });
  runAttempt(window, 0, "ok", demandRequests(99));
  expect(getAdmissionTime(window, 0, tokens)).toBe(0);
  runAttempt(window, 0, "ok", tokens);
  expect([getAdmissionTime(window, 0, tokens), getAdmissionTime(window, 0, demandRequests(99))]).toEqual([1000, 0]);
});

it("predicts when a queue of several windows will have drained", () => {
  expect(createWindow({ max: 10, per: 1000 }).getReadyTime(demandRequests(35), 0)).toBe(3000);
});
