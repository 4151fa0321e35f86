import { context, metrics, trace } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import {
  AggregationTemporality,
  type DataPoint,
  type Histogram,
  InMemoryMetricExporter,
  MeterProvider,
  PeriodicExportingMetricReader,
} from "@opentelemetry/sdk-metrics";
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from "@opentelemetry/sdk-trace";
import {
  ATTR_ERROR_TYPE,
  ATTR_HTTP_REQUEST_METHOD,
  ATTR_HTTP_REQUEST_RESEND_COUNT,
  ATTR_HTTP_RESPONSE_STATUS_CODE,
  ATTR_SERVER_ADDRESS,
  ATTR_SERVER_PORT,
  ERROR_TYPE_VALUE_OTHER,
  HTTP_REQUEST_METHOD_VALUE_OTHER,
} from "@opentelemetry/semantic-conventions";
import { constant, createBackoffFetch } from "backoff-fetch";
import { type BackoffEvent, type BackoffOptions, retry } from "backoff-fetch/core";
import { openTelemetry } from "backoff-fetch/otel";
import { expect, onTestFinished, test, vi } from "vitest";

const URL = "https://api.test/items";
const TARGET = { [ATTR_HTTP_REQUEST_METHOD]: "GET", [ATTR_SERVER_ADDRESS]: "api.test", [ATTR_SERVER_PORT]: 443 };

function startMetrics() {
  const exporter = new InMemoryMetricExporter(AggregationTemporality.CUMULATIVE);
  const provider = new MeterProvider({ readers: [new PeriodicExportingMetricReader({ exporter })] });
  onTestFinished(() => provider.shutdown());
  const readMetrics = async () => {
    await provider.forceFlush();
    return exporter.getMetrics().at(-1)?.scopeMetrics[0]?.metrics ?? [];
  };
  const readPoints = async <Value = number>(name: string) =>
    ((await readMetrics()).find((metric) => metric.descriptor.name === name)?.dataPoints ?? []) as DataPoint<Value>[];
  return { provider, readMetrics, readPoints };
}

function startSdk() {
  const exporter = new InMemorySpanExporter();
  const tracer = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] }).getTracer("test");
  const meters = startMetrics();
  metrics.setGlobalMeterProvider(meters.provider);
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  onTestFinished(() => [metrics, context, trace].forEach((api) => api.disable()));
  /** Runs work in a span of its own, and returns that span's events as they were exported. */
  const captureSpanEvents = async (work: () => unknown) => {
    const id = await tracer.startActiveSpan("caller", async (span) => {
      await Promise.allSettled([work()]);
      span.end();
      return span.spanContext().spanId;
    });
    return exporter.getFinishedSpans().find((span) => span.spanContext().spanId === id)!.events;
  };
  return { ...meters, captureSpanEvents };
}

/** Creates a client whose server returns these results in order, and then 200. */
function createClient(results: (number | ResponseInit | Error)[], options: BackoffOptions = {}) {
  const fetch = async () => {
    const result = results.shift() ?? 200;
    if (result instanceof Error) throw result;
    return new Response(null, typeof result === "number" ? { status: result } : result);
  };
  return createBackoffFetch({ fetch, schedule: constant(5), onEvent: openTelemetry(), ...options });
}

const createNetworkError = (code: string, message = "") =>
  new TypeError("fetch failed", { cause: Object.assign(new Error(message), { code }) });

const createGiveUpEvent = (details: object) =>
  ({ type: "give-up", reason: "retries", call: 1, attempt: 1, ...details }) as BackoffEvent;

test("counts retries by reason, under the standard attribute names", async () => {
  const { readPoints } = startSdk();
  await createClient([503, 503, createNetworkError("ECONNRESET")])(URL);
  expect((await readPoints("backoff.retries")).map(({ value, attributes }) => [value, attributes])).toEqual([
    [2, { ...TARGET, "backoff.reason": "status", [ATTR_HTTP_RESPONSE_STATUS_CODE]: 503, [ATTR_ERROR_TYPE]: "503" }],
    [1, { ...TARGET, "backoff.reason": "network", [ATTR_ERROR_TYPE]: "ECONNRESET" }],
  ]);
});

