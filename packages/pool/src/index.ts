export type { Pool } from "@backoff-fetch/core/pool";
export type { EndpointOptions, RequestChanges } from "./options.ts";
export { createPool } from "./pool.ts";
