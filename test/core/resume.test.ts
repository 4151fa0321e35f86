import { expect } from "vitest";
import { respondInOrder, createNetworkError, createScriptedClient, sleep, testInVirtualTime } from "./timeline.ts";

const CUT = createNetworkError("UND_ERR_SOCKET");
const TAG = { etag: '"v1"' };
const SIZED = { ...TAG, "content-length": "10" };
const date = "Fri, 01 Jan 2027 00:01:00 GMT";

/** A response whose body is written as chunks between `|` characters, where `!` truncates it and `?` stalls it. */
function reply(script, headers = TAG, status = 200) {
  const parts = script.split("|");
  const pull = (controller, part = parts.shift()) => {
    if (part === "?") return new Promise(() => {});
    if (part === "!") controller.error(CUT);
    else if (part === undefined) controller.close();
    else controller.enqueue(Buffer.from(part));
  };
  const response = {
    status,
    headers,
    body: new ReadableStream({ pull, cancel: () => void (response.isCancelled = true) }, { highWaterMark: 0 }),
  };
  return response;
}
const createPart = (script, range, headers = TAG) =>
  reply(script, { ...headers, "content-range": `bytes ${range}` }, 206);

async function download(replies, init, options) {
  const upstream = createScriptedClient(respondInOrder(...replies), { resume: true, retries: 2, ...options });
  const response = await upstream.client("https://api.test/file", init);
  let text = "";
  try {
    for await (const chunk of response.body) text += Buffer.from(chunk);
  } catch (error) {
    text += error === CUT ? " cut" : ` ${error.name ?? error}`;
  }
  return {
    ...upstream,
    text,
    ranges: upstream.sent
      .slice(1)
      .map(({ headers }) => headers.get("range") ?? "all")
      .join(" "),
  };
}

const callerRange = { headers: { range: "bytes=2-7" } };
const settled = { date, "last-modified": "Fri, 01 Jan 2027 00:00:00 GMT" };
const recent = { date, "last-modified": "Fri, 01 Jan 2027 00:00:01 GMT" };
const weak = { etag: 'W/"v1"', ...settled };
const gzip = { ...TAG, "content-encoding": "gzip" };

