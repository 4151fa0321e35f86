import { getCallInfo } from "backoff-fetch";
import { describe, expect } from "vitest";
import {
  createLimitedServer,
  createPoolClient,
  failWith,
  getTime,
  sleep,
  succeed,
  switchAt,
  testInVirtualTime as test,
} from "./support.ts";

const DAY_S = 86_400;
const POST = { method: "POST", body: "order" };
const getGaps = (requests) => requests.slice(1).map(({ sentAt }, index) => sentAt - requests[index].sentAt);

describe("retries", () => {
  test("an endpoint's Retry-After is observed by the call that got it, while that call tries others", async () => {
    const { getStatus, getRequests } = createPoolClient({
      a: switchAt(1, failWith(503, 5), succeed),
      b: failWith(500),
    });
    expect(await getStatus()).toBe(200);
    expect(getRequests("b").length).toBeGreaterThan(1);
    expect(getGaps(getRequests("a"))).toEqual([expect.toSatisfy((gap) => gap >= 5000)]);
  });

  test("a retry prefers another endpoint even if its schedule has no delay", async () => {
    const { getStatus, getNames } = createPoolClient({ a: failWith(500), b: succeed });
    await getStatus({ schedule: () => 0 });
    expect(getNames()).toEqual(["a", "b"]);
  });

  test("a call that has failed everywhere backs off", async () => {
    const { getStatus, requests } = createPoolClient({ a: failWith(500), b: failWith(500) });
    expect(await getStatus()).toBe(500);
    expect(requests).toHaveLength(9);
    expect(getTime()).toBeGreaterThan(5000);
  });

  test("a retry that waits for a busy endpoint does not delay other calls", async () => {
    const { getStatus, sendMany } = createPoolClient({
      a: ({ url }) => (url.endsWith("/1") ? { status: 503, retryAfter: 100 } : {}),
      b: { server: succeed, limit: { max: 1, per: 60_000 } },
    });
    await getStatus({ endpoint: "b" });
    const retried = getStatus();
    await sleep(100);
    await sendMany(10);
    expect(getTime()).toBeLessThan(300);
    expect(await retried).toBe(200);
  });

  test("moving on from a 401 uses no default retry, but a set retries caps it", async () => {
    const servers = Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`n${index}`, failWith(401)]));
    expect(await createPoolClient({ ...servers, last: succeed }).getStatus()).toBe(200);
    expect(await createPoolClient({ a: failWith(401), b: succeed }).getStatus({ retries: 0 })).toBe(401);
  });

  test("a 404 is final, and ejects nothing", async () => {
    const { sendMany, requests, client } = createPoolClient({ a: failWith(404), b: failWith(404) });
    expect(await sendMany(10, 100)).toEqual([404]);
    expect(requests).toHaveLength(10);
    expect(client.stats().scopes.filter(({ ejected }) => ejected)).toEqual([]);
  });

  test("getCallInfo names the endpoint of each attempt", async () => {
    const { attempts } = getCallInfo(await createPoolClient({ a: failWith(500), b: succeed }).send());
    expect(attempts).toMatchObject([
      { status: 500, endpoint: "a" },
      { status: 200, endpoint: "b" },
    ]);
  });

  test("a hedged copy goes to the endpoint of its attempt", async () => {
    const { getStatus, getNames } = createPoolClient({ a: switchAt(1, () => ({ ms: 9000 }), succeed), b: succeed });
    expect(await getStatus({ hedge: { after: 100 } })).toBe(200);
    expect([getNames(), getTime()]).toEqual([["a", "a"], 150]);
  });
});

