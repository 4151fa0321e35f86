// A bundler or a test runner can put the CommonJS build and the ES modules in one process.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import * as main from "backoff-fetch";
import * as core from "backoff-fetch/core";
import * as undici from "backoff-fetch/undici";
import { Agent, fetch as undiciFetch } from "undici";
import { countRequests } from "./flaky.ts";

const manifest = import.meta.resolve("backoff-fetch/package.json");
const require = createRequire(manifest);
/** By its path, since by its name Node would give the ES module again. */
const requireCommonJs = (subpath: string) => require(require("./package.json").exports[subpath].require);

const esm = { main, core, undici };
const cjs: typeof esm = {
  main: requireCommonJs("."),
  core: requireCommonJs("./core"),
  undici: requireCommonJs("./undici"),
};
assert.notEqual(cjs.core.retry, esm.core.retry);

const twoRetries = { retries: 2, schedule: core.constant(1) };
const neverSettle = () => new Promise<never>(() => {});

for (const [one, other] of [
  [esm, cjs],
  [cjs, esm],
] as const) {
  const stacked = one.main.createBackoffFetch({ ...twoRetries, fetch: other.main.createBackoffFetch(twoRetries) });
  assert.equal(await countRequests(Infinity, stacked), 3, "two fetch layers both retried");

  const dispatcher = new Agent().compose(other.undici.backoffInterceptor(twoRetries));
  const fetch = (url: unknown, init?: object) => undiciFetch(String(url), { ...init, dispatcher }) as Promise<never>;
  const overDispatcher = one.main.createBackoffFetch({ ...twoRetries, fetch });
  assert.equal(await countRequests(Infinity, overDispatcher), 3, "a fetch layer and a dispatcher both retried");
  await dispatcher.destroy();

  const broken = one.core.createRetrier({ retries: 0, breaker: true });
  const fail = () => broken.run(() => Promise.reject(new Error("down"))).catch((error: unknown) => error);
  for (let call = 0; call < 100; call++) await fail();
  const limited = one.core.createRetrier({ limit: { max: 1, per: 60_000 }, maxWait: 10 });
  await limited.run(async () => {});
  const errors = {
    CircuitOpenError: await fail(),
    RateLimitError: await limited.run(neverSettle).catch((error: unknown) => error),
    TimeoutError: await one.core.retry(neverSettle, { retries: 0, attemptTimeout: 1 }).catch((error: unknown) => error),
  };
  for (const [name, error] of Object.entries(errors)) {
    const classes = (Object.keys(errors) as (keyof typeof errors)[]).filter(
      (each) => error instanceof other.core[each],
    );
    assert.deepEqual(classes, [name]);
  }
}
