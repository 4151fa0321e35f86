// One process of the Redis benchmark. It signals that it is ready, and makes all its calls at once on the start message.
import { once } from "node:events";
import { createBackoffFetch } from "backoff-fetch";
import type { Limit } from "backoff-fetch/core";
import { redisStore } from "backoff-fetch/redis";
import { createClient } from "redis";

export interface Job {
  api: string;
  redis: string | undefined;
  limit: Limit | undefined;
  /** One for each call. */
  costs: number[];
}

const { api, redis, limit, costs } = JSON.parse(process.argv[2]!) as Job;
const store = redis ? await redisStore(createClient({ url: redis })) : undefined;
const send = createBackoffFetch({ store, limit });
// Node loads fetch at its first use, which must not be measured.
await fetch("data:,");

process.send!("ready");
await once(process, "message");

async function sendCall(cost: number): Promise<boolean> {
  const response = await send(api, { headers: { cost: String(cost) }, backoff: { cost } });
  await response.arrayBuffer();
  return response.ok;
}
const outcomes = await Promise.all(costs.map((cost) => sendCall(cost).catch(() => false)));

await store?.close();
process.send!(outcomes.filter((isOk) => !isOk).length, () => process.disconnect!());
