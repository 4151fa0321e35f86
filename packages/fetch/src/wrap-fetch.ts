import { parseUrl } from "@backoff-fetch/core/adapter";
import { copyInit, type Fetch, type FetchInput, isRequest } from "./request.ts";
import { keepAlive } from "./responses.ts";
import { sendOnce } from "./send-once.ts";

export interface FetchOption {
  /** Sends each attempt. @default the global fetch, looked up at each call */
  // oxlint-disable-next-line typescript/no-explicit-any -- every library declares its own Request and RequestInit
  fetch?: (input: any, init?: any) => Promise<any>;
}

export type InitWithOptions<Options> = RequestInit & { backoff?: Options | boolean };

/** Starts a call from copies of fetch's arguments. `options` are the call's own. */
type StartCall<Options> = (
  input: FetchInput,
  init: RequestInit | undefined,
  options: Options | undefined,
  signal: AbortSignal | undefined,
) => Promise<Response>;

const copyUrl = (input: unknown): URL | string => (input instanceof URL ? new URL(input) : String(input));

/**
 * Even with an aborted signal, fetch validates its arguments and cancels the body. The underlying fetch is not asked
 * to, since a wrapper may replace the signal. Only it understands a foreign Request, or perhaps a relative URL.
 */
function consumeAborted(
  input: FetchInput,
  init: RequestInit | undefined,
  { reason }: AbortSignal,
): Request | undefined {
  if (isRequest(input) ? !(input instanceof Request) : !parseUrl(input)) return undefined;
  const { url, method, headers, body } = new Request(input, init);
  body?.cancel(reason).catch(() => {});
  return new Request(url, { method, headers });
}

/** As in fetch, `null` overrides a Request's signal and `undefined` does not. */
const getSignal = (request: Request | undefined, init: RequestInit | undefined): AbortSignal | undefined =>
  init?.signal === undefined ? request?.signal : (init.signal ?? undefined);

/** Gives `startCall` the signature and the conventions of fetch. */
export const wrapFetch = <Options>(fetch: Fetch, startCall: StartCall<Options>) =>
  function backoffFetch(input: FetchInput, init?: InitWithOptions<Options>): Promise<Response> {
    try {
      const backoff = init?.backoff;
      const request = isRequest(input) ? input : undefined;
      const signal = getSignal(request, init);
      // The underlying fetch decides what an invalid signal means.
      if (backoff === false || (signal !== undefined && !signal.addEventListener)) return sendOnce(fetch, input, init);
      const options = backoff === true ? undefined : backoff;
      const consumed = signal?.aborted && consumeAborted(input, init, signal);
      if (consumed) return startCall(consumed, undefined, options, signal);
      const result = startCall(request ?? copyUrl(input), init ? copyInit(init) : undefined, options, signal);
      // A Request forwards an abort only while it is reachable.
      return request ? result.then((response) => (keepAlive(response.body, request), response)) : result;
    } catch (error) {
      // Fetch never throws; it rejects.
      return Promise.reject(error);
    }
  };
