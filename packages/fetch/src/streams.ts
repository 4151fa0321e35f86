import type { BodyReader, Recording } from "@backoff-fetch/core/adapter";

/** Creates a stream of what `next` returns, until it returns undefined or `closed` rejects. It never reads ahead. */
export function createPullStream(
  next: () => Promise<Uint8Array | undefined>,
  cancel?: (reason: unknown) => void,
  closed?: Promise<unknown>,
): ReadableStream {
  let isCancelled = false;
  return new ReadableStream<Uint8Array>(
    {
      start: (controller) => closed && globalThis.WeakRef && forwardFailure(closed, new WeakRef(controller)),
      async pull(controller) {
        const chunk = await next();
        if (isCancelled) return;
        if (chunk) controller.enqueue(chunk);
        else controller.close();
      },
      cancel(reason) {
        isCancelled = true;
        cancel?.(reason);
      },
    },
    { highWaterMark: 0 },
  );
}

/** The reference is weak, since the connection must not keep an abandoned stream from being collected. */
function forwardFailure(closed: Promise<unknown>, controller: WeakRef<ReadableStreamDefaultController>): void {
  closed.catch((error) => controller.deref()?.error(error));
}

export const toReadableStream = (body: BodyReader): ReadableStream =>
  createPullStream(
    async () => (await body.read()).value,
    (reason) => void body.cancel(reason).catch(() => {}),
    body.closed,
  );

export function createPlaybackStream(recording: Recording): ReadableStream {
  const chunks = recording.play();
  const next = async () => {
    const { value } = await chunks.next();
    return typeof value === "string" ? new TextEncoder().encode(value) : (value ?? undefined);
  };
  return createPullStream(next, (reason) => void chunks.throw(reason).catch(() => {}));
}

/** Returns the same stream, and calls `onChunk` as each chunk is read. */
export function observeChunks(stream: ReadableStream<Uint8Array>, onChunk: () => void): ReadableStream {
  const reader = stream.getReader();
  return toReadableStream({ read: () => reader.read().finally(onChunk), cancel: (reason) => reader.cancel(reason) });
}
