import { describe, expect, it } from "vitest";
import { createTokenBucket, createConcurrencyCap, createFixedWindow, inVirtualTime } from "../../simulation/index.ts";
import {
  runConcurrently,
  createLimitedHandler,
  createRejection,
  getTimeMs,
  createScriptedClient,
  sleep,
  runAtInterval,
  testInVirtualTime,
} from "./timeline.ts";

const createLimiters = () => ({ requests: createTokenBucket({ perSecond: 20, burst: 20 }) });
const getRelativeError = (value, expected) => Math.abs(value / expected - 1);

describe("on a steady limit, the rate is within 15% and the eta within 20%:", () => {
  const createWindowLimiters = (windowMs) => ({ requests: createFixedWindow({ limit: windowMs / 50, windowMs }) });

  for (const [title, server, source, options] of [
    ["a silent bucket", () => createLimitedHandler(createLimiters()), "learned"],
    ["a bucket with Retry-After", () => createLimitedHandler(createLimiters(), "retry-after"), "learned"],
    // If each request took exactly 50 ms, a cap of 1 would describe this server equally well.
    [
      "a bucket that rejects with 503",
      () => createLimitedHandler(createLimiters(), "silent", { status: 503, ms: 80 }),
      "learned",
    ],
    ["a window of a second", () => createLimitedHandler(createWindowLimiters(1000), "retry-after"), "learned"],
    ["a window of ten seconds", () => createLimitedHandler(createWindowLimiters(10_000)), "learned"],
    ["an announced window", () => createLimitedHandler(createWindowLimiters(10_000), "ietf"), "announced"],
    ["an announced bucket", () => createLimitedHandler(createLimiters(), "openai"), "announced"],
    ["a declared window", () => () => 200, "declared", { limit: { max: 20, per: 1000 } }],
    ["a declared bucket", () => () => 200, "declared", { limit: { max: 40, per: 1000, burst: 40 }, cost: 2 }],
    ["a declared limit with no pacing", () => () => 200, "declared", { limit: { max: 20, per: 1000 }, pacing: false }],
    [
      "a declared limit and a random 429",
      () =>
        ({ index }) =>
          index === 3 ? 429 : 200,
      "declared",
      { limit: { max: 20, per: 1000 } },
    ],
  ]) {
    testInVirtualTime(title, async () => {
      const { client, get } = createScriptedClient(server(), options);
      const batch = runConcurrently(3000, () => get());
      const readings = await runAtInterval(8, 7300, async () => {
        await sleep(30_000);
        return { at: getTimeMs(), ...client.stats().scopes[0] };
      });
      await batch;
      for (const { at, limit, eta } of readings) {
        expect(limit.source).toBe(source);
        expect(getRelativeError(limit.perSecond, 20 * (options?.cost ?? 1))).toBeLessThan(0.15);
        expect(getRelativeError(eta, getTimeMs() - at)).toBeLessThan(0.2);
      }
    });
  }
});

for (const [source, server, options] of [
  ["learned", () => createLimitedHandler({ requests: createConcurrencyCap({ limit: 8 }) }, "silent", { ms: 500 }), {}],
  ["declared", () => () => ({ ms: 500 }), { concurrency: 8 }],
]) {
  testInVirtualTime(`a ${source} cap on concurrency is reported, with an eta within 20%`, async () => {
    const { client, get } = createScriptedClient(server(), options);
    const batch = runConcurrently(1500, () => get());
    await sleep(30_000);
    const [{ limit, eta }] = client.stats().scopes;
    await batch;
    expect(limit).toEqual({ source, concurrent: expect.closeTo(8, -0.4) });
    expect(getRelativeError(eta, getTimeMs() - 30_000)).toBeLessThan(0.2);
  });
}

