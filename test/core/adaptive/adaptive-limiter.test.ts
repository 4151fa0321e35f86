import { describe, expect, it } from "vitest";
import { AdaptiveLimiter } from "../../../packages/core/src/adaptive/adaptive-limiter.ts";
import {
  createTokenBucket,
  createConcurrencyCap,
  createUnlimited,
  createFixedWindow,
} from "../../../simulation/limiters.ts";
import { createSampler } from "../../../simulation/sampler.ts";
import {
  createDemand,
  endAttempt,
  getAdmissionTime,
  runAttempt,
  saturateLimiter,
  startAttempt,
} from "../limiters/driver.ts";
import { SEEDS } from "./fixtures.ts";

const DEMAND = createDemand();
const ROUND_TRIP = 20;

/** A pool of workers that send through one limiter as fast as it admits. It records each phase that is entered. */
class Workload {
  limiter = new AdaptiveLimiter();
  phases = ["slow-start"];
  time = 0;
  #events = [];
  #busyCount = 0;
  #options;

  constructor(options = {}) {
    this.#options = { workerCount: 60, serviceMs: 80, isNoise: () => false, isStreaming: false, ...options };
  }

  get state() {
    return this.limiter.getState(this.time);
  }

  /** Runs against a server's limiter for `duration`, and counts the outcomes. */
  run(server, duration) {
    const counts = { acceptedCount: 0, rejectedCount: 0 };
    for (const end = this.time + duration; this.time < end;) {
      while (this.#events[0]?.time <= this.time) this.#events.shift().run();
      if (this.state.phase !== this.phases.at(-1)) this.phases.push(this.state.phase);
      const hasWorker = this.#busyCount < this.#options.workerCount;
      const readyTime = hasWorker ? this.limiter.getReadyTime(DEMAND, this.time) : Infinity;
      if (readyTime <= this.time) counts[this.#sendRequest(server) ? "acceptedCount" : "rejectedCount"]++;
      else this.time = Math.min(Math.ceil(readyTime), this.#events[0]?.time ?? end, end);
    }
    return counts;
  }

  #sendRequest(server) {
    const { limiter, time } = this;
    const { serviceMs, isNoise, isStreaming } = this.#options;
    const attempt = startAttempt(limiter, time);
    const isAccepted = !isNoise() && !server.getWaitMs(time, 1);
    const feedback = isAccepted ? { kind: "ok", isStreaming } : { kind: "throttled" };
    const duration = ROUND_TRIP + (isAccepted ? serviceMs : 0);
    if (isAccepted) server.consume(time, 1, serviceMs);
    this.#busyCount++;
    this.#schedule(feedback.isStreaming ? ROUND_TRIP : duration, () =>
      endAttempt(limiter, attempt, this.time, feedback),
    );
    this.#schedule(duration, () => {
      if (feedback.isStreaming) limiter.endStream(attempt, this.time);
      this.#busyCount--;
    });
    return isAccepted;
  }

  #schedule(delay, run) {
    const time = this.time + delay;
    this.#events.splice(this.#events.findLastIndex((event) => event.time <= time) + 1, 0, { time, run });
  }
}

/** A limiter in recovery, after 10 of its first 50 requests were accepted and all had ended by 20 ms. */
function createRecovering() {
  const limiter = new AdaptiveLimiter();
  for (const [index, attempt] of saturateLimiter(limiter, 0).entries())
    endAttempt(limiter, attempt, 20, index < 10 ? "ok" : "throttled");
  return limiter;
}

describe("slow start", () => {
  it("admits the initial window, and enforces no limit", () => {
    const limiter = new AdaptiveLimiter();
    expect(saturateLimiter(limiter, 0)).toHaveLength(50);
    expect(limiter.getState(0)).toEqual({
      phase: "slow-start",
      rate: Infinity,
      pace: 0,
      concurrency: Infinity,
      isConfirmed: false,
      noiseRatio: expect.closeTo(0, 1),
      block: undefined,
    });
  });

  it.each([
    ["throttled", "recovery"],
    ["overloaded", "recovery"],
    ["failed", "slow-start"],
    ["timeout", "slow-start"],
    ["ignored", "slow-start"],
  ])("after a run of %s outcomes, is in the phase %s", (kind, phase) => {
    const limiter = new AdaptiveLimiter();
    for (let time = 0; time < 30; time++) runAttempt(limiter, time, kind);
    expect(limiter.getState(30).phase).toBe(phase);
  });

  it("takes outcomes in send order, so scattered rejections that return first are no throttle event", () => {
    const limiter = new AdaptiveLimiter();
    const attempts = saturateLimiter(limiter, 0);
    for (let index = 5; index < 50; index += 10) endAttempt(limiter, attempts[index], 20, "throttled");
    expect([20, 1000].map((time) => limiter.getState(time).phase)).toEqual(["slow-start", "slow-start"]);
  });
});

