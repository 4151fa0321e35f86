import { describe, expect, it } from "vitest";
import { History } from "../../../packages/core/src/adaptive/history.ts";
import { Recovery } from "../../../packages/core/src/adaptive/recovery.ts";
import { addSend, addSends, createEvent, createFullWindow, startSend } from "./fixtures.ts";

/** A recovery from a rejection at `event.time`. `addProbe` adds a rejected probe to it. */
function startRecovery(history, event = {}, kind = "throttled", latency = 10) {
  const recovery = new Recovery(createEvent(event), history, event.time ?? 0);
  const addRejection = (time, isProbe) => {
    recovery.addRejection(addSend(history, time, kind, latency), isProbe, history.accepted.sends.length);
    history.sequencer.drain(time + 1000, () => {});
  };
  addRejection(recovery.event.time, false);
  return { recovery, addProbe: (time) => addRejection(time, true) };
}

function createHistory(acceptedCount) {
  const history = new History();
  addSends(history, acceptedCount, 0);
  return history;
}

it("keeps the latest rejection as its checkpoint, and times the next probe from it", () => {
  const { recovery, addProbe } = startRecovery(createHistory(30));
  addProbe(50);
  expect([recovery.checkpoint, recovery.getReadyTime(60)]).toEqual([{ time: 50, acceptedCount: 30 }, 150]);
});

it("ends once 20 requests in flight were accepted, the last of them sent clearly after the event", () => {
  const getEndIndex = (interval) => {
    const { recovery } = startRecovery(new History());
    return Array.from({ length: 30 }, (_, index) => recovery.addAcceptance({ sentAt: index * interval })).indexOf(true);
  };
  expect([getEndIndex(10), getEndIndex(0)]).toEqual([19, -1]);
});

describe("a concurrency cap", () => {
  /** A rejection at 1,000 ms, while five requests that were sent at 500 ms are running. */
  function rejectAtCap(event = {}, history = new History(), kind = "throttled") {
    const sends = Array.from({ length: 5 }, () => startSend(history, 500));
    const releaseOne = (time) => history.release(sends.pop(), time);
    return {
      releaseOne,
      ...startRecovery(
        history,
        { time: 1000, isCapPlausible: true, window: createFullWindow({ startedAt: 500 }), ...event },
        kind,
      ),
    };
  }

  it("is the number of running requests, and a probe goes as soon as one ends", () => {
    const { recovery, releaseOne } = rejectAtCap();
    expect([recovery.getCap(), recovery.getReadyTime(1020)]).toEqual([5, 1100]);
    releaseOne(1020);
    expect(recovery.getReadyTime(1020)).toBe(1020);
  });

  it("sends no probe early while an outcome is pending", () => {
    const history = new History();
    const { recovery, releaseOne } = rejectAtCap({}, history);
    for (const time of [1020, 1021]) releaseOne(time);
    startSend(history, 1021);
    expect(recovery.getReadyTime(1022)).toBe(1100);
  });

  it("is ruled out by a probe that is rejected below it", () => {
    const { recovery, releaseOne, addProbe } = rejectAtCap();
    addProbe(1100);
    expect(recovery.getCap()).toBe(5);
    releaseOne(1200);
    addProbe(1200);
    expect(recovery.getCap()).toBe(0);
  });

  it.each([
    ["while caps are implausible", { isCapPlausible: false }],
    ["in the trial of a window", { window: createFullWindow({ isTrial: true }) }],
  ])("is not considered %s", (_, event) => {
    expect(rejectAtCap(event).recovery.getCap()).toBe(0);
  });

  it("is ruled out if the server has lately run more requests at once", () => {
    const history = new History();
    addSends(history, 10, 0, "ok", 200);
    expect(rejectAtCap({}, history).recovery.getCap()).toBe(0);
  });

  it("is ruled out if most requests in flight ended before the rejection returned", () => {
    const history = new History();
    addSends(history, 10, 499, "ok", 505);
    expect(rejectAtCap({}, history).recovery.getCap()).toBe(0);
  });

  it("is neither idle nor an outage while accepted requests are running", () => {
    const { recovery } = rejectAtCap({}, new History(), "overloaded");
    expect(recovery.getState(0, 90_000)).toMatchObject({ idleSince: Infinity, outageAt: Infinity });
  });
});

