import { expect, it } from "vitest";
import { History } from "../../../packages/core/src/adaptive/history.ts";
import { addSend, addSends, startSend } from "./fixtures.ts";

it.each([
  ["ok", "accepted", 1, 1],
  ["throttled", "failed", 1, 0],
  ["overloaded", "failed", 1, 0],
  ["failed", "void", 1, 0],
  ["timeout", "void", 1, 0],
  ["ignored", "void", 1, 0],
  ["unsent", "void", 0, 0],
])("logs %s feedback as %s: %i sent, %i accepted", (kind, ...expected) => {
  const history = new History();
  const { outcome } = addSend(history, 0, kind);
  expect([outcome, history.sent.sends.length, history.accepted.sends.length]).toEqual(expected);
});

it("counts a request as running until it is released, which for a stream is after its feedback", () => {
  const history = new History();
  const send = startSend(history, 100);
  history.setFeedback(send, { kind: "ok" }, 200);
  expect([history.inFlight.size, history.countRunning(100, 5000), history.countRunning(99, 5000)]).toEqual([1, 1, 0]);
  history.release(send, 900);
  expect([history.inFlight.size, history.countRunning(100, 899), history.countRunning(100, 900)]).toEqual([0, 1, 0]);
});

it("moves lastReleasedAt only at the first release of an accepted request", () => {
  const history = new History();
  history.release(addSend(history, 0, "ok", 100), 500);
  addSend(history, 600, "throttled");
  expect(history.lastReleasedAt).toBe(100);
});

it("takes its latency and jitter from rejections, and not from successes", () => {
  const history = new History();
  addSend(history, 0, "ok", 90_000);
  expect([history.latency, history.jitter]).toEqual([0, 2]);
  addSend(history, 0, "throttled", 100);
  expect([history.latency, history.jitter]).toEqual([132, 28.4]);
});

it("averages throughput over 5 s, or longer where rejections are slow", () => {
  const history = new History();
  addSends(history, 99, 0);
  expect([0, 6000].map((time) => history.getThroughput(time))).toEqual([100 / 5000, 1 / 5000]);
  addSend(history, 0, "throttled", 10_000);
  expect(history.getThroughput(6000)).toBe(100 / (1.5 * history.latency));
});
