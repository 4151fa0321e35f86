import { expect, test } from "vitest";
import { createPoolProduct } from "../../bench/pool/product.ts";
import { findViolations, poolCases } from "../../simulation/index.ts";

test.each(poolCases)("$title: within its thresholds", { timeout: 60_000 }, async ({ run, thresholds }) => {
  expect(findViolations(await run(createPoolProduct, 1), thresholds)).toEqual([]);
});
