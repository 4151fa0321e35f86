import { createBackoffFetch } from "backoff-fetch";

const fetch = createBackoffFetch({
  limit: { max: 1, per: 1000, burst: 1 },
  concurrency: { max: 2, until: "body" },
  attemptTimeout: 15_000,
  retries: 3,
  resume: true,
});

export async function fetchPage(url: string, depth: number): Promise<string | undefined> {
  const response = await fetch(url, { backoff: { priority: -depth } });
  if (response.ok) return response.text();
  await response.body?.cancel();
  return undefined;
}