test("records delays in seconds, in buckets that suit them", async () => {
  const { readMetrics, readPoints } = startSdk();
  await createClient([503, 503], { schedule: constant(20) })(URL);
  const [{ value }] = (await readPoints<Histogram>("backoff.retry.delay")) as [DataPoint<Histogram>];
  expect(value).toMatchObject({ count: 2, sum: 0.04 });
  expect(value.buckets.boundaries[value.buckets.counts.indexOf(2)]).toBe(0.025);
  expect((await readMetrics()).map(({ descriptor }) => descriptor.unit)).toEqual(["{retry}", "s"]);
});

test("counts give-ups by reason", async () => {
  const { readPoints } = startSdk();
  await createClient([503, 503], { retries: 1 })(URL);
  await createClient([503])(URL, { method: "POST" });
  const reasons = (await readPoints("backoff.give_ups")).map(({ attributes, value }) => [
    attributes["backoff.reason"],
    value,
  ]);
  expect(Object.fromEntries(reasons)).toEqual({ retries: 1, unsafe: 1 });
});

test("counts hedges", async () => {
  const { readPoints, captureSpanEvents } = startSdk();
  const results = [new Promise<Response>(() => {}), Promise.resolve(new Response())];
  const client = createBackoffFetch({ fetch: () => results.shift()!, hedge: { after: 5 }, onEvent: openTelemetry() });
  expect(await captureSpanEvents(() => client(URL))).toMatchObject([
    { name: "backoff.hedge", attributes: { "backoff.delay": 0.005 } },
  ]);
  expect(await readPoints("backoff.hedges")).toMatchObject([{ value: 1, attributes: TARGET }]);
});

test("numbers each resend on the caller's span", async () => {
  const { captureSpanEvents } = startSdk();
  const events = await captureSpanEvents(() => createClient([503, 502, 500], { retries: 2 })(URL));
  const describeEvent = (name: string, resends: number, status: number) => ({
    name,
    attributes: { ...TARGET, [ATTR_HTTP_REQUEST_RESEND_COUNT]: resends, [ATTR_HTTP_RESPONSE_STATUS_CODE]: status },
  });
  expect(events).toMatchObject([
    describeEvent("backoff.retry", 1, 503),
    describeEvent("backoff.retry", 2, 502),
    describeEvent("backoff.give_up", 2, 500),
  ]);
});

test("omits the resend count of a request that was sent once", async () => {
  const { captureSpanEvents } = startSdk();
  const [event] = await captureSpanEvents(() => createClient([503], { retries: 0 })(URL));
  expect(event!.name).toBe("backoff.give_up");
  expect(event!.attributes).not.toHaveProperty([ATTR_HTTP_REQUEST_RESEND_COUNT]);
});

test("records the time in a shared queue on each call's own span", async () => {
  const { readPoints, captureSpanEvents } = startSdk();
  const client = createClient([], { concurrency: 1 });
  const spans = await Promise.all([1, 2, 3].map(() => captureSpanEvents(() => client(URL))));
  const queued = ["backoff.hold", "backoff.release"];
  expect(spans.map((events) => events.map(({ name }) => name))).toEqual([[], queued, queued]);

  const waited = spans.flat().reduce((sum, { attributes }) => sum + Number(attributes?.["backoff.waited"] ?? 0), 0);
  const attributes = { ...TARGET, "backoff.reason": "concurrency" };
  expect(await readPoints("backoff.holds")).toMatchObject([{ value: 2, attributes }]);
  expect(await readPoints("backoff.hold.duration")).toMatchObject([{ value: { count: 2, sum: waited }, attributes }]);
});

