import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { getCallInfo } from "backoff-fetch";
import { expect, test, vi } from "vitest";
import {
  catchError,
  respondInOrder,
  createRejection,
  createNetworkError,
  createScriptedClient,
  sleep,
  testInVirtualTime,
} from "./timeline.ts";

const URL = "https://api.test/items";

testInVirtualTime("getCallInfo divides a call's time into attempts and backoff", async () => {
  const { client } = createScriptedClient(
    respondInOrder({ status: 500, ms: 30 }, createNetworkError("ECONNRESET"), { ms: 70 }),
  );
  expect(getCallInfo(await client(URL))).toEqual({
    attemptCount: 3,
    queuedMs: 0,
    backoffMs: 300,
    attempts: [
      { status: 500, durationMs: 30 },
      { errorCode: "ECONNRESET", durationMs: 10 },
      { status: 200, durationMs: 70 },
    ],
  });
});

testInVirtualTime(
  "getCallInfo reports the time in a queue, and nothing for a call that succeeded at once",
  async () => {
    const { client } = createScriptedClient(respondInOrder({ ms: 400 }), { concurrency: 1 });
    const [first, second] = await Promise.all([client(URL), client(URL)]);
    expect(getCallInfo(first)).toBeUndefined();
    expect(getCallInfo(second)).toMatchObject({ attemptCount: 1, queuedMs: 400, backoffMs: 0 });
  },
);

testInVirtualTime("getCallInfo reports no attempt for a local 429", async () => {
  const { client } = createScriptedClient(respondInOrder({ ms: 400 }), { concurrency: 1, maxWait: 100 });
  const [, rejected] = await Promise.all([client(URL), client(URL)]);
  expect(getCallInfo(rejected)).toEqual({ attemptCount: 0, queuedMs: 100, backoffMs: 0, attempts: [] });
});

testInVirtualTime("getCallInfo lists a 412 although the call ends with the earlier failure", async () => {
  const { client } = createScriptedClient(respondInOrder(502, 412));
  const response = await client(URL, { method: "PUT", headers: { "if-match": '"1"' } });
  expect([response.status, getCallInfo(response).attempts.map(({ status }) => status)]).toEqual([502, [502, 412]]);
});

testInVirtualTime("getCallInfo reports an abort, unless several calls share its reason", async () => {
  const { client } = createScriptedClient(respondInOrder(createRejection(10)), { pacing: false });
  const [own, shared] = [new AbortController(), new AbortController()];
  const calls = [own, shared, shared].map(({ signal }) => catchError(client(URL, { signal })));
  await sleep(510);
  own.abort();
  shared.abort();
  expect((await Promise.all(calls)).map((error) => getCallInfo(error)?.backoffMs)).toEqual([500, undefined, undefined]);
});

test.each([undefined, null, 1, "text", {}, new Response()])("getCallInfo(%o) is undefined", (value) => {
  expect(getCallInfo(value)).toBeUndefined();
});

testInVirtualTime("an observer that both the client and the call name runs once", async () => {
  const observers = { onEvent: vi.fn(), onRetry: vi.fn() };
  await createScriptedClient(respondInOrder(500, 200), observers).get("/", { backoff: observers });
  expect([observers.onEvent.mock.calls.length, observers.onRetry.mock.calls.length]).toEqual([1, 1]);
});

const PROGRAM = `
  import { createBackoffFetch } from "backoff-fetch";
  const fetch = createBackoffFetch({
    retries: 1,
    schedule: () => 1,
    fetch: async (url) => {
      throw new TypeError("fetch failed", { cause: Object.assign(new Error(url), { code: "ECONNRESET" }) });
    },
  });
  const url = "https://user:SECRET@api.test/hooks/T0123456789SECRET0123456789/send;id=SECRET?key=SECRET";
  await fetch(url, { headers: { authorization: "Bearer SECRET" } }).catch(() => {});
`;

async function runProgram(program, NODE_DEBUG) {
  const args = ["--conditions=backoff-source", "--input-type=module", "--eval", program];
  const { stderr } = await promisify(execFile)(process.execPath, args, {
    cwd: import.meta.dirname,
    env: { NODE_DEBUG },
  });
  return stderr.replace(/^BACKOFF-FETCH \d+: /gm, "");
}

test("NODE_DEBUG logs one line for each event, with no credential", async () => {
  expect((await runProgram(PROGRAM, "other,backoff-fetch")).split("\n")).toEqual([
    '#1 GET https://api.test/hooks/…/send retry {"attempt":1,"retriesLeft":1,"delay":1,"reason":"network","error":"ECONNRESET"}',
    '#1 GET https://api.test/hooks/…/send give-up {"attempt":2,"reason":"retries","error":"ECONNRESET"}',
    "",
  ]);
  expect(await runProgram(PROGRAM, "other")).toBe("");
});

test("NODE_DEBUG logs the limiter's state changes, with no token from a scope's name", async () => {
  const program = `
    import { createBackoffFetch } from "backoff-fetch";
    const fetch = createBackoffFetch({
      retries: 0,
      scope: () => "tenant sk-0123456789SECRET0123456789",
      fetch: async () => new Response(null, { status: 429, headers: { "retry-after-ms": "5" } }),
    });
    for (let index = 0; index < 12; index++) await fetch("https://api.test/", { backoff: { maxWait: 20 } });
  `;
  const log = await runProgram(program, "backoff-fetch");
  expect(log).toMatch(/^https:\/\/api.test limiter {"scope":"tenant …","phase":"[\w-]+"/m);
  expect(log).not.toContain("SECRET");
});
