import { onAbort } from "@backoff-fetch/core/adapter";
import type { InternalAxiosRequestConfig as Config } from "axios";

interface Cancellation {
  signal: AbortSignal | undefined;
  /** Removes the listeners that are not needed once the call has settled. */
  unlink?(mayResume: boolean): void;
}

/** Gives core one standard signal for `cancelToken` and `signal`, which may be a polyfill such as React Native's. */
export function linkCancellation(config: Config): Cancellation {
  const { cancelToken } = config;
  const signal = (config.signal ?? undefined) as AbortSignal | undefined;
  if (!cancelToken && (!signal || "throwIfAborted" in signal)) return { signal };

  const controller = new AbortController();
  const abort = (reason: unknown) => controller.abort(reason);
  cancelToken?.subscribe(abort);
  const removeListener = signal && onAbort(signal, abort);
  return {
    signal: controller.signal,
    unlink(mayResume) {
      // A streamed body outlives the call. Its adapter watches `cancelToken`, except between resumed attempts.
      const isStream = config.responseType === "stream";
      if (!isStream) removeListener?.();
      if (!isStream || !mayResume) cancelToken?.unsubscribe(abort);
    },
  };
}
