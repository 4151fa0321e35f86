// Retries run in place of the adapter, so that interceptors and transforms run once per call.
import type { AxiosAdapter, InternalAxiosRequestConfig as Config } from "axios";

/** Returns `config` with `runCall` as its adapter. `runCall` gets the final config, with the original adapter. */
export function wrapAdapter(config: Config, runCall: AxiosAdapter): Config {
  if (isCacheHit(config)) return config;
  // axios honors an inherited adapter, except one from a polluted `Object.prototype`.
  const adapter = config.adapter === (Object.prototype as Config).adapter ? undefined : config.adapter;
  // The adapter is restored because users send `error.config` again.
  const wrapper: AxiosAdapter = (finalConfig) => runCall(Object.assign(finalConfig, { adapter }));
  if (Reflect.set(config, "adapter", wrapper)) return config;
  // An earlier interceptor returned a read-only config.
  return Object.setPrototypeOf({ ...config, adapter: wrapper }, Object.getPrototypeOf(config));
}

/** On a hit, axios-cache-interceptor unsets `transformResponse` and sets an adapter that sends no request. */
function isCacheHit(config: Config): boolean {
  return "cache" in config && "transformResponse" in config && config.transformResponse === undefined;
}
