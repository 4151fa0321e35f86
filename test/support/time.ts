import { setImmediate as tick, setTimeout as sleep } from "node:timers/promises";
import { vi } from "vitest";

/** A clock that moves only when `advance` is called. */
export function createManualClock() {
  let now = 0;
  const timers = new Set();
  return {
    timers,
    now: () => now,
    setTimeout(callback, ms) {
      const timer = { at: now + ms, callback };
      timers.add(timer);
      return timer;
    },
    clearTimeout: (timer) => timers.delete(timer),
    async advance(ms) {
      const end = now + ms;
      for (;;) {
        await tick();
        const [next] = [...timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
        now = next?.at ?? end;
        if (!next) return;
        timers.delete(next);
        next.callback();
      }
    },
  };
}

/** A clock that runs `factor` times as fast as the real one. */
export const createFastClock = (factor) => ({
  now: () => performance.now() * factor,
  setTimeout: (callback, ms) => setTimeout(callback, ms / factor),
  clearTimeout,
});

export const waitUntil = (condition) => vi.waitUntil(condition, { interval: 2, timeout: 20_000 });

/** Allows time for an event that must not occur. A slow machine can only make the test more lenient. */
export const sleepBriefly = () => sleep(25);

export async function collectGarbage() {
  for (let round = 0; round < 2; round++) {
    await sleep(1);
    globalThis.gc();
  }
  // Finalizers run in a later task.
  await sleep(5);
}
