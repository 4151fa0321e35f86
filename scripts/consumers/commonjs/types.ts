// Only compiled. Types that had degraded to `any` would allow each line that expects an error.
import axios from "axios";
import { createBackoffFetch } from "backoff-fetch";
import "backoff-fetch/axios";
import { mapConcurrent } from "backoff-fetch/batch";
import { retry } from "backoff-fetch/core";
import * as lite from "backoff-fetch/lite";
import { createPool } from "backoff-fetch/pool";
import { BackoffAgent } from "backoff-fetch/undici";

export const dropIn: typeof fetch = createBackoffFetch({ retries: 2 });
export const count: Promise<number> = retry(async () => 1);
void axios.get("/", { backoff: { retries: 2 } });
export const liteDropIn: typeof fetch = lite.createBackoffFetch({ retries: 2 });
createBackoffFetch({ pool: createPool([{ baseUrl: "https://api.example.com" }]) });

// @ts-expect-error
lite.createBackoffFetch({ limit: { max: 1, per: 1000 } });
// @ts-expect-error
createPool([{ baseUrl: 1 }]);
// @ts-expect-error
mapConcurrent([1], async (row: string) => row, { client: createBackoffFetch() });
// @ts-expect-error
void axios.get("/", { backoff: { retries: "many" } });
// @ts-expect-error
createBackoffFetch({ retries: "many" });
// @ts-expect-error
export const text: Promise<string> = retry(async () => 1);
// @ts-expect-error
export const agent = new BackoffAgent({ retries: "many" });
