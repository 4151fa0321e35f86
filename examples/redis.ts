// Two workers share one limit of 5 calls a second. The busier one gets the capacity that the other does not use.
// Each would be a process of its own. Set REDIS_URL, or have redis-server or valkey-server on PATH.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createBackoffFetch } from "backoff-fetch";
import { type RedisClient, redisStore } from "backoff-fetch/redis";
import { Redis } from "ioredis";
import { createClient } from "redis";
import { RedisServer } from "../bench/redis-server.ts";

const temporaryServer = process.env.REDIS_URL ? undefined : await RedisServer.start();
const redisUrl = process.env.REDIS_URL ?? temporaryServer!.url;

let startedAt: number | undefined;
const api = createServer((request, response) => {
  const now = performance.now();
  const seconds = (now - (startedAt ??= now)) / 1000;
  console.log(`At ${seconds.toFixed(1)} s the API receives ${request.url}`);
  response.end();
});
await once(api.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${(api.address() as AddressInfo).port}`;

async function runWorker(name: string, redis: RedisClient, callCount: number): Promise<void> {
  const store = await redisStore(redis, { prefix: "example:" });
  const client = createBackoffFetch({ store, limit: { max: 5, per: 1000 } });
  await Promise.all(Array.from({ length: callCount }, (_, call) => client(`${origin}/${name}/${call}`)));
  await store.close();
}

const nodeRedis = await createClient({ url: redisUrl }).on("error", console.error).connect();
const ioRedis = new Redis(redisUrl).on("error", console.error);
await Promise.all([runWorker("busy", nodeRedis, 12), runWorker("quiet", ioRedis, 3)]);

await Promise.all([nodeRedis.close(), ioRedis.quit()]);
api.close();
await temporaryServer?.stop();
