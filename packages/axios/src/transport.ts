import {
  type AttemptRequest,
  areHopsUnsent,
  type BodyPrefetch,
  type BodyReader,
  type Hop,
  isConnectFailure,
  type LocalResponse,
  layers,
  type Transport,
} from "@backoff-fetch/core/adapter";
import {
  cancelBody,
  createPrefetch,
  createResponseProxy,
  type Fetch,
  FetchAttempt,
  forwardAbort,
  ResponseCopies,
  toReadableStream,
} from "@backoff-fetch/fetch/adapter";
import axios, {
  type AxiosAdapter,
  type AxiosError,
  AxiosHeaders,
  type AxiosResponse,
  type InternalAxiosRequestConfig as Config,
  getAdapter,
  isCancel,
} from "axios";
import { createStatusError, getUnderlyingError, isStatusError } from "./errors.ts";
import { getAttemptOverrides } from "./request.ts";
import { type AttemptTrace, AxiosReply } from "./response.ts";
import { createReadable, isWebStream } from "./streams.ts";

declare const Buffer: { from(text: string): Uint8Array };

/**
 * The fetch adapter does not expose its `Response`, so it gets a fetch of ours. All calls share this one, which takes
 * each attempt's own from `fetchOptions`, because axios caches an adapter forever for each distinct fetch.
 */
const delegateFetch: Fetch = (input, init) => (init as { tracedFetch: Fetch }).tracedFetch(input, init);

/** An XMLHttpRequest cannot report a redirect to the same URL, and an untraced fetch reports none. */
const mayHideRedirects = (request: object | undefined): boolean =>
  !!request && ("readyState" in request || (request as Request).redirect === "follow");

function resolveAdapter({ adapter, env }: Config): AxiosAdapter {
  if (typeof adapter === "function") return adapter;
  const hasFetch = !!(env?.fetch ?? globalThis.fetch);
  return getAdapter(adapter || axios.defaults.adapter, {
    env: hasFetch ? { ...env, fetch: delegateFetch } : { ...env },
  });
}

/** axios's config has no prototype, and `Object.assign` copies such an object three times slower than this loop. */
function copyConfig(config: Config): Config {
  const copy = Object.create(null);
  for (const name of Object.keys(config)) copy[name] = config[name as keyof Config];
  for (const symbol of Object.getOwnPropertySymbols(config)) copy[symbol] = Reflect.get(config, symbol);
  return copy;
}

/** Config that records an attempt's redirects in `trace`, and stops a backoff fetch underneath from retrying. */
function createTracingConfig(config: Config, trace: AttemptTrace): Partial<Config> {
  const beforeRedirect: Config["beforeRedirect"] = (options, response, ...rest) => {
    const isForwarded = (trace.isForwarded ?? !trace.redirected) && [307, 308].includes(response?.statusCode);
    Object.assign(trace, { redirected: true, isForwarded, url: options.href });
    config.beforeRedirect?.(options, response, ...rest);
  };
  const tracedFetch: Fetch = async (input, init) => {
    const response = await (trace.fetchAttempt = new FetchAttempt()).send(
      (config.env?.fetch ?? fetch) as Fetch,
      input,
      init,
    );
    Object.assign(trace, { redirected: response.redirected, url: response.url });
    if (config.responseType !== "stream" || !isWebStream(response.body)) return response;
    const { signal } = (trace.bodyController = new AbortController());
    return createResponseProxy(response, response.body.pipeThrough(new TransformStream(), { signal }));
  };
  return { beforeRedirect, fetchOptions: { ...config.fetchOptions, backoff: false, tracedFetch } };
}

/** Sends a call's attempts with the adapter that axios would have used. */
export class AxiosTransport implements Transport<AxiosReply> {
  readonly #config: Config;
  readonly #urlOverrides: Partial<Config> | undefined;
  readonly #adapter: AxiosAdapter;
  #copies: ResponseCopies | undefined;
  #adapterErrors: unknown[] | undefined;
  // These describe the latest attempt.
  #pendingResponse: Promise<AxiosResponse> | undefined;
  #signal: AbortSignal | undefined;
  #trace: AttemptTrace = {};
  #hops: Hop[] = [];

  constructor(config: Config, urlOverrides: Partial<Config> | undefined) {
    this.#config = config;
    this.#urlOverrides = urlOverrides;
    this.#adapter = resolveAdapter(config);
  }

