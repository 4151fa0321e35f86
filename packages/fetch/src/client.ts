import type { BackoffOptions, CallBackoffOptions, Controls } from "@backoff-fetch/core";
import { Client, FUNCTION, runCall } from "@backoff-fetch/core/adapter";
import { createGlobalFetch } from "./global-fetch.ts";
import { describeRequest, type Fetch, isRequest, mayHaveBody } from "./request.ts";
import { FetchTransport } from "./transport.ts";
import { type FetchOption, wrapFetch } from "./wrap-fetch.ts";

export interface BackoffFetchOptions extends BackoffOptions, FetchOption {}

export interface BackoffRequestInit extends RequestInit {
  /** Options for this call alone. `false` sends it once, as plain fetch would. */
  backoff?: CallBackoffOptions | boolean;
}

export interface BackoffFetch extends Controls {
  (input: string | URL | Request, init?: BackoffRequestInit): Promise<Response>;
}

/** Creates a `fetch` whose calls retry, and share what they learn about their upstreams. */
export function createBackoffFetch(options: BackoffFetchOptions = {}): BackoffFetch {
  const client = new Client(options, { fetch: FUNCTION });
  const fetch: Fetch = options.fetch ?? createGlobalFetch();

  const backoffFetch = wrapFetch<CallBackoffOptions>(fetch, (input, init, callOptions, signal) => {
    const settings = client.getCallSettings(callOptions, init?.priority);
    const request = describeRequest(input, init);
    const transport = new FetchTransport(fetch, input, init);
    // In Deno, reading `input.body` would lose its length.
    const hasOwnBody = isRequest(input) && mayHaveBody(request.method) && !input.bodyUsed && request.body == null;
    const spareBody = hasOwnBody && settings.retries > 0 && input.clone().body;
    const call = client.createCall(request, transport, settings, signal);
    if (spareBody) {
      const outgoing = call.operation.request;
      outgoing.recording = transport.inputRecording = outgoing.recorder.record(spareBody);
      void outgoing.recording.fill();
    }
    return runCall(call);
  });
  return Object.assign(backoffFetch, client.controls);
}

/** A drop-in for `fetch` with the default options. All its calls share one client. */
export const backoffFetch: BackoffFetch = /* @__PURE__ */ createBackoffFetch();
