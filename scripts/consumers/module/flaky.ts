import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

/** Calls `use` with a loopback server that starts with `failures` 503s. Returns the number of requests that it got. */
export async function countRequests(failures: number, use: (url: string) => Promise<unknown>): Promise<number> {
  let requests = 0;
  const server = createServer((_, response) =>
    response.writeHead(++requests > failures ? 200 : 503).end(`answer ${requests}`),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
    return requests;
  } finally {
    server.close().closeAllConnections();
  }
}

/** Asserts that `get` retries a 503. */
export async function assertRetries(get: (url: string) => Promise<string>): Promise<void> {
  await countRequests(1, async (url) => assert.equal(await get(url), "answer 2"));
}
