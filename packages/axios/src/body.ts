// Request bodies that are Node streams. Core records them for replay, so the adapter never sees the original.
import { isOneShot, type Recording } from "@backoff-fetch/core/adapter";
import type { InternalAxiosRequestConfig as Config } from "axios";
import { createPassThrough, createReadable, type NodeStream } from "./streams.ts";

/** A multipart stream, as the `form-data` package makes. */
interface NodeForm extends NodeStream {
  append?: unknown;
  getHeaders?(): Record<string, string>;
  getLength?(callback: (error: unknown, length?: number) => void): void;
  toString(): string;
}

/** Returns `config.data` as a stream that core can record, and sets a form's headers as the adapter would. */
export async function prepareStreamBody(config: Config): Promise<NodeStream> {
  const source: NodeForm = config.data;
  // A legacy stream has `pipe` but no async iterator.
  const passThrough = isOneShot(source) ? undefined : createPassThrough();
  if (passThrough) source.on("error", (error) => passThrough.destroy(error));
  // This must precede `pipe`: a form that has begun to flow reports the wrong length.
  if (source.append && source.getHeaders && source.toString() === "[object FormData]") {
    await setFormHeaders(source, config);
  }
  if (!passThrough) return source;
  source.on("close", () => passThrough.writableEnded || passThrough.destroy());
  source.pipe(passThrough);
  return passThrough;
}

async function setFormHeaders(form: NodeForm, { headers, formDataHeaderPolicy }: Config): Promise<void> {
  for (const [name, value] of Object.entries(form.getHeaders!())) {
    if (formDataHeaderPolicy !== "content-only" || /^content-(type|length)$/i.test(name)) headers.set(name, value);
  }
  if (!form.getLength || headers.hasContentLength()) return;
  const length = await new Promise((resolve) => form.getLength!((error, length) => resolve(error ?? length)));
  if (Number.isFinite(length)) headers.setContentLength(length as number);
}

/** Replays a recorded body as a Node stream that fails the way its source did. */
export function replayAsNodeStream(recording: Recording): NodeStream {
  const stream = createReadable(recording.play());
  const destroy = stream.destroy.bind(stream);
  // This code means that the source was destroyed without an error, which axios reports as a cancellation.
  stream.destroy = (error?: { code?: string }) => destroy(error?.code === "ERR_STREAM_PREMATURE_CLOSE" ? null : error);
  return stream;
}
