// A process that makes a batch of calls when its input ends, and prints the send time and cost of each.
import { text } from "node:stream/consumers";
import { createBackoffFetch } from "backoff-fetch";
import { redisStore } from "backoff-fetch/redis";

const { library, redisUrl, url, limit, costs } = JSON.parse(process.argv[2]);
const client =
  library === "ioredis"
    ? new (await import("ioredis")).Redis(redisUrl, { lazyConnect: true })
    : (await import("redis")).createClient({ url: redisUrl });

const sends = [];
const send = createBackoffFetch({
  store: await redisStore(client, { timeout: 20_000 }),
  limit,
  cost: ({ body }) => ({ tokens: Number(body) }),
  fetch(input, init) {
    // This clock is common to all processes.
    sends.push([Number(process.hrtime.bigint()) / 1e6, Number(init.body)]);
    return fetch(input, init);
  },
});
await fetch("data:,");
console.log("ready");
await text(process.stdin);

const responses = await Promise.all(costs.map((cost) => send(url, { method: "POST", body: String(cost) })));
console.log(JSON.stringify({ succeeded: responses.filter(({ ok }) => ok).length, sends }));
