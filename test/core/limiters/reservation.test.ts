import { expect, it } from "vitest";
import { Reservation } from "../../../packages/core/src/limit/reservation.ts";
import { createDemand, getAdmissionTime, startAttempt } from "./driver.ts";

const SMALL = createDemand({ size: 100 });
const LARGE = createDemand({ size: 5000, attempt: 2 });

/** A reservation that has seen a small request accepted, and then `demand` rejected at time 0. */
function createAfterRejection(demand, retryAfter) {
  const reservation = new Reservation();
  reservation.addAcceptance(SMALL);
  reservation.addRejection(demand, { kind: "throttled", retryAfter }, 0);
  return reservation;
}

it("delays only smaller requests, until the large one is sent again", () => {
  const reservation = createAfterRejection(LARGE);
  startAttempt(reservation, 10, SMALL);
  expect([SMALL, LARGE].map((demand) => getAdmissionTime(reservation, 10, demand))).toEqual([1000, 10]);
  startAttempt(reservation, 20, LARGE);
  expect(getAdmissionTime(reservation, 20, SMALL)).toBe(20);
});

it.each(
  [
    ["a first attempt", { attempt: 1 }, undefined, 0],
    ["a third attempt", { attempt: 3 }, undefined, 2000],
    ["a fifth attempt", { attempt: 5 }, undefined, 8000],
    ["a sixth attempt, which may never fit", { attempt: 6 }, undefined, 0],
    ["a request of twice the usual size", { size: 200 }, undefined, 0],
    ["a request with a 10 s wait", {}, 10_000, 11_500],
    ["a request with a 60 s wait", {}, 60_000, 0],
  ].map(([title, overrides, retryAfter, expectedMs]) => ({ title, overrides, retryAfter, expectedMs })),
)("reserves capacity for $expectedMs ms after the rejection of $title", ({ overrides, retryAfter, expectedMs }) => {
  expect(getAdmissionTime(createAfterRejection({ ...LARGE, ...overrides }, retryAfter), 0, SMALL)).toBe(expectedMs);
});

it.each([
  ["before any acceptance", []],
  ["once large requests are usual", [SMALL, ...Array(20).fill(LARGE)]],
])("reserves nothing %s", (_, acceptedDemands) => {
  const reservation = new Reservation();
  for (const demand of acceptedDemands) reservation.addAcceptance(demand);
  reservation.addRejection(LARGE, { kind: "throttled" }, 0);
  expect(getAdmissionTime(reservation, 0, SMALL)).toBe(0);
});