test.each<[string, BackoffEvent, object]>([
  ["backoff.resumes", { type: "resume", offset: 9, attempt: 2 }, {}],
  ["backoff.breaker.changes", { type: "breaker", state: "open", attempt: 1 }, { "backoff.state": "open" }],
  ["backoff.store.changes", { type: "store", state: "up", attempt: 0 }, { "backoff.state": "up" }],
])("counts %s", async (name, event, labels) => {
  const { readPoints } = startSdk();
  openTelemetry()(event);
  expect((await readPoints(name)).map(({ value, attributes }) => [value, attributes])).toEqual([[1, labels]]);
});

test("omits HTTP attributes for non-HTTP work", async () => {
  const { captureSpanEvents } = startSdk();
  const options = { retries: 1, schedule: constant(1), onEvent: openTelemetry() };
  const [event] = await captureSpanEvents(() => retry(() => Promise.reject(new RangeError("no")), options));
  expect(event!.attributes).toEqual({
    "backoff.reason": "error",
    "backoff.call": expect.any(Number),
    "backoff.attempt": 1,
    "backoff.delay": 0.001,
    [ATTR_ERROR_TYPE]: "RangeError",
  });
});

test("exports no secret from a request or an error", async () => {
  const { readMetrics, captureSpanEvents } = startSdk();
  const named = Object.assign(new Error("hunter2"), { name: "Bad key hunter2", code: "sk_hunter2" });
  const client = createClient([503, createNetworkError("ECONNRESET", "hunter2"), named], { scope: () => "hunter2" });
  const events = await captureSpanEvents(() =>
    client(`${URL}/hunter2?key=hunter2`, { headers: { authorization: "hunter2" } }),
  );
  expect(events.map(({ attributes }) => attributes![ATTR_ERROR_TYPE]).slice(0, 3)).toEqual([
    "503",
    "ECONNRESET",
    ERROR_TYPE_VALUE_OTHER,
  ]);
  expect(JSON.stringify([events, await readMetrics()])).not.toContain("hunter2");
});

test("bounds the cardinality of every metric attribute, while spans keep the actual host", async () => {
  const { readPoints, captureSpanEvents } = startSdk();
  const observe = openTelemetry();
  for (let index = 0; index < 500; index++) {
    const letters = String(index).replace(/\d/g, (digit) => "ABCDEFGHIJ"[Number(digit)]!);
    observe(
      createGiveUpEvent({
        origin: `https://host${index}.test:${1000 + index}`,
        method: letters,
        error: { code: `E${letters}` },
      }),
    );
  }
  const points = await readPoints("backoff.give_ups");
  const getValues = (name: string) => new Set(points.map(({ attributes }) => attributes[name]));
  expect(points.reduce((sum, { value }) => sum + value, 0)).toBe(500);
  expect(getValues(ATTR_HTTP_REQUEST_METHOD)).toEqual(new Set([HTTP_REQUEST_METHOD_VALUE_OTHER]));
  expect([ATTR_SERVER_ADDRESS, ATTR_SERVER_PORT, ATTR_ERROR_TYPE].map((name) => getValues(name).size)).toEqual([
    101, 101, 51,
  ]);

  const [event] = await captureSpanEvents(() => observe(createGiveUpEvent({ origin: "https://late.test" })));
  expect(event!.attributes).toMatchObject({ [ATTR_SERVER_ADDRESS]: "late.test" });
});

test.each([
  ["http://api.test", { [ATTR_SERVER_ADDRESS]: "api.test", [ATTR_SERVER_PORT]: 80 }],
  ["https://[::1]:8443", { [ATTR_SERVER_ADDRESS]: "::1", [ATTR_SERVER_PORT]: 8443 }],
  ["null", {}],
])("reads the server from the origin %s", async (origin, server) => {
  const { readPoints } = startSdk();
  openTelemetry()(createGiveUpEvent({ origin }));
  expect((await readPoints("backoff.give_ups"))[0]!.attributes).toEqual({ ...server, "backoff.reason": "retries" });
});

