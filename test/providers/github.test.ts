import { Octokit } from "@octokit/core";
import { createBackoffFetch } from "backoff-fetch";
import { github } from "backoff-fetch/providers";
import { describe, expect, test } from "vitest";
import { inVirtualTime, getTimeMs, sleep } from "../../simulation/clock.ts";
import { createFastClock } from "../support/time.ts";
import { createClient, createPost, matchRetryAfter, resetConnection, sendJson, startServer } from "./support.ts";

const SECONDARY = { message: "You have exceeded a secondary rate limit. Please wait a few minutes." };
const PRIMARY = { message: "API rate limit exceeded" };
const MUTATION = "mutation { addStar(input: {}) { clientMutationId } }";
const success = sendJson(200, { data: { addStar: {} } });
const REMAINING = { "x-ratelimit-remaining": 4000 };
const createExhaustedHeaders = (seconds) => ({
  date: "Fri, 01 Jan 2027 00:00:00 GMT",
  "x-ratelimit-remaining": 0,
  "x-ratelimit-reset": Date.UTC(2027, 0, 1) / 1000 + seconds,
});

function createSdk(baseUrl, options) {
  const { fetch, retries } = createClient(github, options);
  const octokit = new Octokit({ auth: "fake", baseUrl, request: { fetch } });
  const calls = {
    REST: () => octokit.request("POST /repos/o/r/issues", { title: "Test" }),
    GraphQL: () => octokit.graphql(MUTATION),
  };
  return { calls, retries };
}

test.each([
  ["REST", "a 403 with no wait", sendJson(403, SECONDARY, REMAINING), 60_000],
  ["REST", "a 429 with no wait", sendJson(429, SECONDARY, REMAINING), 60_000],
  ["REST", "Retry-After", sendJson(403, SECONDARY, { "retry-after": 5 }), 5000],
  ["REST", "an exhausted quota", sendJson(403, PRIMARY, createExhaustedHeaders(20)), 20_000],
  [
    "GraphQL",
    "RATE_LIMITED",
    sendJson(200, { errors: [{ type: "RATE_LIMITED" }] }, createExhaustedHeaders(20)),
    20_000,
  ],
  [
    "GraphQL",
    "RATE_LIMIT",
    sendJson(200, { data: null, errors: [{ type: "RATE_LIMIT" }] }, createExhaustedHeaders(20)),
    20_000,
  ],
  ["GraphQL", "a secondary limit in a 200", sendJson(200, { errors: [SECONDARY] }, REMAINING), 60_000],
  ["GraphQL", "a secondary limit in a 403", sendJson(403, SECONDARY, REMAINING), 60_000],
])("a %s write is retried after the wait for %s", async (api, _, rejection, ms) => {
  const { calls, retries } = createSdk((await startServer(rejection, success)).url);
  await calls[api]();
  expect(retries).toEqual(matchRetryAfter(ms));
});

test("a quota that resets in an hour is waited for", async () => {
  const { url } = await startServer(sendJson(403, PRIMARY, createExhaustedHeaders(3600)), success);
  const { calls, retries } = createSdk(url, { clock: createFastClock(20_000) });
  await calls.REST();
  expect(retries).toEqual(matchRetryAfter(3_600_000));
});

test("with a short maxWait, it gives Octokit's own error at once", async () => {
  const { url, received } = await startServer(
    sendJson(200, { errors: [{ type: "RATE_LIMITED", ...PRIMARY }] }, createExhaustedHeaders(3600)),
  );
  const call = createSdk(url, { maxWait: 120_000 }).calls.GraphQL();
  await expect(call).rejects.toMatchObject({ name: "GraphqlResponseError", errors: [PRIMARY] });
  expect(received).toHaveLength(1);
});

