import { text } from "node:stream/consumers";
import { anthropic } from "backoff-fetch/providers";
import { type AdapterName, adapters, consumeBody, type Send } from "../lib/adapters.ts";
import { type Comparison, compareSpeed, measureLiveMemory } from "../lib/measure.ts";
import { createLauncher } from "../lib/remote.ts";
import type * as FileServer from "../download/server.ts";
import type * as StreamServer from "./server.ts";

const OPTIONS = { idleTimeout: 60_000 };
const STREAM_ROUNDS = 300;
const DOWNLOAD_ROUNDS = 4;
const MEMORY_SAMPLES = 16;

const withStreamServer = createLauncher<typeof StreamServer>(import.meta.resolve("./server.ts"));
const withFileServer = createLauncher<typeof FileServer>(import.meta.resolve("../download/server.ts"));

/** The median time from the call to its first token, under a preset and `idleTimeout`, less that of the bare host. */
export function measureFirstTokenDelay(name: AdapterName): Promise<number> {
  return withStreamServer(async (server) => {
    const url = `${await server.listen()}/v1/messages`;
    // The whole stream is one write, so its end arrives with its first token.
    const readStream = (send: Send) => async () => {
      const { body } = await send(url, { method: "POST", body: '{"model":"model","stream":true}' });
      if (!(await text(body!)).includes("text_delta")) throw new Error("Expected a token in the stream");
    };
    const { bareMs, oursMs } = await compareSpeed(STREAM_ROUNDS, {
      bare: readStream(adapters[name].createBare()),
      ours: readStream(adapters[name].createBackoff(anthropic(OPTIONS))),
    });
    return oursMs - bareMs;
  });
}

export function measureThroughput(name: AdapterName, size: number): Promise<Comparison> {
  return withFileServer(async (server) => {
    const origin = await server.listen(size, 0);
    const download = (send: Send) => async () => consumeBody(await send(origin), size);
    return compareSpeed(DOWNLOAD_ROUNDS, {
      bare: download(adapters[name].createBare()),
      ours: download(adapters[name].createBackoff(OPTIONS)),
    });
  });
}

/** The peak live memory during a download, above the initial value. */
export function measurePeakBytes(name: AdapterName, size: number): Promise<number> {
  const measureBytes = ({ heapUsed, arrayBuffers } = measureLiveMemory()) => heapUsed + arrayBuffers;
  return withFileServer(async (server) => {
    const origin = await server.listen(size, 0);
    const initialBytes = measureBytes();
    let [peakBytes, unsampledBytes] = [0, 0];
    await consumeBody(await adapters[name].createBackoff(OPTIONS)(origin), size, ({ length }) => {
      if ((unsampledBytes += length) < size / MEMORY_SAMPLES) return;
      [peakBytes, unsampledBytes] = [Math.max(peakBytes, measureBytes() - initialBytes), 0];
    });
    return peakBytes;
  });
}
