type Fetch = (input: string | URL | Request, init?: RequestInit) => Promise<Response>;

interface Dispatcher {
  dispatch(options: object, handler: unknown): boolean;
}

/** Delegates to undici's global dispatcher, which may be a proxy, with its 300 s timeouts disabled. */
const NO_TIMEOUT_DISPATCHER: Dispatcher = {
  dispatch(options, handler) {
    const globalDispatcher = Reflect.get(globalThis, Symbol.for("undici.globalDispatcher.1")) as Dispatcher;
    return globalDispatcher.dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler);
  },
};

/**
 * Wraps a client for `httpOptions.fetch` of `@google/genai`. That SDK disables Node's timeouts only if it has no custom
 * `fetch`, and its `interactions` client passes a `Request`, whose body `scope` and `cost` cannot read.
 */
export function wrapGoogleFetch(fetch: Fetch): Fetch {
  if (typeof fetch !== "function") throw new TypeError("wrapGoogleFetch: fetch must be a function");
  return async (input, init) => {
    const isJsonRequest = input instanceof Request && input.headers.get("content-type")?.includes("json");
    const body = init?.body ?? (isJsonRequest && input.body ? await input.text() : undefined);
    return fetch(input, { dispatcher: NO_TIMEOUT_DISPATCHER, ...init, body } as RequestInit);
  };
}
