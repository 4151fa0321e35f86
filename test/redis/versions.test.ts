import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createBackoffFetch } from "backoff-fetch";
import { expect, test } from "vitest";
import { expectToStopAt, TestQueue } from "./queue.ts";
import {
  addCleanup,
  connectNodeRedis,
  describeWithServer,
  HOUR,
  LONG_TIMEOUT,
  MINUTE,
  RATE,
  startRedis,
  waitUntil,
} from "./setup.ts";

const COMMITS = { "0.1.0": "9666cc9", "0.2.0": "59a094b" };
/** What those releases import, and a package that has each installed. */
const DEPENDENCIES = { "lru-cache": "packages/redis", "quick-lru": "packages/redis", "structured-headers": "." };
const cwd = fileURLToPath(new URL("../..", import.meta.url));
const hasHistory = spawnSync("git", ["cat-file", "-e", COMMITS["0.1.0"]], { cwd }).status === 0;

/** Loads a release's source from git, with today's third-party dependencies. */
function loadRelease(version, server) {
  const directory = mkdtempSync(join(tmpdir(), `backoff-fetch-${version}-`));
  addCleanup(() => rmSync(directory, { recursive: true }));
  const input = execFileSync("git", ["archive", `${COMMITS[version]}:packages`], { cwd, maxBuffer: Infinity });
  execFileSync("tar", ["-x", "-C", directory], { input });
  mkdirSync(join(directory, "node_modules/@backoff-fetch"), { recursive: true });
  symlinkSync(join(directory, "core"), join(directory, "node_modules/@backoff-fetch/core"));
  for (const [name, path] of Object.entries(DEPENDENCIES)) {
    symlinkSync(join(cwd, path, "node_modules", name), join(directory, "node_modules", name));
  }
  const require = createRequire(join(directory, "index.js"));
  return {
    createBackoffFetch: require("./fetch/src/index.ts").createBackoffFetch,
    async openStore() {
      const { redisStore } = require("./redis/src/index.ts");
      const store = await redisStore(await connectNodeRedis(server.url), { timeout: LONG_TIMEOUT });
      addCleanup(() => store.close());
      return store;
    },
  };
}

function summarizeStore(store) {
  const { pausedFor, ...state } = store.read("scope");
  return { ...state, pausedMinutes: Math.round(pausedFor / MINUTE), failure: store.failure };
}

describeWithServer("an earlier release on the same server", () => {
  test.skipIf(!hasHistory)("0.1.0 neither affects this one nor is affected", async () => {
    const { server, openStore, runCommand } = await startRedis();
    const old = loadRelease("0.1.0", server);
    const [oldWriter, oldReader] = [await old.openStore(), await old.openStore()];
    const [writer, reader] = [await openStore(), await openStore()];
    const measurement = { accepted: 100, sending: 900, closed: 0, doubtful: 100, hinted: true };
    oldWriter.pause("scope", 20 * MINUTE);
    oldWriter.publish("scope", measurement);
    oldWriter.attend("scope", MINUTE);
    writer.pause("scope", 10 * MINUTE);
    writer.publish("scope", RATE);
    await new TestQueue(writer, { max: 1, per: MINUTE }, "scope").sendCall();
    await waitUntil(() => expect([oldReader.isEmpty, reader.isEmpty]).toEqual([false, false]));
    expect(await runCommand("KEYS", "backoff-fetch:v1:*")).toHaveLength(2);

    for (const store of [oldWriter, oldReader, await old.openStore()]) {
      expect(summarizeStore(store)).toMatchObject({ pausedMinutes: 20, members: 1, measurement, failure: undefined });
    }
    for (const store of [writer, reader, await openStore()]) {
      expect(summarizeStore(store)).toEqual({ pausedMinutes: 10, members: 0, rate: RATE, failure: undefined });
    }
  });

  test.skipIf(!hasHistory)("0.2.0 shares declared limits, pauses and rates with this one", async () => {
    const { server, openStore } = await startRedis();
    const old = loadRelease("0.2.0", server);
    const [oldStore, store] = [await old.openStore(), await openStore()];
    const controller = new AbortController();
    addCleanup(() => controller.abort());

    for (const scope of [undefined, () => "billing"]) {
      const upstream = { sent: [] };
      const fetch = async (url) => (upstream.sent.push(url), new Response());
      const options = { limit: { max: 10, per: HOUR }, scope, fetch };
      const clients = [
        old.createBackoffFetch({ ...options, store: oldStore }),
        createBackoffFetch({ ...options, store }),
      ];
      const sendCall = (client) => client("https://api.test/", { signal: controller.signal }).catch(() => {});
      for (const client of [...clients, ...clients]) await sendCall(client);
      for (let round = 0; round < 10; round++) clients.forEach(sendCall);
      await expectToStopAt(10, upstream);
    }

    oldStore.pause("scope", 10 * MINUTE);
    oldStore.attend("scope", MINUTE);
    await waitUntil(() => expect(store.read("scope")).toBeDefined());
    store.publish("scope", RATE);
    store.renewLease("scope", MINUTE);
    await waitUntil(() => expect(oldStore.read("scope").rate).toBe(RATE));
    for (const reader of [oldStore, store, await old.openStore(), await openStore()]) {
      expect(summarizeStore(reader)).toEqual({ pausedMinutes: 10, members: 2, rate: RATE, failure: undefined });
    }
  });
});