test.each([
  ["a code with a digit", createNetworkError("ERR_HTTP2_STREAM_ERROR"), "ERR_HTTP2_STREAM_ERROR"],
  ["a summary's name", { name: "S3ServiceException", message: "no" }, "S3ServiceException"],
  ["the code of a summary's cause", { name: "TypeError", cause: { name: "Error", code: "EPIPE" } }, "EPIPE"],
  ["nothing from null", null, ERROR_TYPE_VALUE_OTHER],
])("takes %s as the error's type", async (_, error, type) => {
  const { readPoints } = startSdk();
  openTelemetry()(createGiveUpEvent({ error }));
  expect(await readPoints("backoff.give_ups")).toMatchObject([{ attributes: { [ATTR_ERROR_TYPE]: type } }]);
});

test.each([
  ["the standard methods", undefined, "", ["GET", "_OTHER", "_OTHER"]],
  ["the methods in the environment", undefined, "PROPFIND, purge", ["_OTHER", "PROPFIND", "_OTHER"]],
  ["the methods in its option", ["GET", "PURGE"], "PROPFIND", ["GET", "_OTHER", "PURGE"]],
])("reports only %s by name", async (_, knownMethods, variable, expected) => {
  const { captureSpanEvents } = startSdk();
  vi.stubEnv("OTEL_INSTRUMENTATION_HTTP_KNOWN_METHODS", variable);
  onTestFinished(() => void vi.unstubAllEnvs());
  const [observe, methods] = [openTelemetry({ knownMethods }), ["GET", "PROPFIND", "PURGE"]];
  const events = await captureSpanEvents(() => methods.forEach((method) => observe(createGiveUpEvent({ method }))));
  expect(events.map(({ attributes }) => attributes[ATTR_HTTP_REQUEST_METHOD])).toEqual(expected);
  expect(events.map(({ attributes }) => attributes["http.request.method_original"])).toEqual(
    methods.map((method, index) => (expected[index] === "_OTHER" ? method : undefined)),
  );
});

test("counts calls that were never sent", async () => {
  const { readPoints, captureSpanEvents } = startSdk();
  const client = createClient([503], { limit: { max: 1, per: 60_000 }, maxWait: 100, retries: 0 });
  await client(URL);
  expect((await captureSpanEvents(() => client(URL))).at(-1).attributes).toMatchObject({ "backoff.unsent": true });
  expect(await readPoints("backoff.give_ups")).toHaveLength(2);
  expect(await readPoints("backoff.unsent")).toMatchObject([
    { value: 1, attributes: { ...TARGET, "backoff.reason": "max-wait" } },
  ]);
});

const SERVER = { [ATTR_SERVER_ADDRESS]: "api.test", [ATTR_SERVER_PORT]: 443 };
const summarizePoints = (points) => points.map(({ value, attributes }) => [value, attributes]);

test("reports a client's queue size and limit, down to an empty queue", async () => {
  const { readPoints, captureSpanEvents } = startSdk();
  const telemetry = openTelemetry();
  const client = createClient([], { limit: { max: 2, per: 20_000 }, onEvent: telemetry });
  telemetry.observe(client);
  await Promise.all([client(URL), client(URL)]);
  const controller = new AbortController();
  const spans = [1, 2, 3].map(() => captureSpanEvents(() => client(URL, { signal: controller.signal })));
  await vi.waitFor(async () =>
    expect(summarizePoints(await readPoints("backoff.waiting"))).toContainEqual([3, SERVER]),
  );
  expect(summarizePoints(await readPoints("backoff.limit.rate"))).toEqual([
    [0.1, { ...SERVER, "backoff.limit.source": "declared" }],
  ]);

  controller.abort();
  expect((await Promise.all(spans))[2][0].attributes).toMatchObject({ "backoff.reason": "limit", "backoff.ahead": 2 });
  expect(summarizePoints(await readPoints("backoff.waiting"))).toContainEqual([0, SERVER]);
});

