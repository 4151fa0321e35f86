/** Returns a number in [0, 1), as `Math.random` does. */
export type Random = () => number;

/** Returns the delay in milliseconds before retry number `index` (from 0). `previous` is the last delay, 0 at first. */
export type Schedule = (index: number, random: Random, previous: number) => number;

export interface Sequence {
  /** The next delay, in milliseconds. */
  next(): number;
  /** Starts again from the first delay. */
  reset(): void;
}

/** Steps through a schedule by hand, for reconnect loops that decide for themselves when to start over. */
export function sequence(schedule: Schedule, random: Random = () => Math.random()): Sequence {
  let index = 0;
  let previous = 0;
  return {
    next: () => (previous = schedule(index++, random, previous)),
    reset() {
      index = previous = 0;
    },
  };
}
