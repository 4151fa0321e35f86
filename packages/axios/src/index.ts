import type { BackoffOptions, CallBackoffOptions, Controls } from "@backoff-fetch/core";
import { Client, getSingleton, runCall } from "@backoff-fetch/core/adapter";
import type { AxiosInstance, AxiosResponse, InternalAxiosRequestConfig as Config } from "axios";
import { prepareStreamBody } from "./body.ts";
import { linkCancellation } from "./cancellation.ts";
import { toAxiosError } from "./errors.ts";
import { wrapAdapter } from "./interceptor.ts";
import { describeRequest } from "./request.ts";
import { isNodeStream } from "./streams.ts";
import { AxiosTransport } from "./transport.ts";
import { serializeUrl } from "./url.ts";

declare module "axios" {
  interface AxiosRequestConfig {
    /** Options of `backoffAxios` for this call alone. `false` sends it once. */
    backoff?: CallBackoffOptions | boolean;
  }
}

/** Adds retries and shared rate limiting to an axios instance. Returns `stats`, `reset` and `close`. */
export function backoffAxios(instance: AxiosInstance, options: BackoffOptions = {}): Controls {
  const interceptors = instance?.interceptors?.request;
  if (!interceptors) throw new TypeError("backoffAxios takes an axios instance, and then its options");
  const client = new Client(options);
  // If it is applied twice to one instance, only the later client handles calls.
  const activeClients = getSingleton("axios-owners", new WeakMap<object, Client>()).set(interceptors, client);
  interceptors.use((config) => wrapAdapter(config, (finalConfig) => handleRequest(client, finalConfig)), null, {
    synchronous: true,
    runWhen: () => activeClients.get(interceptors) === client,
  });
  return client.controls;
}

async function handleRequest(client: Client, config: Config): Promise<AxiosResponse> {
  const url = serializeUrl(config);
  const transport = new AxiosTransport(config, url?.overrides);
  // If `params` cannot be serialized, the adapter reports that in its own way.
  if (!url || config.backoff === false) return transport.callAdapter();

  const cancellation = linkCancellation(config);
  let mayResume = false;
  try {
    const settings = client.getCallSettings(config.backoff, config.fetchOptions?.priority);
    mayResume = !!settings.resume;
    const body = isNodeStream(config.data) ? await prepareStreamBody(config) : config.data;
    const call = client.createCall(describeRequest(config, url.href, body), transport, settings, cancellation.signal);
    return transport.settleCall(await runCall(call));
  } catch (error) {
    if (transport.isAdapterError(error)) throw error;
    throw (await transport.getCanceledError(cancellation.signal)) ?? toAxiosError(error, config);
  } finally {
    cancellation.unlink?.(mayResume);
  }
}
