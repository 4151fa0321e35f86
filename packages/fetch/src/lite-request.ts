import type { AttemptChanges, RequestDetails } from "@backoff-fetch/core";
import {
  copyBody,
  createRandomId,
  isForm,
  isFormData,
  isIdempotencyKey,
  isOneShot,
  isOriginBoundHeader,
  parseUrl,
  resolveTargetUrl,
  takesIdempotencyKey,
} from "@backoff-fetch/core/adapter";
import { FetchAttempt } from "./attempt.ts";
import { copyInit, type Fetch, type FetchInput, getMethod, hasStreamBody, isRequest, mayHaveBody } from "./request.ts";
import { createAttemptInit } from "./send-once.ts";
import { getBaseUrl } from "./url.ts";

/** A page may navigate while the call waits. */
function toAbsoluteUrl(url: string): string {
  const baseUrl = getBaseUrl();
  return String((baseUrl && parseUrl(url, baseUrl)) || url);
}

/** A lite call's own copy of its request. It uses the platform's `Headers` and body encoding, to stay small. */
export class LiteRequest {
  readonly method: string;
  /** Whether the body is a stream that has been sent. */
  isConsumed = false;
  latestAttempt: FetchAttempt | undefined;

  readonly #fetch: Fetch;
  #input: FetchInput;
  #init: RequestInit | undefined;
  #url: string;
  #headers: Headers | undefined;
  #body: unknown;
  /** The bytes of a Request's body, or of a form under an idempotency key. */
  #encoded: Promise<Blob> | undefined;

  constructor(fetch: Fetch, input: FetchInput, init: RequestInit | undefined, generatesKey: boolean | undefined) {
    const source = isRequest(input) ? input : undefined;
    this.#url = source ? source.url : toAbsoluteUrl(input as string);
    this.#fetch = fetch;
    this.#input = source ?? this.#url;
    this.#init = init;
    this.method = getMethod(source, init);
    const headers = init?.headers ?? source?.headers;
    this.#headers = headers && new Headers(headers);
    this.#body = copyBody(init?.body);
    if (source && this.#body == null && mayHaveBody(source.method)) this.#takeBody(source);
    if (generatesKey && takesIdempotencyKey(this.method) && !this.hasIdempotencyKey) {
      this.headers.set("idempotency-key", createRandomId());
    }
  }

  /** Created on demand, since it costs as much as the rest of a call. */
  get headers(): Headers {
    return (this.#headers ??= new Headers());
  }

  get hasIdempotencyKey(): boolean {
    return isIdempotencyKey(this.headers.get("idempotency-key"));
  }

  send(signal: AbortSignal | undefined, attempt: number): Promise<Response> {
    const init = createAttemptInit(this.#input, this.#init, signal, attempt);
    // A server compares the payloads under one key byte for byte, so a form is encoded once.
    if (!this.#encoded && isFormData(this.#body) && this.hasIdempotencyKey) {
      const encoded = new Response(this.#body);
      this.headers.set("content-type", encoded.headers.get("content-type")!);
      this.#encoded = encoded.blob();
    }
    init.headers = this.#headers;
    this.isConsumed = isOneShot(this.#body);
    if (this.isConsumed) init.duplex = "half";
    const sendBody = (body: unknown) => {
      init.body = body as BodyInit;
      return (this.latestAttempt = new FetchAttempt()).send(this.#fetch, this.#input, init);
    };
    return this.#encoded ? this.#encoded.then(sendBody) : sendBody(this.#body);
  }

  getDetails(): RequestDetails {
    const body = isOneShot(this.#body) ? undefined : this.#body;
    return { method: this.method, url: this.#url, headers: new Headers(this.headers), body };
  }

  applyChanges({ url, headers, body }: AttemptChanges): void {
    const own = this.headers;
    if (url !== undefined) {
      const { origin, href } = resolveTargetUrl(url, this.#url);
      if (origin !== parseUrl(this.#url)?.origin) {
        for (const name of [...own.keys()].filter(isOriginBoundHeader)) own.delete(name);
      }
      // The URL of a Request cannot change, so its fields are passed as `init`.
      if (isRequest(this.#input)) this.#init = { ...copyInit(this.#input), ...this.#init };
      this.#input = this.#url = href;
    }
    if (body !== undefined && body !== this.#body) {
      // These described the old body.
      own.delete("content-length");
      if (isForm(body) || isFormData(this.#body)) own.delete("content-type");
      this.#body = copyBody(body);
      this.#encoded = undefined;
      this.isConsumed = false;
    }
    for (const [name, value] of new Headers(headers)) own.set(name, value);
  }

  #takeBody(source: Request): void {
    if (hasStreamBody(source)) this.#body = source.body;
    else this.#encoded = source.blob();
  }
}
