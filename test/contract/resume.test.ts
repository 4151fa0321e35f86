import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { adapters, getError, getStatus, readText } from "../support/adapters.ts";
import { replyTruncated, createFile, replyWithRanges, replyWithoutRanges } from "../support/files.ts";
import { drop, reply, serve, neverRespond, stall } from "../support/server.ts";
import { sleepBriefly, createManualClock, waitUntil } from "../support/time.ts";

const [file, other] = [createFile("one", 60_000), createFile("two", 60_000)];
const V1 = { etag: '"v1"' };
const V2 = { etag: '"v2"' };
const OLD = { "last-modified": "Wed, 01 Jan 2020 00:00:00 GMT" };
const reason = new Error("the user has left");

describe.each(adapters)("$name with resume", ({ name, client }) => {
  const createResumingClient = (options) => client({ resume: true, budget: false, ...options });

  /** Says "whole" if the download gives `expected`, and "error" if it fails. */
  async function download(replies, { options = {}, init = {}, expected = file } = {}) {
    const server = await serve(...replies);
    const { send, ...observed } = createResumingClient(options);
    const result = await readText(send(server.url, init)).then(
      (text) => (text === String(expected) ? "whole" : `${text.length} wrong bytes`),
      () => "error",
    );
    return { result, server, ...observed };
  }

  test.each([
    ["an ETag", V1],
    ["a date", OLD],
  ])("asks for the rest, on the condition of %s", async (_, validator) => {
    const { result, server, getEvents } = await download([
      replyWithRanges(file, validator, 40_000),
      replyWithRanges(file, validator),
    ]);
    expect(result).toBe("whole");
    const [{ offset }] = getEvents("resume");
    // Fetch drops what it has not handed on when the connection is cut, so the rest may be all of it.
    const expectedHeaders = offset ? [`bytes=${offset}-`, ...Object.values(validator)] : [undefined, undefined];
    expect([server.header("range")[1], server.header("if-range")[1]]).toEqual(expectedHeaders);
  });

  test("resumes exactly at the reader's offset", async () => {
    const server = await serve(
      stall(200, { ...V1, "content-length": 60_000 }, file.subarray(0, 100)),
      replyWithRanges(file, V1),
    );
    const chunks = [];
    for await (const chunk of (await createResumingClient().send(server.url)).body) {
      if (chunks.push(chunk) === 1) server.seen[0].response.destroy();
    }
    expect([Buffer.concat(chunks).equals(file), server.header("range")]).toEqual([true, [undefined, "bytes=100-"]]);
  });

  const replyWithShortRange = (response, request) =>
    replyWithRanges(file, V1)(response, { headers: { range: `${request.headers.range ?? "bytes=0-"}49999` } });
  const replyWithWrongRange = (response, { range }) =>
    replyTruncated(
      206,
      { ...V1, "content-length": 60_000, "content-range": `${range.replace("=", " ")}59999/60000` },
      file,
      Infinity,
    )(response);
  const gzip = { "content-encoding": "gzip" };
  const first = replyWithRanges(file, V1, 20_000);

  test.each([
    ["more truncations than retries, so long as it advances", [replyWithRanges(file, V1, 6000)]],
    [
      "a 206 that is longer than its range",
      [
        first,
        (response, { headers }) =>
          headers.range ? replyWithWrongRange(response, headers) : replyWithoutRanges(file, V1)(response),
      ],
    ],
    [
      "a 206 that leaves out Last-Modified",
      [
        replyWithRanges(file, OLD, 20_000),
        (response, { headers }) =>
          replyWithRanges(file, headers.range ? {} : OLD)(response, { headers: { range: headers.range } }),
      ],
    ],
    ["a truncation before the first byte", [replyWithRanges(file, V1, 0), replyWithRanges(file, V1)]],
    ["a 503 and a dropped connection on the way", [first, reply(503), first, drop, replyWithRanges(file, V1)]],
    ["a server that ignores Range", [first, replyWithoutRanges(file, V1)]],
    ["a server that returns less than the requested range", [first, replyWithShortRange, replyWithRanges(file, V1)]],
    ["a server that rejects the range", [first, reply(416), replyWithoutRanges(file, V1)]],
    ["no validator, by comparing", [replyWithoutRanges(file, {}, 20_000), replyWithoutRanges(file, {})]],
    [
      "a weak ETag, by comparing",
      [replyWithRanges(file, { etag: 'W/"v1"' }, 20_000), replyWithRanges(file, { etag: 'W/"v1"' })],
    ],
    ["a body of no stated length", [replyTruncated(200, V1, file, 20_000), replyWithRanges(file, V1)]],
  ])("survives %s", async (_, replies) => {
    expect((await download(replies)).result).toBe("whole");
  });

  test("survives a truncation of a gzip body, and asks for no range of it", async () => {
    const zipped = gzipSync(file);
    const server = await serve(
      replyWithRanges(zipped, { ...V1, ...gzip }, 20_000),
      replyWithRanges(zipped, { ...V1, ...gzip }),
    );
    const chunks = await Array.fromAsync((await createResumingClient().send(server.url)).body);
    expect(Buffer.concat(chunks).equals(name === "undici request" ? zipped : file)).toBe(true);
    expect(server.header("range")).toEqual([undefined, undefined]);
  });

  test("survives a stalled body, given an attemptTimeout", async () => {
    const [server, clock] = [
      await serve(stall(200, V1, file.subarray(0, 100)), replyWithRanges(file, V1)),
      createManualClock(),
    ];
    const { send, getReasons } = createResumingClient({ clock, attemptTimeout: 20_000 });
    const reading = (await send(server.url)).text();
    await waitUntil(async () => (await clock.advance(20_000), getReasons("retry").length));
    await clock.advance(1);
    expect([(await reading) === String(file), getReasons("retry")]).toEqual([true, ["timeout"]]);
    await waitUntil(() => server.seen[0].socket.destroyed);
  });

  test.each([
    ["honours", replyWithRanges(file, V1)],
    ["then ignores", replyWithoutRanges(file, V1)],
  ])("stays within the caller's own Range, which the server %s", async (_, later) => {
    const rangeRequest = { init: { headers: { range: "bytes=1000-50999" } }, expected: file.subarray(1000, 51_000) };
    expect((await download([first, later], rangeRequest)).result).toBe("whole");
  });

  /** Reads the start of a download, and only then has its connection cut. */
  async function truncateAfterReading(headers, later, options = {}, init = {}) {
    const server = await serve(stall(200, { "content-length": 60_000, ...headers }, file.subarray(0, 500)), later);
    const { send, ...observed } = createResumingClient(options);
    const chunks = (await send(server.url, init)).body[Symbol.asyncIterator]();
    await chunks.next();
    const rest = Array.fromAsync({ [Symbol.asyncIterator]: () => chunks });
    server.seen[0].response.destroy();
    return { rest, server, ...observed };
  }

  test.each([
    ["the ETag has changed", V1, replyWithRanges(other, V2), {}],
    [
      "a server ignores If-Range",
      V1,
      (response) => replyWithRanges(other, V2)(response, { headers: { range: "bytes=500-" } }),
      {},
    ],
    ["the bytes differ under the same ETag", V1, replyWithoutRanges(other, V1), {}],
    ["the bytes differ, with no validator", {}, replyWithRanges(other, {}), {}],
    ["too little was kept to compare", {}, replyWithRanges(file, {}), { maxBuffer: 100 }],
    ["the file is gone", V1, reply(404, {}, "gone"), {}],
    ["the server stays down", V1, reply(503, {}, "busy"), {}],
    ["the connection keeps dropping", V1, drop, {}],
    ["no attempt gets any further", V1, replyWithoutRanges(file, V1, 400), {}],
  ])("fails the read, and says so once, when %s", async (_, headers, later, options) => {
    const { rest, getEvents } = await truncateAfterReading(headers, later, options);
    expect(await getError(rest)).toBeInstanceOf(Error);
    expect(getEvents("give-up")).toHaveLength(1);
  });

  test("ends at once on an abort while it asks for the rest", async () => {
    const controller = new AbortController();
    const { rest, server } = await truncateAfterReading(V1, neverRespond, {}, { signal: controller.signal });
    await waitUntil(() => server.seen.length === 2);
    controller.abort(reason);
    expect(await getError(rest)).toBe(reason);
    await waitUntil(() => server.seen[1].socket.destroyed);
  });

  test("ends at once on an abort just as the rest begins", async () => {
    const controller = new AbortController();
    const onEvent = ({ type }) => type === "resume" && controller.abort(reason);
    const later = stall(200, V1, file.subarray(0, 10));
    const { rest, server } = await truncateAfterReading(V1, later, { onEvent }, { signal: controller.signal });
    expect(await getError(rest)).toBe(reason);
    await waitUntil(() => server.seen[1].socket.destroyed);
  });

  test("stops, and frees its connection, when the reader does", async () => {
    const server = await serve(stall(200, V1));
    for await (const _ of (await createResumingClient().send(server.url)).body) break;
    await waitUntil(() => server.seen[0].socket.destroyed);
    await sleepBriefly();
    expect(server.seen).toHaveLength(1);
  });

  test.each([
    ["when it is off", { options: { resume: false } }],
    ["for any method but GET", { init: { method: "PUT" } }],
  ])("does nothing %s", async (_, parameters) => {
    const { result, server } = await download([first], parameters);
    expect([result, server.seen.length]).toEqual(["error", 1]);
  });

  test("ignores other statuses", async () => {
    const server = await serve(reply(404, V1, "gone"));
    expect(await getStatus(createResumingClient().send(server.url))).toBe(404);
  });

  test("gives one whole version or an error, wherever it is truncated and whenever the file changes", async () => {
    const step = fc.record({
      most: fc.nat(5000),
      changes: fc.integer({ min: 0, max: 3 }).map((draw) => draw === 0),
      serveWith: fc.constantFrom(replyWithRanges, replyWithRanges, replyWithoutRanges),
    });
    const plan = fc.record({
      steps: fc.array(step, { minLength: 1, maxLength: 4 }),
      tag: fc.constantFrom("strong", "weak", "none"),
      sharedStart: fc.nat(4000),
      growth: fc.constantFrom(0, 0, -300, 300),
      maxBuffer: fc.constantFrom(0, 1000, 2 ** 20),
    });
    const property = fc.asyncProperty(plan, async ({ steps, tag, sharedStart, growth, maxBuffer }) => {
      const versions = [];
      const replies = [...steps, { most: Infinity, changes: false, serveWith: replyWithRanges }].map((each) => {
        if (each.changes || !versions.length) {
          const versionFile = createFile(`version ${versions.length}`, 6000 + growth * versions.length - sharedStart);
          versions.push(Buffer.concat([file.subarray(0, sharedStart), versionFile]));
        }
        const headers = tag === "none" ? {} : { etag: `${tag === "weak" ? "W/" : ""}"${versions.length}"` };
        return each.serveWith(versions.at(-1), headers, each.most);
      });
      const server = await serve(...replies);
      const text = await readText(createResumingClient({ maxBuffer, retries: 8 }).send(server.url)).catch(
        () => "error",
      );
      const canFail = versions.length > 1 || (tag !== "strong" && maxBuffer < 6000);
      expect([...versions.map(String), canFail && "error"]).toContain(text);
    });
    await fc.assert(property, { seed: 5, numRuns: 40 });
  });
});
