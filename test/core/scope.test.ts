// Which calls share a limit, and which are independent.
import { describe, expect } from "vitest";
import { createTokenBucket, createFixedWindow, generateName } from "../../simulation/index.ts";
import {
  runConcurrently,
  createLimitedHandler,
  createRejection,
  getTimeMs,
  NO_RETRIES,
  createScriptedClient,
  sleep,
  runAtInterval,
  testInVirtualTime,
  measureDuration,
} from "./timeline.ts";

const createBearerInit = (token) => ({ headers: { authorization: `Bearer ${token}` } });
const createChatCall = (model) => ["/chat", { method: "POST", body: JSON.stringify({ model }) }];

/** Has a limit of ten a second for each name that `getLimitKey` returns, and none where it gives none. */
function createKeyedLimitHandler(getLimitKey) {
  const handlers = {};
  return (request) => {
    const name = getLimitKey(request);
    if (!name) return 200;
    return (handlers[name] ??= createLimitedHandler(
      { requests: createTokenBucket({ perSecond: 10, burst: 10 }) },
      "retry-after",
    ))(request);
  };
}

/** Whether a call is queued after another has been told to wait. */
async function isQueued([path, headers], [nextPath, nextHeaders], options) {
  const { get } = createScriptedClient(({ index }) => (index ? 200 : createRejection(3)), options);
  await get(path, { headers, ...NO_RETRIES });
  return (await measureDuration(get(nextPath, { headers: nextHeaders }))) > 10;
}

const createSigV4Init = (key, index) => ({
  headers: {
    authorization: `AWS4-HMAC-SHA256 Credential=${key}/20270101/us-east-1/s3/aws4_request, SignedHeaders=host;x-amz-date, Signature=${index}f`,
  },
});
const createOAuth1Init = (token, index) => ({
  headers: {
    authorization: `OAuth oauth_consumer_key="app", oauth_nonce="n${index}", oauth_signature="s${index}", oauth_timestamp="${index}", oauth_token="${token}"`,
  },
});

describe("one limit is found, with few rejections, across", () => {
  for (const [title, createCall, maxRejectionCount = 150] of [
    ["ids", (index) => [`/v1/items/${index}`]],
    ["names", (index) => [`/repos/${generateName(index % 17)}/${generateName(index)}`]],
    ["top-level names", (index) => [`/${generateName(index)}`]],
    ["pages", (index) => [`/items?pageToken=${generateName(index)}`]],
    ["routes", (index) => [`/${"abcde"[index % 5]}/${index}`]],
    // Two methods are too few to be merged, so each has a limiter that finds the limit for itself.
    ["routes and methods", (index) => [`/${"abcde"[index % 5]}/${index}`, { method: index % 2 ? "GET" : "POST" }], 200],
    ["SigV4 signatures", (index) => ["/items", createSigV4Init("one", index)]],
    ["OAuth 1 signatures", (index) => ["/items", createOAuth1Init("one", index)]],
    ["a token that is new in each request", (index) => ["/items", createBearerInit(index)]],
    ["a cookie that counts", (index) => ["/items", { headers: { cookie: `session=one; seen=${index}` } }]],
  ]) {
    testInVirtualTime(title, async () => {
      const { get, getRejectionCount } = createScriptedClient(createKeyedLimitHandler(() => "all"));
      expect(new Set(await runConcurrently(600, (index) => get(...createCall(index))))).toEqual(new Set([200]));
      expect(getRejectionCount()).toBeLessThan(maxRejectionCount);
      expect(getTimeMs()).toBeLessThan(59_000 * 1.2);
    });
  }
});

