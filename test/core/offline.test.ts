// test/runtimes/chromium.test.ts has a real browser. These check the bounds, in virtual time.
import * as main from "backoff-fetch";
import * as lite from "backoff-fetch/lite";
import { getEventListeners } from "node:events";
import { afterEach, describe, expect, vi } from "vitest";
import { catchError, getTimeMs, sleep, testInVirtualTime } from "./timeline.ts";

const URL = "https://api.test/";

afterEach(() => vi.unstubAllGlobals());

describe.each([
  ["main", main],
  ["lite", lite],
])("the %s entry, offline", (_name, { createBackoffFetch, constant }) => {
  /** A client on a device that starts offline. Once online, its first `failureCount` attempts still fail. */
  function createDevice(options, failureCount = 0) {
    const [navigator, window, sentAt] = [{ onLine: false }, new EventTarget(), []];
    vi.stubGlobal("navigator", navigator);
    for (const name of ["addEventListener", "removeEventListener"]) vi.stubGlobal(name, window[name].bind(window));
    async function fetch() {
      sentAt.push(getTimeMs());
      if (!navigator.onLine || failureCount-- > 0) throw new TypeError("Failed to fetch");
      return new Response();
    }
    function setOnline(isOnline) {
      navigator.onLine = isOnline;
      window.dispatchEvent(new Event("online"));
    }
    const countListeners = () => getEventListeners(window, "online").length;
    return {
      client: createBackoffFetch({ fetch, schedule: constant(100), ...options }),
      sentAt,
      setOnline,
      countListeners,
    };
  }

  testInVirtualTime("retries at the online event, and uses up no retries however often it was offline", async () => {
    const { client, sentAt, setOnline, countListeners } = createDevice({}, 2);
    const call = client(URL);
    for (let index = 0; index < 12; index++) {
      await sleep(1000);
      setOnline(index === 11);
    }
    expect((await call).status).toBe(200);
    expect(sentAt.slice(-4)).toEqual([11_000, 12_000, 12_100, 12_200]);
    expect(countListeners()).toBe(0);
  });

  for (const [options, expected] of [
    [{}, [0, 300_000, 300_100, 300_200]],
    [{ maxWait: 2000 }, [0, 2000, 2100, 2200]],
    [{ totalTimeout: 5000 }, [0, 4900]],
    [{ retries: 0 }, [0]],
  ]) {
    testInVirtualTime(
      `under ${JSON.stringify(options)} it ends with the network error after ${expected.at(-1)} ms`,
      async () => {
        const { client, sentAt } = createDevice(options);
        expect((await catchError(client(URL))).message).toBe("Failed to fetch");
        expect(sentAt).toEqual(expected);
      },
    );
  }

  testInVirtualTime("does not repeat a POST, since navigator.onLine does not prove that it was not sent", async () => {
    const { client, sentAt } = createDevice();
    await catchError(client(URL, { method: "POST" }));
    expect([sentAt, getTimeMs()]).toEqual([[0], 0]);
  });

  testInVirtualTime("an abort ends the wait and removes its listener", async () => {
    const { client, countListeners } = createDevice();
    const controller = new AbortController();
    const call = catchError(client(URL, { signal: controller.signal }));
    await sleep(1000);
    expect(countListeners()).toBe(1);
    controller.abort();
    expect([(await call).name, getTimeMs(), countListeners()]).toEqual(["AbortError", 1000, 0]);
  });
});
