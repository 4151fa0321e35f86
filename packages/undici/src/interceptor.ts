import type { BackoffOptions, CallBackoffOptions, Controls } from "@backoff-fetch/core";
import { Client, layers } from "@backoff-fetch/core/adapter";
import { type Dispatcher, errors } from "undici";
import type { Delivery } from "./delivery.ts";
import { SendTracker } from "./send-tracker.ts";
import { DispatchCall } from "./dispatch-call.ts";
import { DispatchObserver, watchFetchLayers } from "./fetch-layer.ts";
import { type Dispatch, type Handler, findMissingMethod, rejectRequest } from "./handler.ts";
import { adaptLegacyHandler } from "./legacy-handler.ts";
import { createOriginCheck } from "./fixed-origin.ts";
import { isMalformed, withReusableHeaders } from "./request.ts";

export interface BackoffDispatchOptions extends Dispatcher.DispatchOptions {
  /** Options for this call alone. `false` sends it once. */
  backoff?: CallBackoffOptions | boolean;
}

export type BackoffInterceptor = Dispatcher.DispatcherComposeInterceptor & Controls;

/** Retries what goes through a dispatcher. Its calls share what they learn, wherever it is composed. */
export function backoffInterceptor(options: BackoffOptions = {}): BackoffInterceptor {
  const client = new Client(options);
  return Object.assign(createInterceptor(client), client.controls);
}

/** `trackCall` receives each call that the interceptor handles. */
export function createInterceptor(
  client: Client,
  trackCall?: (delivery: Delivery) => void,
): (next: Dispatch, boundOrigin?: string | null) => Dispatch {
  // An observer may abort, and fetch is not ready for that until `dispatch` has returned.
  client.settings.defersEvents = true;
  watchFetchLayers();
  SendTracker.watchStreams();
  return (next, boundOrigin) => {
    const isOriginFixed = createOriginCheck(next, boundOrigin);
    return (rawOptions: BackoffDispatchOptions, anyHandler: Handler) => {
      // undici rejects invalid arguments with its own error.
      if (!isObject(rawOptions) || !isObject(anyHandler)) return next(rawOptions, anyHandler);
      const handler = adaptLegacyHandler(anyHandler);
      const options = withReusableHeaders(rawOptions);
      const { backoff, upgrade, method } = options;
      if (backoff === false || upgrade || method === "CONNECT" || isMalformed(options)) return next(options, handler);
      const missing = findMissingMethod(handler);
      if (missing) return rejectRequest(handler, new errors.InvalidArgumentError(`invalid ${missing} method`));

      const hops = layers.hops!();
      if (hops) {
        const observer = new DispatchObserver(options, handler);
        hops.push(observer);
        return next({ ...options, backoff: false } as BackoffDispatchOptions, observer);
      }
      let call: DispatchCall;
      try {
        call = new DispatchCall(client, client.getCallSettings(backoff), next, options, handler);
        call.isOriginFixed = isOriginFixed;
      } catch (error) {
        return rejectRequest(handler, error);
      }
      trackCall?.(call.delivery);
      return call.start();
    };
  };
}

const isObject = (value: unknown): boolean => typeof value === "object" && !!value;
