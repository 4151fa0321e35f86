import { createServer } from "node:http";
import { constant, createBackoffFetch } from "backoff-fetch";
import { expect, test } from "vitest";
import { serveUntilStopped } from "../../examples/recipes/shutdown.ts";
import { listen, ok, reply, serve, neverRespond } from "../support/server.ts";
import { sleepBriefly, createManualClock, waitUntil } from "../support/time.ts";

test("a stopping service retries within the grace period, then ends waiting calls and awaits attempts in flight", async () => {
  const upstreams = [
    await serve(reply(503), ok),
    await serve(reply(503, { "retry-after": "50" })),
    await serve(neverRespond),
  ];
  const clock = createManualClock();
  let retryCount = 0;
  const client = createBackoffFetch({ clock, schedule: constant(1000), onRetry: () => void retryCount++ });
  const server = createServer(async ({ url }, response) => {
    const { status } = await client(upstreams[url.slice(1)].url);
    response.writeHead(status, { connection: "close" }).end();
  });
  const { origin } = await listen(server);
  let isStopped = false;
  const serving = serveUntilStopped(server, client).then(() => (isStopped = true));
  const [recovered, throttled, inFlight] = upstreams.map(
    async (_, index) => (await fetch(`${origin}/${index}`)).status,
  );
  await waitUntil(() => retryCount === 2 && upstreams[2].seen.length);
  await sleepBriefly();

  process.emit("SIGTERM");
  await waitUntil(() => !server.listening);
  await clock.advance(2000);
  expect(await recovered).toBe(200);
  await clock.advance(8000);
  expect([await throttled, isStopped]).toEqual([503, false]);
  upstreams[2].seen[0].response.end();
  await serving;
  expect(await inFlight).toBe(200);
});