test("sums the gauges of an origin over clients and scopes, until a client is no longer observed", async () => {
  const { readPoints, readMetrics } = startSdk();
  const createScope = (waiting, limit?) => ({
    origin: "https://api.test",
    name: "hunter2",
    waiting,
    inFlight: 0,
    pausedFor: 0,
    limit,
  });
  const createStatsSource = (waiting, ...scopes) => ({ stats: () => ({ waiting, inFlight: 0, settled: 0, scopes }) });
  const telemetry = openTelemetry();
  telemetry.observe(createStatsSource(0));
  const stop = telemetry.observe(
    createStatsSource(10, createScope(1, { source: "learned", concurrent: 4 }), createScope(2)),
  );
  telemetry.observe(createStatsSource(4, createScope(4, { source: "learned", concurrent: 1 })));
  expect(summarizePoints(await readPoints("backoff.waiting"))).toEqual([
    [7, {}],
    [7, SERVER],
  ]);
  expect(summarizePoints(await readPoints("backoff.limit.concurrency"))).toEqual([
    [5, { ...SERVER, "backoff.limit.source": "learned" }],
  ]);
  expect(JSON.stringify(await readMetrics())).not.toContain("hunter2");
  stop();
  expect(summarizePoints(await readPoints("backoff.waiting"))).toEqual([
    [0, {}],
    [4, SERVER],
  ]);
});

test("reports 0 for a limit that is no longer known", async () => {
  const { readPoints } = startSdk();
  const scopes = [{ origin: "https://api.test", waiting: 0, limit: { source: "learned", perSecond: 5 } }];
  openTelemetry().observe({ stats: () => ({ waiting: 0, scopes }) });
  expect(await readPoints("backoff.limit.rate")).toMatchObject([{ value: 5 }]);
  scopes.pop();
  expect(await readPoints("backoff.limit.rate")).toMatchObject([{ value: 0 }]);
});

test("starts its gauges at the first event after the SDK has started", async () => {
  const telemetry = openTelemetry();
  telemetry.observe({ stats: () => ({ waiting: 2, inFlight: 0, settled: 0, scopes: [] }) });
  const { readPoints } = startSdk();
  telemetry(createGiveUpEvent({}));
  expect(summarizePoints(await readPoints("backoff.waiting"))).toEqual([[2, {}]]);
});

test("handles an error that is its own cause", async () => {
  const { readPoints } = startSdk();
  const error = new SyntaxError();
  openTelemetry()(createGiveUpEvent({ error: Object.assign(error, { cause: error }) }));
  expect(await readPoints("backoff.give_ups")).toMatchObject([{ attributes: { [ATTR_ERROR_TYPE]: "SyntaxError" } }]);
});

test("records nothing for a healthy call", async () => {
  const { readMetrics, captureSpanEvents } = startSdk();
  expect(await captureSpanEvents(() => createClient([])(URL))).toEqual([]);
  expect(await readMetrics()).toEqual([]);
});

test("reaches an SDK that starts after the first event", async () => {
  const observe = openTelemetry();
  observe(createGiveUpEvent({}));
  const { readPoints } = startSdk();
  observe(createGiveUpEvent({}));
  expect(await readPoints("backoff.give_ups")).toMatchObject([{ value: 1 }]);
});

test("prefers a given meter provider to the global one", async () => {
  const [global, own] = [startSdk(), startMetrics()];
  openTelemetry({ meterProvider: own.provider })(createGiveUpEvent({}));
  expect(await own.readPoints("backoff.give_ups")).toHaveLength(1);
  expect(await global.readMetrics()).toEqual([]);
});

test("rejects invalid options", () => {
  expect(() => openTelemetry({ meterProvider: {} as never })).toThrow(/meterProvider must be/);
  expect(() => openTelemetry({ knownMethods: "GET" as never })).toThrow(/knownMethods must be a list/);
  expect(() => openTelemetry().observe(fetch as never)).toThrow(/client must be an object with stats/);
  expect(() => openTelemetry().observe(undefined as never)).toThrow(/client must be an object with stats/);
  expect(() => openTelemetry({ meter: 1 } as never)).toThrow(/Unknown option meter/);
});