describe("ejection", () => {
  test("single probes at growing intervals readmit an endpoint", async () => {
    const { sendMany, getRequests } = createPoolClient({ a: switchAt(30_000, failWith(500), succeed), b: succeed });
    expect(await sendMany(2500, 20)).toEqual([200]);
    const failures = getRequests("a").filter(({ status }) => status === 500);
    const gaps = getGaps(failures).filter((gap) => gap > 900);
    expect(gaps.map((gap) => Math.round(gap / 1000))).toEqual([1, 2, 4, 8, 10]);
    expect(getRequests("a").filter(({ sentAt }) => sentAt > 40_000).length).toBeGreaterThan(150);
  });

  test("an endpoint that hangs gets few calls, even with no timeout", async () => {
    const hang = () => ({ ms: 600_000 });
    const { sendMany, getRequests } = createPoolClient({ a: switchAt(1000, succeed, hang), b: succeed });
    await sendMany(2000, 20);
    expect(getRequests("a").filter(({ sentAt }) => sentAt > 1000).length).toBeLessThan(6);
  });

  test("an endpoint that hangs does not get the batch that another's limit delays", async () => {
    const servers = { a: () => ({ ms: 600_000 }), b: createLimitedServer(20) };
    const { sendMany, getRequests } = createPoolClient(servers, { attemptTimeout: 5000 });
    expect(await sendMany(1000)).toEqual([200]);
    expect(getRequests("a").length).toBeLessThan(250);
  });

  test("one dead endpoint opens no breaker", async () => {
    const options = { breaker: true };
    const { sendMany, events } = createPoolClient(
      { a: failWith(500), b: { server: succeed, fallback: true } },
      options,
    );
    expect(await sendMany(50)).toEqual([200]);
    expect(events.filter(({ type }) => type === "breaker")).toEqual([]);
  });

  test("with every endpoint ejected, retries and POSTs wait behind probes", async () => {
    const server = switchAt(60_000, failWith(500), succeed);
    const { sendMany, getStatus, requests } = createPoolClient(
      { a: server, b: server },
      { outageTimeout: 120_000, scope: () => "api" },
    );
    const reads = sendMany(30, 50);
    await sleep(5000);
    const statuses = await Promise.all(Array.from({ length: 20 }, () => getStatus(undefined, POST)));
    expect(statuses.filter((status) => status === 200).length).toBeGreaterThan(15);
    expect(await reads).toEqual([200]);
    expect(requests.length).toBeLessThan(150);
  });

  test("reset() readmits an endpoint", async () => {
    const { client, getStatus, getNames } = createPoolClient({
      a: failWith(401),
      b: { server: succeed, fallback: true },
    });
    await getStatus();
    client.reset();
    await getStatus();
    expect(getNames()).toEqual(["a", "b", "a", "b"]);
  });
});

