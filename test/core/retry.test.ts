import { AsyncLocalStorage } from "node:async_hooks";
import { getEventListeners } from "node:events";
import { constant, createRetrier, retry, TimeoutError } from "backoff-fetch/core";
import { describe, expect, it, vi } from "vitest";
import {
  runConcurrently,
  createFailingWork,
  catchError,
  getIntervals,
  getTimeMs,
  sleep,
  testInVirtualTime,
} from "./timeline.ts";

const mean = { random: () => 0.5 };
const hang = () => new Promise(() => {});
const abortAt = (ms, reason) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(reason), ms);
  return controller.signal;
};
const withEventLog = (options) => {
  const events = [];
  return { events, options: { ...options, onEvent: (event) => events.push(event) } };
};

describe("retrying", () => {
  testInVirtualTime("gives the value of the first success", async () => {
    const work = createFailingWork(2);
    expect(await retry(work, mean)).toBe("done");
    expect(work.startedAt).toEqual([0, 100, 300]);
  });

  testInVirtualTime("makes eight retries, then throws the last error as it is", async () => {
    expect(await catchError(retry(createFailingWork(Infinity)))).toEqual(new Error("9"));
  });

  testInVirtualTime("takes synchronous work, and anything thrown", async () => {
    const work = ({ attempt }) => {
      if (attempt < 2) throw undefined;
      return attempt;
    };
    expect(await retry(work)).toBe(2);
  });

  testInVirtualTime("makes one attempt with no retries, and any number with Infinity", async () => {
    expect((await catchError(retry(createFailingWork(1), { retries: 0 }))).message).toBe("1");
    expect(await retry(createFailingWork(300), { retries: Infinity, schedule: constant(0) })).toBe("done");
  });

  testInVirtualTime("gives a schedule its index, the random source and the previous delay", async () => {
    const schedule = vi.fn((index) => 10 + index);
    await retry(createFailingWork(2), { schedule, ...mean });
    expect(schedule.mock.calls).toEqual([
      [0, mean.random, 0],
      [1, mean.random, 10],
    ]);
  });

  for (const delay of [-1, Number.NaN, Infinity]) {
    testInVirtualTime(`rejects a delay of ${delay}`, async () => {
      const error = await catchError(retry(createFailingWork(1), { schedule: () => delay }));
      expect(error).toEqual(new RangeError(`A schedule's delay must be a finite number, 0 or more, but is ${delay}`));
    });
  }

  it("completes a delay too long for one timer, on an injected clock", async () => {
    const requestedDelays = [];
    const clock = {
      now: () => 0,
      setTimeout: (callback, ms) => (requestedDelays.push(ms), setImmediate(callback)),
      clearTimeout: clearImmediate,
    };
    await retry(createFailingWork(1), { clock, schedule: constant(2 ** 32 + 0.5) });
    expect(requestedDelays).toEqual([2 ** 31 - 1, 2 ** 31 - 1, 3]);
  });

  testInVirtualTime("keeps each caller's async context", async () => {
    const storage = new AsyncLocalStorage();
    const seen = [];
    const recordContext = () => void seen.push(storage.getStore());
    const options = { onRetry: recordContext, onEvent: recordContext, shouldRetry: recordContext };
    await storage.run("mine", () => retry((context) => (recordContext(), createFailingWork(1)(context)), options));
    expect(seen).toEqual(["mine", "mine", "mine", "mine", "mine"]);
  });
});

