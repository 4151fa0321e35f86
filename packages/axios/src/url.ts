import { Axios, type InternalAxiosRequestConfig as Config, isAxiosError } from "axios";

/** It has no defaults, which would restore what an interceptor has removed. */
const uriBuilder = /* @__PURE__ */ new Axios({});

export interface SerializedUrl {
  /** With `baseURL` and `params` applied. */
  href: string;
  /** Config that makes every attempt use `href`, whatever the caller mutates later. */
  overrides: Partial<Config>;
}

/** Has axios build the URL, once per call. Returns `undefined` if serializing `params` throws. */
export function serializeUrl(config: Config): SerializedUrl | undefined {
  const overrides: Partial<Config> = {};
  if ((config.url as unknown) instanceof URL) overrides.url = String(config.url);
  if (config.params) {
    const query = serializeParams(config);
    if (query === undefined) return undefined;
    // Mock and custom adapters read `url` and `params` separately, so only the serializer is replaced.
    overrides.paramsSerializer = { serialize: () => query };
    if (config.params instanceof URLSearchParams) overrides.params = new URLSearchParams(config.params);
  }
  return { href: buildHref(config, overrides), overrides };
}

function serializeParams({ params, paramsSerializer }: Config): string | undefined {
  try {
    return uriBuilder.getUri({ url: "", params, paramsSerializer } as Config).slice("?".length);
  } catch {
    return undefined;
  }
}

function buildHref(config: Config, { url = config.url, paramsSerializer }: Partial<Config>): string {
  const { baseURL, allowAbsoluteUrls, adapter, socketPath } = config;
  if (url && !baseURL && !paramsSerializer) return url;
  // `adapter` and `socketPath` decide whether a missing `url` is an error.
  const parts = url ? { url } : { url, adapter, socketPath };
  const query = paramsSerializer && { params: true, paramsSerializer };
  try {
    return uriBuilder.getUri({ baseURL, allowAbsoluteUrls, ...parts, ...query } as Config) ?? "";
  } catch (error) {
    if (isAxiosError(error)) error.config = config;
    throw error;
  }
}
