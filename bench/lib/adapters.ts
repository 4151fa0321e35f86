// Every way to use backoff-fetch, and the bare host under each, behind one interface.
import { Readable } from "node:stream";
import axios, { type AxiosInstance } from "axios";
import { type BackoffFetch, type BackoffOptions, type CallBackoffOptions, createBackoffFetch } from "backoff-fetch";
import { backoffAxios } from "backoff-fetch/axios";
import { backoffPlugin } from "backoff-fetch/ky";
import { backoffInterceptor } from "backoff-fetch/undici";
import ky, { type KyInstance } from "ky";
import * as undici from "undici";

export interface Init {
  method?: string;
  headers?: Record<string, string>;
  body?: string | ReadableStream<Uint8Array>;
  duplex?: "half";
  signal?: AbortSignal;
  /** undici's `fetch` does not forward it. */
  backoff?: CallBackoffOptions;
}

export interface AdapterResponse {
  status: number;
  body: AsyncIterable<Uint8Array> | null;
}

export type Send = (url: string, init?: Init) => Promise<AdapterResponse>;

type Handle = Pick<BackoffFetch, "stats" | "reset">;
export type Client = Send & Handle;

export interface Adapter {
  createBare(): Send;
  createBackoff(options: BackoffOptions): Client;
}

const plainKy = ky.create({ throwHttpErrors: false, timeout: false });
const wrapKy =
  (instance: KyInstance): Send =>
  (url, init) =>
    instance(url, init);

const wrapUndiciRequest =
  (dispatcher: undici.Dispatcher): Send =>
  async (url, init) => {
    const body = typeof init?.body === "object" ? Readable.from(init.body) : init?.body;
    const response = await undici.request(url, { ...init, body, dispatcher });
    return { status: response.statusCode, body: response.body };
  };

const wrapUndiciFetch =
  (dispatcher: undici.Dispatcher): Send =>
  (url, init) =>
    undici.fetch(url, { ...init, dispatcher });

const createPlainAxios = () => axios.create({ responseType: "stream", validateStatus: null, proxy: false });
const wrapAxios =
  (instance: AxiosInstance): Send =>
  async (url, { body, ...init } = {}) => {
    const data = typeof body === "object" ? Readable.from(body) : body;
    const response = await instance.request({ ...init, url, data });
    return { status: response.status, body: response.data };
  };

/** Adds to a host's `send` the `stats` and `reset` of its backoff layer. */
function createLayeredClient<Layer extends Handle>(
  createLayer: (options: BackoffOptions) => Layer,
  createSend: (layer: Layer) => Send,
): Adapter["createBackoff"] {
  return (options) => {
    const layer = createLayer(options);
    return Object.assign(createSend(layer), { stats: () => layer.stats(), reset: () => layer.reset() });
  };
}

const createUndiciAdapter = (wrap: (dispatcher: undici.Dispatcher) => Send): Adapter => ({
  createBare: () => wrap(new undici.Agent()),
  createBackoff: createLayeredClient(backoffInterceptor, (interceptor) =>
    wrap(new undici.Agent().compose(interceptor)),
  ),
});

export const adapters = {
  fetch: { createBare: () => fetch, createBackoff: createBackoffFetch },
  ky: {
    createBare: () => wrapKy(plainKy),
    createBackoff: createLayeredClient(backoffPlugin, (plugin) => wrapKy(plainKy.extend(plugin))),
  },
  "undici request": createUndiciAdapter(wrapUndiciRequest),
  "undici fetch": createUndiciAdapter(wrapUndiciFetch),
  axios: {
    createBare: () => wrapAxios(createPlainAxios()),
    createBackoff(options) {
      const instance = createPlainAxios();
      const handle = backoffAxios(instance, options);
      return Object.assign(wrapAxios(instance), handle);
    },
  },
} satisfies Record<string, Adapter>;

export type AdapterName = keyof typeof adapters;
export const ADAPTER_NAMES = Object.keys(adapters) as AdapterName[];

/** Reads and discards a body. Throws unless it is a success of `size` bytes. */
export async function consumeBody(
  response: AdapterResponse,
  size: number,
  onChunk?: (chunk: Uint8Array) => void,
): Promise<void> {
  let byteCount = 0;
  for await (const chunk of response.body ?? []) {
    byteCount += chunk.length;
    onChunk?.(chunk);
  }
  if (response.status !== 200 || byteCount !== size)
    throw new Error(`Expected status 200 and ${size} bytes, got ${response.status} and ${byteCount} bytes`);
}
