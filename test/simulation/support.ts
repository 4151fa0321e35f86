import { expect } from "vitest";
import { findViolations } from "../../simulation/index.ts";

/**
 * Asserts that `metrics` are within `thresholds`, except those named in `knownMisses`, which must still exceed them.
 * docs/benchmarks.md lists each known miss.
 */
export function expectWithinThresholds(metrics, thresholds, knownMisses = []) {
  const enforcedThresholds = { ...thresholds };
  for (const name of knownMisses) delete enforcedThresholds[name];
  expect(findViolations(metrics, enforcedThresholds)).toEqual([]);

  for (const name of knownMisses) {
    const message = `${name} is within its threshold: remove it from the known misses and from docs/benchmarks.md`;
    expect(metrics[name], message).toBeGreaterThan(thresholds[name]);
  }
}

/** Adds the known misses to a test's title, so that the report shows them. */
export const formatTitle = (title, knownMisses) =>
  knownMisses ? `${title} (known miss: ${knownMisses.join(", ")})` : title;
