import { createHash } from "node:crypto";
import { type AdapterName, adapters, consumeBody, type Send } from "../lib/adapters.ts";
import { type Comparison, compareSpeed, measureLiveMemory } from "../lib/measure.ts";
import { createLauncher } from "../lib/remote.ts";
import type * as Server from "./server.ts";

const MEMORY_SAMPLES = 16;
const ROUNDS = 4;

const withServer = createLauncher<typeof Server>(import.meta.resolve("./server.ts"));

function measureLiveBytes(): number {
  const { heapUsed, arrayBuffers } = measureLiveMemory();
  return heapUsed + arrayBuffers;
}

/** Downloads a file with repeated disconnects. `peakBytes` is the peak live memory above the initial value. */
export function measureInterrupted(name: AdapterName, size: number, disconnects: number) {
  return withServer(async (server) => {
    const send = adapters[name].createBackoff({ resume: true });
    const origin = await server.listen(size, disconnects);
    const hash = createHash("sha256");
    const before = measureLiveBytes();
    let [peakBytes, unsampled] = [0, 0];
    await consumeBody(await send(origin), size, (chunk) => {
      hash.update(chunk);
      if ((unsampled += chunk.length) < size / MEMORY_SAMPLES) return;
      [peakBytes, unsampled] = [Math.max(peakBytes, measureLiveBytes() - before), 0];
    });
    return {
      peakBytes,
      disconnects: await server.getDisconnectCount(),
      isIntact: hash.digest("hex") === (await server.computeHash(size)),
    };
  });
}

/** Times an uninterrupted download, with `resume` on, against plain fetch. */
export function measureUninterrupted(name: AdapterName, size: number): Promise<Comparison> {
  return withServer(async (server) => {
    const origin = await server.listen(size, 0);
    const download = (send: Send) => async () => consumeBody(await send(origin), size);
    return compareSpeed(ROUNDS, {
      bare: download(fetch),
      ours: download(adapters[name].createBackoff({ resume: true })),
    });
  });
}
