import type { Outcome } from "../retry/outcome.ts";
import { copyBody, isForm, isFormData, isOneShot, throwIfRead } from "./body.ts";
import { isOriginBoundHeader } from "./credentials.ts";
import { copyHeaders, type HeaderSource, mergeHeaders, normalizeHeaders, toHeaders } from "./headers.ts";
import { createRandomId, isIdempotencyKey, takesIdempotencyKey } from "./idempotency.ts";
import { encodeMultipart } from "./multipart.ts";
import type { OneShot, Recording } from "./recording.ts";
import type { AttemptChanges, RequestDetails } from "./settings.ts";
import { resolveTargetUrl } from "./url.ts";

/** A request, as an adapter hands it over. */
export interface HttpRequest {
  /** In upper case. */
  method: string;
  origin: string;
  /** With the query. */
  path: string;
  headers: HeaderSource | undefined;
  body: unknown;
  /** A body that the host sends by itself, for callbacks to see. */
  hostBody?: unknown;
}

/** What one attempt sends. Attempt middleware changes it for that attempt alone by passing on a copy. */
export interface AttemptRequest extends Readonly<HttpRequest> {
  /** Set if the attempt goes to another URL than the caller's. It replaces the host's own URL and query options. */
  readonly url?: string | undefined;
  /** Replaces `body` if that can be read only once. */
  readonly recording?: Recording | undefined;
  /** Whether the body must stay replayable after the call has returned. */
  readonly isBodyRetained?: boolean;
  /** If set, the transport calls it for each chunk that the host moves by itself: of a `hostBody`, or of a response that it buffers. */
  readonly onProgress?: () => void;
}

/** Records the one-shot bodies of one call. */
export interface BodyRecorder {
  record(body: OneShot): Recording;
  close(): void;
}

/** Returns the fields that send a request to another URL. Across origins they omit its credential headers. */
export function redirectRequest(
  { origin, path, headers }: AttemptRequest,
  target: string | URL,
): Pick<AttemptRequest, "url" | "origin" | "path" | "headers"> {
  const url = resolveTargetUrl(target, origin + path);
  const dropped = url.origin === origin ? [] : Object.keys(normalizeHeaders(headers)).filter(isOriginBoundHeader);
  return {
    url: url.href,
    origin: url.origin,
    path: url.pathname + url.search,
    headers: mergeHeaders(headers, undefined, ...dropped),
  };
}

/** A call's own copy of its request, which the caller's later changes do not affect. */
export class OutgoingRequest implements AttemptRequest {
  method: string;
  origin: string;
  path: string;
  url: string | undefined;
  headers: HeaderSource | undefined;
  body: unknown;
  readonly hostBody: unknown;
  recording: Recording | undefined;
  /** Incremented by each change. */
  version = 0;
  isBodyRetained = false;
  readonly recorder: BodyRecorder;

  readonly #generatesKey: boolean | undefined;
  /** The headers that `beforeAttempt` has added. */
  #addedHeaders: HeaderSource | undefined;
  #generatedKey: string | undefined;
  /** The form that `body` encodes, under an idempotency key. */
  #form: FormData | undefined;
  #boundary: string | undefined;
  #isClosed = false;

  constructor(request: HttpRequest, generatesKey: boolean | undefined, recorder: BodyRecorder) {
    this.method = request.method;
    this.origin = request.origin;
    this.path = request.path;
    this.headers = copyHeaders(request.headers);
    this.hostBody = request.hostBody;
    this.recorder = recorder;
    this.#generatesKey = generatesKey;
    if (request.body != null) this.#setBody(request.body);
    this.#bindIdempotencyKey();
  }

  get hasIdempotencyKey(): boolean {
    return isIdempotencyKey(normalizeHeaders(this.headers)["idempotency-key"]);
  }

  getDetails(): RequestDetails {
    const body = this.#form ?? this.body ?? this.hostBody;
    const source = this.headers;
    let headers: Headers | undefined;
    return {
      method: this.method,
      url: this.origin + this.path,
      body: isOneShot(body) ? undefined : body,
      // They cost more than all the rest of a call, and few callbacks read them.
      get headers() {
        return (headers ??= toHeaders(source));
      },
      set headers(replacement) {
        headers = replacement;
      },
    };
  }

  /** Applies the result of `beforeAttempt`. */
  applyChanges({ url, headers, body }: AttemptChanges): void {
    const { origin } = this;
    if (url !== undefined) Object.assign(this, redirectRequest(this, url));
    if (this.origin !== origin) this.#addedHeaders = undefined;
    // A stream that is returned again has been consumed, but its recording has not.
    if (body !== undefined && body !== this.recording?.body) {
      throwIfRead(body);
      // These described the old body.
      const stale = isForm(body) || this.#form ? ["content-length", "content-type"] : ["content-length"];
      this.headers = mergeHeaders(this.headers, undefined, ...stale);
      this.#setBody(body);
    }
    if (headers) {
      this.#addedHeaders = mergeHeaders(this.#addedHeaders, headers);
      this.headers = mergeHeaders(this.headers, this.#addedHeaders);
    }
    this.#bindIdempotencyKey();
    this.version++;
    // The call may have ended without waiting for the hook, and then nothing else would close a new stream.
    if (this.#isClosed && !this.isBodyRetained && body !== undefined) this.recording?.cancel();
  }

  /** Takes the request as a host's own hooks have rewritten it, and reapplies the changes of `beforeAttempt`. */
  replace(previous: HttpRequest, { method, origin, path, headers }: HttpRequest): void {
    const url = origin === previous.origin && path === previous.path ? this.url : undefined;
    // What was added may be a credential, which is not for another origin.
    if (!url && origin !== this.origin) this.#addedHeaders = this.#generatedKey = undefined;
    Object.assign(this, { method, origin, path, headers, url: undefined });
    this.applyChanges({ url, headers: this.#addedHeaders as HeadersInit });
  }

  /** For middleware that may retry after the call has returned. It must call this before `next`, and the result when done. */
  retainBody(): () => void {
    this.isBodyRetained = true;
    return () => {
      this.isBodyRetained = false;
      this.recorder.close();
      this.recording?.close();
    };
  }

  /** After a response, an upload that is in progress may continue. */
  close(outcome: Outcome<unknown> | undefined): void {
    this.#isClosed = true;
    if (this.isBodyRetained && outcome?.ok) return;
    this.recorder.close();
    if (outcome?.ok) this.recording?.close();
    else this.recording?.cancel(outcome?.error);
  }

  #setBody(body: unknown): void {
    this.recording?.cancel();
    this.recording = isOneShot(body) ? this.recorder.record(body) : undefined;
    this.#form = undefined;
    this.body = this.recording ? undefined : copyBody(body);
  }

  /** A server compares the payloads under one key byte for byte, so a form is encoded once. */
  #bindIdempotencyKey(): void {
    if (this.#generatesKey && takesIdempotencyKey(this.method) && !this.hasIdempotencyKey) {
      this.#generatedKey ??= createRandomId();
      this.headers = mergeHeaders(this.headers, { "idempotency-key": this.#generatedKey });
    }
    if (!isFormData(this.body) || !this.hasIdempotencyKey) return;
    this.#form = this.body;
    const encoded = (this.body = encodeMultipart(this.#form, (this.#boundary ??= `form-${createRandomId()}`)));
    this.headers = mergeHeaders(this.headers, { "content-type": encoded.type });
  }
}
