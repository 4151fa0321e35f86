// The copy of a response that a callback reads.
import { Readable } from "node:stream";
import { brotliCompressSync, createGzip, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { adapters, getAdaptersExcept, getStatus } from "../support/adapters.ts";
import { ok, reply, serve, stall } from "../support/server.ts";
import { sleepBriefly } from "../support/time.ts";

async function readPrefix(response) {
  const reader = response.body.getReader();
  const { value } = await reader.read();
  void reader.cancel();
  return String(Buffer.from(value));
}

describe.each(adapters)("$name", ({ name, client }) => {
  test.each(["identity", "gzip"])(
    "a callback reads the start of a success in %s before the rest is sent",
    async (coding) => {
      let body;
      const server = await serve((response) => {
        response.writeHead(200, { "content-encoding": coding });
        body = coding === "gzip" ? createGzip() : response;
        if (body !== response) body.pipe(response);
        body.write("start");
        body.flush?.();
      });
      let prefix;
      const shouldRetry = async ({ response }) => void (prefix = await readPrefix(response));
      const response = await client({ inspectSuccess: true, shouldRetry }).send(server.url);
      body.end(" end");
      expect(prefix).toBe("start");
      const text = await response.text();
      // undici's `request` does not decode.
      if (coding === "identity" || name !== "undici request") expect(text).toBe("start end");
    },
  );

  test("a callback reads the start of a failure that never ends", async () => {
    const server = await serve(stall(400, {}, "again"), ok);
    const shouldRetry = async ({ response }) => (await readPrefix(response)) === "again";
    expect(await getStatus(client({ shouldRetry }).send(server.url))).toBe(200);
  });

  test.each([
    ["deflate", deflateSync],
    ["deflate", deflateRawSync],
    // axios decodes only one coding.
    ...(name.startsWith("axios") ? [] : [["GZIP , br", (text) => brotliCompressSync(gzipSync(text))]]),
    ["unknown", (text) => text],
  ])("a callback reads a body in %s", async (coding, encode) => {
    const server = await serve(reply(400, { "content-encoding": coding }, encode("again")), ok);
    const shouldRetry = async ({ response }) => (await response.text()) === "again";
    expect(await getStatus(client({ shouldRetry }).send(server.url))).toBe(200);
  });
});

// ky itself reads the body of an error.
describe.each(getAdaptersExcept("ky"))("$name", ({ client }) => {
  test.each([200, 400])("a partial read of a long %i buffers little of it, and leaves it whole", async (status) => {
    const [chunk, chunks] = [Buffer.alloc(2 ** 18, "a"), 128];
    let sent = 0;
    const generateChunks = function* () {
      for (; sent < chunks; sent++) yield chunk;
    };
    const server = await serve((response) =>
      Readable.from(generateChunks(), { objectMode: false }).pipe(response.writeHead(status)),
    );
    const shouldRetry = async ({ response }) => {
      await readPrefix(response);
      for (let before = -1; before < sent; await sleepBriefly()) before = sent;
    };
    const response = await client({ inspectSuccess: true, shouldRetry }).send(server.url);
    expect(sent).toBeLessThan(chunks);
    let received = 0;
    for await (const { length } of response.body) received += length;
    expect(received).toBe(chunk.length * chunks);
  });
});
