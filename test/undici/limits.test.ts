import { BackoffAgent } from "backoff-fetch/undici";
import * as undici from "undici";
import { expect, onTestFinished, test } from "vitest";
import { ok, serve, stall } from "../support/server.ts";

function createBackoffAgent(options) {
  const agent = new BackoffAgent(options);
  onTestFinished(() => agent.destroy());
  return agent;
}

test("an agent's stats are ours when called, and still undici's when read", async () => {
  const [server, dispatcher] = [await serve(stall(200)), createBackoffAgent()];
  const { body } = await undici.request(server.url, { dispatcher });
  body.on("error", () => {});
  expect(dispatcher.stats()).toMatchObject({ waiting: 0, inFlight: 0, settled: 1 });
  expect(dispatcher.stats[server.origin]).toMatchObject({ running: 1 });
  expect(Object.keys(JSON.parse(JSON.stringify(dispatcher.stats)))).toEqual([server.origin]);
});

test("a local 429 has raw headers, for undici's own fetch and for request", async () => {
  const [server, dispatcher] = [await serve(ok), createBackoffAgent({ limit: { max: 1, per: 60_000 }, maxWait: 0 })];
  await (await undici.fetch(server.url, { dispatcher })).text();
  const response = await undici.fetch(server.url, { dispatcher });
  expect([response.headers.get("backoff-fetch"), (await response.json()).status]).toEqual(["not-sent", 429]);
  const { headers } = await undici.request(server.url, { dispatcher, responseHeaders: "raw" });
  expect(headers).toContain("not-sent");
});
