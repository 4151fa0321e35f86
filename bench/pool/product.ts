import { createBackoffFetch } from "backoff-fetch";
import { createPool } from "backoff-fetch/pool";
import type { PoolClientFactory } from "../../simulation/index.ts";

export const createPoolProduct: PoolClientFactory = (fetch, { endpoints, timeout }) =>
  createBackoffFetch({ fetch, pool: createPool(endpoints), attemptTimeout: timeout });
