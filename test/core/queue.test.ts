// A queue survives lost timers and a suspended process, and has no fixed length.
import { describe, expect } from "vitest";
import { createTokenBucket } from "../../simulation/index.ts";
import {
  runConcurrently,
  filterBetween,
  createLimitedHandler,
  createRejection,
  getTimeMs,
  NO_RETRIES,
  createScriptedClient,
  sleep,
  runAtInterval,
  testInVirtualTime,
  measureDuration,
  createArray,
} from "./timeline.ts";

/** A clock that counts its timers. They can be lost, as on Workers when a request ends, or frozen with the process. */
function createHostClock() {
  let [generation, resumesAt] = [0, 0];
  const clock = {
    timers: 0,
    now: getTimeMs,
    setTimeout(callback, ms) {
      const timerGeneration = generation;
      const fire = () =>
        getTimeMs() < resumesAt
          ? (timer.handle = setTimeout(fire, resumesAt - getTimeMs()))
          : timerGeneration === generation && callback();
      const timer = { handle: setTimeout(fire, ms) };
      clock.timers++;
      return timer;
    },
    clearTimeout: (timer) => clearTimeout(timer?.handle),
    loseTimers: () => generation++,
    freeze: (ms) => (resumesAt = getTimeMs() + ms),
  };
  return clock;
}

/** A client with ten rejected calls. From `end` on, `respond` decides the server's responses. */
async function createBlockedClient(end, options, respond = () => 200) {
  const server = (request) =>
    request.at < end ? createRejection(Math.ceil((end - request.at) / 1000)) : respond(request);
  const upstream = createScriptedClient(server, options);
  await runConcurrently(10, () => upstream.get("/items", NO_RETRIES));
  return upstream;
}

describe("serves a new call on time, although the timers of all calls ahead of it are lost,", () => {
  for (const [title, end, options] of [
    ["in a blocked scope", 3000, {}],
    ["at a declared limit", 0, { limit: { max: 10, per: 3000 } }],
  ]) {
    testInVirtualTime(title, async () => {
      const clock = createHostClock();
      const { get, getSendTimes } = await createBlockedClient(end, { clock, ...options });
      createArray(20, () => get());
      await sleep(1500);
      clock.loseTimers();
      expect(await get()).toBe(200);
      expect(getSendTimes().at(-1)).toBeGreaterThanOrEqual(3000);
      expect(getTimeMs()).toBeLessThan(7000);
      expect(filterBetween(getSendTimes(), 1, 3000).length).toBeLessThan(6);
    });
  }
});

testInVirtualTime("continues after a probe that never settles", async () => {
  let probes = 0;
  const { get, getSendTimes } = await createBlockedClient(3000, {}, () => ({ ms: probes++ ? 10 : 1e6 }));
  let served = 0;
  for (const call of createArray(20, () => get())) void call.then(() => served++);
  await sleep(15_000);
  expect(filterBetween(getSendTimes(), 1, 3000).length).toBeLessThan(6);
  expect(served).toBe(19);
});

testInVirtualTime("wakes a waiter only a few times in a long wait", async () => {
  const clock = createHostClock();
  const { get, getEvents, getSendTimes } = await createBlockedClient(250_000, { clock });
  expect(new Set(await runConcurrently(100, () => get()))).toEqual(new Set([200]));
  // Every call that was not a probe waited for the whole block.
  const probeCount = filterBetween(getSendTimes(), 1, 250_000).length;
  expect(probeCount).toBeLessThan(15);
  expect(getEvents("release").filter(({ waited }) => waited > 240_000)).toHaveLength(100 - probeCount);
  expect(clock.timers / 100).toBeLessThan(25);
});

for (const [title, failure] of [
  ["503s", 503],
  ["500s", 500],
  ["429s", 429],
]) {
  testInVirtualTime(`loses no call when the process is frozen for 90 s during 3 s of ${title}`, async () => {
    const clock = createHostClock();
    const { get, getEvents } = createScriptedClient(({ at }) => (at < 3000 ? failure : 200), { clock });
    const calls = runConcurrently(200, (index) => get(`/items/${index}`));
    await sleep(2000);
    expect(getEvents("hold").length - getEvents("release").length).toBeGreaterThan(150);
    clock.freeze(90_000);
    expect(new Set(await calls)).toEqual(new Set([200]));
  });
}

for (const headerFormat of ["silent", "retry-after"]) {
  testInVirtualTime(`fails no call of a Promise.all that needs half an hour (${headerFormat})`, async () => {
    const { get, getRejectionCount } = createScriptedClient(
      createLimitedHandler({ requests: createTokenBucket({ perSecond: 0.5, burst: 10 }) }, headerFormat),
    );
    expect(new Set(await runConcurrently(910, (index) => get(`/items/${index}`)))).toEqual(new Set([200]));
    expect(getTimeMs()).toBeLessThan(1_800_000 * 1.15);
    expect(getRejectionCount()).toBeLessThan(200);
  });
}

testInVirtualTime("serves a read that newest-first order has starved for five minutes", async () => {
  const { get } = createScriptedClient(() => 200, { limit: { max: 1, per: 1000 } });
  const durations = await runAtInterval(1000, 800, (index) => measureDuration(get(`/items/${index}`)));
  expect(durations.slice(300, 500).filter((ms) => ms < 2000).length).toBeGreaterThan(50);
  expect(Math.max(...durations)).toBeGreaterThan(290_000);
  expect(Math.max(...durations)).toBeLessThan(330_000);
});

testInVirtualTime("never expires a call that others of a higher priority keep passing", async () => {
  const { get } = createScriptedClient(() => 200, { limit: { max: 1, per: 1000 } });
  const urgent = runConcurrently(5, async () => {
    while (getTimeMs() < 600_000) await get("/items", { backoff: { priority: 1 } });
  });
  expect([await get(), getTimeMs() > 600_000]).toEqual([200, true]);
  await urgent;
});
