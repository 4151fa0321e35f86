import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { backoffFetch, createBackoffFetch } from "backoff-fetch";
import { mapConcurrent } from "backoff-fetch/batch";
import { retry } from "backoff-fetch/core";
import * as lite from "backoff-fetch/lite";
import { createPool } from "backoff-fetch/pool";
import { assertRetries } from "./flaky.ts";

const require = createRequire(import.meta.url);

const requireFromPackage = createRequire(require.resolve("backoff-fetch"));
for (const peer of Object.keys(require("backoff-fetch/package.json").peerDependencies)) {
  assert.throws(() => requireFromPackage.resolve(peer), { code: "MODULE_NOT_FOUND" }, `${peer} was installed`);
}

const dropIn: typeof fetch = backoffFetch;
await assertRetries(async (url) => (await dropIn(url)).text());
await assertRetries(async (url) => (await lite.backoffFetch(url)).text());
await assertRetries(async (url) => (await createBackoffFetch({ pool: createPool([{ baseUrl: url }]) })(url)).text());
await assertRetries(async (url) => {
  const download = async (input: string) => (await backoffFetch(input)).text();
  for await (const result of mapConcurrent([url], download, { client: backoffFetch })) {
    if (result.status === "fulfilled") return result.value;
  }
  throw new Error("The batch yielded no fulfilled result");
});

// @ts-expect-error Types that had degraded to `any` would allow this.
await assert.rejects(backoffFetch("data:,", { backoff: { retries: "many" } }), /retries/);

assert.equal(require("backoff-fetch").backoffFetch, backoffFetch);
assert.equal(require("backoff-fetch/core").retry, retry);
