import { describe, expect } from "vitest";
import { runConcurrently, getTimeMs, createScriptedClient, sleep, testInVirtualTime } from "./timeline.ts";

const createQuotaHeaders = (remaining, limit) => ({
  "x-ratelimit-limit": String(limit),
  "x-ratelimit-remaining": String(remaining),
  "x-ratelimit-reset": String(Math.ceil(60 - (getTimeMs() % 60_000) / 1000)),
});

describe("successes at a high rate", () => {
  testInVirtualTime("still show that a quota is nearly exhausted before it rejects a call", async () => {
    const used = [0, 0];
    const { get, sent } = createScriptedClient(() => {
      const remaining = 3000 - ++used[Math.floor(getTimeMs() / 60_000)];
      return { status: remaining < 0 ? 429 : 200, headers: createQuotaHeaders(Math.max(0, remaining), 3000), ms: 1 };
    });
    await runConcurrently(20, async () => {
      for (let call = 0; call < 160; call++) await get();
    });
    // One request tests whether the window is really exhausted.
    expect(sent.filter(({ status }) => status === 429).length).toBeLessThanOrEqual(1);
  });

  testInVirtualTime("are read in full again once they slow down", async () => {
    let remaining = 1e6;
    const { get, client } = createScriptedClient(() => ({ headers: createQuotaHeaders(remaining, 1e6), ms: 0 }));
    await runConcurrently(41, () => get());
    await sleep(20);
    remaining = 1;
    await get();
    expect(client.stats().scopes).toMatchObject([{ limit: { source: "announced" } }]);
  });

  testInVirtualTime("have only a sample of their headers read while the quota is far from exhausted", async () => {
    let reads = 0;
    const headers = new Headers(createQuotaHeaders(1e6, 1e6));
    const entries = headers[Symbol.iterator].bind(headers);
    headers[Symbol.iterator] = () => (reads++, entries());
    const { get } = createScriptedClient(() => 200, { fetch: async () => ({ status: 200, headers }) });
    for (let call = 0; call < 1000; call++) await get();
    expect(reads).toBeGreaterThan(50);
    expect(reads).toBeLessThan(150);
  });
});
