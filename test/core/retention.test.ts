// What an idle client keeps in memory.
import { setImmediate } from "node:timers/promises";
import { createBackoffFetch } from "backoff-fetch";
import { expect, it } from "vitest";
import { inVirtualTime, sleep } from "../../simulation/index.ts";

const CALL_COUNT = 20;
const DATA_SIZE = 500_000;

async function getUsedBytes() {
  // Weak references and finalizers release their targets only in a later task.
  for (let pass = 0; pass < 3; pass++) {
    await setImmediate();
    globalThis.gc();
  }
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** The bytes that are freed when a client is dropped, after `runCalls` has used it. */
async function measureRetainedBytes(options, runCalls) {
  const clients = [createBackoffFetch(options)];
  await inVirtualTime(1, async () => {
    await runCalls(clients[0]);
    await sleep(1000);
  });
  const usedBytes = await getUsedBytes();
  clients.pop();
  return usedBytes - (await getUsedBytes());
}

const createText = (index) => Buffer.alloc(DATA_SIZE, 97 + index).toString();
/** V8 represents a slice as a pointer into its parent, which it then keeps alive. */
const sliceFromPage = (text, index) => (createText(index) + text).slice(DATA_SIZE);

it.each([
  ["a data: URL", (index) => [`data:text/plain,${createText(index)}`]],
  [
    "the page that a URL was sliced from",
    (index) => [sliceFromPage(`https://host-${index}.example.test/articles/about-${index}`, index)],
  ],
  [
    "a body",
    (index) => ["https://api.test/items", { method: "PUT", body: JSON.stringify({ name: createText(index) }) }],
  ],
  [
    "a credential",
    (index) => [
      "https://api.test/items",
      { headers: { authorization: sliceFromPage(`Bearer token-number-${index}`, index) } },
    ],
  ],
])("does not retain %s, after a success or a retry", async (_, createArguments) => {
  let requestCount = 0;
  const fetch = async () => new Response(null, { status: requestCount++ % 3 ? 200 : 429 });
  const retainedBytes = await measureRetainedBytes({ fetch }, async (client) => {
    for (let index = 0; index < CALL_COUNT; index++) await client(...createArguments(index));
  });
  expect(retainedBytes).toBeLessThan(DATA_SIZE);
});

it("retains under 1 kB for each origin", async () => {
  const originCount = 4000;
  const retainedBytes = await measureRetainedBytes({ fetch: async () => new Response() }, async (client) => {
    for (let index = 0; index < originCount; index++) await client(`https://host-${index}.test/`);
  });
  expect(retainedBytes / originCount).toBeLessThan(1000);
});
