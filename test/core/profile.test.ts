import { createBackoffFetch } from "backoff-fetch";
import { createRetrier } from "backoff-fetch/core";
import { github } from "backoff-fetch/providers";
import { expect, test } from "vitest";
import {
  runConcurrently,
  filterBetween,
  createFailingWork,
  catchError,
  respondInOrder,
  createRejection,
  createNetworkError,
  getTimeMs,
  createScriptedClient,
  testInVirtualTime,
} from "./timeline.ts";

const interactive = { profile: "interactive" };
const batch = { profile: "batch" };
const MINUTE = 60_000;

testInVirtualTime("interactive: calls to a dependency that is down fail in about a second", async () => {
  const { get, sent } = createScriptedClient(respondInOrder(500), interactive);
  expect([await get(), sent.length]).toEqual([500, 3]);
  const startedAt = getTimeMs();
  await runConcurrently(50, () => get());
  expect(getTimeMs() - startedAt).toBeLessThan(1500);
});

testInVirtualTime("interactive: a call that hangs fails in ten seconds", async () => {
  const { get } = createScriptedClient(respondInOrder({ ms: MINUTE }), interactive);
  expect([(await catchError(get())).name, getTimeMs()]).toEqual(["TimeoutError", 10_000]);
});

testInVirtualTime("interactive: a server wait of over two seconds is not observed", async () => {
  expect([await createScriptedClient(respondInOrder(createRejection(3), 200), interactive).get(), getTimeMs()]).toEqual(
    [429, 10],
  );
});

testInVirtualTime("batch: the long wait on a CDN's error page is observed", async () => {
  const respond = respondInOrder({ status: 522, headers: { "retry-after": "60" } }, 200);
  expect([await createScriptedClient(respond).get(), await createScriptedClient(respond, batch).get()]).toEqual([
    522, 200,
  ]);
});

testInVirtualTime("batch: a server wait of hours is observed", async () => {
  const respond = ({ at }) => (at < 120 * MINUTE ? createRejection(Math.ceil((120 * MINUTE - at) / 1000)) : 200);
  expect(await createScriptedClient(respond).get()).toBe(429);
  expect(await createScriptedClient(respond, batch).get()).toBe(200);
});

for (const [name, outage] of [
  ["500", 500],
  ["503", 503],
  ["a CDN's error page", { status: 522, headers: { "retry-after": "40" } }],
  ["ECONNREFUSED", createNetworkError("ECONNREFUSED")],
]) {
  for (const callCount of [1, 200]) {
    testInVirtualTime(
      `batch: ten minutes of ${name} lose none of ${callCount} calls, and get at most a probe a second`,
      async () => {
        const { get, getSendTimes } = createScriptedClient(({ at }) => (at < 10 * MINUTE ? outage : 200), batch);
        expect(await runConcurrently(callCount, () => get())).toEqual(Array(callCount).fill(200));
        for (let minute = 1; minute < 10; minute++) {
          expect(filterBetween(getSendTimes(), minute * MINUTE, (minute + 1) * MINUTE).length).toBeLessThanOrEqual(60);
        }
        expect(getTimeMs()).toBeLessThan(11 * MINUTE);
      },
    );
  }
}

for (const [clientOptions, backoff, attemptCount] of [
  [{ ...interactive, retries: 4 }, undefined, 5],
  [interactive, { retries: 4 }, 5],
  [{}, interactive, 3],
  [{}, { ...interactive, retries: 4 }, 5],
  [{ retries: 4 }, interactive, 5],
  [batch, interactive, 3],
]) {
  testInVirtualTime(
    `a client with ${JSON.stringify(clientOptions)} and a call with ${JSON.stringify(backoff)} make ${attemptCount} attempts`,
    async () => {
      const { get, sent } = createScriptedClient(respondInOrder(500), { ...clientOptions, budget: false });
      await get("/", { backoff });
      expect(sent.length).toBe(attemptCount);
    },
  );
}

testInVirtualTime("a call's profile replaces all of the client's", async () => {
  const { get } = createScriptedClient(respondInOrder(500, 500, 500, { ms: MINUTE }), interactive);
  expect(await get("/", { backoff: batch })).toBe(200);
});

testInVirtualTime("a profile overrides a preset's maxWait, and an explicit maxWait overrides both", async () => {
  const getStatus = (options) => createScriptedClient(respondInOrder(createRejection(5), 200), github(options)).get();
  expect(await getStatus({})).toBe(200);
  expect(await getStatus(interactive)).toBe(429);
  expect(await getStatus({ ...interactive, maxWait: 8000 })).toBe(200);
});

testInVirtualTime("a retrier takes a profile", async () => {
  expect((await catchError(createRetrier(interactive).run(createFailingWork(5)))).message).toBe("3");
});

test("an unknown profile throws, and the error lists the known ones", async () => {
  const message = 'profile must be "interactive" or "batch", but is "fast"';
  expect(() => createBackoffFetch({ profile: "fast" })).toThrow(message);
  await expect(createScriptedClient(respondInOrder(200)).get("/", { backoff: { profile: "fast" } })).rejects.toThrow(
    message,
  );
});
