// Node's fetch publishes each request that it makes, redirects included, on undici's diagnostics channels. An async
// context attributes them to an attempt. This is the only evidence of what happened before a redirect was followed.

/** One request on the wire, with its result once that is known. */
export interface TracedRequest {
  readonly method: string;
  readonly url: string;
  status?: number;
  error?: unknown;
}

export interface Trace {
  readonly requests: TracedRequest[];
  /** Set when fetch has settled. A socket keeps the context that opened it, and may start unrelated requests in it. */
  isClosed?: boolean;
}

interface Message {
  request: { method: string; origin: string; path: string };
  response: { statusCode: number };
  error: unknown;
}

interface Storage {
  run<Result>(trace: Trace, send: () => Result): Result;
  getStore(): Trace | undefined;
}

interface NodeProcess {
  versions?: { undici?: string };
  getBuiltinModule?(id: "async_hooks"): { AsyncLocalStorage: new () => Storage };
  getBuiltinModule?(id: "diagnostics_channel"): { subscribe(name: string, listener: (message: Message) => void): void };
}

let storage: Storage | undefined;
/** How many writes in this process have been answered with a 301, 302 or 303, and so may have been processed. */
export let redirectedWriteCount = 0;

function subscribeToUndici(): Storage | undefined {
  const { process } = globalThis as { process?: NodeProcess };
  if (!process?.versions?.undici || !process.getBuiltinModule) return undefined;
  const { subscribe } = process.getBuiltinModule("diagnostics_channel");
  const traced = new WeakMap<object, TracedRequest>();
  const update = (request: object, result: object) => Object.assign(traced.get(request) ?? {}, result);
  subscribe("undici:request:create", ({ request }) => {
    const trace = storage?.getStore();
    if (!trace || trace.isClosed) return;
    const entry = { method: request.method, url: request.origin + request.path };
    trace.requests.push(entry);
    traced.set(request, entry);
  });
  subscribe("undici:request:headers", ({ request, response: { statusCode: status } }) => {
    if (status > 300 && status < 304 && request.method !== "GET") redirectedWriteCount++;
    update(request, { status });
  });
  subscribe("undici:request:error", ({ request, error }) => update(request, { error }));
  return new (process.getBuiltinModule("async_hooks").AsyncLocalStorage)();
}

/** Records in `trace` the requests that `send` makes. It records none in other runtimes. */
export function runTraced<Result>(trace: Trace, send: () => Promise<Result>): Promise<Result> {
  storage ??= subscribeToUndici();
  return storage ? Promise.resolve(storage.run(trace, send)).finally(() => (trace.isClosed = true)) : send();
}
