import { setTimeout as sleep } from "node:timers/promises";
import { constant, createRetrier } from "backoff-fetch/core";
import * as cockatiel from "cockatiel";
import { backOff } from "exponential-backoff";
import pRetry from "p-retry";
import { measureLiveHeap } from "../lib/measure.ts";
import { PRODUCT_NAME } from "../lib/report.ts";

const CALLS = 20_000;
const DELAY = 120_000;

/** The heap bytes held by each call that has failed once and waits to retry. The calls are left waiting. */
export async function waiting(): Promise<Record<string, number>> {
  const error = new Error("down");
  const fail = async () => Promise.reject(error);
  const retrier = createRetrier({ schedule: constant(DELAY), budget: false });
  const policy = cockatiel.retry(cockatiel.handleAll, {
    maxAttempts: 8,
    backoff: new cockatiel.ConstantBackoff(DELAY),
  });
  const contenders = {
    [PRODUCT_NAME]: () => retrier.run(fail),
    cockatiel: () => policy.execute(fail),
    "p-retry": () => pRetry(fail, { minTimeout: DELAY }),
    "exponential-backoff": () => backOff(fail, { startingDelay: DELAY }),
  };
  const bytes: Record<string, number> = {};
  const held: unknown[] = [];
  for (const [name, start] of Object.entries(contenders)) {
    const before = measureLiveHeap();
    held.push(Array.from({ length: CALLS }, start));
    await sleep(100);
    bytes[name] = (measureLiveHeap() - before) / CALLS;
  }
  return bytes;
}