describe("of several limits, the tightest is reported, and gives the eta:", () => {
  const createHighLimitHandler = (ms) =>
    createLimitedHandler({ requests: createFixedWindow({ limit: 1000, windowMs: 60_000 }) }, "ietf", { ms });
  const createLimitOptions = (max) => ({ limit: { max, per: 1000 } });

  for (const [title, server, options, limit] of [
    [
      "a cap beside a declared rate",
      () => () => ({ ms: 1000 }),
      { ...createLimitOptions(100), concurrency: 4 },
      { concurrent: 4 },
    ],
    ["a declared rate beside a cap", () => () => 200, { ...createLimitOptions(5), concurrency: 4 }, { perSecond: 5 }],
    ["a cap on named calls", () => () => ({ ms: 1000 }), { scope: () => "a", concurrency: 4 }, { concurrent: 4 }],
    [
      "a declared rate under an announced one",
      () => createHighLimitHandler(50),
      createLimitOptions(2),
      { source: "declared", perSecond: 2 },
    ],
    [
      "a cap under an announced rate",
      () => createHighLimitHandler(1000),
      { concurrency: 2 },
      { source: "declared", concurrent: 2 },
    ],
    [
      "a learned rate under a declared one",
      () => createLimitedHandler(createLimiters(), "silent", { ms: 20 }),
      createLimitOptions(100),
      { source: "learned" },
    ],
  ]) {
    testInVirtualTime(title, async () => {
      const { client, get } = createScriptedClient(server(), options);
      const batch = runConcurrently(900, () => get());
      await sleep(20_000);
      const { scopes } = client.stats();
      await batch;
      expect(scopes).toMatchObject([{ limit }]);
      expect(getRelativeError(scopes[0].eta, getTimeMs() - 20_000)).toBeLessThan(0.2);
    });
  }
});

testInVirtualTime("a blocked scope is reported, with the scope's name and no path, query or credential", async () => {
  const scope = ({ headers }) => headers.get("model") ?? undefined;
  const { client, get } = createScriptedClient(({ at }) => (at ? 200 : createRejection(4)), { scope });
  const calls = [{ model: "large" }, { authorization: "secret" }].map((headers) =>
    get("/secret?q=secret", { headers }),
  );
  await sleep(1010);
  const { scopes } = client.stats();
  const blocked = { origin: "https://api.test", pausedFor: 3000 };
  expect(scopes).toEqual(
    expect.arrayContaining([expect.objectContaining({ ...blocked, name: "large" }), expect.objectContaining(blocked)]),
  );
  expect(JSON.stringify(scopes)).not.toContain("secret");
  await Promise.all(calls);
});

/** Runs mixed traffic through a limit, an outage and a cap, and calls `poll` periodically. Returns the requests. */
const runMixedTraffic = (poll) =>
  inVirtualTime(1, async () => {
    const limit = createLimitedHandler(createLimiters(), "ietf");
    const server = (request) => (request.at > 8000 && request.at < 11_000 ? 500 : limit(request));
    const { client, get, sent } = createScriptedClient(server, { concurrency: 30, limit: { max: 40, per: 1000 } });
    const expected = { started: 0, settled: 0 };
    const isInFlight = ({ at, status }) => getTimeMs() < at + (status === 200 ? 50 : 10);
    const calls = runAtInterval(600, 30, async (index) => {
      const init = [
        {},
        { method: "PUT" },
        { backoff: { maxWait: 500 } },
        { backoff: { beforeAttempt: () => sleep(70) } },
        { method: "POST" },
      ][index % 5];
      expected.started++;
      await get(`/items/${index % 7}`, init);
      expected.settled++;
    });
    // Each poll runs once all that was due in its millisecond has happened.
    const polls = runAtInterval(300, 97, async () => {
      await new Promise(setImmediate);
      poll(client, { ...expected, inFlight: sent.filter(isInFlight).length });
    });
    await Promise.all([calls, polls]);
    return sent.map(({ at, path }) => path + at);
  });

it("every call is in exactly one count", async () => {
  let maxWaiting = 0;
  await runMixedTraffic((client, { started, settled, inFlight }) => {
    const { scopes, ...counts } = client.stats();
    expect(counts).toEqual({ waiting: started - settled - inFlight, inFlight, settled });
    expect(scopes.reduce((sum, scope) => sum + scope.waiting, 0)).toBeLessThanOrEqual(counts.waiting);
    maxWaiting = Math.max(maxWaiting, counts.waiting);
  });
  expect(maxWaiting).toBeGreaterThan(50);
});

it("reading them changes nothing", async () => {
  const read = await runMixedTraffic((client) => expect(client.stats()).toEqual(client.stats()));
  expect(read).toEqual(await runMixedTraffic(() => {}));
});
