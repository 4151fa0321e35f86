// The http adapter uses Node streams. `node:stream` is loaded on demand, to keep it out of browser bundles.

export interface NodeStream extends AsyncIterable<Uint8Array> {
  readonly writableEnded?: boolean;
  pipe(destination: NodeStream): unknown;
  on(event: "error" | "close", listener: (error: unknown) => void): NodeStream;
  destroy(error?: unknown): void;
}

declare const process: {
  getBuiltinModule(id: "node:stream"): {
    Readable: { from(chunks: unknown, options: object): NodeStream; fromWeb(stream: unknown): NodeStream };
    PassThrough: new () => NodeStream;
  };
};

export const isNodeStream = (body: unknown): body is NodeStream => typeof (body as NodeStream)?.pipe === "function";

/** By shape, since Jest's jsdom environment and React Native have no `ReadableStream` global. */
export const isWebStream = (body: unknown): body is ReadableStream =>
  typeof (body as ReadableStream)?.getReader === "function";

/** As with an `IncomingMessage`, an error reaches the stream's reader and does not crash a process that never reads. */
const suppressUnhandledError = (stream: NodeStream): NodeStream => stream.on("error", () => {});

export function createReadable(chunks: Iterable<unknown> | AsyncIterable<unknown>): NodeStream {
  const { Readable } = process.getBuiltinModule("node:stream");
  // Destroying a stream from `Readable.from` waits for its next chunk, which may never arrive.
  if (isWebStream(chunks)) return suppressUnhandledError(Readable.fromWeb(chunks));
  return Readable.from(chunks, { objectMode: false });
}

export function createPassThrough(): NodeStream {
  const { PassThrough } = process.getBuiltinModule("node:stream");
  return suppressUnhandledError(new PassThrough());
}

/** Unlike `Readable.toWeb`, it never reads ahead. */
export function toWebStream(stream: NodeStream, cancel: () => void): ReadableStream {
  const chunks = stream[Symbol.asyncIterator]();
  const source: UnderlyingDefaultSource = {
    start: (controller) => void stream.on("error", (error) => controller.error(error)),
    pull: (controller) =>
      chunks.next().then(({ done, value }) => (done ? controller.close() : controller.enqueue(value))),
    cancel,
  };
  return new ReadableStream(source, { highWaterMark: 0 });
}