describe("recovery", () => {
  it("admits one probe at a time, and lasts while probes are rejected", () => {
    const limiter = createRecovering();
    expect(getAdmissionTime(limiter, 20)).toBe(100);
    const probes = saturateLimiter(limiter, 100);
    expect(probes).toHaveLength(1);
    endAttempt(limiter, probes[0], 120, "throttled");
    expect(limiter.getState(120)).toMatchObject({
      phase: "recovery",
      block: { startedAt: 0, nextProbeAt: expect.closeTo(200, -1) },
    });
  });

  it("ends at an accepted probe, and measures from a small window until a timeout", () => {
    const limiter = createRecovering();
    runAttempt(limiter, 100, "ok", DEMAND, 20);
    expect(saturateLimiter(limiter, 120)).toHaveLength(2);
    expect([3000, 3500].map((time) => limiter.getState(time).phase)).toEqual(["measuring", "slow-start"]);
  });

  it("ends with no probe if the requests in flight are accepted", () => {
    const limiter = new AdaptiveLimiter();
    const attempts = Array.from({ length: 50 }, (_, time) => startAttempt(limiter, time));
    for (const [index, attempt] of attempts.entries())
      endAttempt(limiter, attempt, 50, index < 12 ? "throttled" : "ok");
    expect(limiter.getState(50).phase).toBe("measuring");
  });

  it("restarts from the measured throughput where rejections are slow", () => {
    const limiter = new AdaptiveLimiter();
    for (const [index, attempt] of saturateLimiter(limiter, 0).entries())
      endAttempt(limiter, attempt, 8000, index < 40 ? "ok" : "throttled");
    runAttempt(limiter, 8000, "ok");
    expect(saturateLimiter(limiter, 8000)).toHaveLength(27);
  });

  it("teaches no limit from one outage", () => {
    const workload = new Workload({ workerCount: 16 });
    workload.run(createUnlimited(), 100);
    workload.run({ getWaitMs: () => 1 }, 5000);
    workload.run(createUnlimited(), 10_000);
    expect(workload.run(createUnlimited(), 1000).acceptedCount).toBe(160);
    expect(workload.phases).not.toContain("paced");
  });
});

