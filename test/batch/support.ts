/** A hand-made client that has no queue monitor and never queues. */
export const idleClient = { stats: () => ({ waiting: 0 }) };

export const createRange = (count: number) => Array.from({ length: count }, (_, index) => index);

/** Reads a batch to its end, and returns what it yielded and what it threw. */
export async function collectResults(batch) {
  const results = [];
  try {
    for await (const result of batch) results.push(result);
    return { results };
  } catch (error) {
    return { results, error };
  }
}

/** Resolves after `ms` of global timer time, or rejects when `signal` aborts. */
export function sleepUnlessAborted(ms: number, signal: AbortSignal) {
  return new Promise((resolve, reject) => {
    setTimeout(resolve, ms);
    signal.addEventListener("abort", () => reject(signal.reason));
  });
}
