import { createReadStream, readFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { createServer } from "node:http2";
import { Readable, Stream } from "node:stream";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import axios from "axios";
import LegacyForm from "form-data";
import { describe, expect, test } from "vitest";
import { getError, getRootCause } from "../support/adapters.ts";
import { createFile } from "../support/files.ts";
import { drop, listen, ok, reply, serve, stall } from "../support/server.ts";
import { waitUntil } from "../support/time.ts";
import { ADAPTERS, createClient } from "./setup.ts";

const parseForm = ({ body, headers }) => new Response(body, { headers }).formData();

function createForm(file) {
  const form = new LegacyForm();
  form.append("title", "ü");
  form.append("file", file, "a.txt");
  return form;
}

const MULTIPART = '--b1\r\nContent-Disposition: form-data; name="title"\r\n\r\nü\r\n--b1--\r\n';

/** Gives a stream the members by which axios recognizes a form. It has no `getLength`. */
const markAsForm = (stream, headers = {}) =>
  Object.assign(stream, {
    [Symbol.toStringTag]: "FormData",
    append() {},
    getHeaders: () => ({ "Content-Type": "multipart/form-data; boundary=b1", ...headers }),
  });

/** A stream that has `pipe` but no async iterator. */
const createLegacyStream = (content) =>
  Object.assign(new Stream(), { pipe: (destination) => destination.end(content) });

const STREAM_KINDS = [
  ["Readable", (content) => Readable.from([Buffer.from(content)])],
  ["legacy stream", createLegacyStream],
];

describe.each(ADAPTERS)("on the %s adapter", (adapter) => {
  describe.each(STREAM_KINDS)("a %s", (_, createStream) => {
    test("that is a form keeps its content type on every attempt", async () => {
      const server = await serve(reply(503), ok);
      await createClient(adapter).api.put(server.url, markAsForm(createStream(MULTIPART)));
      expect((await Promise.all(server.seen.map(parseForm))).map((form) => form.get("title"))).toEqual(["ü", "ü"]);
    });

    test.each([
      [undefined, "from-form"],
      ["content-only", undefined],
    ])("that is a form follows formDataHeaderPolicy %s", async (formDataHeaderPolicy, expected) => {
      const server = await serve(ok);
      const form = markAsForm(createStream(MULTIPART), { "x-extra": "from-form" });
      await createClient(adapter).api.put(server.url, form, { formDataHeaderPolicy });
      expect([server.header("x-extra"), (await parseForm(server.seen[0])).get("title")]).toEqual([[expected], "ü"]);
    });

    test("that is not a form cannot set headers with getHeaders", async () => {
      const server = await serve(reply(503), ok);
      const body = Object.assign(createStream("payload"), { getHeaders: () => ({ authorization: "from-body" }) });
      await createClient(adapter).api.put(server.url, body, { headers: { authorization: "caller" } });
      expect(server.header("authorization")).toEqual(["caller", "caller"]);
      expect(server.bodies()).toEqual(["payload", "payload"]);
    });
  });

  test.each([undefined, new Error("disk failure")])(
    "an upload that is destroyed with %o gives the error that plain axios gives",
    async (reason) => {
      const httpServer = createHttpServer();
      const { url } = await listen(httpServer);
      async function destroyUpload(instance) {
        const body = new Readable({ read() {} });
        body.push("start");
        httpServer.once("request", () => body.destroy(reason));
        const { name, code, message, request, config } = await getError(instance.put(url, body));
        return { name, code, message, hasRequest: !!request, hasOriginalBody: config.data === body };
      }
      const { api, getReasons } = createClient(adapter);
      expect(await destroyUpload(api)).toEqual(await destroyUpload(axios.create({ adapter, proxy: false })));
      expect(getReasons("retry")).toEqual([]);
    },
  );

  test("a form-data body is sent whole each time, with its length", async () => {
    const server = await serve(reply(503), drop, ok);
    await createClient(adapter).api.put(server.url, createForm(createReadStream(import.meta.filename)));
    const forms = await Promise.all(server.seen.map(parseForm));
    const contents = await Promise.all(forms.map(async (form) => form.get("title") + (await form.get("file").text())));
    expect(contents).toEqual(Array(3).fill(`ü${readFileSync(import.meta.filename)}`));
    expect(server.header("content-length")).toEqual(server.seen.map(({ body }) => String(body.length)));
  });

  test("a form of unknown length, and a form that axios has built, are replayed", async () => {
    const server = await serve(reply(503), ok, reply(503), ok);
    const { api } = createClient(adapter);
    await api.put(server.url, createForm(Readable.from([Buffer.from("content")])));
    await api.putForm(server.url, { title: "ü" });
    expect((await Promise.all(server.seen.map(parseForm))).map((form) => form.get("title"))).toEqual(
      Array(4).fill("ü"),
    );
  });

  test("a form larger than maxBuffer is sent once, whole", async () => {
    const server = await serve(reply(503), ok);
    const { api, getReasons } = createClient(adapter, { maxBuffer: 1000 });
    expect((await getError(api.put(server.url, createForm(createFile("a", 500_000))))).status).toBe(503);
    expect([(await parseForm(server.seen[0])).get("file").size, getReasons("give-up")]).toEqual([500_000, ["body"]]);
  });

  test("a form whose file is missing fails, and no partial body is delivered", async () => {
    const server = await serve(ok);
    const error = await getError(
      createClient(adapter).api.put(server.url, createForm(createReadStream("missing.txt"))),
    );
    expect([getRootCause(error).code, server.seen]).toEqual(["ENOENT", []]);
  });

  test("a form fails if a part fails while its length is being computed", async () => {
    const [server, failure] = [await serve(ok), new Error("the disk is gone")];
    const form = createForm(createReadStream(import.meta.filename));
    const call = getError(createClient(adapter).api.put(server.url, form));
    form.emit("error", failure);
    expect([getRootCause(await call), server.seen]).toEqual([failure, []]);
  });

  test("a stream that has been read is not sent", async () => {
    const [server, body] = [await serve(ok), Readable.from(["payload"])];
    await text(body);
    await expect(createClient(adapter).api.put(server.url, body)).rejects.toThrow("already been read");
    expect(server.seen).toEqual([]);
  });

  test.each([[new TextEncoder().encode("<a=1>").subarray(1, 4)], [new URLSearchParams("a=1")]])(
    "beforeAttempt may return %o",
    async (body) => {
      const server = await serve(ok);
      await createClient(adapter, { beforeAttempt: () => ({ body }) }).api.put(server.url, "old");
      expect(server.bodies()).toEqual(["a=1"]);
    },
  );

  test.each([{}, { timeout: 20_000 }, { maxContentLength: 9000 }, { onDownloadProgress() {} }])(
    "a failed stream that stalls is freed, with %o",
    async (config) => {
      const server = await serve(stall(503), ok);
      const { data } = await createClient(adapter).api.get(server.url, { responseType: "stream", ...config });
      expect(await text(data)).toBe("done");
      await waitUntil(() => server.seen[0].socket.destroyed);
    },
  );

  test.each(["text", "arraybuffer", "stream"])(
    "shouldRetry reads a body of type %s, and so does the caller",
    async (responseType) => {
      const server = await serve(reply(400, {}, "again"), reply(400, {}, "final"));
      const { api } = createClient(adapter, {
        shouldRetry: async ({ response }) => (await response.text()) === "again",
      });
      const { data } = (await getError(api.get(server.url, { responseType }))).response;
      expect(await new Response(data).text()).toBe("final");
      expect(data instanceof Readable).toBe(adapter === "http" && responseType === "stream");
    },
  );
});

test("an env.fetch may return a Node stream as the body", async () => {
  const server = await serve(reply(503, {}, "busy"), ok);
  async function fetchNodeStream(request) {
    const { status, headers, body } = await fetch(request);
    return { status, headers, body: Readable.fromWeb(body) };
  }
  const { api } = createClient("fetch", {}, { env: { fetch: fetchNodeStream } });
  const { data } = await api.get(server.url, { responseType: "stream" });
  expect([data instanceof Readable, await text(data)]).toEqual([true, "done"]);
});

test("a stream that is truncated before it is read keeps the error for its reader", async () => {
  const server = await serve(stall(400));
  const { api } = createClient("http", { shouldRetry: ({ response }) => response.ok });
  const { data } = (await getError(api.get(server.url, { responseType: "stream" }))).response;
  const closed = new Promise((resolve) => data.on("close", resolve));
  server.seen[0].socket.destroy();
  await closed;
  expect((await getError(text(data))).code).toBe("ECONNRESET");
});

test("a download that was decoded over HTTP/2 is not resumed by range", async () => {
  const file = createFile("one", 60_000);
  const zipped = gzipSync(file);
  const requests = [];
  const server = await listen(
    createServer((request, response) => {
      response.writeHead(200, { etag: '"v1"', "content-encoding": "gzip", "content-length": zipped.length });
      if (requests.push(request) > 1) response.end(zipped);
      else response.write(zipped.subarray(0, 20_000));
    }),
  );
  const { data } = await createClient("http", { resume: true }).api.get(server.url, {
    httpVersion: 2,
    responseType: "stream",
  });
  const chunks = [];
  for await (const chunk of data) if (chunks.push(chunk) === 1) requests[0].stream.close(2);
  expect([Buffer.concat(chunks).equals(file), requests.map(({ headers }) => headers.range)]).toEqual([
    true,
    [undefined, undefined],
  ]);
});