describe("shouldRetry", () => {
  testInVirtualTime("ends the call with false, and leaves it to the default with undefined", async () => {
    const { events, options } = withEventLog({ shouldRetry: async ({ attempt }) => (attempt < 3 ? undefined : false) });
    const error = await catchError(retry(createFailingWork(5), options));
    expect(events.at(-1)).toEqual({ type: "give-up", call: 1, reason: "permanent", attempt: 3, error });
  });

  testInVirtualTime("is not asked about a success, and cannot lift the retries", async () => {
    const shouldRetry = vi.fn(() => true);
    await retry(createFailingWork(0), { shouldRetry });
    await catchError(retry(createFailingWork(5), { retries: 1, shouldRetry }));
    expect(shouldRetry.mock.calls).toEqual([
      [{ attempt: 1, error: new Error("1") }],
      [{ attempt: 2, error: new Error("2") }],
    ]);
  });

  for (const [after, gap] of [
    [2000, 2101],
    [60_000, 60_501],
    [20, 100],
    [0, 100],
    [Number.NaN, 100],
    [-5, 100],
  ]) {
    testInVirtualTime(`takes a wait of ${after} as a floor, with a little jitter`, async () => {
      const work = createFailingWork(1);
      await retry(work, { ...mean, shouldRetry: () => ({ after }) });
      expect(getIntervals(work.startedAt)).toEqual([gap]);
    });
  }

  testInVirtualTime("waits for waits up to maxWait in all", async () => {
    const { events, options } = withEventLog({ maxWait: 2000, shouldRetry: () => ({ after: 1000 }) });
    expect((await catchError(retry(createFailingWork(5), options))).message).toBe("3");
    expect(events.map(({ reason }) => reason)).toEqual(["rate-limit", "rate-limit", "max-wait"]);
  });

  testInVirtualTime("keeps the jitter on a wait inside the deadline", async () => {
    const work = createFailingWork(1);
    await retry(work, { ...mean, totalTimeout: 1020, shouldRetry: () => ({ after: 1000 }) });
    expect(work.startedAt).toEqual([0, 1006]);
  });

  testInVirtualTime("ends the call with its own error", async () => {
    const error = new Error("mine");
    expect(await catchError(retry(createFailingWork(1), { shouldRetry: () => Promise.reject(error) }))).toBe(error);
  });

  testInVirtualTime("cannot outlast the deadline or the signal", async () => {
    const { events, options } = withEventLog({ shouldRetry: hang, totalTimeout: 50 });
    expect(await catchError(retry(createFailingWork(1), options))).toBeInstanceOf(TimeoutError);
    expect(events).toMatchObject([{ type: "give-up", reason: "deadline" }]);
    expect(await catchError(retry(createFailingWork(1), { shouldRetry: hang, signal: abortAt(20, "gone") }))).toBe(
      "gone",
    );
    expect(getTimeMs()).toBe(70);
  });
});

describe("timeouts", () => {
  testInVirtualTime("aborts and retries an attempt that ignores its signal", async () => {
    const signals = [];
    const { events, options } = withEventLog({ ...mean, attemptTimeout: 50 });
    expect(await retry(({ signal }) => (signals.push(signal) < 2 ? hang() : getTimeMs()), options)).toBe(150);
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, false]);
    expect(signals[0].reason).toMatchObject({
      name: "TimeoutError",
      option: "attemptTimeout",
      message: "The attemptTimeout of 50 ms has passed",
    });
    expect(events).toMatchObject([{ type: "retry", reason: "timeout" }]);
  });

  testInVirtualTime("ends the call at its deadline, in mid-attempt", async () => {
    const shouldRetry = vi.fn();
    const { events, options } = withEventLog({ ...mean, attemptTimeout: 100, totalTimeout: 250, shouldRetry });
    expect(await catchError(retry(hang, options))).toMatchObject({
      option: "totalTimeout",
      message: "The totalTimeout of 250 ms has passed",
    });
    expect([getTimeMs(), events.at(-1).reason, shouldRetry.mock.calls.length]).toEqual([250, "deadline", 1]);
  });

  testInVirtualTime("does not start a wait that cannot fit", async () => {
    const { events, options } = withEventLog({ ...mean, totalTimeout: 300 });
    expect((await catchError(retry(createFailingWork(5), options))).message).toBe("2");
    expect([getTimeMs(), events.at(-1).reason]).toEqual([100, "deadline"]);
  });
});

