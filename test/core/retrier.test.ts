// A retrier's declared limits, and how it is monitored and stopped.
import { constant, createRetrier, RateLimitError } from "backoff-fetch/core";
import { expect } from "vitest";
import { runConcurrently, createFailingWork, catchError, getTimeMs, sleep, testInVirtualTime } from "./timeline.ts";

testInVirtualTime("keeps each scope to its limit, by cost and then priority", async () => {
  const retrier = createRetrier({ limit: { max: 10, per: 1000, unit: "tokens" }, cost: { tokens: 10 } });
  const runs = [{}, {}, { priority: 1 }, { scope: "other" }].map((options) => retrier.run(getTimeMs, options));
  expect((await Promise.all(runs)).map((at) => Math.floor(at / 1000))).toEqual([0, 2, 1, 0]);
});

testInVirtualTime("rejects a call that is not admitted, and says when it might", async () => {
  const retrier = createRetrier({ limit: { max: 1, per: 60_000 }, maxWait: 1000 });
  await retrier.run(getTimeMs);
  const error = await catchError(retrier.run(getTimeMs));
  expect([error instanceof RateLimitError, Math.floor(error.retryAfter / 1000)]).toEqual([true, 60]);
});

testInVirtualTime('frees a slot when the work ends, also under until: "body"', async () => {
  const retrier = createRetrier({ concurrency: { max: 1, until: "body" } });
  expect(await runConcurrently(3, () => retrier.run(() => sleep(100).then(getTimeMs)))).toEqual([100, 200, 300]);
});

testInVirtualTime("close ends a sleeping call with its own error, and waits for running work", async () => {
  const retrier = createRetrier({ schedule: constant(60_000) });
  const [backingOff, running] = [catchError(retrier.run(createFailingWork(1))), retrier.run(() => sleep(500))];
  await sleep(1);
  expect(retrier.stats()).toMatchObject({ waiting: 1, inFlight: 1, settled: 0 });
  await retrier.close(99);
  expect([(await backingOff).message, await running, getTimeMs()]).toEqual(["1", undefined, 500]);
  expect(retrier.stats()).toMatchObject({ waiting: 0, inFlight: 0, settled: 2 });
});

for (const [title, options, createRunOptions] of [
  ["attemptTimeout", { attemptTimeout: 10 }, () => undefined],
  ["totalTimeout", { totalTimeout: 600 }, () => undefined],
  ["an abort", {}, () => ({ signal: AbortSignal.timeout(600) })],
]) {
  testInVirtualTime(`work that ignores ${title} keeps its slot until it ends`, async () => {
    const retrier = createRetrier({ concurrency: 1, retries: 0, ...options });
    let runningCount = 0;
    const counts = [];
    const work = async () => {
      counts.push(++runningCount);
      await sleep(1000);
      runningCount--;
    };
    await runConcurrently(3, (index) =>
      sleep(700 * index).then(() => catchError(retrier.run(work, createRunOptions(index)))),
    );
    expect([counts.length > 1, Math.max(...counts)]).toEqual([true, 1]);
  });
}

testInVirtualTime("a hedged copy that loses keeps its slot until it ends", async () => {
  const retrier = createRetrier({ concurrency: 2, hedge: { after: 50 } });
  const durations = [100, 1000];
  await retrier.run(() => sleep(durations.shift()));
  expect(await runConcurrently(2, () => retrier.run(() => sleep(20).then(getTimeMs)))).toEqual([120, 140]);
});

testInVirtualTime("its monitor counts waiting calls, and notifies a listener when one stops waiting", async () => {
  const retrier = createRetrier({ concurrency: 1, schedule: constant(100) });
  const monitor = retrier.stats()[Symbol.for("backoff-fetch.monitor")];
  const calls = Promise.all([
    retrier.run(createFailingWork(1)),
    retrier.run(() => sleep(50)),
    retrier.run(() => sleep(10)),
  ]);
  await sleep(10);
  const seen = [[monitor.waiting, monitor.backingOff]];
  const unsubscribe = monitor.subscribe(() => seen.push([monitor.waiting, monitor.backingOff]));
  await calls;
  unsubscribe();
  await retrier.run(getTimeMs);
  expect(seen).toEqual([
    [2, 1],
    [1, 1],
    [0, 0],
  ]);
});
