import { Agent } from "node:http";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import axios from "axios";
import { constant, createBackoffFetch } from "backoff-fetch";
import { backoffAxios } from "backoff-fetch/axios";
import * as lite from "backoff-fetch/lite";
import { backoffPlugin } from "backoff-fetch/ky";
import { backoffInterceptor } from "backoff-fetch/undici";
import ky from "ky";
import * as undici from "undici";
import { onTestFinished, TestRunner } from "vitest";

/** Two retries, with a delay of 1 ms. */
export const FAST_RETRIES = { retries: 2, schedule: constant(1) };

export const IS_UNDICI_7 = !undici.Dispatcher1Wrapper;

/** An undici Agent that lasts as long as the test. */
export function createAgent(options) {
  const agent = new undici.Agent(options);
  onTestFinished(() => agent.destroy());
  return agent;
}

const createDispatcherInit = (agentOptions) => agentOptions && { dispatcher: createAgent(agentOptions) };
const createResult = (status, headers, body) => ({ status, headers, body, text: () => text(body ?? []) });
/** Node cancels the unread body of a Response that has been collected, so it is kept. */
const fromResponse = (response) => ({ ...createResult(response.status, response.headers, response.body), response });

function createKyHost(kyOptions) {
  return (options, agentOptions) => {
    const plugin = backoffPlugin(options);
    const api = ky.create({ timeout: 20_000, ...kyOptions, ...createDispatcherInit(agentOptions) }).extend(plugin);
    const send = (url, init) =>
      api(url, init).then(fromResponse, (error) => {
        if (error.name !== "HTTPError") throw error;
        return createResult(error.response.status, error.response.headers, [error.data ?? ""]);
      });
    return [send, plugin];
  };
}

/** The http adapter's equivalent of the undici Agent options that tests use. */
function createHttpAgent({ connections, connect } = {}) {
  const agent = new Agent({ keepAlive: true, maxSockets: connections, ...connect });
  onTestFinished(() => agent.destroy());
  return agent;
}

/** A body as one gives it to axios, which sends any other view's whole buffer and makes JSON of a generator. */
function toAxiosData(body, adapter) {
  if (body instanceof DataView) return Buffer.from(body.buffer, body.byteOffset, body.byteLength);
  if (body instanceof ReadableStream) return adapter === "http" ? Readable.fromWeb(body) : body;
  return body?.next ? Readable.from(body) : body;
}

/** Asks for streams, since the contract is also about bodies that are still arriving. */
function createAxiosHost(adapter) {
  return (options, agentOptions) => {
    const route =
      adapter === "http"
        ? { httpAgent: createHttpAgent(agentOptions) }
        : { fetchOptions: createDispatcherInit(agentOptions) };
    const api = axios.create({ adapter, responseType: "stream", proxy: false, ...route });
    const controls = backoffAxios(api, options);
    const send = async (url, { body, redirect, priority, ...init } = {}) => {
      const config = { ...init, url, data: toAxiosData(body, adapter), fetchOptions: { priority } };
      if (init.headers instanceof Headers) config.headers = Object.fromEntries(init.headers);
      if (redirect === "manual") config.maxRedirects = 0;
      const { status, headers, data } = await api.request(config).catch((error) => {
        if (error.response) return error.response;
        throw unwrapAxiosError(error, init.signal);
      });
      const reply = createResult(status, new Headers(headers.toJSON(true)), data);
      return {
        ...reply,
        text: () => reply.text().catch((error) => Promise.reject(unwrapAxiosError(error, init.signal))),
      };
    };
    return [send, controls];
  };
}

/** axios has errors of its own for these, which test/axios checks. */
function unwrapAxiosError(error, signal) {
  if (axios.isCancel(error)) return signal?.aborted ? signal.reason : error.cause;
  return axios.isAxiosError(error) && /^(Timeout|CircuitOpen)Error$/.test(error.name) ? error.cause : error;
}

