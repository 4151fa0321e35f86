// What both fetch entries and axios must do in an environment that has only XMLHttpRequest and polyfills.
const { once } = require("node:events");
const { createServer } = require("node:http");
const axios = require("axios");
const main = require("backoff-fetch");
const { backoffAxios } = require("backoff-fetch/axios");
const lite = require("backoff-fetch/lite");

const CORS_HEADERS = Object.fromEntries(
  ["allow-origin", "allow-methods", "allow-headers", "expose-headers"].map((name) => [`access-control-${name}`, "*"]),
);

function createAxiosClient(options) {
  const api = axios.create({ adapter: "xhr", validateStatus: null });
  backoffAxios(api, options);
  return async (url, { body, ...init } = {}) => {
    const { status, data } = await api(url, { ...init, data: body });
    return { status, text: async () => data };
  };
}

const CLIENTS = [
  ["the main entry", main.createBackoffFetch],
  ["the lite entry", lite.createBackoffFetch],
  ["axios", createAxiosClient],
];

const servers = [];
afterEach(() => servers.splice(0).forEach((server) => server.close().closeAllConnections()));

/** Responds with each status in order, and then with 200. "drop" closes the connection, and "stall" never responds. */
async function serve(...statuses) {
  const requests = [];
  const server = createServer(async (request, response) => {
    if (request.method === "OPTIONS") return response.writeHead(204, CORS_HEADERS).end();
    requests.push({ headers: request.headers, body: (await request.toArray()).join("") });
    const status = statuses.shift() ?? 200;
    if (status === "drop") response.destroy();
    else if (status !== "stall") response.writeHead(status, CORS_HEADERS).end(`status ${status}`);
  });
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/items`, requests };
}

exports.describeClients = () => {
  // jsdom logs each network error.
  beforeEach(() => void jest.spyOn(console, "error").mockImplementation(() => {}));

  describe.each(CLIENTS)("%s", (name, createClient) => {
    const schedule = main.constant(1);
    const createSignal = () => new AbortController().signal;

    test("retries a dropped connection and a 503, with a signal and a body", async () => {
      const { url, requests } = await serve("drop", 503);
      const onRetry = jest.fn();
      const response = await createClient({ schedule, onRetry })(url, {
        method: "PUT",
        body: "a",
        signal: createSignal(),
      });
      expect([await response.text(), onRetry.mock.calls.length]).toEqual(["status 200", 2]);
      expect(requests.map(({ body }) => body)).toEqual(["a", "a", "a"]);
    });

    test("does not repeat a POST after a 503", async () => {
      const { url, requests } = await serve(503);
      const { status } = await createClient({ schedule })(url, { method: "POST", body: "a" });
      expect([status, requests.length]).toEqual([503, 1]);
    });

    test("repeats a POST under a generated idempotency key", async () => {
      const { url, requests } = await serve(503);
      await createClient({ schedule, idempotencyKey: true })(url, { method: "POST", body: "a" });
      const [key, repeatedKey] = requests.map(({ headers }) => headers["idempotency-key"]);
      expect([key, repeatedKey]).toEqual([expect.stringMatching(/^.{20,}$/), key]);
    });

    test("retries after attemptTimeout", async () => {
      const { url } = await serve("stall");
      const response = await createClient({ schedule, attemptTimeout: 500 })(url, { signal: createSignal() });
      expect(await response.text()).toBe("status 200");
    });

    test("gives shouldRetry the response, and applies beforeAttempt", async () => {
      const { url, requests } = await serve(400);
      const shouldRetry = async ({ response }) => (await response.text()) === "status 400";
      const beforeAttempt = ({ attempt }) => ({ headers: { "x-attempt": String(attempt) } });
      await createClient({ schedule, shouldRetry, beforeAttempt })(url);
      expect(requests.map(({ headers }) => headers["x-attempt"])).toEqual(["1", "2"]);
    });

    test("ends at an abort during backoff, and sends no call that has already aborted", async () => {
      const [{ url, requests }, controller] = [await serve(503), new AbortController()];
      const client = createClient({
        schedule: main.constant(60_000),
        onRetry: () => setTimeout(() => controller.abort()),
      });
      const expected = { name: name === "axios" ? "CanceledError" : "AbortError" };
      await expect(client(url, { signal: controller.signal })).rejects.toMatchObject(expected);
      await expect(client(url, { signal: controller.signal })).rejects.toMatchObject(expected);
      expect(requests).toHaveLength(1);
    });

    if (createClient === lite.createBackoffFetch) return;

    test("queues calls with a signal under a limit, and rejects one past maxWait", async () => {
      const { url, requests } = await serve();
      const send = (client) => client(url, { signal: createSignal() }).then(({ status }) => status);
      const queueing = createClient({ concurrency: 1 });
      expect(await Promise.all([send(queueing), send(queueing)])).toEqual([200, 200]);
      const limited = createClient({ limit: { max: 1, per: 60_000 }, maxWait: 1000 });
      expect([await send(limited), await send(limited), requests.length]).toEqual([200, 429, 3]);
    });
  });
};
