/** Collects all garbage, and returns the memory in use. It needs `--expose-gc`. */
export function measureLiveMemory(): NodeJS.MemoryUsage {
  // The second collection frees what the first one's finalizers released.
  gc!();
  gc!();
  return process.memoryUsage();
}

export const measureLiveHeap = (): number => measureLiveMemory().heapUsed;

/** Real milliseconds, also in virtual time. */
export async function measureDuration(work: () => Promise<unknown>): Promise<number> {
  const start = process.hrtime.bigint();
  await work();
  return Number(process.hrtime.bigint() - start) / 1e6;
}

function getMedian(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

export interface Comparison {
  bareMs: number;
  oursMs: number;
  /** The speed relative to the bare host's: the median of the rounds, and their range. */
  speedRatio: number;
  range: [number, number];
}

/** Times two jobs alternately, after one round to warm up. Each goes first in half the rounds, so drift favours neither. */
export async function compareSpeed(
  rounds: number,
  jobs: Record<"bare" | "ours", () => Promise<unknown>>,
): Promise<Comparison> {
  const times = { bare: [] as number[], ours: [] as number[] };
  for (let round = 0; round <= rounds; round++) {
    for (const side of round % 2 ? (["bare", "ours"] as const) : (["ours", "bare"] as const)) {
      const ms = await measureDuration(jobs[side]);
      if (round) times[side].push(ms);
    }
  }
  const speedRatios = times.bare.map((ms, round) => ms / times.ours[round]!);
  return {
    bareMs: getMedian(times.bare),
    oursMs: getMedian(times.ours),
    speedRatio: getMedian(speedRatios),
    range: [Math.min(...speedRatios), Math.max(...speedRatios)],
  };
}
