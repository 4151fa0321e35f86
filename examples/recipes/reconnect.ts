import { setTimeout as sleep } from "node:timers/promises";
import { exponential, sequence } from "backoff-fetch";

interface StreamOptions {
  signal: AbortSignal;
  onText(text: string): void;
  onDisconnect(delay: number, error: unknown): void;
}

export async function followStream(url: string, { signal, onText, onDisconnect }: StreamOptions): Promise<never> {
  const delays = sequence(exponential({ baseDelay: 100, maxDelay: 30_000, jitter: 0.25 }));

  async function readStream(): Promise<void> {
    const response = await fetch(url, { signal });
    if (!response.ok || !response.body) throw new Error(`${response.status} ${await response.text()}`);
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      delays.reset();
      onText(text);
    }
  }

  for (;;) {
    const error = await readStream().catch((error: unknown) => error);
    signal.throwIfAborted();
    const delay = delays.next();
    onDisconnect(delay, error);
    await sleep(delay, undefined, { signal });
  }
}
