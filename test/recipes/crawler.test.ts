import { expect, test } from "vitest";
import { inVirtualTime, getTimeMs } from "../../simulation/clock.ts";
import { fetchPage } from "../../examples/recipes/crawler.ts";

test("a crawler visits each site once a second, shallow pages first, and releases every permit", async () => {
  const visits: Record<string, string[]> = {};
  const depths = [0, 3, 2, 1];

  const pages = await inVirtualTime(1, () => {
    globalThis.fetch = async (url) => {
      const { host, pathname } = new URL(url);
      (visits[host] ??= []).push(`${pathname} at ${Math.round(getTimeMs() / 100) / 10}`);
      return new Response(pathname, { status: host === "gone.test" ? 404 : 200 });
    };
    const crawlHost = (host) => depths.map((depth) => fetchPage(`https://${host}/${depth}`, depth));
    return Promise.all(["site.test", "gone.test"].flatMap(crawlHost));
  });

  const expected = ["/0 at 0", "/1 at 1", "/2 at 2", "/3 at 3"];
  expect(visits).toEqual({ "site.test": expected, "gone.test": expected });
  expect(pages).toEqual([...depths.map((depth) => `/${depth}`), ...depths.map(() => undefined)]);
});
