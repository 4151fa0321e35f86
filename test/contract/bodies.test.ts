import { createServer } from "node:http";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { constant } from "backoff-fetch";
import { FormData as UndiciFormData } from "undici";
import { describe, expect, test } from "vitest";
import {
  adapters,
  getError,
  createPut,
  getRootCause,
  getStatus,
  createStreamedPut,
  readText,
} from "../support/adapters.ts";
import { createFile } from "../support/files.ts";
import { drop, listen, ok, createRefusedUrl, reply, serve, stall } from "../support/server.ts";
import { sleepBriefly, createManualClock, waitUntil } from "../support/time.ts";

const parseForm = ({ body, headers }) => new Response(body, { headers }).formData();
async function* generateChunks() {
  yield Buffer.from("pay");
  yield Buffer.from("load");
}

describe.each(adapters)("$name", ({ name, client }) => {
  describe("sends the same content again", () => {
    test.each([
      ["a string", () => "payload"],
      ["a Buffer", () => Buffer.from("payload")],
      ["a view of part of a buffer", () => new DataView(new TextEncoder().encode("<payload>").buffer, 1, 7)],
      ["an ArrayBuffer", () => new TextEncoder().encode("payload").buffer],
      ["a Blob", () => new Blob(["pay", "load"])],
      ["a web stream", () => ReadableStream.from(generateChunks())],
      ["a Node stream", () => Readable.from(generateChunks())],
      ["a generator", generateChunks],
    ])("%s", async (_, body) => {
      const server = await serve(reply(503), drop, ok);
      await client().send(server.url, createPut(body()));
      expect(server.bodies()).toEqual(["payload", "payload", "payload"]);
    });

    test("FormData, under a boundary that matches", async () => {
      const server = await serve(reply(503), ok);
      const body = name === "undici request" ? new UndiciFormData() : new FormData();
      body.set("file", new Blob(["content"]), "a.txt");
      await client({ onRetry: () => body.set("file", "changed") }).send(server.url, createPut(body));
      const files = await Promise.all(server.seen.map(async (request) => (await parseForm(request)).get("file")));
      expect(await Promise.all(files.map(async (file) => [file.name, await file.text()]))).toEqual([
        ["a.txt", "content"],
        ["a.txt", "content"],
      ]);
    });

    test("a buffer and headers that are changed after the call", async () => {
      const server = await serve(reply(503), ok);
      const [body, headers] = [Buffer.from("AAAA"), { "x-version": "A" }];
      const call = client().send(server.url, { ...createPut(body), headers });
      body.fill("B");
      headers["x-version"] = "B";
      await call;
      expect([...server.bodies(), ...server.header("x-version")]).toEqual(["AAAA", "AAAA", "A", "A"]);
    });

    test.skipIf(name === "undici under fetch")("a string of any size, whatever maxBuffer is", async () => {
      const server = await serve(reply(503), ok);
      await client({ maxBuffer: 10 }).send(server.url, createPut("x".repeat(100_000)));
      expect(server.header("content-length")).toEqual(["100000", "100000"]);
    });

    test("a stream of 5 MiB", async () => {
      const server = await serve(reply(503), ok);
      await client().send(server.url, createStreamedPut(...Array(5).fill(Buffer.alloc(2 ** 20))));
      expect(server.seen.map(({ body }) => body.length / 2 ** 20)).toEqual([5, 5]);
    });

    test.skipIf(/^(undici request|axios)/.test(name))("a Request with 5 MiB of JSON", async () => {
      const server = await serve(reply(429), ok);
      const body = JSON.stringify(["x".repeat(5 * 2 ** 20)]);
      expect(await getStatus(client().send(new Request(server.url, { method: "POST", body })))).toBe(200);
      expect(server.bodies().map((sent) => sent === body)).toEqual([true, true]);
    });

    test("a stream that was rejected before its end", async () => {
      const rest = Promise.withResolvers();
      const bodies = [];
      const server = await listen(
        createServer(async (request, response) => {
          if (bodies.push("rejected") === 1) return response.writeHead(503).end();
          rest.resolve();
          bodies[1] = String(await buffer(request));
          response.end();
        }),
      );
      async function* generateSlowly() {
        yield Buffer.from("pay");
        await rest.promise;
        yield Buffer.from("load");
      }
      expect(await getStatus(client().send(server.url, createPut(ReadableStream.from(generateSlowly()))))).toBe(200);
      expect(bodies).toEqual(["rejected", "payload"]);
    });
  });

  describe("or does not send", () => {
    test("a stream of exactly maxBuffer is resent, and one byte more is not", async () => {
      const server = await serve(reply(503));
      await client({ maxBuffer: 7, retries: 1 }).send(server.url, createStreamedPut("pay", "load"));
      await client({ maxBuffer: 6, retries: 1 }).send(server.url, createStreamedPut("PAY", "LOAD"));
      expect(server.bodies()).toEqual(["payload", "payload", "PAYLOAD"]);
    });

    test("a stream of over 32 MiB goes out whole, once, and its response comes back", async () => {
      const server = await serve(reply(503, {}, "busy"), ok);
      const { send, getReasons } = client();
      expect(await readText(send(server.url, createStreamedPut(...Array(33).fill(Buffer.alloc(2 ** 20)))))).toBe(
        "busy",
      );
      expect(server.seen.map(({ body }) => body.length)).toEqual([33 * 2 ** 20]);
      expect(getReasons("give-up")).toEqual(["body"]);
    });

    test("a stream that fails ends the call with its error, even one that looks like the network's", async () => {
      const server = await serve(ok);
      const failure = Object.assign(new Error("the source was cut"), { code: "ECONNRESET" });
      async function* generateThenThrow() {
        yield Buffer.from("pay");
        throw failure;
      }
      const { send, getEvents } = client();
      expect(getRootCause(await getError(send(server.url, createPut(ReadableStream.from(generateThenThrow())))))).toBe(
        failure,
      );
      expect([getEvents("retry"), server.seen]).toEqual([[], []]);
    });
  });

  describe("drains a discarded response", () => {
    test("so that its connection is used again", async () => {
      const clock = createManualClock();
      const server = await serve(reply(503, {}, createFile("page", 200_000)), ok);
      const { send, getEvents } = client({ clock, schedule: constant(100) });
      const call = readText(send(server.url));
      // Once the drain's own timer is gone, only the delay's is left.
      await waitUntil(() => getEvents("retry").length && clock.timers.size === 1);
      await sleepBriefly();
      await clock.advance(100);
      expect(await call).toBe("done");
      expect(server.seen[0].socket.destroyed).toBe(false);
    });

    test("but not indefinitely", async () => {
      const server = await serve(stall(503), ok);
      expect(await readText(client().send(server.url))).toBe("done");
      await waitUntil(() => server.seen[0].socket.destroyed);
    });

    test("and not past maxBuffer", async () => {
      const clock = createManualClock();
      const server = await serve(stall(503, {}, "x".repeat(5000)), ok);
      const { send, getEvents } = client({ clock, maxBuffer: 1000 });
      const call = readText(send(server.url));
      await waitUntil(() => server.seen[0]?.socket.destroyed && getEvents("retry").length);
      await clock.advance(1);
      expect(await call).toBe("done");
    });

    test("without blocking a pool of one connection", async () => {
      const server = await serve(stall(503), ok);
      expect(await readText(client({}, { connections: 1 }).send(server.url))).toBe("done");
    });

    test("the last response is not discarded, however long it is", async () => {
      const page = createFile("page", 300_000);
      const server = await serve(reply(503, {}, page));
      expect(await readText(client({ maxBuffer: 1000 }).send(server.url))).toBe(String(page));
    });
  });
});

