// What the browser's page imports.
export { default as axios } from "axios";
export { constant, createBackoffFetch } from "backoff-fetch";
export { backoffAxios } from "backoff-fetch/axios";
export * as lite from "backoff-fetch/lite";
export { checks } from "./checks.ts";