describe("limits", () => {
  test("declared limits add up, and none is exceeded", async () => {
    const createEndpoint = (max) => ({ server: createLimitedServer(max), limit: { max, per: 1000 } });
    const { sendMany, requests } = createPoolClient({ a: createEndpoint(10), b: createEndpoint(30) });
    await sendMany(400);
    expect(requests).toHaveLength(400);
    expect(getTime()).toBeLessThan(11_000);
  });

  test("maxWait sends no call past a declared limit", async () => {
    const endpoint = { server: succeed, limit: { max: 2, per: 60_000 } };
    const { sendMany, requests } = createPoolClient({ a: endpoint, b: endpoint });
    expect(await sendMany(10, 0, { maxWait: 1000 })).toEqual([200, 429]);
    expect(requests).toHaveLength(4);
  });

  test("a cost goes to an endpoint whose limit can admit it, and throws if there is none", async () => {
    const createEndpoint = (max) => ({ server: succeed, limit: { max, per: 1000, unit: "tokens" } });
    const { getStatus, getNames } = createPoolClient({ a: createEndpoint(10), b: createEndpoint(100) });
    await getStatus({ cost: { tokens: 50 } });
    await expect(getStatus({ cost: { tokens: 500 } })).rejects.toThrow(RangeError);
    expect(getNames()).toEqual(["b"]);
  });

  test("an endpoint's quota headers keep calls from it", async () => {
    let remaining = 5;
    const server = () => ({
      status: remaining-- > 0 ? 200 : 429,
      headers: { ratelimit: `"default";r=${Math.max(0, remaining)};t=${Math.ceil(60 - getTime() / 1000)}` },
    });
    const { sendMany, getRequests } = createPoolClient({ a: server, b: succeed });
    await sendMany(200, 100);
    expect(getRequests("a").length).toBeLessThanOrEqual(6);
  });

  test("limits that are enforced with 503s add up", async () => {
    const createServer = (limited) => () => (limited().status ? { status: 503 } : {});
    const { sendMany } = createPoolClient({
      a: createServer(createLimitedServer(20)),
      b: createServer(createLimitedServer(40)),
    });
    expect(await sendMany(2400)).toEqual([200]);
    expect(getTime()).toBeLessThan(60_000);
  });

  for (const retryAfter of [undefined, DAY_S]) {
    test(`an exhausted endpoint with Retry-After ${retryAfter} fails no call while another is slow`, async () => {
      const { sendMany, getRequests } = createPoolClient({ a: failWith(429, retryAfter), b: createLimitedServer(2) });
      expect(await sendMany(400)).toEqual([200]);
      expect(getRequests("a").length).toBeLessThan(150);
    });

    test(`every call ends if all endpoints are exhausted, with Retry-After ${retryAfter}`, async () => {
      const { sendMany, requests } = createPoolClient({ a: failWith(429, retryAfter), b: failWith(429, retryAfter) });
      expect(await sendMany(300)).toEqual([429]);
      expect(getTime()).toBeLessThan(120_000);
      expect(requests.length).toBeLessThan(700);
    });
  }

  test("an ejection fails no call unsent, even if the other endpoint is exhausted", async () => {
    const { sendMany, getStatus } = createPoolClient({
      a: failWith(429, DAY_S),
      b: switchAt(20_000, failWith(500), succeed),
    });
    await sendMany(20, 1000);
    expect(await getStatus({ maxWait: 100 })).toBe(200);
  });

  test("each scope has its own limit at an endpoint", async () => {
    const server = ({ headers }) => (headers.get("x-model") === "large" ? { status: 429, retryAfter: 30 } : {});
    const scope = ({ headers }) => headers.get("x-model");
    const { sendMany } = createPoolClient({ a: switchAt(30_000, server, succeed) }, { scope });
    const large = sendMany(30, 0, undefined, { headers: { "x-model": "large" } });
    await sleep(5000);
    await sendMany(30, 0, undefined, { headers: { "x-model": "small" } });
    expect(getTime()).toBeLessThan(5200);
    expect(await large).toEqual([200]);
  });

  test("pinned calls neither block the others nor starve behind them", async () => {
    const createEndpoint = (max) => ({ server: succeed, limit: { max, per: 1000 } });
    const { sendMany } = createPoolClient({ a: createEndpoint(1), b: createEndpoint(50) });
    const batch = sendMany(1000);
    await sendMany(5, 0, { endpoint: "a" });
    expect(getTime()).toBeLessThan(6000);
    await batch;
    expect(getTime()).toBeLessThan(22_000);
  });

  test("stats() has the queue, and each endpoint's limit and requests in flight", async () => {
    const { client, sendMany } = createPoolClient({
      a: { server: succeed, limit: { max: 5, per: 1000 } },
      b: createLimitedServer(20),
    });
    const batch = sendMany(1000);
    expect(client.stats().scopes.map(({ endpoint, waiting, inFlight }) => [endpoint, waiting, inFlight])).toEqual([
      [undefined, 945, 0],
      ["a", 0, 5],
      ["b", 0, 50],
    ]);
    await sleep(20_000);
    const [queue, a, b] = client.stats().scopes;
    expect(a.limit).toEqual({ source: "declared", perSecond: 5 });
    expect([b.origin, b.limit.source]).toEqual(["https://b.test", "learned"]);
    await batch;
    expect(queue.eta / (getTime() - 20_000)).toBeCloseTo(1, 0);
  });

  test("an abort and close() end queued calls", async () => {
    const { client, getStatus } = createPoolClient({ a: { server: succeed, limit: { max: 1, per: 60_000 } } });
    await getStatus();
    await expect(getStatus(undefined, { signal: AbortSignal.timeout(100) })).rejects.toMatchObject({
      name: "TimeoutError",
    });
    const queued = getStatus().catch(({ name }) => name);
    await client.close();
    expect(await queued).toBe("AbortError");
  });
});

describe("a fallback", () => {
  const fallback = { server: succeed, fallback: true };

  test("is not used after one failure of the primary", async () => {
    const { getStatus, getNames } = createPoolClient({ a: switchAt(1, failWith(500), succeed), b: fallback });
    await getStatus();
    expect(getNames()).toEqual(["a", "a"]);
  });

  test("is used at once if the primary asks for a long wait", async () => {
    const { getStatus, getNames } = createPoolClient({ a: failWith(429, 20), b: fallback });
    await getStatus();
    expect([getNames(), getTime() < 200]).toEqual([["a", "b"], true]);
  });

  test("takes the calls that would wait for over a second", async () => {
    const primary = { server: succeed, limit: { max: 10, per: 1000, burst: 1 } };
    const { sendMany, getRequests } = createPoolClient({ a: primary, b: fallback });
    await sendMany(8);
    expect(getRequests("b")).toEqual([]);
    await sendMany(100);
    expect(getRequests("b").length).toBeGreaterThan(85);
    expect(getTime()).toBeLessThan(2500);
  });

  test("takes a call whose maxWait is shorter than a second", async () => {
    const primary = { server: succeed, limit: { max: 1, per: 800 } };
    expect(await createPoolClient({ a: primary, b: fallback }).sendMany(3, 0, { maxWait: 300 })).toEqual([200]);
  });
});