  /** Calls the adapter once. Its response or error refers to the caller's config, not to the attempt's copy. */
  async callAdapter(overrides?: Partial<Config>, hops?: Hop[]): Promise<AxiosResponse> {
    const config = this.#config;
    // A custom `transport` does not report its redirects.
    this.#trace = config.transport ? { redirected: true } : {};
    const tracing = createTracingConfig(config, this.#trace);
    const attemptConfig = Object.assign(copyConfig(config), this.#urlOverrides, overrides, tracing);
    const send = () => this.#adapter(attemptConfig);
    try {
      const response = await (layers.markSending?.(send, hops) ?? send());
      response.config = config;
      return response;
    } catch (error) {
      this.#adoptError(error as Partial<AxiosError>);
      throw error;
    }
  }

  async send(request: AttemptRequest, signal: AbortSignal | undefined): Promise<AxiosReply> {
    const overrides = getAttemptOverrides(request, this.#config, this.#isHttpAdapter);
    if (signal) overrides.signal = signal;
    // The adapter buffers any other response, and only this shows that it is still arriving.
    if (request.onProgress && this.#config.responseType !== "stream") {
      overrides.onDownloadProgress = (event) => {
        request.onProgress!();
        this.#config.onDownloadProgress?.(event);
      };
    }
    this.#signal = signal;
    this.#pendingResponse = this.callAdapter(overrides, (this.#hops = []));
    const trace = this.#trace;
    let response: AxiosResponse;
    let statusError: AxiosError | undefined;
    try {
      response = await this.#pendingResponse;
    } catch (error) {
      if (!isStatusError(error)) throw error;
      statusError = error;
      response = error.response;
    }
    trace.redirected ??= mayHideRedirects(response.request);
    return new AxiosReply(response, statusError, trace);
  }

  /** Returns the call's final response, or throws the error that `validateStatus` caused. */
  settleCall(reply: AxiosReply): AxiosResponse {
    const response = reply.toAxiosResponse();
    if (reply.statusError) throw Object.assign(reply.statusError, { response });
    return response;
  }

  /** Whether the adapter produced `error`, as opposed to core or a callback. */
  isAdapterError(error: unknown): boolean {
    return !!this.#adapterErrors?.includes(error);
  }

  /** The error with which a built-in adapter ends the attempt that `callSignal` aborted, if one was in flight. */
  async getCanceledError(callSignal: AbortSignal | undefined): Promise<unknown> {
    if (!callSignal?.aborted || callSignal.reason !== this.#signal?.reason) return undefined;
    // A custom adapter may ignore the signal, and the call must not wait for it.
    if (typeof this.#config.adapter === "function") return undefined;
    return this.#pendingResponse?.then(
      () => undefined,
      (error) => (isCancel(error) ? error : undefined),
    );
  }

  createResponse({ body, status, statusText, headers }: LocalResponse): AxiosReply {
    const data = this.#encodeLocalBody(body ?? "", headers["content-type"]!);
    const response = { data, status, statusText, headers: new AxiosHeaders(headers), config: this.#config };
    const statusError = createStatusError(response);
    if (statusError) this.#adoptError(statusError);
    return new AxiosReply(response, statusError, {});
  }

  copyResponse({ fetchResponse }: AxiosReply): Response {
    return (this.#copies ??= new ResponseCopies()).create(fetchResponse);
  }

  releaseCopies(): void {
    this.#copies?.release();
  }

  release(reply: AxiosReply): void {
    if (!reply.isStream) return;
    cancelBody(reply.fetchResponse);
    reply.abortBody();
  }

  createPrefetch(reply: AxiosReply, maxBuffer: number): BodyPrefetch | undefined {
    return reply.isStream ? createPrefetch(reply.fetchResponse, maxBuffer) : undefined;
  }

  getReader(reply: AxiosReply): BodyReader | undefined {
    const reader = reply.isStream ? reply.fetchResponse.body?.getReader() : undefined;
    if (!reader) return undefined;
    const cancel = (reason: unknown) => {
      const cancellation = reader.cancel(reason);
      reply.abortBody();
      return cancellation;
    };
    return { read: () => reader.read(), closed: reader.closed, cancel };
  }

  replaceBody(reply: AxiosReply, reader: BodyReader): AxiosReply {
    return reply.replaceBody(toReadableStream(reader));
  }

  forwardAbort({ isStream, response }: AxiosReply, signal: AbortSignal, controller: AbortController): void {
    if (isStream) forwardAbort(signal, controller, response.data);
  }

  getCause(error: unknown): unknown {
    return getUnderlyingError(error);
  }

  isUnsent(error: unknown, { method }: AttemptRequest): boolean {
    const { fetchAttempt } = this.#trace;
    if (fetchAttempt) return fetchAttempt.isUnsent(error);
    if (this.#hops.length) return areHopsUnsent(this.#hops, method, error);
    const redirected = this.#trace.redirected ?? mayHideRedirects((error as { request?: object })?.request);
    return !redirected && isConnectFailure(error);
  }

  isForwarded({ status }: AxiosReply): boolean {
    return !!(this.#trace.isForwarded ?? this.#trace.fetchAttempt?.isForwarded({ status }));
  }

  get #isHttpAdapter(): boolean {
    return (this.#adapter as { adapterName?: string }).adapterName === "http";
  }

  #adoptError(error: Partial<AxiosError> | undefined): void {
    if (error?.config) error.config = this.#config;
    if (error?.response?.config) error.response.config = this.#config;
    (this.#adapterErrors ??= []).push(error);
  }

  /** The body of a local response, as the adapter would return it for the call's `responseType`. */
  #encodeLocalBody(text: string, type: string): unknown {
    const isHttp = this.#isHttpAdapter;
    switch (this.#config.responseType) {
      case "stream":
        return isHttp ? createReadable([text]) : new Response(text).body;
      case "arraybuffer":
        return isHttp ? Buffer.from(text) : new TextEncoder().encode(text).buffer;
      case "blob":
        return isHttp ? text : new Blob([text], { type });
      default:
        return text;
    }
  }
}