describe("a batch at its limit does not slow another", () => {
  const startsWith = (prefix) => (request) => request.path.startsWith(prefix);
  const has = (text) => (request) => request.headers.get("authorization").includes(text);

  for (const [title, isLimited, batchCall, otherCall] of [
    ["origin", ({ origin }) => origin.includes("api"), () => ["/items"], () => ["https://other.test/items"]],
    ["route", startsWith("/v1/search"), (index) => [`/v1/search/${index}`], (index) => [`/v1/items/${index}`]],
    [
      "route, where the limit is on names",
      startsWith("/users"),
      (index) => [`/users/${generateName(index)}`],
      () => ["/me"],
    ],
    ["route, where three are limited", startsWith("/x"), (index) => [`/x${"abc"[index % 3]}`], () => ["/items"]],
    ["id", startsWith("/rooms/1/"), () => ["/rooms/1/posts"], (index) => [`/rooms/${index + 2}/posts`]],
    ["method", ({ init }) => init.method === "POST", () => ["/items", { method: "POST" }], () => ["/items"]],
    ["model", ({ init }) => init.body.includes("large"), () => createChatCall("large"), () => createChatCall("small")],
    [
      "tenant",
      has("one"),
      (index) => [`/${generateName(index)}`, createBearerInit("one")],
      () => ["/items", createBearerInit("two")],
    ],
    [
      "SigV4 key",
      has("one"),
      (index) => ["/items", createSigV4Init("one", index)],
      (index) => ["/items", createSigV4Init("two", index)],
    ],
    [
      "OAuth 1 user",
      has("one"),
      (index) => ["/items", createOAuth1Init("one", index)],
      (index) => ["/items", createOAuth1Init("two", index)],
    ],
  ]) {
    testInVirtualTime(title, async () => {
      const { get, getRejectionCount } = createScriptedClient(createKeyedLimitHandler(isLimited));
      const batch = runConcurrently(400, (index) => get(...batchCall(index)));
      await sleep(5000);
      const durations = await runAtInterval(200, 50, (index) => measureDuration(get(...otherCall(index))));
      // The first few may wait for a probe to show that they lie outside the limit.
      expect(Math.max(...durations)).toBeLessThan(3000);
      expect(Math.max(...durations.slice(60))).toBeLessThan(100);
      expect(new Set(await batch)).toEqual(new Set([200]));
      expect(getRejectionCount()).toBeLessThan(130);
    });
  }
});

describe("credentials", () => {
  for (const name of [
    "Authorization",
    "Cookie",
    "X-API-Key",
    "api-key",
    "apikey",
    "PRIVATE-TOKEN",
    "x-goog-api-key",
    "X-Auth-Email",
    "Ocp-Apim-Subscription-Key",
    "X-Shopify-Access-Token",
    "client_secret",
  ]) {
    testInVirtualTime(`the header ${name} keeps tenants apart`, async () => {
      const rejectedCall = ["/a", { [name]: "one" }];
      expect(await isQueued(rejectedCall, ["/a", { [name]: "two" }])).toBe(false);
      expect(await isQueued(rejectedCall, ["/a", [[name.toUpperCase(), " one "]]])).toBe(true);
    });
  }

  /** Whether a new value of a query parameter joins the queue, once five others have each been rejected often. */
  async function isShared(name) {
    const { get, sent } = createScriptedClient(({ at }) =>
      at < 10_000 ? createRejection(Math.ceil(10 - at / 1000)) : 200,
    );
    await runConcurrently(30, (index) => get(`/a?${name}=${index % 5}`, NO_RETRIES));
    await runConcurrently(20, (index) => get(`/a?${name}=${10 + index}`, NO_RETRIES));
    return sent.filter(({ at }) => at === 10).length < 20;
  }

  for (const name of ["key", "api_key", "access_token", "apiKey", "appid"]) {
    testInVirtualTime(`the query parameter ${name} keeps tenants apart`, async () =>
      expect(await isShared(name)).toBe(false),
    );
  }

  for (const name of [
    "idempotency-key",
    "x-csrf-token",
    "x-request-id",
    "pageToken",
    "next_token",
    "monkey",
    "tokens",
  ]) {
    testInVirtualTime(`${name} is no credential`, async () => {
      expect(await isShared(name)).toBe(true);
      expect(await isQueued(["/a", { [name]: "1" }], ["/a", { [name]: "2" }])).toBe(true);
    });
  }

  testInVirtualTime("their order does not matter", async () => {
    const reordered = new Headers({ authorization: "2", cookie: "1" });
    expect(await isQueued(["/a", { cookie: "1", authorization: "2" }], ["/a", reordered])).toBe(true);
  });

  testInVirtualTime(
    "a token that is refreshed in mid-batch does not cause a burst of rejections, and another tenant stays apart",
    async () => {
      const createTokenInit = (tenant) => createBearerInit(`${tenant}-${getTimeMs() < 20_000 ? "old" : "new"}`);
      const createTenantInit = (tenant) => ({ backoff: { beforeAttempt: () => createTokenInit(tenant) } });
      const { get, sent } = createScriptedClient(
        createKeyedLimitHandler(({ headers }) => headers.get("authorization").split("-")[0]),
      );
      const batch = runConcurrently(600, (index) => get(`/items/${index}`, createTenantInit("one")));
      const durations = await runAtInterval(200, 250, (index) =>
        measureDuration(get(`/items/${index}`, createTenantInit("two"))),
      );
      expect(new Set(await batch)).toEqual(new Set([200]));
      expect(sent.filter(({ at, status }) => at >= 20_000 && status === 429).length).toBeLessThan(80);
      expect(getTimeMs()).toBeLessThan(59_000 * 1.2);
      expect(Math.max(...durations.slice(10))).toBeLessThan(100);
    },
  );
});