describe("abort", () => {
  testInVirtualTime("makes no attempt if it came first", async () => {
    const work = createFailingWork(0);
    expect(await catchError(retry(work, { signal: AbortSignal.abort("gone") }))).toBe("gone");
    expect(work.startedAt).toEqual([]);
  });

  testInVirtualTime("ends a delay at once, and nothing runs afterwards", async () => {
    const work = createFailingWork(5);
    const { events, options } = withEventLog({ signal: abortAt(20, "gone") });
    expect([await catchError(retry(work, options)), getTimeMs()]).toEqual(["gone", 20]);
    await sleep(5000);
    expect(work.startedAt).toEqual([0]);
    expect(events.at(-1)).toEqual({ type: "give-up", call: 1, reason: "aborted", attempt: 1, error: "gone" });
  });

  testInVirtualTime("ends an attempt at once, and passes the reason to it", async () => {
    let seen;
    const shouldRetry = vi.fn();
    const work = ({ signal }) => ((seen = signal), hang());
    expect(await catchError(retry(work, { signal: abortAt(20, "gone"), shouldRetry }))).toBe("gone");
    expect([seen.reason, shouldRetry.mock.calls]).toEqual(["gone", []]);
  });

  testInVirtualTime("skips the delay when an observer aborts", async () => {
    const controller = new AbortController();
    const error = await catchError(
      retry(createFailingWork(1), { signal: controller.signal, onRetry: () => controller.abort("gone") }),
    );
    expect([error, getTimeMs()]).toEqual(["gone", 0]);
  });

  testInVirtualTime("has all calls share one listener, and leaves none", async () => {
    const { signal } = new AbortController();
    const calls = runConcurrently(50, () => retry(createFailingWork(1), { signal }));
    await sleep(10);
    expect(getEventListeners(signal, "abort")).toHaveLength(1);
    await calls;
    expect(getEventListeners(signal, "abort")).toHaveLength(0);
  });

  testInVirtualTime("still reaches a call after another on its signal has ended", async () => {
    const signal = abortAt(50, "gone");
    const waiting = catchError(retry(hang, { signal }));
    await retry(createFailingWork(0), { signal });
    expect(await waiting).toBe("gone");
  });

  it("gives work a signal even when nothing can abort it", async () => {
    expect(await retry((context) => context.signal === context.signal && context.signal.aborted)).toBe(false);
  });
});

describe("observers", () => {
  testInVirtualTime("are notified of each retry before its delay, and of giving up", async () => {
    const onRetry = vi.fn();
    const { events, options } = withEventLog({ ...mean, retries: 2, onRetry });
    await catchError(retry(createFailingWork(5), options));
    const retries = [
      { attempt: 1, retriesLeft: 2, delay: 100, reason: "error", error: new Error("1") },
      { attempt: 2, retriesLeft: 1, delay: 200, reason: "error", error: new Error("2") },
    ];
    expect(onRetry.mock.calls.flat()).toEqual(retries);
    expect(events).toEqual([
      ...retries.map((event) => ({ type: "retry", call: 1, ...event })),
      { type: "give-up", call: 1, reason: "retries", attempt: 3, error: new Error("3") },
    ]);
  });

  testInVirtualTime("cannot change the outcome by failing, and are reported", async () => {
    const report = vi.spyOn(console, "error").mockImplementation(() => {});
    const onRetry = () => {
      throw "thrown";
    };
    expect(await retry(createFailingWork(1), { onRetry, onEvent: () => Promise.reject("rejected") })).toBe("done");
    expect(report.mock.calls).toHaveLength(2);
    for (const error of ["thrown", "rejected"])
      expect(report).toHaveBeenCalledWith("backoff-fetch: an observer failed", error);
    report.mockRestore();
  });
});

describe("a retrier", () => {
  const shouldRetry = () => ({ after: 1000 });

  testInVirtualTime("blocks a scope for a wait that shouldRetry reports, and no other scope", async () => {
    const retrier = createRetrier({ shouldRetry });
    void retrier.run(createFailingWork(1), { scope: "a" });
    await sleep(10);
    expect(
      await Promise.all([
        retrier.run(getTimeMs, { scope: "a" }),
        retrier.run(getTimeMs, { scope: "b" }),
        retrier.run(getTimeMs),
      ]),
    ).toEqual([1000, 10, 10]);
  });

  testInVirtualTime("unblocks the scope on reset", async () => {
    const retrier = createRetrier({ shouldRetry });
    const first = retrier.run(createFailingWork(1));
    await sleep(10);
    retrier.reset();
    expect([await retrier.run(getTimeMs), await first]).toEqual([10, "done"]);
  });

  testInVirtualTime("shares a budget, which retry() does not", async () => {
    const retrier = createRetrier();
    const [shared, alone] = [createFailingWork(Infinity), createFailingWork(Infinity)];
    await Promise.all([
      runConcurrently(100, () => catchError(retrier.run(shared))),
      runConcurrently(100, () => catchError(retry(alone))),
    ]);
    expect(shared.startedAt.length).toBeLessThan(200);
    expect(alone.startedAt).toHaveLength(900);
  });

  testInVirtualTime("takes a signal for each call", async () => {
    expect(await catchError(createRetrier().run(hang, { signal: abortAt(5, "gone") }))).toBe("gone");
  });
});