const hosts = {
  fetch(options, agentOptions) {
    const client = createBackoffFetch(options);
    const route = createDispatcherInit(agentOptions);
    return [(url, init) => client(url, route ? { ...init, ...route } : init).then(fromResponse), client];
  },
  ky: createKyHost({}),
  "ky, not throwing": createKyHost({ throwHttpErrors: false }),
  "undici under fetch"(options, agentOptions) {
    const interceptor = backoffInterceptor(options);
    const dispatcher = createAgent(agentOptions).compose(interceptor);
    return [(url, init) => fetch(url, { ...init, dispatcher }).then(fromResponse), interceptor];
  },
  "undici request"(options, agentOptions) {
    const interceptor = backoffInterceptor(options);
    const dispatcher = createAgent(agentOptions).compose(interceptor);
    const send = async (url, init) => {
      const { statusCode, headers, body } = await undici.request(url, { ...init, dispatcher });
      return createResult(statusCode, new Headers(headers), body);
    };
    return [send, interceptor];
  },
  "axios on http": createAxiosHost("http"),
  "axios on fetch": createAxiosHost("fetch"),
};

/**
 * Every way to use the library, behind one shape. `client` gives `send(url, init)`, which resolves to the status,
 * headers and body, and the `events` so far; `getEvents(type)` filters them.
 * `controls` has `stats`, `reset` and `close`.
 */
export const adapters = Object.entries(hosts).map(([name, create]) => ({
  name,
  /** Whether it works beneath the host's redirects and decoding, and knows if a request has left. */
  isDispatcher: name.startsWith("undici"),
  client(options = {}, agentOptions = undefined) {
    const events = [];
    const onEvent = (event) => (events.push(event), options.onEvent?.(event));
    const [send, controls] = create({ ...FAST_RETRIES, ...options, onEvent }, agentOptions);
    const getEvents = (type) => events.filter((event) => event.type === type);
    const getReasons = (type) => getEvents(type).map(({ reason }) => reason);
    return { send, controls, events, getEvents, getReasons };
  },
}));

const LITE_OPTIONS =
  "retries schedule attemptTimeout totalTimeout maxWait shouldRetry methods idempotencyKey beforeAttempt onRetry fetch";
const skipTest = (feature) => TestRunner.getCurrentTest().context.skip(`The lite entry has no ${feature}`);

/** The lite entry in the shape of `adapters`. A test that needs an option or an event that it lacks is skipped. */
const liteAdapter = {
  name: "lite",
  isDispatcher: false,
  // It has no pacing and no budget, so a test that turns them off applies.
  client({ pacing: _pacing, budget: _budget, ...options } = {}, agentOptions = undefined) {
    for (const name of Object.keys(options)) if (!LITE_OPTIONS.split(" ").includes(name)) skipTest(name);
    const events = [];
    const onRetry = (event) => (events.push(event), options.onRetry?.(event));
    const client = lite.createBackoffFetch({ ...FAST_RETRIES, ...options, onRetry });
    const route = createDispatcherInit(agentOptions);
    const send = (url, init) => client(url, route ? { ...init, ...route } : init).then(fromResponse);
    const getEvents = (type) => (type === "retry" ? events : skipTest(`${type} event`));
    const getReasons = (type) => getEvents(type).map(({ reason }) => reason);
    return { send, events, getEvents, getReasons };
  },
};

export const adaptersAndLite = [...adapters, liteAdapter];

export const getAdaptersExcept = (...names) => adapters.filter(({ name }) => !names.includes(name));

/** The status that a call ends in, or "error". */
export const getStatus = (call) =>
  call.then(
    ({ status }) => status,
    () => "error",
  );

export const readText = async (call) => (await call).text();

/** What a call rejects with. */
export const getError = (call) =>
  call.then(
    () => Promise.reject(new Error("The call has not failed")),
    (error) => error,
  );

/** The error at the bottom of a host's wrappers. */
export const getRootCause = (error) => (error?.cause ? getRootCause(error.cause) : error);

export const POST = { method: "POST", body: "order" };

export const createPut = (body) => ({ method: "PUT", body, duplex: "half" });

export const createStreamedPut = (...chunks) =>
  createPut(ReadableStream.from(chunks.map((chunk) => Buffer.from(chunk))));
