// A process may load this package twice, as its two builds.
import { expect, test, vi } from "vitest";
import ky from "ky";
import { createAgent, FAST_RETRIES } from "../support/adapters.ts";
import { reply, serve } from "../support/server.ts";

async function load() {
  vi.resetModules();
  const entries = [import("backoff-fetch"), import("backoff-fetch/ky"), import("backoff-fetch/undici")];
  return Object.assign({}, ...(await Promise.all(entries)));
}
const [one, other] = [await load(), await load()];

test.each(["TimeoutError", "CircuitOpenError", "RateLimitError"])("instanceof %s is true across them", (name) => {
  class Own extends one[name] {}
  expect(one[name]).not.toBe(other[name]);
  const isLibraryError = (value) => value instanceof one[name];
  expect([new other[name](), new Own(), Object.assign(new Error(), { name }), null].map(isLibraryError)).toEqual([
    true,
    true,
    false,
    false,
  ]);
  expect([new Own() instanceof Own, new one[name]() instanceof Own]).toEqual([true, false]);
});

test("one's fetch over the other's dispatcher retries once", async () => {
  const server = await serve(reply(500));
  const dispatcher = createAgent().compose(other.backoffInterceptor(FAST_RETRIES));
  await one.createBackoffFetch(FAST_RETRIES)(server.url, { dispatcher });
  expect(server.seen).toHaveLength(3);
});

test("a ky instance with the plugin of each is the later one's", async () => {
  const server = await serve(reply(500));
  const plugins = [one.backoffPlugin(FAST_RETRIES), other.backoffPlugin(FAST_RETRIES)];
  await ky.extend(plugins[0]).extend(plugins[1])(server.url, { throwHttpErrors: false });
  expect([server.seen.length, ...plugins.map((plugin) => plugin.stats().settled)]).toEqual([3, 0, 1]);
});