describe("a block", () => {
  const EARLY_PROBES = [100, 200, 300];

  it.each([
    ["five rejections over 800 ms", true, 30, {}, [...EARLY_PROBES, 800]],
    ["four rejections", false, 30, {}, [100, 200, 800]],
    ["five rejections over 200 ms", false, 30, {}, [50, 100, 150, 200]],
    ["800 ms under a confirmed rate", false, 30, { isRateConfirmed: true }, [...EARLY_PROBES, 800]],
    ["the time that two requests take at the mean rate", false, 2, {}, [...EARLY_PROBES, 800]],
    ["one rejection that a window predicted", true, 30, { window: createFullWindow({ isTrial: true }) }, []],
  ])("of %s is a window: %s", (_, isWindow, acceptedCount, event, probeTimes) => {
    const { recovery, addProbe } = startRecovery(createHistory(acceptedCount), event);
    for (const time of probeTimes) addProbe(time);
    const expected = isWindow ? { startedAt: 0, lastedUntil: probeTimes.at(-1) ?? 0, reopenedAt: 1000 } : undefined;
    expect(recovery.getBlock(1000)).toEqual(expected);
  });

  it("is measured from the latest acceptance", () => {
    const { recovery, addProbe } = startRecovery(createHistory(30));
    recovery.addAcceptance({ sentAt: 600 });
    for (const time of [610, 620, 630, 640, 800]) addProbe(time);
    expect([recovery.getBlock(1000), recovery.getState(0, 1000).startedAt]).toEqual([undefined, 600]);
  });

  it("counts only the rejections since the latest acceptance", () => {
    const { recovery, addProbe } = startRecovery(createHistory(30));
    for (const time of [10, 20, 30]) addProbe(time);
    recovery.addAcceptance({ sentAt: 40 });
    for (const time of [400, 800]) addProbe(time);
    expect(recovery.getBlock(1000)).toBeUndefined();
  });

  it("lasted to within a second of the server's wait, if no probe was sent before that ended", () => {
    const { recovery } = startRecovery(createHistory(30));
    recovery.probes.retryAt = 30_000;
    expect([recovery.getBlock(30_500)?.lastedUntil, recovery.getBlock(20_000)]).toEqual([29_000, undefined]);
  });

  it.each([
    ["429s", Infinity, "throttled", 0, 0, 0],
    ["503s with no success", 0, "overloaded", 0, 0, 0],
    ["503s after a burst", 1000, "overloaded", 30, 0, 0],
    ["503s under a 60 s window", 60_000, "overloaded", 30, 60_000, 0],
    ["503s under a rate of one in 2 s", 6000, "overloaded", 30, 0, 0.0005],
  ])("of %s is an outage after %d ms", (_, outageAt, kind, acceptedCount, windowLength, rate) => {
    const { recovery } = startRecovery(createHistory(acceptedCount), { rate }, kind);
    expect(recovery.getState(windowLength, 100)).toMatchObject({ outageAt, idleSince: 0 });
  });

  it.each([
    ["a burst", true, 30, { time: 100 }],
    ["two requests", false, 2, { time: 100 }],
    ["long traffic", false, 30, { time: 10_000 }],
    ["a known window", true, 30, { time: 10_000, window: createFullWindow({ reopensAt: 60_000 }) }],
  ])("after %s may be a window: %s", (_, mayBeWindow, acceptedCount, event) => {
    expect(startRecovery(createHistory(acceptedCount), event).recovery.getState(0, event.time)).toMatchObject({
      mayBeWindow,
    });
  });
});
