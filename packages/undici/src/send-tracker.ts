import { subscribe } from "node:diagnostics_channel";
import type { ClientHttp2Stream, Http2Session, OutgoingHttpHeaders } from "node:http2";
import type { Dispatcher } from "undici";

type Target = Pick<Dispatcher.DispatchOptions, "method" | "path" | "idempotent">;

/** RFC 9113, 8.7: the server has refused the stream before any processing. undici 7 reports it only in the message. */
const isRefusedStream = (error: unknown): boolean =>
  error instanceof Error && (error.message.includes("NGHTTP2_REFUSED_STREAM") || isRefusedStream(error.cause));

/** The last stream that each session's server may process, once it has said so in a GOAWAY. */
const lastStreams = new WeakMap<Http2Session, { id: number }>();
/** undici opens a request's HTTP/2 stream right after it has told the handler of the start. */
let startingTracker: SendTracker | undefined;
let isWatching = false;

/** Tracks the progress of one dispatched request, which shows whether the server may have processed it. */
export class SendTracker {
  /** Whether a redirect interceptor beneath us has followed one. */
  isRedirected = false;
  readonly #target: Target;
  #hasStarted = false;
  #stream: { own: ClientHttp2Stream; last: { id: number } } | undefined;

  constructor(target: Target) {
    this.#target = target;
  }

  /** undici's errors do not tell which side of a GOAWAY a stream was on, but Node's own channel gives the streams. */
  static watchStreams(): void {
    if (isWatching) return;
    isWatching = true;
    subscribe("http2.client.stream.created", (message) => {
      const { stream, headers } = message as { stream: ClientHttp2Stream; headers: OutgoingHttpHeaders };
      if (startingTracker) startingTracker.#claim(stream, headers);
    });
  }

  /** A connection has taken the request. */
  start(history: readonly unknown[] | undefined): void {
    this.isRedirected = !!history && (history.length > 1 || this.#hasStarted);
    this.#hasStarted = true;
    this.#stream = undefined;
    const { method, idempotent } = this.#target;
    // A read is retried wherever it got to.
    if (method !== "GET" || idempotent === false) expectStream(this);
  }

  isUnsent(error: unknown): boolean {
    if (!this.#hasStarted) return true;
    const stream = this.#stream;
    return !this.isRedirected && (isRefusedStream(error) || (!!stream && (stream.own.id ?? 0) > stream.last.id));
  }

  #claim(own: ClientHttp2Stream, headers: OutgoingHttpHeaders): void {
    const { method, path } = this.#target;
    const isOurs = headers[":method"] === method && String(headers[":path"]).split("?")[0] === path.split("?")[0];
    if (isOurs && own.session) this.#stream ??= { own, last: getLastStream(own.session) };
  }
}

function expectStream(sendTracker: SendTracker): void {
  if (!startingTracker) queueMicrotask(() => (startingTracker = undefined));
  startingTracker = sendTracker;
}

function getLastStream(session: Http2Session): { id: number } {
  const known = lastStreams.get(session);
  if (known) return known;
  const last = { id: Infinity };
  lastStreams.set(session, last);
  // Ahead of undici's own listener, which fails the requests.
  session.prependListener("goaway", (_code: number, id: number) => (last.id = id));
  return last;
}
