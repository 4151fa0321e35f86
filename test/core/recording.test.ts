import { Readable } from "node:stream";
import { expect, it, vi } from "vitest";
import { isOneShot, getBodySize } from "../../packages/core/src/http/body.ts";
import { normalizeHeaders } from "../../packages/core/src/http/headers.ts";
import { Recording } from "../../packages/core/src/http/recording.ts";

const readText = async (chunks) => (await Array.fromAsync(chunks, (chunk) => String(Buffer.from(chunk)))).join("");

function createSource(...chunks) {
  const cancel = vi.fn();
  const pull = (controller) => (chunks.length ? controller.enqueue(chunks.shift()) : controller.close());
  return Object.assign(new ReadableStream({ pull, cancel }, { highWaterMark: 0 }), {
    cancelled: () => cancel.mock.calls.length,
  });
}

it.each([
  ["a web stream", () => createSource("ab", Buffer.from("cd"))],
  ["a Node stream", () => Readable.from(["ab", "cd"])],
  ["an iterator", () => ["ab", "cd"].values()],
])("replays %s", async (_, create) => {
  const recording = new Recording(create(), 4);
  expect([await readText(recording.play()), await readText(recording.play())]).toEqual(["abcd", "abcd"]);
  expect(recording).toMatchObject({ size: 4, isReplayable: true, isEnded: true });
  expect(isOneShot(create())).toBe(true);
});

it("is not needed for what can be read again", () => {
  expect(
    ["text", null, undefined, ["a"], Buffer.from("a"), new Blob(), new FormData(), { next() {} }].filter(isOneShot),
  ).toEqual([]);
  expect(["abc", Buffer.alloc(5), new Blob(["a"]), undefined].map(getBodySize)).toEqual([3, 5, 1, 0]);
});

it("keeps what a reused buffer contained at the time", async () => {
  const buffer = Buffer.alloc(1);
  const recording = new Recording(
    (function* () {
      yield buffer.fill("a");
      yield buffer.fill("b");
    })(),
    9,
  );
  await recording.fill();
  expect(await readText(recording.play())).toBe("ab");
});

it("hands a half-read body to a later playback, and fails the earlier", async () => {
  const body = createSource("a", "b", "c");
  const recording = new Recording(body, 2);
  const first = recording.play();
  await first.next();
  const waiting = first.next();
  const second = recording.play();
  await expect(waiting).rejects.toThrow("was cancelled");
  recording.close();
  expect([await readText(second), body.cancelled()]).toEqual(["abc", 0]);
});

it("streams on past its limit, keeping nothing", async () => {
  const recording = new Recording(createSource("a", "b", "c", "d"), 2);
  expect(await readText(recording.play())).toBe("abcd");
  expect(recording).toMatchObject({ isReplayable: false, chunks: [] });
});

it("reads ahead to its limit, then releases its source, unless it is being played", async () => {
  const [idle, played] = [createSource("a", "b", "c", "d"), createSource("a", "b", "c", "d")];
  const [unplayed, playing] = [new Recording(idle, 2), new Recording(played, 2)];
  const playback = playing.play();
  await Promise.all([unplayed.fill(), playing.fill()]);
  expect([unplayed.size, unplayed.chunks, unplayed.isEnded, idle.cancelled()]).toEqual([3, [], false, 1]);
  expect(await readText(playback)).toBe("abcd");
});

it("keeps the source for a retry when a playback is dropped, and cancels it when none can follow", async () => {
  for (const [limit, isClosedFirst, cancelledOnDrop] of [
    [9, false, 0],
    [9, true, 1],
    [0, false, 1],
  ]) {
    const body = createSource("a", "b");
    const recording = new Recording(body, limit);
    const playback = recording.play();
    await playback.next();
    if (isClosedFirst) recording.close();
    await playback.return();
    expect(body.cancelled()).toBe(cancelledOnDrop);
    recording.close();
    expect(body.cancelled()).toBe(1);
  }
});

it("never presents a cancelled body as complete", async () => {
  const recording = new Recording(new ReadableStream(), 9);
  const reading = recording.play().next();
  recording.cancel();
  await expect(reading).rejects.toThrow("was cancelled");
  expect(recording).toMatchObject({ isReplayable: false, isEnded: false });
});

it("passes on its source's failure, even one that came before the first read", async () => {
  const error = new Error("disk");
  const stream = new Readable();
  const recording = new Recording(stream, 9);
  stream.destroy(error);
  await new Promise(setImmediate);
  await expect(readText(recording.play())).rejects.toBe(error);
  expect(recording).toMatchObject({ isReplayable: false, isEnded: true });
});

it("closes an unread Node stream, and a generator", async () => {
  const stream = new Readable();
  const generator = (async function* () {
    yield "a";
  })();
  for (const body of [stream, generator]) new Recording(body, 9).cancel();
  expect([stream.destroyed, (await generator.next()).done]).toEqual([true, true]);
});

it("reads headers of every shape alike", () => {
  for (const headers of [
    { A: ["1", " 2"], b: undefined },
    ["a", "1", "A", "2"],
    [
      ["a", 1],
      ["A", 2],
    ],
    new Map([["A", "1, 2"]]),
  ]) {
    expect({ ...normalizeHeaders(headers) }).toEqual({ a: "1, 2" });
  }
});