test.each([
  ["REST", "a 502", sendJson(502)],
  ["REST", "a plain 403", sendJson(403, { message: "Resource not accessible" }, REMAINING)],
  ["GraphQL", "a 502", sendJson(502)],
  ["GraphQL", "a connection reset", resetConnection],
  ["GraphQL", "another error", sendJson(200, { errors: [{ type: "NOT_FOUND" }] }, createExhaustedHeaders(20))],
  ["GraphQL", "a limit beside data", sendJson(200, { data: { a: {} }, errors: [{ type: "RATE_LIMITED" }] })],
  ["GraphQL", "a limit at a field", sendJson(200, { data: null, errors: [{ type: "RATE_LIMITED", path: ["b"] }] })],
])("a %s write is not retried after %s", async (api, _, respond) => {
  const { url, received } = await startServer(respond, success);
  await expect(createSdk(url).calls[api]()).rejects.toThrow();
  expect(received).toHaveLength(1);
});

test("the mutation that exhausts the quota is a success", async () => {
  const { url, received } = await startServer(
    sendJson(200, { data: { addStar: SECONDARY } }, createExhaustedHeaders(20)),
  );
  expect(await createSdk(url).calls.GraphQL()).toEqual({ addStar: SECONDARY });
  expect(received).toHaveLength(1);
});

test.each([
  ["/repos/o/search/issues", "core"],
  ["/graphql", "graphql"],
  ["/api/graphql", "graphql"],
  ["/search/issues?q=a", "search"],
  ["/api/v3/search/code", "code_search"],
  ["/repos/o/r/dependency-graph/sbom", "dependency_sbom"],
])("%s is in the scope of the %s quota", (path, resource) => {
  expect(github().scope(createPost(`https://github.test${path}`))).toContain(` ${resource} #`);
});

describe("during a block", () => {
  const BLOCKS = {
    "a secondary limit": [60_000, (seconds) => [SECONDARY, { "retry-after": seconds }]],
    "a secondary limit with no wait": [60_000, () => [SECONDARY, REMAINING]],
    "a primary limit": [3_000_000, (seconds) => [PRIMARY, createExhaustedHeaders(seconds)]],
  };

  /** One call starts the block, and others arrive during it. Returns the paths that were sent in that time. */
  const runCalls = (blockName, calls) =>
    inVirtualTime(
      1,
      async () => {
        const [blockMs, createRejection] = BLOCKS[blockName];
        const earlyPaths = [];
        async function respond(url, { headers }) {
          const { pathname } = new URL(url);
          if (getTimeMs() > 1000 && getTimeMs() < blockMs) earlyPaths.push(pathname);
          await sleep(50);
          const isBlocked =
            getTimeMs() < blockMs && pathname.startsWith("/repos") && headers.authorization === "token a";
          if (!isBlocked) return Response.json({});
          const [body, responseHeaders] = createRejection(Math.ceil((blockMs - getTimeMs()) / 1000));
          return Response.json(body, { status: 403, headers: responseHeaders });
        }
        const fetch = createBackoffFetch(github({ fetch: respond }));
        const send = ([path, auth]) =>
          new Octokit({ auth, baseUrl: "https://github.test", request: { fetch } }).request(path);
        await Promise.all([send(["/repos/o/r", "a"]), ...calls.map((call) => sleep(2000).then(() => send(call)))]);
        return earlyPaths;
      },
      2 * 3_600_000,
    );
  const coreCalls = Array.from({ length: 40 }, (_, index) => [`/repos/o/r${index}/issues/${index}`, "a"]);

  test.each(Object.keys(BLOCKS))("by %s, no request is sent and no call fails", async (blockName) => {
    expect(await runCalls(blockName, coreCalls)).toEqual([]);
  });

  test.each([
    ["a secondary limit", ["/user"]],
    ["a primary limit", ["/search/issues", "/user"]],
  ])("by %s, only %j are sent", async (blockName, expectedPaths) => {
    const calls = [
      ["/search/issues", "a"],
      ["/user", "b"],
      ["/orgs/o", "a"],
    ];
    expect((await runCalls(blockName, calls)).sort()).toEqual(expectedPaths);
  });
});
