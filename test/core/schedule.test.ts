import { constant, exponential, linear, sequence } from "backoff-fetch/core";
import * as fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { createSeededRandom } from "../../simulation/index.ts";
import { createArray } from "./timeline.ts";

const getDelays = (schedule, count, u = 0.5) => {
  const steps = sequence(schedule, () => u);
  return createArray(count, () => steps.next());
};
const assertProperty = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 500 });
const doubleBetween = (min, max) => fc.double({ min, max, noNaN: true });
const draw = fc.double({ min: 0, max: 1, maxExcluded: true, noNaN: true });
const index = fc.oneof(fc.nat(40), fc.nat());
const jitter = fc.oneof(doubleBetween(0, 1), fc.constantFrom("full", "decorrelated", "exponential"));
const curve = fc
  .tuple(doubleBetween(1e-3, 1e6), doubleBetween(1.001, 100), doubleBetween(1, 1e6))
  .map(([baseDelay, multiplier, capRatio]) => ({ baseDelay, multiplier, maxDelay: baseDelay * capRatio }));

describe("exponential", () => {
  it("doubles from 100 ms to 30 s", () => {
    expect(getDelays(exponential({ jitter: 0 }), 11)).toEqual([
      100, 200, 400, 800, 1600, 3200, 6400, 12800, 25600, 30000, 30000,
    ]);
  });

  it("raises the default cap to a larger base", () => {
    expect(getDelays(exponential({ baseDelay: 60_000, jitter: 0 }), 2)).toEqual([60_000, 60_000]);
  });

  it.each([
    [undefined, 0, 200],
    [undefined, 0.75, 500],
    [0.25, 0, 300],
    [1, 0.25, 200],
    ["full", 0.25, 100],
    ["decorrelated", 0, 100],
    ["decorrelated", 0.5, 500],
    ["exponential", 1 - 1 / Math.E, 400],
    ["exponential", 1 - Math.exp(-3), 1200],
  ])("with jitter %s and a draw of %d makes the third delay %d", (jitter, u, delay) => {
    expect(exponential({ jitter })(2, () => u, 300)).toBeCloseTo(delay);
  });

  it("starts decorrelated jitter from the base", () => {
    expect(getDelays(exponential({ jitter: "decorrelated" }), 3)).toEqual([200, 350, 575]);
  });

  it("follows its formula without jitter, and never falls", async () => {
    await assertProperty(curve, index, (options, at) => {
      const schedule = exponential({ ...options, jitter: 0 });
      const delay = schedule(at, Math.random, 0);
      expect(delay).toBe(Math.min(options.baseDelay * options.multiplier ** at, options.maxDelay));
      expect(schedule(at + 1, Math.random, 0)).toBeGreaterThanOrEqual(delay);
    });
  });

  it("stays above 0 and within the cap, with any jitter at any index", async () => {
    await assertProperty(curve, jitter, index, draw, doubleBetween(0, 1e15), (options, jitter, at, u, previous) => {
      const delay = exponential({ ...options, jitter })(at, () => u, previous);
      return delay > 0 && delay <= options.maxDelay;
    });
  });

  it("stays finite with no cap", async () => {
    await assertProperty(jitter, index, draw, (jitter, at, u) =>
      Number.isFinite(exponential({ jitter, maxDelay: Infinity })(at, () => u, 0)),
    );
  });

  it.each([
    [0.5, 22_500],
    ["full", 15_000],
    ["decorrelated", 15_050],
    ["exponential", 30_000 * (1 - 1 / (Math.E - 1))],
  ])("with jitter %s spreads delays under the cap instead of on it", (jitter, mean) => {
    const random = createSeededRandom(1);
    const drawn = createArray(5000, () => exponential({ jitter })(50, random, 30_000));
    expect(new Set(drawn).size).toBe(5000);
    expect(drawn.reduce((sum, delay) => sum + delay) / 5000 / mean).toBeCloseTo(1, 1);
  });

  it.each([1, -0.1, Number.NaN])("rejects a draw of %d", (u) => {
    expect(() => exponential()(0, () => u, 0)).toThrow(
      new RangeError(`random() must be at least 0 and below 1, but is ${u}`),
    );
  });
});

describe("linear and constant", () => {
  it("have no jitter unless asked", () => {
    expect(getDelays(linear({ baseDelay: 50, maxDelay: 120 }), 4, 0)).toEqual([50, 100, 120, 120]);
    expect(getDelays(linear(), 2, 0)).toEqual([100, 200]);
    expect(getDelays(constant(30), 2, 0)).toEqual([30, 30]);
    expect(getDelays(linear({ jitter: 0.5 }), 2, 0)).toEqual([50, 100]);
    expect(getDelays(constant(40, { jitter: 0.5 }), 1, 0.75)).toEqual([50]);
  });

  it("allow a constant delay of 0", () => {
    expect(getDelays(constant(0, { jitter: "full" }), 1)).toEqual([0]);
  });
});

describe("sequence", () => {
  it("passes on the index and the previous delay, and starts over on reset", () => {
    const steps = sequence((index, _random, previous) => previous + index + 1);
    expect([steps.next(), steps.next(), steps.next()]).toEqual([1, 3, 6]);
    steps.reset();
    expect(steps.next()).toBe(1);
  });

  it("looks Math.random up when it draws", () => {
    const steps = sequence(exponential());
    vi.spyOn(Math, "random").mockReturnValueOnce(0.25);
    expect(steps.next()).toBe(75);
  });
});

it.each([
  [() => exponential({ baseDelay: 0 }), RangeError, "baseDelay must be a finite number above 0, but is 0"],
  [
    () => exponential({ baseDelay: Infinity }),
    RangeError,
    "baseDelay must be a finite number above 0, but is Infinity",
  ],
  [() => exponential({ baseDelay: "5" }), TypeError, 'baseDelay must be a finite number above 0, but is "5"'],
  [() => exponential({ multiplier: 1 }), RangeError, "multiplier must be a finite number above 1, but is 1"],
  [() => exponential({ maxDelay: 99 }), RangeError, "maxDelay must be at least baseDelay (100), but is 99"],
  [
    () => exponential({ jitter: 1.1 }),
    RangeError,
    'jitter must be from 0 to 1, "full", "decorrelated" or "exponential", but is 1.1',
  ],
  [() => exponential({ jitter: -1 }), RangeError, "but is -1"],
  [() => exponential({ jitter: "fully" }), TypeError, 'but is "fully"'],
  [() => exponential({ jitter: "half-full" }), TypeError, 'but is "half-full"'],
  [() => exponential(null), TypeError, "options must be an object, but is null"],
  [() => linear({ multiplier: 2 }), TypeError, "Unknown option multiplier (2). Allowed: baseDelay, maxDelay, jitter"],
  [() => constant(-1), RangeError, "delay must be a finite number, 0 or more, but is -1"],
  [() => constant(), TypeError, "delay must be a finite number"],
  [() => constant(1, { jitter: 2 }), RangeError, "jitter must be"],
])("rejects a bad schedule: %s", (create, kind, message) => {
  expect(create).toThrow(kind);
  expect(create).toThrow(message);
});
