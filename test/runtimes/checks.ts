// What both built entries of the fetch adapter must do in every runtime. Each check gets the origin of the scripted server.
import * as main from "backoff-fetch";
import * as lite from "backoff-fetch/lite";
import { assertAtLeast, assertEqual, getRejection } from "./assert.ts";
import { createRejection, type Step, createScript } from "./script.ts";

export const STREAMED_UPLOAD = "sends a stream again";

type Checks = Record<string, (origin: string) => Promise<void>>;
type Fetch = (input: string | URL | Request, init?: main.BackoffRequestInit) => Promise<Response>;

/** These need shared state, a recorded body or an option that the lite entry lacks. */
const MAIN_ONLY = /^(queues new calls|sends a stream|retries resets|resumes)/;

const createChecks = (backoffFetch: Fetch, createClient: (options?: main.BackoffFetchOptions) => Fetch): Checks => ({
  async "retries transient statuses"(origin) {
    const { url, count } = createScript(origin, 503, 502, { status: 200, body: "done" });
    assertEqual(await (await backoffFetch(url)).text(), "done");
    assertEqual(await count(), 3);
  },

  async "gives the last response, readable, when the retries are exhausted"(origin) {
    const { url, count } = createScript(origin, 503, 503, { status: 500, body: "last" });
    const response = await createClient({ retries: 2 })(url);
    assertEqual([response.status, await response.text(), await count()], [500, "last", 3]);
  },

  async "lets shouldRetry read a response without consuming it"(origin) {
    const { url } = createScript(origin, { status: 400, body: "again" }, { status: 400, body: "enough" });
    const client = createClient({ shouldRetry: async ({ response }) => (await response?.text()) === "again" });
    assertEqual(await (await client(url)).text(), "enough");
  },

  async "observes Retry-After"(origin) {
    const { url, arrivals } = createScript(origin, { status: 503, headers: { "retry-after": "1" } }, 200);
    assertEqual((await createClient()(url)).status, 200);
    const [first, second] = await arrivals();
    assertAtLeast(second!.at - first!.at, 1000);
  },

  async "queues new calls behind a 429"(origin) {
    const { url, arrivals } = createScript(origin, createRejection(1), 200);
    const { promise: firstRetry, resolve: onRetry } = Promise.withResolvers();
    const client = createClient({ onRetry });
    const first = client(url);
    await firstRetry;
    const responses = await Promise.all([first, client(url), client(url), client(url)]);
    assertEqual(
      responses.map(({ status }) => status),
      [200, 200, 200, 200],
    );
    const [rejected, ...rest] = await arrivals();
    assertEqual(rest.length, 4);
    for (const { at } of rest) assertAtLeast(at - rejected!.at, 1000);
  },

  async "never repeats a POST that may have run"(origin) {
    const post = { method: "POST", body: "once" };
    const [failed, lost] = [createScript(origin, 503, 200), createScript(origin, "reset", 200)];
    assertEqual((await createClient()(failed.url, post)).status, 503);
    await getRejection(createClient()(lost.url, post));
    assertEqual([await failed.count(), await lost.count()], [1, 1]);
  },

  async "repeats a POST that was rejected"(origin) {
    const { url, bodies } = createScript(origin, 429, 200);
    assertEqual((await createClient()(url, { method: "POST", body: "a" })).status, 200);
    assertEqual(await bodies(), ["a", "a"]);
  },

  async "repeats a POST under one generated key"(origin) {
    const { url, arrivals } = createScript(origin, 503, "reset", 200);
    assertEqual((await createClient({ idempotencyKey: true })(url, { method: "POST", body: "a" })).status, 200);
    const [key, ...others] = (await arrivals()).map(({ headers }) => headers["idempotency-key"]);
    assertEqual([typeof key, others], ["string", [key, key]]);
  },

  async "sends a string, a Blob and URLSearchParams again"(origin) {
    for (const body of ["a=1", new Blob(["a=1"]), new URLSearchParams({ a: "1" })]) {
      const { url, bodies } = createScript(origin, 503, 200);
      await createClient()(url, { method: "PUT", body });
      assertEqual(await bodies(), ["a=1", "a=1"]);
    }
  },

  async "sends a buffer as it was at the call"(origin) {
    const { url, bodies } = createScript(origin, 503, 200);
    const body = new TextEncoder().encode("before");
    const call = createClient()(url, { method: "PUT", body });
    body.fill(0);
    await call;
    assertEqual(await bodies(), ["before", "before"]);
  },

  async "sends FormData again, under a matching boundary"(origin) {
    const { url, arrivals } = createScript(origin, 503, 200);
    const form = new FormData();
    form.set("file", new Blob(["content"]), "a.txt");
    await createClient()(url, { method: "PUT", body: form });
    const files = (await arrivals()).map(async ({ body, headers }) => {
      const parsed = await new Response(body, {
        headers: { "content-type": String(headers["content-type"]) },
      }).formData();
      return (parsed.get("file") as File).text();
    });
    assertEqual(await Promise.all(files), ["content", "content"]);
  },

  async [STREAMED_UPLOAD](origin) {
    const { url, bodies } = createScript(origin, 503, 200);
    const init = { method: "PUT", body: new Blob(["streamed"]).stream(), duplex: "half" };
    await createClient()(url, init);
    assertEqual(await bodies(), ["streamed", "streamed"]);
  },

  async "sends a Request again, with its headers and body"(origin) {
    const { url, arrivals } = createScript(origin, 503, "reset", 200);
    const response = await createClient()(new Request(url, { method: "PUT", headers: { "x-a": "1" }, body: "b" }));
    assertEqual(response.status, 200);
    const sent = (await arrivals()).map(({ headers, body }) =>
      [headers["x-a"], headers["content-length"], body].join(),
    );
    assertEqual(sent, ["1,1,b", "1,1,b", "1,1,b"]);
  },

  async "retries resets, for as long as any failure once the origin has responded"(origin) {
    const { url, count } = createScript(origin, 503, "reset", "reset", "reset", "reset", 200);
    const reasons: string[] = [];
    assertEqual((await createClient({ onRetry: ({ reason }) => reasons.push(reason) })(url)).status, 200);
    assertEqual([reasons, await count()], [["status", "network", "network", "network", "network"], 6]);
  },

  async "gives the runtime's own error when resets continue"(origin) {
    const { url } = createScript(origin, "reset");
    const [plain, wrapped] = [await getRejection(fetch(url)), await getRejection(createClient({ retries: 1 })(url))];
    assertEqual(wrapped.name, plain.name);
  },

  async "aborts in a wait, with the signal's reason"(origin) {
    const { url, count } = createScript(origin, createRejection(200));
    const controller = new AbortController();
    const client = createClient({ onRetry: () => setTimeout(() => controller.abort(new Error("enough")), 20) });
    assertEqual((await getRejection(client(url, { signal: controller.signal }))).message, "enough");
    assertEqual(await count(), 1);
  },

  async "aborts in a body that came under a timeout"(origin) {
    const { url } = createScript(origin, {
      status: 200,
      headers: { "content-type": "text/csv" },
      body: "a",
      ending: "stall",
    });
    const controller = new AbortController();
    const reading = (await createClient({ attemptTimeout: 60_000 })(url, { signal: controller.signal })).text();
    controller.abort();
    assertEqual((await getRejection(reading)).name, "AbortError");
  },

  async "retries an attempt that times out"(origin) {
    const reasons: string[] = [];
    const client = createClient({ attemptTimeout: 1000, onRetry: ({ reason }) => reasons.push(reason) });
    assertEqual((await client(createScript(origin, "stall", 200).url)).status, 200);
    assertEqual(reasons[0], "timeout");
  },

  async "ends a call at totalTimeout"(origin) {
    const error = await getRejection(createClient({ totalTimeout: 200 })(createScript(origin, "stall").url));
    assertEqual(error.name, "TimeoutError");
  },

  async "resumes a truncated body, by range or from the start"(origin) {
    const headers = { etag: '"1"', "content-type": "text/csv", "accept-ranges": "bytes" };
    const cut: Step = { status: 200, headers: { ...headers, "content-length": "10" }, body: "01234", ending: "cut" };
    const rest: Step = { status: 206, headers: { ...headers, "content-range": "bytes 5-9/10" }, body: "56789" };
    for (const next of [rest, { status: 200, headers, body: "0123456789" }]) {
      const { url, arrivals } = createScript(origin, cut, next);
      const response = await createClient({ resume: true })(url);
      assertEqual([response.url, await response.text()], [url, "0123456789"]);
      assertEqual(
        (await arrivals()).map(({ headers }) => headers.range),
        [undefined, "bytes=5-"],
      );
    }
  },

  async "does not retry invalid arguments"(origin) {
    const { url, count } = createScript(origin, 200);
    let retries = 0;
    const client = createClient({ onRetry: () => retries++ });
    const invalidInits: RequestInit[] = [
      { headers: { "bad name": "a" } },
      { headers: { a: "line\nbreak" } },
      { body: "with a GET" },
    ];
    for (const init of invalidInits) {
      const [plain, wrapped] = [await getRejection(fetch(url, init)), await getRejection(client(url, init))];
      assertEqual(wrapped.name, plain.name);
    }
    assertEqual([retries, await count()], [0, 0]);
  },

  async "rejects a bad option by name"(origin) {
    const { message } = await getRejection(backoffFetch(createScript(origin, 200).url, { backoff: { retries: -1 } }));
    assertEqual(/retries.*-1/.test(message), true);
  },
});

const schedule = main.constant(5);
const liteChecks = createChecks(lite.backoffFetch, (options) => lite.createBackoffFetch({ schedule, ...options }));

export const checks: Checks = {
  ...createChecks(main.backoffFetch, (options) => main.createBackoffFetch({ schedule, ...options })),
  ...Object.fromEntries(
    Object.entries(liteChecks).flatMap(([name, check]) => (MAIN_ONLY.test(name) ? [] : [[`lite ${name}`, check]])),
  ),
};
