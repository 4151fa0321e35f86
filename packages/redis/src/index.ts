import { checkOptions, type Rule } from "@backoff-fetch/core/adapter";
import { type IoRedisClient, adaptIoRedis } from "./clients/ioredis.ts";
import {
  type NodeRedisClient,
  type NodeRedisCluster,
  type NodeRedisSentinel,
  adaptNodeRedis,
} from "./clients/node-redis.ts";
import { MAX_DURATION } from "./constants.ts";
import { Session } from "./session.ts";
import { CachingStore, type RedisStore } from "./store.ts";

export type { RedisStore };

/** A client, cluster or sentinel of the package `redis` or `ioredis`, 5 or later. */
export type RedisClient = NodeRedisClient | NodeRedisCluster | NodeRedisSentinel | IoRedisClient;

export interface RedisStoreOptions {
  /** The prefix of every key, after the client's own `keyPrefix`. @default "backoff-fetch:" */
  prefix?: string;
  /** The milliseconds that connecting, or a write, may take before the server counts as down. @default 2000 */
  timeout?: number;
}

const DEFAULT_PREFIX = "backoff-fetch:";
/** Long enough for a TLS handshake and the initial load across a continent. */
const DEFAULT_TIMEOUT = 2000;

const RULES: Record<keyof RedisStoreOptions, Rule> = {
  prefix: [(value) => typeof value === "string", "a string"],
  timeout: [(value) => typeof value === "number" && value > 0 && value <= MAX_DURATION, "above 0 and at most a day"],
};

/**
 * A `store` that shares declared limits, pauses and learned rates through Redis or Valkey. It resolves once it has loaded
 * the active pauses, or after `timeout` if the server does not respond. It rejects only for an invalid argument.
 */
export async function redisStore(client: RedisClient, options: RedisStoreOptions = {}): Promise<RedisStore> {
  checkOptions(options, RULES);
  const { prefix = DEFAULT_PREFIX, timeout = DEFAULT_TIMEOUT } = options;
  const server = adaptIoRedis(client) ?? adaptNodeRedis(client);
  if (!server) {
    throw new TypeError("client must be a client, cluster or sentinel of redis or ioredis, 5 or later, and not a pool");
  }
  const store = new CachingStore((onSnapshot) => new Session(server, { prefix, timeout }, onSnapshot));
  await store.connect();
  return store;
}
