/** The source of time and timers, which tests may replace. */
export interface Clock {
  /** Milliseconds from any fixed moment. It never runs backwards. */
  now(): number;
  setTimeout(callback: () => void, ms: number): unknown;
  clearTimeout(timer: unknown): void;
  /** The total time for which the machine was suspended, where `now` does not count it. */
  getSuspendedMs?(): number;
}

/** A real timer may fire this much early, since it counts whole milliseconds on a coarser clock. */
const MAX_EARLINESS = 2;

/** The time that fake timers have skipped while `performance.now` stayed real, as under `node:test`. */
let skipped = 0;
/** The `setTimeout` that has been caught skipping time. */
let fakeSetTimeout: unknown;

const now = () => performance.now() + skipped;

/** Moves the clock on to the moment at which a fake timer was due. A real one never moves it. */
function catchUp(startedAt: number, ms: number): void {
  const elapsed = now() - startedAt;
  // A browser may round its clock, which then shows no time at all, or at least half of what has passed.
  if (elapsed > 0 && ms - elapsed > Math.max(elapsed, MAX_EARLINESS)) fakeSetTimeout = setTimeout;
  if (fakeSetTimeout === setTimeout && elapsed >= 0) skipped += Math.max(0, ms - elapsed);
}

/** A smaller step of the wall clock is a correction, and not a suspension. */
const MIN_SUSPENSION = 5000;
let suspendedMs = 0;
let wallClockOffset = Infinity;

/** `performance.now` stops while Linux or macOS sleeps, and `Date.now` does not. */
function getSuspendedMs(): number {
  const offset = Date.now() - now();
  if (offset - wallClockOffset > MIN_SUSPENSION) suspendedMs += offset - wallClockOffset;
  wallClockOffset = offset;
  return suspendedMs;
}

/** Looks the globals up at each use, so that fake timers work whenever they are installed. */
export const globalClock: Clock = {
  now,
  getSuspendedMs,
  setTimeout(callback, ms) {
    const startedAt = now();
    return setTimeout(() => {
      catchUp(startedAt, ms);
      callback();
    }, ms);
  },
  clearTimeout: (timer) => clearTimeout(timer as number),
};