for (const [title, replies, text, ranges, init, options] of [
  ["asks for the rest", () => [reply("01|23|!"), createPart("456789", "4-9/10")], "0123456789", "bytes=4-"],
  [
    "fails on a part that runs past its range",
    () => [reply("0123|!"), createPart("456789|junk", "4-9/10")],
    "0123456789 cut",
    "bytes=4-",
  ],
  [
    "starts again after a part whose length is not that of its range",
    () => [reply("0123|!"), createPart("0123456789", "4-9/10", SIZED), reply("0123456789")],
    "0123456789",
    "bytes=4- all",
  ],
  [
    "starts again after a range that lies outside the file",
    () => [reply("0123|!"), createPart("456789junk", "4-13/10"), reply("0123456789")],
    "0123456789",
    "bytes=4- all",
  ],
  [
    "starts again after a part that may not be the last",
    () => [reply("0123|!"), createPart("456", "4-6/*"), reply("0123456789")],
    "0123456789",
    "bytes=4- all",
  ],
  [
    "fails on a whole file that is longer than the first said",
    () => [reply("0123|!", SIZED), reply("0123456789|junk")],
    "0123456789 cut",
    "bytes=4-",
  ],
  [
    "continues after a whole file that is shorter than the first said",
    () => [reply("0123|!", SIZED), reply("012345"), createPart("6789", "6-9/10")],
    "0123456789",
    "bytes=4- bytes=6-",
  ],
  [
    "fails when the first part has run past its range",
    () => [createPart("234567junk|!", "2-7/10"), reply("0123456789")],
    "234567junk cut",
    "",
    callerRange,
  ],
  [
    "takes a part that does not repeat the date",
    () => [reply("0123|!", settled), createPart("456789", "4-9/10", {})],
    "0123456789",
    "bytes=4-",
  ],
  [
    "takes no whole file that lacks the date",
    () => [reply("0123|!", settled), reply("0123ABCDEF", {})],
    "0123 cut",
    "bytes=4-",
  ],
  [
    "takes identity for no encoding",
    () => [reply("0123|!"), createPart("456789", "4-9/10", { ...TAG, "content-encoding": "identity" })],
    "0123456789",
    "bytes=4-",
  ],
  [
    "reads a loosely written range",
    () => [
      reply("0123|!", { ...SIZED, "content-encoding": "Identity" }),
      reply("456789", { ...TAG, "content-encoding": "Identity", "content-range": "Bytes= 4 - 9 / *" }, 206),
    ],
    "0123456789",
    "bytes=4-",
  ],
  ["counts past ten", () => [reply("0123456789ab|!"), createPart("cd", "12-13/14")], "0123456789abcd", "bytes=12-"],
  ["skips an overlap", () => [reply("0123|!"), createPart("2|34|56789", "2-9/10")], "0123456789", "bytes=4-"],
  [
    "continues after a part that is too short",
    () => [reply("0123|!", SIZED), createPart("45", "4-5/10"), createPart("6789", "6-9/10")],
    "0123456789",
    "bytes=4- bytes=6-",
  ],
  [
    "learns the length from a part",
    () => [reply("0123|!"), createPart("45", "4-5/10"), createPart("6789", "6-9/10")],
    "0123456789",
    "bytes=4- bytes=6-",
  ],
  ["retries a 503", () => [reply("0123|!"), 503, createPart("456789", "4-9/10")], "0123456789", "bytes=4- bytes=4-"],
  [
    "renews its retries with progress",
    () => [reply("0|!"), ...[1, 2, 3].map((at) => createPart(`${at}|!`, `${at}-4/5`)), createPart("4", "4-4/5")],
    "01234",
    "bytes=1- bytes=2- bytes=3- bytes=4-",
  ],
  [
    "gives up without progress",
    () => [reply("0|!"), createPart("!", "1-4/5"), createPart("!", "1-4/5")],
    "0 cut",
    "bytes=1- bytes=1-",
  ],
  ["does not renew them before the first byte", () => [503, 503, reply("!"), reply("01")], " cut", "all all"],
  ["starts again if nothing had come", () => [reply("!"), reply("0123")], "0123", "all"],
  ["is done if everything had", () => [reply("0123456789|!", SIZED)], "0123456789", ""],
  [
    "takes a date that is a strong validator",
    () => [reply("0123|!", settled), createPart("456789", "4-9/10", settled)],
    "0123456789",
    "bytes=4-",
  ],
  [
    "handles a server that ignores Range",
    () => [reply("0123|!", SIZED), reply("01|2345|6789", SIZED)],
    "0123456789",
    "bytes=4-",
    {},
    { maxBuffer: 0 },
  ],
  [
    "starts again after a gap",
    () => [reply("0123|!"), createPart("56789", "5-9/10"), reply("0123456789")],
    "0123456789",
    "bytes=4- all",
  ],
  ["starts again after a 416", () => [reply("0123|!"), 416, reply("0123")], "0123", "bytes=4- all"],
  [
    "starts again after a part that has no validator",
    () => [reply("0123|!"), createPart("456789", "4-9/10", {}), reply("0123456789")],
    "0123456789",
    "bytes=4- all",
  ],
  [
    "starts again after a part that has no range",
    () => [reply("0123|!"), createPart("456789", "4-9/10, 1-2/10"), reply("0123456789")],
    "0123456789",
    "bytes=4- all",
  ],
  ...Object.entries({ "no validator": {}, "a weak ETag": weak, "a recent date": recent, "an encoded body": gzip }).map(
    ([what, headers]) => [
      `starts again and compares, with ${what}`,
      () => [reply("01|23|!", headers), reply("0|12345|6789", headers)],
      "0123456789",
      "all",
      {},
      { maxBuffer: 4 },
    ],
  ),
  [
    "does not take an encoded length for the end",
    () => [reply("0123|!", { ...gzip, "content-length": "4" }), reply("012345", gzip)],
    "012345",
    "all",
  ],
  [
    "fails if too much has come to compare",
    () => [reply("01|23|!", {}), reply("0123456789", {})],
    "0123 cut",
    "",
    {},
    { maxBuffer: 3 },
  ],
  ["fails if the first byte differs", () => [reply("01|23|!", {}), reply("x123456789", {})], "0123 cut", "all"],
  ["fails if the last byte differs", () => [reply("01|23|!", {}), reply("01|2x|456789", {})], "0123 cut", "all"],
  ["fails if an overlap differs", () => [reply("0123|!"), createPart("2x456789", "2-9/10")], "0123 cut", "bytes=4-"],
  [
    "fails if the file is now shorter",
    () => [reply("0123|!", {}), reply("01", {}), reply("01", {})],
    "0123 cut",
    "all all",
  ],
  [
    "fails if the ETag has changed",
    () => [reply("0123|!"), reply("0123456789", { etag: '"v2"' })],
    "0123 cut",
    "bytes=4-",
  ],
  [
    "fails if the length has changed",
    () => [reply("0123|!", SIZED), reply("012345678", { ...TAG, "content-length": "9" })],
    "0123 cut",
    "bytes=4-",
  ],
  ["fails if the encoding has changed", () => [reply("0123|!"), reply("0123456789", gzip)], "0123 cut", "bytes=4-"],
  ["fails if the file is gone", () => [reply("0123|!", {}), reply("0123456789", {}, 404)], "0123 cut", "all"],
  [
    "fails on a part that it did not ask for",
    () => [reply("0123|!", {}), createPart("456789", "4-9/10", {})],
    "0123 cut",
    "all",
  ],
  [
    "stays within the caller's range",
    () => [createPart("23|!", "2-7/10"), createPart("4567", "4-7/10")],
    "234567",
    "bytes=4-7",
    callerRange,
  ],
  [
    "extracts the caller's range from a whole file",
    () => [createPart("23|!", "2-7/10"), reply("0|123456|78|9")],
    "234567",
    "bytes=4-7",
    callerRange,
  ],
  [
    "asks for the caller's range again",
    () => [createPart("23|!", "2-7/10"), 416, createPart("234567", "2-7/10")],
    "234567",
    "bytes=4-7 bytes=2-7",
    callerRange,
  ],
  [
    "fails if the response has another",
    () => [createPart("23|!", "2-7/10", {}), createPart("2345", "2-5/10", {})],
    "23 cut",
    "bytes=2-7",
    callerRange,
  ],
  [
    "fails if a whole file ends inside it",
    () => [createPart("23|!", "2-7/10"), reply("012345"), 404],
    "2345 cut",
    "bytes=4-7 bytes=6-7",
    callerRange,
  ],
  ["is done at the end of the caller's range", () => [createPart("234567|!", "2-7/10")], "234567", "", callerRange],
  [
    "starts a multipart response again",
    () => [reply("ab|!", TAG, 206), reply("abcd", TAG, 206)],
    "abcd",
    "bytes=2-7",
    callerRange,
  ],
  [
    "never takes a whole file for one",
    () => [reply("ab|!", TAG, 206), reply("abcd")],
    "ab cut",
    "bytes=2-7",
    callerRange,
  ],
  [
    "bounds a stall by attemptTimeout",
    () => [reply("0123|?"), createPart("456789", "4-9/10")],
    "0123456789",
    "bytes=4-",
    {},
    { attemptTimeout: 500, totalTimeout: 50 },
  ],
  [
    "throws that timeout in the end",
    () => [reply("0123|?")],
    "0123 TimeoutError",
    "",
    {},
    { attemptTimeout: 500, retries: 0 },
  ],
  ["is off by default", () => [reply("0123|!")], "0123 cut", "", {}, { resume: undefined }],
  ["ignores a PUT", () => [reply("0123|!")], "0123 cut", "", { method: "PUT" }],
  ["ignores an unlisted GET", () => [reply("0123|!")], "0123 cut", "", {}, { methods: [] }],
  ["ignores a 404", () => [reply("0123|!", TAG, 404)], "0123 cut", ""],
]) {
  testInVirtualTime(`resume ${title}`, async () => {
    expect(await download(replies(), init, options)).toMatchObject({ text, ranges });
  });
}

