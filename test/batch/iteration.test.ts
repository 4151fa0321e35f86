import { AsyncLocalStorage } from "node:async_hooks";
import { getEventListeners } from "node:events";
import { Readable } from "node:stream";
import { createBackoffFetch } from "backoff-fetch";
import { mapConcurrent } from "backoff-fetch/batch";
import { describe, expect, test, vi } from "vitest";
import { inVirtualTime, getTimeMs, sleep } from "../../simulation/clock.ts";
import { collectResults, createRange, idleClient as client, sleepUnlessAborted } from "./support.ts";

function createEndlessSource() {
  const state = { pullCount: 0, isClosed: false };
  function* generateItems() {
    try {
      for (;;) yield state.pullCount++;
    } finally {
      state.isClosed = true;
    }
  }
  return { state, source: generateItems() };
}

describe("results", () => {
  test.each([
    ["an array", () => ["a", "b"]],
    ["a Set", () => new Set("ab")],
    ["a Node stream", () => Readable.from(["a", "b"])],
    ["a web stream", () => ReadableStream.from(["a", "b"])],
  ])("each item of %s is yielded with its index, input and value", async (_, createSource) => {
    const batch = mapConcurrent(createSource(), (input, { index }) => `${input}${index}`, { client });
    expect(await Array.fromAsync(batch)).toEqual([
      { index: 0, input: "a", status: "fulfilled", value: "a0" },
      { index: 1, input: "b", status: "fulfilled", value: "b1" },
    ]);
  });

  test("a mapper that throws or rejects fails only its own item", async () => {
    const mappers = [() => JSON.parse("{"), () => Promise.reject("rejected"), () => "value"];
    const batch = mapConcurrent(mappers, (mapper) => mapper(), { client, ordered: true });
    expect(await Array.fromAsync(batch)).toMatchObject([
      { status: "rejected", reason: expect.any(SyntaxError) },
      { status: "rejected", reason: "rejected" },
      { status: "fulfilled", value: "value" },
    ]);
  });

  test.each([
    [false, [10, 20, 30]],
    [true, [30, 10, 20]],
  ])("with ordered: %s, the order is %j", async (ordered, expected) => {
    const results = await inVirtualTime(1, () =>
      Array.fromAsync(mapConcurrent([30, 10, 20], (ms) => sleep(ms), { client, ordered })),
    );
    expect(results.map(({ input }) => input)).toEqual(expected);
  });

  test("a result is yielded while the source is still waiting for its next item", async () => {
    const source = new Readable({ objectMode: true, read() {} });
    source.push("first");
    const batch = mapConcurrent(source, (input) => input, { client });
    expect((await batch.next()).value).toMatchObject({ value: "first" });
    source.push(null);
    expect((await batch.next()).done).toBe(true);
  });

  test("the mapper runs in the async context of the loop, even when another call wakes the batch", async () => {
    const storage = new AsyncLocalStorage();
    const stores = await inVirtualTime(1, () => {
      const fetch = createBackoffFetch({ fetch: async () => new Response(), limit: { max: 10, per: 1000 } });
      const mapper = async () => {
        const store = storage.getStore();
        await storage.run("call", () => fetch("https://api.test/"));
        return store;
      };
      const batch = mapConcurrent(createRange(50), mapper, { client: fetch });
      return storage.run("loop", () => Array.fromAsync(batch, ({ value }) => value));
    });
    expect(new Set(stores)).toEqual(new Set(["loop"]));
  });
});

describe("maxConcurrency", () => {
  test.each([
    [undefined, 1000],
    [25, 25],
  ])("of %s bounds the results buffered behind a slow item at %i", async (maxConcurrency, expected) => {
    const { state, source } = createEndlessSource();
    await inVirtualTime(1, async () => {
      const options = { client, ordered: true, maxConcurrency };
      const first = mapConcurrent(source, (index) => sleep(index ? 1 : 60_000), options).next();
      await sleep(59_000);
      expect(state.pullCount).toBe(expected);
      expect((await first).value.index).toBe(0);
    });
  });

  test("bounds the results buffered for a slow consumer", async () => {
    const { state, source } = createEndlessSource();
    await inVirtualTime(1, async () => {
      await mapConcurrent(source, () => sleep(1), { client, maxConcurrency: 25 }).next();
      await sleep(60_000);
    });
    expect(state.pullCount).toBe(26);
  });
});

