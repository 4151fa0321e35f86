// Virtual time and seeded randomness, so that minutes of traffic run in milliseconds and repeat exactly.
import { setImmediate } from "node:timers";
import FlatQueue from "flatqueue";

export type Random = () => number;

type Callback = (...args: unknown[]) => void;

const EPOCH_MS = Date.UTC(2027, 0, 1);
const HOUR_MS = 3_600_000;

/** A seeded xorshift generator of numbers in [0, 1). */
export function createSeededRandom(seed: number): Random {
  let state = Math.imul(seed, 0x9e3779b1) >>> 0 || 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

export const getTimeMs = (): number => performance.now();
export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Node's rule for a timer's delay: whole milliseconds and at least 1. A delay past 2^31 - 1 becomes 1. */
export const normalizeDelay = (ms: number): number => (ms >= 1 && ms < 2 ** 31 ? Math.trunc(ms) : 1);

class Timer {
  /** Is `undefined` once the timer is cleared. */
  callback: Callback | undefined;
  readonly args: unknown[];

  constructor(callback: Callback, args: unknown[]) {
    this.callback = callback;
    this.args = args;
  }

  ref(): this {
    return this;
  }

  unref(): this {
    return this;
  }
}

class VirtualClock {
  time = 0;
  readonly #timersByDeadline = new Map<number, Timer[]>();
  /** A min-heap of the keys of `#timersByDeadline`. */
  readonly #deadlines = new FlatQueue<number>();

  setTimeout = (callback: Callback, ms: number, ...args: unknown[]): Timer =>
    this.#schedule(new Timer(callback, args), ms);

  setInterval = (callback: Callback, ms: number, ...args: unknown[]): Timer => {
    const timer = this.setTimeout(() => {
      this.#schedule(timer, ms);
      callback(...args);
    }, ms);
    return timer;
  };

  clearTimer = (timer: unknown): void => {
    if (timer instanceof Timer) timer.callback = undefined;
  };

  createTimeoutSignal = (ms: number): AbortSignal => {
    const controller = new AbortController();
    this.setTimeout(() => controller.abort(new DOMException("Timed out", "TimeoutError")), ms);
    return controller.signal;
  };

  /** Advances to the next deadline, and runs its timers in the order in which they were set. */
  step(limitMs: number): void {
    this.time = this.#deadlines.pop() ?? Infinity;
    if (this.time > limitMs) throw new Error(`Calls are still pending after ${limitMs} ms of virtual time`);
    const timers = this.#timersByDeadline.get(this.time)!;
    this.#timersByDeadline.delete(this.time);
    for (const { callback, args } of timers) callback?.(...args);
  }

  #schedule(timer: Timer, ms: number): Timer {
    const deadline = this.time + normalizeDelay(ms);
    const timers = this.#timersByDeadline.get(deadline);
    if (timers) {
      timers.push(timer);
    } else {
      this.#timersByDeadline.set(deadline, [timer]);
      this.#deadlines.push(deadline, deadline);
    }
    return timer;
  }
}

/** Calls `step` until `result` settles or `step` throws, and drains all microtasks before each call. */
function stepUntilSettled<T>(result: Promise<T>, step: () => void): Promise<T> {
  const { promise, resolve, reject } = Promise.withResolvers<T>();
  let isSettled = false;
  const runStep = () => {
    if (isSettled) return;
    setImmediate(runStep);
    try {
      step();
    } catch (error) {
      reject(error);
    }
  };
  result.then(resolve, reject);
  setImmediate(runStep);
  return promise.finally(() => (isSettled = true));
}

/**
 * Runs `main` with the global timers, clocks and `Math.random` replaced, so two runs must not overlap. Time jumps from
 * each timer to the next, so a long wait costs nothing. It does not wait for real I/O.
 */
export async function inVirtualTime<T>(seed: number, main: () => Promise<T>, limitMs = HOUR_MS): Promise<T> {
  const clock = new VirtualClock();
  const restorers = [
    replaceProperty(globalThis, "setTimeout", clock.setTimeout),
    replaceProperty(globalThis, "clearTimeout", clock.clearTimer),
    replaceProperty(globalThis, "setInterval", clock.setInterval),
    replaceProperty(globalThis, "clearInterval", clock.clearTimer),
    replaceProperty(Date, "now", () => EPOCH_MS + clock.time),
    replaceProperty(performance, "now", () => clock.time),
    replaceProperty(AbortSignal, "timeout", clock.createTimeoutSignal),
    replaceProperty(Math, "random", createSeededRandom(seed)),
    // A client that ignores the transport it was given must fail here, and not reach the network.
    replaceProperty(globalThis, "fetch", () =>
      Promise.reject(new Error("The global fetch was called in a simulation")),
    ),
  ];
  try {
    return await stepUntilSettled(main(), () => clock.step(limitMs));
  } finally {
    for (const restore of restorers) restore();
  }
}

function replaceProperty(owner: object, name: string, fake: unknown): () => void {
  const real: unknown = Reflect.get(owner, name);
  Reflect.set(owner, name, fake);
  return () => Reflect.set(owner, name, real);
}