testInVirtualTime("resume sends If-Range, reports its offset, and releases a stalled body", async () => {
  const stalled = reply("0123|?");
  const { sent, getEvents, getGiveUpReasons } = await download(
    [stalled, createPart("456789", "4-9/10")],
    { headers: { accept: "a/b" } },
    { attemptTimeout: 500 },
  );
  expect(Object.fromEntries(sent[1].headers)).toEqual({ accept: "a/b", range: "bytes=4-", "if-range": '"v1"' });
  expect([getEvents("resume"), getGiveUpReasons(), stalled.isCancelled]).toMatchObject([
    [{ offset: 4, at: 620 }],
    [],
    true,
  ]);
});

for (const [title, later, reason] of [
  ["another version", () => reply("0123456789", { etag: '"v2"' }), "permanent"],
  ["other bytes", () => reply("xxxx|456789"), "permanent"],
  ["a 503 that lasts", () => reply("down|down", {}, 503), "retries"],
]) {
  testInVirtualTime(`resume gives up once on ${title}, and releases it`, async () => {
    const response = later();
    const { getGiveUpReasons } = await download([reply("0123|!"), response], {}, { retries: 1 });
    expect([getGiveUpReasons(), response.isCancelled]).toEqual([[reason], true]);
  });
}

testInVirtualTime("resume stops when the reader cancels or the caller aborts", async () => {
  for (const stop of [(reader) => reader.cancel(), (_, controller) => controller.abort("gone")]) {
    const controller = new AbortController();
    const { client, sent } = createScriptedClient(respondInOrder(reply("0123|!"), createPart("456789", "4-9/10")), {
      resume: true,
    });
    const reader = (await client("https://api.test/file", { signal: controller.signal })).body.getReader();
    await reader.read();
    const reading = reader.read().catch((reason) => ({ done: reason === "gone" }));
    await sleep(50);
    await stop(reader, controller);
    expect((await reading).done).toBe(true);
    await sleep(1000);
    expect(sent).toHaveLength(1);
  }
});

testInVirtualTime("resume releases a body that the reader cancels", async () => {
  const response = reply("0123|?");
  const { client, sent } = createScriptedClient(() => response, { resume: true });
  const reader = (await client("https://api.test/file")).body.getReader();
  await reader.read();
  const reading = reader.read();
  await sleep(1);
  await reader.cancel();
  await sleep(1000);
  expect([await reading, response.isCancelled, sent.length]).toEqual([{ done: true }, true, 1]);
});