describe.each(adapters)("$name, with a stream", ({ client }) => {
  test("that beforeAttempt gives each time, sends all of it each time", async () => {
    const server = await serve(reply(503), ok);
    const body = Readable.from(generateChunks());
    await client({ beforeAttempt: () => ({ body }) }).send(server.url, createPut("old"));
    expect(server.bodies()).toEqual(["payload", "payload"]);
  });

  test("that beforeAttempt gives already read, sends nothing", async () => {
    const server = await serve(ok);
    const body = Readable.from(generateChunks());
    await buffer(body);
    const error = await getError(client({ beforeAttempt: () => ({ body }) }).send(server.url, createPut("old")));
    expect([getRootCause(error).name, server.seen]).toEqual(["TypeError", []]);
  });

  test("that is a server's incoming request, leaves that server able to respond", async () => {
    const upstream = await createRefusedUrl();
    const proxy = await listen(
      createServer(async (request, response) =>
        response.end(await getStatus(client().send(upstream, createPut(request)))),
      ),
    );
    expect(await readText(fetch(proxy.url, createPut("payload")))).toBe("error");
  });

  test("that passes maxBuffer only during the delay, keeps its slow response", async () => {
    const [clock, rest] = [createManualClock(), Promise.withResolvers()];
    let [response, received] = [undefined, ""];
    const server = await listen(
      createServer((request, incomingResponse) => {
        request.on("data", (chunk) => (received += chunk));
        (response = incomingResponse).writeHead(503).write("try ");
      }),
    );
    async function* generateSlowly() {
      yield Buffer.from("pay");
      await rest.promise;
      yield Buffer.from("load");
    }
    const { send, getEvents } = client({ clock, maxBuffer: 4, schedule: constant(2000) });
    const call = send(server.url, createPut(ReadableStream.from(generateSlowly())));
    await waitUntil(() => clock.timers.size);
    await sleepBriefly();
    await clock.advance(1500);
    rest.resolve();
    await waitUntil(() => received === "payload");
    response.end("later");
    await waitUntil(() => getEvents("retry").length + getEvents("give-up").length);
    await clock.advance(2000);
    expect(await readText(call)).toBe("try later");
  });

  test("too long to repeat, keeps a slow response that beforeAttempt might have replaced", async () => {
    const [server, clock] = [await serve(stall(503, {}, "try ")), createManualClock()];
    const { send, getEvents } = client({ clock, maxBuffer: 4, schedule: constant(2000), beforeAttempt() {} });
    const call = send(server.url, createPut(ReadableStream.from(generateChunks())));
    await waitUntil(() => server.seen.length);
    await sleepBriefly();
    await clock.advance(1500);
    await sleepBriefly();
    server.seen[0].response.end("later");
    await waitUntil(() => getEvents("retry").length);
    await clock.advance(2000);
    expect(await readText(call)).toBe("try later");
  });
});
