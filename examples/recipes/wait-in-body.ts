import { createBackoffFetch } from "backoff-fetch";

export const client = createBackoffFetch({
  async shouldRetry({ response }) {
    if (response?.status !== 429) return undefined;
    const body = await response.json().catch(() => undefined);
    return typeof body?.retry_after === "number" ? { after: body.retry_after * 1000 } : undefined;
  },
});
