import type { Admission } from "../../admission/admission.ts";
import type { HttpCall } from "../../http/call.ts";
import { getHeaderCredentials } from "../../http/credentials.ts";
import { normalizeHeaders } from "../../http/headers.ts";
import type { AttemptRequest } from "../../http/request.ts";
import { parseUrl } from "../../http/url.ts";

/** The URL and the credential of a request. */
export function getResourceKey({ origin, path, headers }: AttemptRequest): string {
  const url = parseUrl(origin + path);
  return `${origin}${url ? url.pathname + url.search : path}\n${getHeaderCredentials(headers)}`;
}

/** Whether a write replaces the whole resource, so that it makes an earlier such write obsolete. */
function isFullWrite({ request, transport }: HttpCall["operation"]): boolean {
  const { method, headers, body, recording, hostBody } = request;
  if (method === "PUT") return !normalizeHeaders(headers)["content-range"];
  return method === "DELETE" && !(body || recording || hostBody || transport.hostBody);
}

/** One call in a `WriteQueue`. */
export class Write {
  readonly call: HttpCall;
  readonly index: number;
  readonly isFull: boolean;
  previous: Write | undefined;
  next: Write | undefined;
  /** Whether it has been queued or has failed. Later writes then wait for it even while it is in flight. */
  isDelayed = false;
  /** Later writes stop waiting for it if it has made no progress by then. */
  expiresAt = -Infinity;
  firstSentAt = Infinity;
  /** The latency of successes that was known at its latest failure, or 0. */
  latencyAtFailure = 0;
  #change: PromiseWithResolvers<void> | undefined;

  constructor(call: HttpCall, index: number) {
    this.call = call;
    this.index = index;
    this.isFull = isFullWrite(call.operation);
  }

  /** Resolves at the next `notifyChange`. */
  waitForChange(): Promise<void> {
    return (this.#change ??= Promise.withResolvers()).promise;
  }

  notifyChange(): void {
    this.#change?.resolve();
    this.#change = undefined;
  }
}

/** The writes to one key that are in progress, in call order, and what has been measured since the key was last idle. */
export class WriteQueue {
  /** Whether the key comes from `orderKey`. */
  readonly isStrict: boolean;
  size = 0;
  /** The full writes that are in flight. */
  readonly inFlight = new Set<Write>();
  /** The writes that have used up their retries, in total and as of the latest success. */
  failureCount = 0;
  failureCountAtSuccess = 0;

  readonly #admission: Admission;
  readonly #onIdle: () => void;
  #last: Write | undefined;
  #addedCount = 0;
  #lastAddedAt = -Infinity;
  #minInterval = Infinity;
  #successCount = 0;
  #meanSuccessLatency = 0;
  #minFailureLatency = Infinity;
  /** The latest full write that has succeeded, with its key as `beforeAttempt` left it. */
  #replacement: { index: number; key: string } | undefined;

  constructor(isStrict: boolean, admission: Admission, onIdle: () => void) {
    this.isStrict = isStrict;
    this.#admission = admission;
    this.#onIdle = onIdle;
  }

  /**
   * Writes that come closer together than they complete are parallel, as with plain fetch, and a queue of them would
   * never drain. Before any success, the latency of a failure is the only estimate. It can only delay a write.
   */
  isOrdered(write: Write): boolean {
    return this.isStrict || this.#minInterval > (this.#getSuccessLatency(write) || this.#minFailureLatency);
  }

  /** Whether a retry of this write would overwrite a later one that has succeeded. */
  isSuperseded(write: Write): boolean {
    const replacement = this.#replacement;
    if (!replacement || replacement.index < write.index || !write.isFull || !write.call.attemptCount) return false;
    const isOrdered = this.#minInterval > (write.latencyAtFailure || this.#getSuccessLatency(write));
    return isOrdered && replacement.key === getResourceKey(write.call.operation.request);
  }

  add(call: HttpCall): Write {
    const now = call.settings.clock.now();
    const write = new Write(call, this.#addedCount++);
    write.previous = this.#last;
    if (this.#last) this.#last.next = write;
    this.#last = write;
    if (this.size++) {
      const wasOrdered = this.isOrdered(write);
      this.#minInterval = Math.min(this.#minInterval, now - this.#lastAddedAt);
      if (wasOrdered && !this.isOrdered(write)) notifyEarlier(write);
    }
    this.#lastAddedAt = now;
    return write;
  }

  remove(write: Write): void {
    const { previous, next } = write;
    if (previous) previous.next = next;
    if (next) next.previous = previous;
    else this.#last = previous;
    write.previous = write.next = undefined;
    if (!--this.size) this.#onIdle();
  }

  recordFailure(write: Write): void {
    write.latencyAtFailure = this.#getSuccessLatency(write);
    this.#minFailureLatency = Math.min(this.#minFailureLatency, write.call.latency);
  }

  recordSuccess(write: Write): void {
    const wasOrdered = this.isOrdered(write);
    this.#meanSuccessLatency += (write.call.latency - this.#meanSuccessLatency) / ++this.#successCount;
    this.failureCountAtSuccess = this.failureCount;
    if (!write.isFull || !write.previous || write.index < (this.#replacement?.index ?? 0)) return;
    this.#replacement = { index: write.index, key: getResourceKey(write.call.operation.request) };
    if (wasOrdered) notifyEarlier(write);
  }

  /** The writes to one key may be much slower than the upstream's other requests. */
  #getSuccessLatency({ call }: Write): number {
    return Math.max(this.#admission.getUsualLatency(call.admissionRequest!.key), this.#meanSuccessLatency);
  }
}

function notifyEarlier(write: Write): void {
  for (let earlier = write.previous; earlier; earlier = earlier.previous) earlier.notifyChange();
}
