import { mock } from "node:test";
import { setImmediate as tick } from "node:timers/promises";
import { createBackoffFetch } from "backoff-fetch";
import { afterEach, expect, test, vi } from "vitest";
import { globalClock } from "../../packages/core/src/base/clock.ts";

afterEach(() => {
  mock.timers.reset();
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

test.each([
  ["node:test's", () => mock.timers.enable({ apis: ["setTimeout"] }), (ms) => mock.timers.tick(ms)],
  ["vitest's", () => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] }), (ms) => vi.advanceTimersByTime(ms)],
])("a server's wait and a declared limit follow %s timers, with performance.now real", async (_, install, advance) => {
  install();
  let seconds = 0;
  const sentAt = [];
  const fetch = async () =>
    new Response(null, sentAt.push(seconds) > 1 ? {} : { status: 429, headers: { "retry-after": "60" } });
  const client = createBackoffFetch({ fetch, limit: { max: 1, per: 20_000 } });
  const calls = [client("https://api.test/"), client("https://api.test/")];
  for (; sentAt.length < 3 && seconds < 200; seconds++, advance(1000)) await tick();
  expect(sentAt).toHaveLength(3);
  expect(sentAt[2] - sentAt[1]).toBeGreaterThanOrEqual(19);
  expect(sentAt[2]).toBeGreaterThanOrEqual(59);
  await Promise.all(calls);
});

test.each([
  ["fire up to two milliseconds early", (time) => time, 1.9],
  ["are read on a coarse clock", (time) => Math.floor(time / 100) * 100, 0],
])("real timers that %s never move the clock", (_, getDisplayedTime, early) => {
  let time = 1000;
  vi.spyOn(performance, "now").mockImplementation(() => getDisplayedTime(time));
  vi.stubGlobal("setTimeout", (callback, ms) => ((time += Math.max(0.1, ms - early)), callback()));
  const getClockOffset = () => globalClock.now() - performance.now();
  const before = getClockOffset();
  for (let ms = 1; ms < 500; ms++) globalClock.setTimeout(() => {}, ms);
  expect(getClockOffset()).toBeCloseTo(before, 5);
});
