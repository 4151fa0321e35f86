import { PassThrough, Readable } from "node:stream";
import { isOneShot, type Recording } from "@backoff-fetch/core/adapter";
import { errors } from "undici";

type Chunks = ReturnType<Recording["play"]>;

/** By shape, as undici tells. */
const isStream = (body: unknown): body is Readable =>
  typeof (body as Readable).pipe === "function" && typeof (body as Readable).on === "function";

/** A legacy stream, such as the form-data package makes, cannot be iterated and so would not be recorded. */
export function toRecordable(body: unknown): unknown {
  if (isOneShot(body) || !isStream(body)) return body;
  const through = new PassThrough();
  return (body as Readable).on("error", (error) => through.destroy(error)).pipe(through);
}

/** A body that can be read only once. It gives undici each attempt's copy, and treats the original as undici would. */
export class Upload {
  readonly recording: Recording;
  readonly #stream: Readable | undefined;
  /** All of a stream that had ended before any of it was read. */
  #whole: Buffer | undefined;
  #hasStartedReplay = false;
  #copy: Readable | undefined;

  constructor(recording: Recording) {
    const { body } = recording;
    this.recording = recording;
    this.#stream = isStream(body) ? body : undefined;
    // Even one with `autoDestroy: false`. A server's incoming request still needs its socket for the response.
    if (isStream(body) && !("method" in body)) body.once("end", () => body.destroy?.());
  }

  /** The body for one attempt. A stream stays a stream, so that undici sets Content-Length if it has already ended. */
  createBody(): unknown {
    const stream = this.#stream;
    if (!stream) return this.recording.play();
    let chunks: Chunks | undefined;
    const copy = new Readable({
      read: () => {
        if (!this.#hasStartedReplay) this.#whole ??= readIfEnded(stream);
        if (this.#whole) {
          copy.push(this.#whole);
          return void copy.push(null);
        }
        this.#hasStartedReplay = true;
        pushNext((chunks ??= this.recording.play()), copy).catch((error) => {
          copy.destroy(error?.code === "ERR_STREAM_PREMATURE_CLOSE" ? new errors.RequestAbortedError() : error);
        });
      },
      destroy(error, done) {
        void chunks?.return();
        done(error);
      },
    });
    return (this.#copy = copy.on("error", () => {}));
  }

  /** The response has ended, or failed with this error. Over HTTP/2, an upload may outlast a whole response. */
  finish(error: unknown): void {
    const { recording } = this;
    const copy = this.#copy;
    if (error || copy?.destroyed) recording.cancel(error);
    else copy?.once("close", () => recording.cancel());
    recording.unlock();
  }
}

async function pushNext(chunks: Chunks, copy: Readable): Promise<void> {
  let next = await chunks.next();
  // An empty chunk would leave the copy waiting for another, without asking for it.
  while (next.value?.length === 0) next = await chunks.next();
  copy.push(next.done ? null : next.value);
}

function readIfEnded(stream: Readable): Buffer | undefined {
  const state = (stream as { _readableState?: { ended: boolean; objectMode: boolean } })._readableState;
  if (state?.objectMode !== false || (stream.destroyed && !stream.readableEnded)) return undefined;
  // This makes it detect an end that is already available.
  stream.read(0);
  return state.ended ? Buffer.from(stream.read() ?? "") : undefined;
}
