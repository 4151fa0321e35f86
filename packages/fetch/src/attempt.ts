import { areHopsUnsent, type Hop, isConnectFailure, layers, parseUrl } from "@backoff-fetch/core/adapter";
import { redirectedWriteCount, runTraced, type TracedRequest } from "./node-trace.ts";
import { type Fetch, type FetchInput, getMethod, isRequest, mayHaveBody } from "./request.ts";
import { sendOnce } from "./send-once.ts";

/** One call of a fetch function, and what its host proves about whether the server processed the request. */
export class FetchAttempt {
  /** What Node's diagnostics channels have shown of a write. */
  readonly requests: TracedRequest[] = [];
  /** What a dispatcher of ours has observed. */
  readonly #hops: Hop[] | undefined = layers.markSending && [];
  readonly #redirectedWriteCount = redirectedWriteCount;
  #method = "";
  #url = "";
  #redirect: string | undefined;

  send(fetch: Fetch, input: FetchInput, init: RequestInit | undefined): Promise<Response> {
    const request = isRequest(input) ? input : undefined;
    this.#method = getMethod(request, init);
    this.#redirect = init?.redirect ?? request?.redirect;
    if (!mayHaveBody(this.#method)) return sendOnce(fetch, input, init, this.#hops);
    this.#url = request?.url ?? (input as string);
    return runTraced(this, () => sendOnce(fetch, input, init, this.#hops));
  }

  /** Whether the request never reached the server. If redirects are followed, a later request may be what failed. */
  isUnsent(error: unknown): boolean {
    if (this.#hops?.length) return areHopsUnsent(this.#hops, this.#method, error);
    if (!isConnectFailure(error)) return false;
    const [first, second] = this.requests;
    if (second || first?.status) return false;
    return (this.#redirect ?? "follow") !== "follow" || (this.#isTraceOwn() && first!.error === (error as Error).cause);
  }

  /** Whether only 307 and 308 redirects led to a response, which therefore answers the request itself. */
  isForwarded({ status }: { status: number }): boolean {
    const statuses = this.requests.map((request) => request.status);
    // undici 7's pool starts a queued request in another attempt's context, so the trace may have missed a 303.
    const isComplete = this.#redirectedWriteCount === redirectedWriteCount;
    return isComplete && this.#isTraceOwn() && statuses.pop() === status && /^(30[78],?)+$/.test(statuses.join());
  }

  /** A wrapper around fetch may make other requests, or send this one by other means. */
  #isTraceOwn(): boolean {
    const { requests } = this;
    const isOwnUrl = !!requests[0] && requests[0].url === parseUrl(this.#url)?.href.split("#")[0];
    return isOwnUrl && requests.every(({ method }) => method.toUpperCase() === this.#method);
  }
}
