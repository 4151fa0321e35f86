// Open-loop and closed-loop load generators, and request paths.
import { getTimeMs, type Random, sleep } from "./clock.ts";

export interface ArrivalRate {
  perSecond: number;
  seconds: number;
}

export interface Batch {
  callCount: number;
  concurrency: number;
}

/** Open-loop load: starts calls as a Poisson process, independently of earlier results. */
export async function runArrivals<T>(
  rate: ArrivalRate,
  random: Random,
  send: (index: number) => Promise<T>,
): Promise<T[]> {
  const calls: Promise<T>[] = [];
  const end = getTimeMs() + rate.seconds * 1000;
  for (let timeMs = getTimeMs(); timeMs < end; timeMs -= (Math.log(1 - random()) * 1000) / rate.perSecond) {
    if (timeMs - getTimeMs() >= 1) await sleep(timeMs - getTimeMs());
    calls.push(send(calls.length));
  }
  return Promise.all(calls);
}

/** Closed-loop load: `batch.concurrency` workers make `batch.calls` calls in total. */
export async function runWorkerPool(
  batch: Batch,
  send: (index: number, workerIndex: number) => Promise<unknown>,
): Promise<void> {
  let nextIndex = 0;
  const runWorker = async (_: unknown, workerIndex: number) => {
    while (nextIndex < batch.callCount) await send(nextIndex++, workerIndex);
  };
  await Promise.all(Array.from({ length: batch.concurrency }, runWorker));
}

/** A unique name for `index` that has only letters, so that it is not recognized as an id. */
export const generateName = (index: number): string =>
  `n${index.toString(26)}`.replace(/\d/g, (digit) => "qrstuvwxyz".charAt(Number(digit)));

/** Each returns a unique path for each call index. */
export const PATH_GENERATORS = {
  ids: (index: number) => `/v1/items/${index}`,
  names: (index: number) => `/repos/${generateName(index % 97)}/${generateName(index)}`,
  "top-level names": (index: number) => `/${generateName(index)}`,
};