describe("ending a batch", () => {
  test("an early exit closes the source and aborts only the running items", async () => {
    const { state, source } = createEndlessSource();
    const signals = [];
    const mapper = (index, { signal }) => {
      signals.push(signal);
      return sleepUnlessAborted(index ? 1000 : 10, signal);
    };
    await inVirtualTime(1, async () => {
      for await (const _ of mapConcurrent(source, mapper, { client })) break;
    });
    expect(state.isClosed).toBe(true);
    expect(signals[0].aborted).toBe(false);
    expect(new Set(signals.slice(1).map(({ reason }) => reason?.name))).toEqual(new Set(["AbortError"]));
  });

  test("an abort yields every started item, closes the source and throws the reason", async () => {
    const { state, source } = createEndlessSource();
    const controller = new AbortController();
    const mapper = (index, { signal }) => (index === 1 ? sleep(1000) : sleepUnlessAborted(1000, signal));
    const { results, error } = await inVirtualTime(1, () => {
      setTimeout(() => controller.abort("stop"), 10);
      const options = { client, signal: controller.signal, maxConcurrency: 3, ordered: true };
      return collectResults(mapConcurrent(source, mapper, options));
    });
    expect(results).toMatchObject([{ reason: "stop" }, { status: "fulfilled" }, { reason: "stop" }]);
    expect([error, state]).toEqual(["stop", { pullCount: 3, isClosed: true }]);
  });

  test("a signal that has already aborted starts no item", async () => {
    const mapper = vi.fn();
    const batch = mapConcurrent([1], mapper, { client, signal: AbortSignal.abort("stop") });
    expect(await collectResults(batch)).toEqual({ results: [], error: "stop" });
    expect(mapper).not.toHaveBeenCalled();
  });

  test.each([
    [500, { elapsedMs: 500, isClosed: true }],
    [60_000, { elapsedMs: 1000, isClosed: false }],
  ])("an abort during a read of %i ms waits at most a second for the source to close", async (readMs, expected) => {
    let isClosed = false;
    async function* generateItems() {
      try {
        yield await sleep(readMs);
      } finally {
        isClosed = true;
      }
    }
    const controller = new AbortController();
    const mapper = vi.fn();
    await inVirtualTime(1, async () => {
      const outcome = collectResults(mapConcurrent(generateItems(), mapper, { client, signal: controller.signal }));
      controller.abort("stop");
      expect(await outcome).toEqual({ results: [], error: "stop" });
      expect({ elapsedMs: getTimeMs(), isClosed }).toEqual(expected);
      await sleep(readMs);
    });
    expect(isClosed).toBe(true);
    expect(mapper).not.toHaveBeenCalled();
  });

  test("a source's error is thrown after the started items have completed", async () => {
    async function* generateItems() {
      yield* [20, 10];
      throw "unreadable";
    }
    const mapper = (ms, { signal }) => sleepUnlessAborted(ms, signal);
    const outcome = await inVirtualTime(1, () => collectResults(mapConcurrent(generateItems(), mapper, { client })));
    expect(outcome).toMatchObject({ results: [{ status: "fulfilled" }, { status: "fulfilled" }], error: "unreadable" });
  });

  test("an error from closing the source is thrown on an early exit, and does not replace an abort's reason", async () => {
    const source = {
      [Symbol.asyncIterator]: () => ({ next: async () => ({}), return: () => Promise.reject("close") }),
    };
    await inVirtualTime(1, async () => {
      const exited = mapConcurrent(source, () => sleep(1), { client, maxConcurrency: 1 });
      await exited.next();
      await sleep(10);
      await expect(exited.return()).rejects.toBe("close");
    });
    await expect(mapConcurrent(source, String, { client, signal: AbortSignal.abort("stop") }).next()).rejects.toBe(
      "stop",
    );
  });

  test("a finished batch leaves no listener on the signal or the client", async () => {
    const { signal } = new AbortController();
    const unsubscribe = vi.fn();
    const monitor = { waiting: 0, backingOff: 0, subscribe: () => unsubscribe };
    const client = { stats: () => ({ waiting: 0, [Symbol.for("backoff-fetch.monitor")]: monitor }) };
    await Array.fromAsync(mapConcurrent([1], String, { client, signal }));
    expect(getEventListeners(signal, "abort")).toEqual([]);
    expect(unsubscribe).toHaveBeenCalledOnce();
  });
});

test.each([
  [[undefined, String, { client }], /source must be an iterable or an async iterable/],
  [[Promise.resolve([]), String, { client }], /source must be an iterable or an async iterable/],
  [[[], undefined, { client }], /mapper must be a function/],
  [[[], String], /client option is required/],
  [[[], String, {}], /client option is required/],
  [[[], String, 10], /options must be an object, but is 10/],
  [[[], String, { client: fetch }], /client must be a client whose stats\(\) returns \{ waiting \}/],
  [[[], String, { client: { stats: () => ({}) } }], /client must be a client whose stats\(\) returns \{ waiting \}/],
  [[[], String, { client, maxConcurrency: 0 }], /maxConcurrency must be .* 1 or more.* but is 0/],
  [[[], String, { client, maxConcurrency: 1.5 }], /maxConcurrency must be .* but is 1.5/],
  [[[], String, { client, maxConcurrency: "10" }], /maxConcurrency must be .* but is "10"/],
  [[[], String, { client, ordered: "yes" }], /ordered must be true or false/],
  [[[], String, { client, signal: new AbortController() }], /signal must be an AbortSignal/],
  [[[], String, { client, concurrency: 10 }], /Unknown option concurrency.*maxConcurrency/],
])("bad arguments throw at the call (%#)", (args, expected) => {
  expect(() => mapConcurrent(...args)).toThrow(expected);
});