describe("pacing", () => {
  it.each([5, 20, 100])(
    "follows two throttle events, and confirms the rate of a bucket of %i a second",
    (perSecond) => {
      const workload = new Workload({ serviceMs: 0 });
      const server = createTokenBucket({ perSecond, burst: 10 });
      workload.run(server, 20_000);
      expect(workload.phases.slice(0, 5)).toEqual(["slow-start", "recovery", "measuring", "recovery", "paced"]);
      const { acceptedCount, rejectedCount } = workload.run(server, 20_000);
      expect(workload.state).toMatchObject({ isConfirmed: true, concurrency: Infinity });
      expect((workload.state.rate * 1000) / perSecond).toBeCloseTo(1, 0.7);
      expect(acceptedCount).toBeGreaterThan(0.9 * 20 * perSecond);
      expect(rejectedCount).toBeLessThan(0.1 * acceptedCount);
    },
  );

  it.each([false, true])("confirms a concurrency cap and no rate, where responses are streams: %s", (isStreaming) => {
    const workload = new Workload({ serviceMs: 1000, isStreaming });
    workload.run(createConcurrencyCap({ limit: 8 }), 60_000);
    expect(workload.state).toMatchObject({ concurrency: 8, rate: Infinity, isConfirmed: true });
  });

  it("replaces a cap with a rate when requests below the cap are rejected", () => {
    const workload = new Workload({ serviceMs: 1000 });
    workload.run(createConcurrencyCap({ limit: 20 }), 30_000);
    const server = createTokenBucket({ perSecond: 10, burst: 5 });
    workload.run(server, 15_000);
    expect(workload.state).toMatchObject({ concurrency: Infinity, rate: expect.closeTo(0.01, 2.5) });
  });

  it("searches for the length of a window of no common period with few rejections", () => {
    const workload = new Workload();
    const server = createFixedWindow({ limit: 50, windowMs: 7000 });
    workload.run(server, 20_000);
    const { acceptedCount, rejectedCount } = workload.run(server, 70_000);
    expect(acceptedCount).toBeGreaterThanOrEqual(400);
    expect(rejectedCount).toBeLessThan(25);
  });

  it("keeps a confirmed rate as a second limit inside a window", () => {
    const workload = new Workload();
    const limiters = [
      createTokenBucket({ perSecond: 20, burst: 10 }),
      createFixedWindow({ limit: 400, windowMs: 60_000 }),
    ];
    const server = {
      getWaitMs: (time) => Math.max(...limiters.map((limiter) => limiter.getWaitMs(time, 1))),
      consume: (time) => limiters.forEach((limiter) => limiter.consume(time, 1)),
    };
    workload.run(server, 60_150);
    expect(workload.state).toMatchObject({ phase: "paced", pace: expect.closeTo(0.02, 2) });
  });

  it("drops a window when a throttle event shows a bucket instead", () => {
    const workload = new Workload();
    workload.run(createFixedWindow({ limit: 30, windowMs: 10_000 }), 45_000);
    const server = createTokenBucket({ perSecond: 10, burst: 5 });
    expect(workload.run(server, 30_000).acceptedCount).toBeGreaterThan(200);
  });

  it("discards an estimate, and restores the initial window, as soon as the rejections prove to be noise", () => {
    const limiter = new AdaptiveLimiter();
    let time = 0;
    for (let index = 0; index < 50 && limiter.getState(time).phase !== "paced"; index++) {
      runAttempt(limiter, ++time, limiter.getState(time).phase === "recovery" ? "ok" : "throttled");
    }
    expect(limiter.getState(time).phase).toBe("paced");
    for (let index = 0; index < 200 && limiter.getState(time).phase !== "slow-start"; index++) {
      runAttempt(limiter, ++time, index % 2 ? "ok" : "throttled");
    }
    expect(limiter.getState(time)).toMatchObject({ phase: "slow-start", rate: Infinity });
    expect(saturateLimiter(limiter, time)).toHaveLength(50);
  });

  it("confirms a window, and then sends it in bursts with no rejection", () => {
    const workload = new Workload();
    const server = createFixedWindow({ limit: 30, windowMs: 10_000 });
    workload.run(server, 45_000);
    expect(workload.run(server, 50_000)).toEqual({ acceptedCount: 150, rejectedCount: 0 });
    expect(workload.state).toMatchObject({
      phase: "paced",
      rate: expect.closeTo(0.003, 4),
      pace: 0,
      isConfirmed: true,
    });
  });

  it.each([
    ["rate", () => createTokenBucket({ perSecond: 20, burst: 10 })],
    ["cap", () => createConcurrencyCap({ limit: 8 })],
  ])("returns to slow start when a %s no longer exists", (_, createServer) => {
    const workload = new Workload({ serviceMs: 500 });
    workload.run(createServer(), 30_000);
    expect(workload.state.isConfirmed).toBe(true);
    workload.run(createUnlimited(), 20_000);
    expect(workload.state).toMatchObject({ phase: "slow-start", rate: Infinity, concurrency: Infinity });
  });

  it("paces accepted requests, so the median run under 20% random rejections nears a bucket's rate", () => {
    const counts = SEEDS.map((seed) => {
      const { uniform } = createSampler(seed);
      const workload = new Workload({ serviceMs: 0, isNoise: () => uniform() < 0.2 });
      return workload.run(createTokenBucket({ perSecond: 20, burst: 10 }), 30_000).acceptedCount;
    });
    expect(counts.toSorted((a, b) => a - b)[SEEDS.length / 2]).toBeGreaterThan(0.8 * 600);
  });

  it.each([0.1, 0.5])("leaves most of the throughput of a server that rejects a share of %d at random", (ratio) => {
    const maxCount = (10_000 * 10) / (ROUND_TRIP + 480 * (1 - ratio));
    for (const seed of SEEDS) {
      const { uniform } = createSampler(seed);
      const workload = new Workload({ workerCount: 10, serviceMs: 480, isNoise: () => uniform() < ratio });
      workload.run(createUnlimited(), 30_000);
      const { acceptedCount, rejectedCount } = workload.run(createUnlimited(), 10_000);
      expect((acceptedCount + rejectedCount) / maxCount, `seed ${seed}`).toBeGreaterThan(0.7);
    }
  });
});

describe("adoptRate", () => {
  it("paces at once, and refunds the token of a request that was never sent", () => {
    const [accepted, unsent] = ["ok", "unsent"].map((kind) => {
      const limiter = new AdaptiveLimiter();
      limiter.adoptRate(0.01, 0);
      expect(limiter.getState(0)).toMatchObject({ phase: "paced", rate: 0.01, isConfirmed: true });
      const time = getAdmissionTime(limiter, 0);
      runAttempt(limiter, time, kind);
      return getAdmissionTime(limiter, time) - time;
    });
    expect(accepted).toBeCloseTo(100, -1);
    expect(unsent).toBe(0);
  });

  it("ignores the rejections of requests that were sent before it", () => {
    const limiter = new AdaptiveLimiter();
    const attempts = saturateLimiter(limiter, 0);
    limiter.adoptRate(0.01, 10);
    for (const attempt of attempts) endAttempt(limiter, attempt, 20, "throttled");
    expect(limiter.getState(20).phase).toBe("paced");
  });

  it("does not end a recovery, which then keeps the adopted rate", () => {
    const limiter = createRecovering();
    limiter.adoptRate(0.01, 30);
    expect(limiter.getState(30).phase).toBe("recovery");
    runAttempt(limiter, 100, "ok", DEMAND, 20);
    expect(limiter.getState(120)).toMatchObject({ phase: "paced", rate: 0.01 });
  });
});
