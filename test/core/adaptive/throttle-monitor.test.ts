import { expect, it } from "vitest";
import { ThrottleMonitor } from "../../../packages/core/src/adaptive/throttle-monitor.ts";

/** Observes a repeating pattern, where `x` is a rejection, up to the first result. Returns that and the sample count. */
function observePattern(monitor, phase, pattern, maxCount, kind = "throttled") {
  for (let count = 1; count <= maxCount; count++) {
    const isRejected = pattern[(count - 1) % pattern.length] === "x";
    const result = monitor.observe(
      { phase, isAboveLimit: false, feedback: { kind: isRejected ? kind : "ok" } },
      isRejected,
    );
    if (result) return { result, count };
  }
  return { result: undefined, count: maxCount };
}

/** A monitor whose slow start ended with a throttle event. */
function createThrottled() {
  const monitor = new ThrottleMonitor();
  observePattern(monitor, "slow-start", "x", 100);
  monitor.endExperiment("slow-start", false);
  return monitor;
}

/** Paces under a repeating pattern of rejections, through up to `maxEventCount` events. Returns whether it found noise. */
function findsNoise(monitor, pattern, maxEventCount) {
  for (let eventCount = 0; eventCount < maxEventCount; eventCount++) {
    const { result } = observePattern(monitor, "paced", pattern, 100);
    if (result !== "throttled") return result === "noise";
    monitor.endExperiment("paced", false);
  }
  return false;
}

it("reports throttling after a few consecutive 429s, and after more if the first rejection was a 503", () => {
  const [explicit, overloaded] = ["throttled", "overloaded"].map((kind) =>
    observePattern(new ThrottleMonitor(), "slow-start", "x", 100, kind),
  );
  expect([explicit.result, overloaded.result]).toEqual(["throttled", "throttled"]);
  expect(explicit.count).toBeLessThan(overloaded.count);
});

it("ends a measurement at about eight rejections beyond the noise", () => {
  expect(observePattern(createThrottled(), "measuring", "x", 100)).toEqual({ result: "throttled", count: 9 });
  expect(observePattern(createThrottled(), "measuring", "x".padEnd(60, "."), 1000).result).toBeUndefined();
});

it("reports noise when pacing does not stop the rejections", () => {
  expect(findsNoise(createThrottled(), "x", 3)).toBe(true);
  expect(findsNoise(createThrottled(), ".", 3)).toBe(false);
});

it.each([
  [
    "pacing has stopped the rejections",
    (monitor) => {
      observePattern(monitor, "paced", ".", 12);
      monitor.endExperiment("paced", true);
    },
  ],
  ["a limit is known to be real", (monitor) => monitor.restart(true)],
])("needs more events to report noise once %s", (_, earnTrust) => {
  const monitor = createThrottled();
  earnTrust(monitor);
  expect([findsNoise(monitor, "x", 3), findsNoise(monitor, "x", 5)]).toEqual([false, true]);
});

it.each([
  [2, true, false],
  [3, true, true],
  [11, false, false],
  [12, false, true],
])(
  "after %i requests and an event that was expected: %s, finds the estimate effective: %s",
  (count, isExpected, isEffective) => {
    const monitor = createThrottled();
    observePattern(monitor, "paced", ".", count);
    expect(monitor.endExperiment("paced", isExpected)).toBe(isEffective);
  },
);

it("retests high noise for a hidden limit, at growing intervals, and never low noise", () => {
  const monitor = new ThrottleMonitor();
  const counts = [1, 2].map(() => {
    const { count } = observePattern(monitor, "slow-start", "x..", 5000, "overloaded");
    monitor.endExperiment("slow-start", false);
    return Math.ceil(count / 3);
  });
  expect(counts).toEqual([120, 480]);
  expect(observePattern(new ThrottleMonitor(), "slow-start", "x".padEnd(10, "."), 5000).result).toBeUndefined();
});

it("does not report the noise that it had measured before pacing began", () => {
  const monitor = new ThrottleMonitor();
  observePattern(monitor, "slow-start", "x....", 300, "overloaded");
  monitor.endExperiment("slow-start", false);
  expect(observePattern(monitor, "paced", "x....", 300).result).toBeUndefined();
});

it("reports no noise under a trusted limit, however high the ratio", () => {
  const monitor = createThrottled();
  expect(findsNoise(monitor, "x", 3)).toBe(true);
  monitor.restart(true);
  expect(observePattern(monitor, "paced", "x", 1).result).toBeUndefined();
});
