// A process that makes one call when its input ends, prints the status and should then exit.
import { text } from "node:stream/consumers";
import { createBackoffFetch } from "backoff-fetch";
import { redisStore } from "backoff-fetch/redis";

const [library, redisUrl, url, storeState] = process.argv.slice(2) as [string, string, string, "closed" | "left open"];

async function connectClient() {
  if (library === "ioredis") {
    const { Redis } = await import("ioredis");
    const client = new Redis(redisUrl, { disconnectTimeout: 0 }).on("error", () => {});
    return { client, disconnect: () => client.disconnect() };
  }
  const { createClient } = await import("redis");
  const client = createClient({ url: redisUrl }).on("error", () => {});
  await client.connect();
  return { client, disconnect: () => client.destroy() };
}

const { client, disconnect } = await connectClient();
const store = await redisStore(client, { timeout: Number(process.env.STORE_TIMEOUT) });
console.log("ready");
await text(process.stdin);

const response = await createBackoffFetch({ store, onEvent: ({ type }) => console.log(type) })(url);
console.log(response.status);
if (storeState === "closed") await store.close();
disconnect();
