import { Writable } from "node:stream";
import { expect, test } from "vitest";
import { inVirtualTime, getTimeMs, sleep } from "../../simulation/clock.ts";
import { fetchAll } from "../../examples/recipes/progress.ts";

test("the bar shows the time left behind a limit, and one failure loses no other result", async () => {
  let [windowEnd, usedCount, outputText] = [0, 0, ""];
  async function fetchWithLimit(url: string) {
    await sleep(20);
    if (url.endsWith("/0")) return new Response("gone", { status: 404 });
    if (getTimeMs() >= windowEnd) [windowEnd, usedCount] = [getTimeMs() + 1000, 0];
    return ++usedCount <= 20 ? new Response("1") : new Response(null, { status: 429, headers: { "retry-after": "1" } });
  }
  const output = new Writable({ write: (chunk, _, done) => ((outputText += chunk), done()) });
  const urls = Array.from({ length: 201 }, (_, id) => `https://api.test/items/${id}`);

  const results = await inVirtualTime(1, () => {
    globalThis.fetch = fetchWithLimit;
    return fetchAll(urls, output);
  });

  expect(results.filter(({ value }) => value === "1")).toHaveLength(200);
  expect(outputText).toMatch(/1\d\d of 201, about [1-5] s left/);
  expect(outputText).toContain("200 of 201 succeeded");
});
