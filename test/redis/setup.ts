import { AsyncLocalStorage } from "node:async_hooks";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { redisStore } from "backoff-fetch/redis";
import { createClient } from "redis";
import { aroundEach, describe, test, vi } from "vitest";
import { DEFAULT_EXECUTABLE, EXECUTABLES, RedisServer } from "../../bench/redis-server.ts";

/** Long enough that a loaded machine never looks like a slow server. */
export const LONG_TIMEOUT = 20_000;
export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const RATE = 1 / 3;
/** For a test that mocks a global or blocks the event loop. */
export const SERIAL = { concurrent: false };

vi.setConfig({ maxConcurrency: 12 });

// Vitest's global `onTestFinished` cannot tell concurrent tests apart.
export const testContext = new AsyncLocalStorage();
aroundEach((runTest, context) => testContext.run(context, runTest));
export const addCleanup = (cleanUp) => testContext.getStore().onTestFinished(() => cleanUp());

export const waitUntil = (assertion) => vi.waitFor(assertion, { timeout: LONG_TIMEOUT, interval: 20 });

/** Advances this process's monotonic clock, but not the server's clock. */
export function advanceClock(ms) {
  const getTime = performance.now.bind(performance);
  const spy = vi.spyOn(performance, "now").mockImplementation(() => getTime() + ms);
  addCleanup(() => spy.mockRestore());
}

/** Each test has its own server and mostly waits, so they run concurrently. Without a server they skip, except in CI. */
export function describeWithServer(name, suite, isInstalled = !!DEFAULT_EXECUTABLE) {
  const reason = "its server is missing, which scripts/install-system.sh installs";
  if (isInstalled) describe(name, { concurrent: true }, suite);
  else if (process.env.CI === "true") {
    test(name, () => {
      throw new Error(`CI must run the Redis tests, but ${reason}`);
    });
  } else {
    process.stderr.write(`Skipping "${name}": ${reason}\n`);
    describe.skip(name, suite);
  }
}

/** Runs a suite on Redis and on Valkey. */
export function describeEachServer(name, suite) {
  for (const [kind, executable] of Object.entries(EXECUTABLES)) {
    describeWithServer(`${name} on ${kind}`, () => suite(executable), !!executable);
  }
}

export async function connectClient(client, disconnect) {
  client.on("error", () => {});
  await client.connect();
  addCleanup(() => disconnect(client));
  return client;
}

const destroyClient = (client) => client.isOpen && client.destroy();
const disconnectClient = (client) => client.disconnect();

const templateClients = {};

/** `createClient` builds a class for each distinct set of options, which takes 30 times as long as `duplicate`. */
export function createNodeRedis({ RESP = 3, ...options }) {
  return (templateClients[RESP] ??= createClient({ RESP })).duplicate(options);
}

export const connectNodeRedis = (url, options) => connectClient(createNodeRedis({ url, ...options }), destroyClient);

// The other libraries are imported on demand, since most files use none and each is slow to load.
async function connectNodeRedis5(url, options) {
  const { createClient } = await import("redis5");
  return connectClient(createClient({ url, ...options }), destroyClient);
}

async function connectIoRedis(url, { database = 0, ...options } = {}, library = import("ioredis")) {
  const { Redis } = await library;
  return connectClient(new Redis(url, { lazyConnect: true, db: database, ...options }), disconnectClient);
}

export const LATEST_CLIENTS = [
  ["redis", connectNodeRedis],
  ["ioredis", connectIoRedis],
];

export const ALL_CLIENTS = [
  ["redis 6 on RESP3", (url, options) => connectNodeRedis(url, { RESP: 3, ...options })],
  ["redis 6 on RESP2", (url, options) => connectNodeRedis(url, { RESP: 2, ...options })],
  ["redis 5", connectNodeRedis5],
  ["ioredis 6 on RESP3", (url) => connectIoRedis(url, { protocol: 3 })],
  ["ioredis 6 on RESP2", (url) => connectIoRedis(url, { protocol: 2 })],
  ["ioredis 5", (url) => connectIoRedis(url, {}, import("ioredis5"))],
];

export async function createStore(client, options) {
  const store = await redisStore(client, { timeout: LONG_TIMEOUT, ...options });
  addCleanup(() => store.close());
  return store;
}

/** Starts a server for one test. */
export async function startRedis(connect = connectNodeRedis, executable = DEFAULT_EXECUTABLE) {
  const server = await RedisServer.start(executable);
  addCleanup(() => server.stop());
  const admin = await connectNodeRedis(server.url, { RESP: 2 });
  const runCommand = (...args) => admin.sendCommand(args.map(String));
  return {
    server,
    runCommand,
    openStore: async (options) => createStore(await connect(server.url), options),
    /** Counts the commands whose name matches `pattern`: by default, all but the INFO that this sends. */
    async countCommands(pattern = "(?!info)[^:]+") {
      const stats = await runCommand("INFO", "commandstats");
      const matches = stats.matchAll(new RegExp(`cmdstat_${pattern}:calls=(\\d+)`, "g"));
      return [...matches].reduce((sum, [, calls]) => sum + Number(calls), 0);
    },
  };
}

/** The rules in the manual's `acl` blocks: those for any server, and then the further ones for a cluster. */
export const [DOCUMENTED_ACL, DOCUMENTED_CLUSTER_ACL] = readFileSync(
  new URL("../../docs/redis.md", import.meta.url),
  "utf8",
)
  .matchAll(/```acl\n([^`]+)```/g)
  .map(([, rules]) => rules.trim().split(/\s+/));

/** Starts an HTTP server that responds 429 with each of these `Retry-After` values in order, and then 200. */
export async function startApi(...retryAfterValues) {
  const arrivalTimes = [];
  const server = createServer((_, response) => {
    arrivalTimes.push(performance.now());
    const retryAfter = retryAfterValues.shift();
    response.writeHead(retryAfter ? 429 : 200, retryAfter ? { "retry-after": String(retryAfter) } : {}).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  addCleanup(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/items`, arrivalTimes };
}
