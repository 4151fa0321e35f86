import type { Writable } from "node:stream";
import { progress } from "@clack/prompts";
import { createBackoffFetch } from "backoff-fetch";

export async function fetchAll(urls: string[], output: Writable = process.stderr) {
  const fetch = createBackoffFetch();
  const bar = progress({ max: urls.length, output, onCancel: () => void fetch.close() });

  function advanceBar(): void {
    const { settled, scopes } = fetch.stats();
    const eta = Math.max(0, ...scopes.map((scope) => scope.eta ?? 0));
    bar.advance(1, `${settled} of ${urls.length}${eta ? `, about ${Math.ceil(eta / 1000)} s left` : ""}`);
  }

  async function fetchText(url: string): Promise<string> {
    const response = await fetch(url).finally(advanceBar);
    const text = await response.text();
    if (!response.ok) throw new Error(`${response.status} ${text}`);
    return text;
  }

  bar.start();
  const results = await Promise.allSettled(urls.map(fetchText));
  bar.stop(`${results.filter(({ status }) => status === "fulfilled").length} of ${urls.length} succeeded`);
  return results;
}
