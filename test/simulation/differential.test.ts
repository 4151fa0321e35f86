import { expect, test } from "vitest";
import { compareWithBaseline, formatComparison, plainRetries, createProductClient } from "../../simulation/index.ts";

/** To rerun one seed: `npm run bench -- differential --seed N --count 1 --each`. */
async function findFailures(createClient, seedCount) {
  const failures = [];
  for (let seed = 1; seed <= seedCount; seed++) {
    const comparison = await compareWithBaseline(createClient, seed);
    if (comparison.violations.length) failures.push(formatComparison(comparison));
  }
  return failures;
}

test("the client loses no call that plain retries usually serve", { timeout: 240_000 }, async () => {
  expect(await findFailures(createProductClient, 50)).toEqual([]);
});

// docs/benchmarks.md lists this miss. Remove both once the draw passes.
test("known miss: a stream of POSTs loses more calls when another fills a silent window", async () => {
  const { violations } = await compareWithBaseline(createProductClient, 188);
  expect(violations).toEqual([expect.stringMatching(/^stream 2 .*: lost \d+ of 50/)]);
});

test("the comparison passes the baseline itself", async () => {
  expect(await findFailures(plainRetries, 8)).toEqual([]);
});

test("the comparison detects a client that never retries", async () => {
  expect(await findFailures((fetch) => fetch, 4)).toContainEqual(expect.stringMatching(/lost \d+ of \d+, expected/));
});

test("the comparison detects a single call that fails unsent", async () => {
  const dropFirstCall = (fetch) => {
    const client = plainRetries(fetch, {});
    let callCount = 0;
    return async (url, init) => (callCount++ ? client(url, init) : new Response(null, { status: 429 }));
  };
  expect(await findFailures(dropFirstCall, 2)).toContainEqual(expect.stringContaining("1 failed unsent"));
});
