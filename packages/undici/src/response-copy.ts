import { pipeline, type Transform } from "node:stream";
import zlib from "node:zlib";
import type { Exchange } from "./exchange.ts";

type Chunks = AsyncGenerator<Buffer, void>;

/** As in fetch, a body may end before its coding does. */
const LENIENT_OPTIONS = { finishFlush: zlib.constants.Z_SYNC_FLUSH };
const DECODERS = new Map<string, (first: Buffer) => Transform>([
  ["gzip", () => zlib.createGunzip(LENIENT_OPTIONS)],
  ["x-gzip", () => zlib.createGunzip(LENIENT_OPTIONS)],
  // Some servers leave out the zlib wrapper.
  [
    "deflate",
    (first) =>
      (first[0]! & 0x0f) === 8 ? zlib.createInflate(LENIENT_OPTIONS) : zlib.createInflateRaw(LENIENT_OPTIONS),
  ],
  ["br", () => zlib.createBrotliDecompress({ finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH })],
  ["zstd", () => zlib.createZstdDecompress()],
]);
const NULL_BODY_STATUSES = new Set([204, 205, 304]);
/** Each coding takes a decoder's memory. fetch allows as many. */
const MAX_CODINGS = 5;
/** A small body must not be able to inflate without bound. */
const MAX_DECODED_BYTES = 64 * 2 ** 20;

/** undici decodes some of a head as UTF-8, and a `Response` takes only bytes. */
const toLatin1 = (text: string) => (/[\u0100-\uffff]/.test(text) ? Buffer.from(text).toString("latin1") : text);

async function* decodeChunks(chunks: Chunks, coding: string): Chunks {
  const { value: first } = await chunks.next();
  if (!first) return;
  const decoder = DECODERS.get(coding)!(first);
  decoder.write(first);
  let size = 0;
  // An error is thrown by the decoder's iterator.
  for await (const chunk of pipeline(chunks, decoder, () => {})) {
    if ((size += chunk.length) > MAX_DECODED_BYTES)
      throw new RangeError(`The response body is over ${MAX_DECODED_BYTES} bytes when decoded`);
    yield chunk;
  }
}

/** Decodes the body only as it is read, so that a callback may look at the start of a long or endless one. */
export function decodeBody(encoded: Chunks, encoding: string): ReadableStream<Uint8Array> {
  const codings = encoding
    .toLowerCase()
    .split(",")
    .map((coding) => coding.trim());
  const isDecoded = codings.length <= MAX_CODINGS && codings.every((coding) => DECODERS.has(coding));
  const chunks = isDecoded ? codings.reduceRight(decodeChunks, encoded) : encoded;
  return new ReadableStream(
    {
      async pull(controller) {
        const { value } = await chunks.next();
        // It is copied, since the caller will receive the same buffer.
        if (value) controller.enqueue(new Uint8Array(value));
        else controller.close();
      },
      // Not awaited: a read may be waiting for the server.
      cancel: () => void chunks.return().catch(() => {}),
    },
    { highWaterMark: 0 },
  );
}

/** The `Response` that callbacks get. A dispatcher sees the wire's bytes, so they are decoded here as fetch does. */
export function createResponseCopy(exchange: Exchange): Response {
  const headers = new Headers();
  for (const [name, values = []] of Object.entries(exchange.headers)) {
    for (const value of [values].flat()) headers.append(name, toLatin1(value));
  }
  const body = NULL_BODY_STATUSES.has(exchange.status)
    ? null
    : decodeBody(exchange.peek(), headers.get("content-encoding") ?? "");
  return new Response(body, {
    status: Math.min(exchange.status, 599),
    statusText: toLatin1(exchange.statusText ?? ""),
    headers,
  });
}
