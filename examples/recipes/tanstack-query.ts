import { QueryClient, type QueryFunctionContext } from "@tanstack/query-core";
import { createBackoffFetch } from "backoff-fetch";

const fetch = createBackoffFetch({ profile: "interactive" });

async function fetchJson({ queryKey: [url], signal }: QueryFunctionContext): Promise<unknown> {
  const response = await fetch(String(url), { signal });
  if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
  return response.json();
}

export const queryClient = new QueryClient({ defaultOptions: { queries: { queryFn: fetchJson, retry: false } } });
