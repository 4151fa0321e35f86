import { createBackoffFetch } from "backoff-fetch";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { AttemptRecord } from "../../packages/core/src/admission/attempt-record.ts";
import { adapters, getStatus } from "../support/adapters.ts";
import { serve, stall } from "../support/server.ts";
import { collectGarbage, createManualClock, sleepBriefly, waitUntil } from "../support/time.ts";

const SSE_HEADERS = { "content-type": "text/event-stream" };

/** Returns a function that counts the attempts which the limiters still count as streaming. */
function watchOpenStreams() {
  const settle = vi.spyOn(AttemptRecord.prototype, "settle");
  onTestFinished(() => settle.mockRestore());
  return () => new Set(settle.mock.contexts.filter(({ releasedAt }) => releasedAt === Infinity)).size;
}

describe.each(adapters)("through $name, an event stream counts as in flight", ({ client, name }) => {
  const cancelBody = ({ body }) => (body.cancel ? body.cancel() : body.on("error", () => {}).destroy());

  test.each([
    ["ends", (response, upstream) => (upstream.end(), response.text())],
    ["fails", (response, upstream) => (upstream.destroy(), response.text().catch(() => {}))],
    ["is cancelled", cancelBody],
    ["is aborted unread", ({ body }, _, controller) => (body.on?.("error", () => {}), controller.abort())],
  ])("until it %s", async (_, endStream) => {
    const countOpenStreams = watchOpenStreams();
    const server = await serve(stall(200, SSE_HEADERS));
    const controller = new AbortController();
    const response = await client().send(server.url, { signal: controller.signal });
    await sleepBriefly();
    expect(countOpenStreams()).toBe(1);
    await endStream(response, server.seen[0].response, controller);
    await waitUntil(() => !countOpenStreams());
  });

  // The connection of an undici dispatcher references its handler, and so the body.
  test.skipIf(name.startsWith("undici"))("until it is collected", async () => {
    const countOpenStreams = watchOpenStreams();
    const server = await serve(stall(200, SSE_HEADERS));
    await getStatus(client().send(server.url));
    expect(countOpenStreams()).toBe(1);
    await waitUntil(async () => (await collectGarbage(), !countOpenStreams()));
  });

  test("unlike another body", async () => {
    const countOpenStreams = watchOpenStreams();
    await client().send((await serve(stall(200))).url);
    expect(countOpenStreams()).toBe(0);
  });
});

const CAP_CASES = [2, 8, 30].flatMap((cap) => [1, 2, 3, 4].map((seed) => [cap, seed]));

test.each(CAP_CASES)(
  "a cap of %i streams is found within 1.15 times the ideal duration, seed %i",
  async (cap, firstSeed) => {
    const callCount = 25 * cap;
    const clock = createManualClock();
    let [openCount, totalMs, endedAt, seed] = [0, 0, 0, firstSeed];
    const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
    const sleep = (ms) => new Promise((resolve) => clock.setTimeout(resolve, ms));
    async function fetch() {
      await sleep(5);
      if (openCount >= cap) return new Response(null, { status: 429 });
      const durationMs = 400 + 800 * random();
      openCount++;
      totalMs += durationMs;
      const start = (controller) =>
        void sleep(durationMs).then(() => (openCount--, (endedAt = clock.now()), controller.close()));
      return new Response(new ReadableStream({ start }), { headers: SSE_HEADERS });
    }
    const client = createBackoffFetch({ fetch, clock, random });
    const send = () => client("https://llm.example.test/chat", { method: "POST", body: "{}" });
    const statuses = Array.from({ length: callCount }, () =>
      send().then(async (response) => (await response.text(), response.status)),
    );
    await clock.advance(600_000);
    expect(new Set(await Promise.all(statuses))).toEqual(new Set([200]));
    expect(endedAt / (totalMs / cap)).toBeLessThan(1.15);
  },
);

test.each([
  ["no weak references", { WeakRef: undefined, FinalizationRegistry: undefined }],
  ["a Response that takes no stream", { Response: class {} }],
])("an event stream is readable in a runtime with %s", async (_, globals) => {
  const response = new Response("data: 1\n\n", { headers: SSE_HEADERS });
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  onTestFinished(vi.unstubAllGlobals);
  const client = createBackoffFetch({ fetch: async () => response });
  expect(await (await client("https://llm.example.test/chat")).text()).toBe("data: 1\n\n");
});