describe("a server that names its limits", () => {
  testInVirtualTime("keeps GitHub's GraphQL apart from its exhausted core quota", async () => {
    const handlers = {
      core: createLimitedHandler({ requests: createFixedWindow({ limit: 60, windowMs: 3_600_000 }) }, "x-ratelimit", {
        status: 403,
      }),
      graphql: createLimitedHandler(
        { requests: createFixedWindow({ limit: 5000, windowMs: 3_600_000 }) },
        "x-ratelimit",
      ),
    };
    const respondAsGitHub = (request) => {
      const resource = request.path === "/graphql" ? "graphql" : "core";
      const response = handlers[resource](request);
      return { ...response, headers: { ...response.headers, "x-ratelimit-resource": resource } };
    };
    const { get, getRejectionCount } = createScriptedClient(respondAsGitHub, { maxWait: Infinity });
    const core = runConcurrently(100, (index) =>
      get(`/${["repos", "users", "orgs", "gists"][index % 4]}/${generateName(index)}`),
    );
    await sleep(60_000);
    expect(await measureDuration(runConcurrently(30, () => get("/graphql", { method: "POST" })))).toBeLessThan(2000);
    expect(new Set(await core)).toEqual(new Set([200]));
    expect(getRejectionCount()).toBeLessThan(45);
  });

  for (const [isGlobal, expectedMs] of [
    ["true", 3010],
    ["false", 10],
  ]) {
    testInVirtualTime(
      `with X-RateLimit-Global: ${isGlobal} sends to other routes at ${expectedMs}, and other tenants at once`,
      async () => {
        const rejection = { status: 429, headers: { "retry-after": "3", "x-ratelimit-global": isGlobal } };
        const { get, getSendTimes } = createScriptedClient(({ index }) => (index ? 200 : rejection));
        await get("/channels/1", { ...createBearerInit("one"), ...NO_RETRIES });
        await Promise.all([get("/guilds", createBearerInit("one")), get("/users", createBearerInit("two"))]);
        expect([getSendTimes("/guilds"), getSendTimes("/users")]).toEqual([[expectedMs], [10]]);
      },
    );
  }
});

for (const [target, isOwn] of [
  ["https://files.test/items", false],
  ["https://api.test/moved", true],
]) {
  testInVirtualTime(
    `429s from a redirect to ${target} ${isOwn ? "delay" : "do not delay"} the first origin`,
    async () => {
      const { get } = createScriptedClient(({ at }) => (at ? 200 : { ...createRejection(3), redirectedTo: target }));
      await runConcurrently(20, () => get("/items", NO_RETRIES));
      expect((await measureDuration(runConcurrently(20, () => get()))) > 10).toBe(isOwn);
    },
  );
}

testInVirtualTime("a URL that is always rejected blocks no scope, and uses up no other call's retries", async () => {
  const { get } = createScriptedClient(({ path }) => (path === "/items/0" ? createRejection(20) : 200));
  const rejectedCalls = runAtInterval(20, 1000, () => get("/items/0"));
  const durations = await runAtInterval(400, 50, (index) => measureDuration(get(`/items/${index + 1}`, NO_RETRIES)));
  expect(Math.max(...durations)).toBe(10);
  expect(new Set(await rejectedCalls)).toEqual(new Set([429]));
});

describe("a named scope", () => {
  const options = { scope: ({ headers }) => headers.get("model") ?? undefined };

  testInVirtualTime("replaces origin, route and credential", async () => {
    const rejectedCall = ["/a", { model: "m", authorization: "1" }];
    expect(await isQueued(rejectedCall, ["https://other.test/b", { model: "m", authorization: "2" }], options)).toBe(
      true,
    );
    expect(await isQueued(rejectedCall, ["/a", { model: "n", authorization: "1" }], options)).toBe(false);
  });

  for (const emptyScope of [undefined, null]) {
    testInVirtualTime(`leaves a call that it names ${emptyScope} to inference`, async () => {
      expect(await isQueued(["/a"], ["/a"], { scope: () => emptyScope })).toBe(true);
      expect(await isQueued(["/a"], ["https://other.test/a"], { scope: () => emptyScope })).toBe(false);
    });
  }

  testInVirtualTime("rejects the call, unsent, if it is async", async () => {
    const { get, sent } = createScriptedClient(() => 200, { scope: async () => "a" });
    await expect(get()).rejects.toThrow("A scope's name must be a string");
    expect(sent).toEqual([]);
  });
});
