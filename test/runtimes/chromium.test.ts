import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, describe, type TestContext, test } from "node:test";
import type { AxiosRequestConfig } from "axios";
import { chromium } from "playwright-core";
import { createBundle } from "./bundle.ts";
import { checks, STREAMED_UPLOAD } from "./checks.ts";
import { createScript } from "./script.ts";
import { startServer } from "./server.ts";

declare const library: typeof import("./page.ts");
declare function goOnline(): Promise<void>;

const onPath = process.env.PATH!.split(delimiter).map((directory) => join(directory, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
assert(executablePath, "Install Chromium, or set CHROMIUM to its path.");

const browser = await chromium.launch({
  executablePath,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ],
});
after(() => browser.close());

const origin = await startServer({
  "/": `<script type="module">import * as library from "/page.js"; globalThis.library = library;</script>`,
  "/page.js": createBundle("page.ts"),
});
const otherOrigin = await startServer();

async function openPage(context: TestContext) {
  const page = await browser.newPage();
  context.after(() => page.close());
  await page.goto(origin);
  return page;
}

describe("chromium", () => {
  for (const name of Object.keys(checks)) {
    test(name, { skip: name === STREAMED_UPLOAD && "Chromium streams uploads only over HTTP/2" }, async (context) => {
      const page = await openPage(context);
      await page.evaluate((name) => library.checks[name]!(location.origin), name);
    });
  }

  test("gives up on a CORS rejection after two retries", async (context) => {
    const { url, count } = createScript(otherOrigin, 200);
    const page = await openPage(context);
    const call = page.evaluate((url) => library.createBackoffFetch()(url), url);
    await assert.rejects(call, /TypeError: Failed to fetch/);
    assert.equal(await count(), 3);
  });

  for (const entry of ["main", "lite"]) {
    test(`the ${entry} entry waits for the online event, and sends nothing meanwhile`, async (context) => {
      const { url, count } = createScript(origin, 200);
      const page = await openPage(context);
      await page.exposeFunction("goOnline", () => page.context().setOffline(false));
      await page.context().setOffline(true);

      const result = await page.evaluate(
        async ({ entry, url }) => {
          const { createBackoffFetch } = entry === "lite" ? library.lite : library;
          const onlineStates: boolean[] = [];
          const beforeAttempt = () => void onlineStates.push(navigator.onLine);
          // Far longer than the whole retry schedule.
          setTimeout(goOnline, 300);
          const { status } = await createBackoffFetch({ schedule: () => 1, beforeAttempt })(url);
          return { status, onlineStates };
        },
        { entry, url },
      );

      assert.deepEqual(result, { status: 200, onlineStates: [false, true] });
      assert.equal(await count(), 1);
    });
  }
});

for (const adapter of ["xhr", "fetch"]) {
  describe(`chromium, with axios on ${adapter}`, () => {
    /** Makes one call, and returns its data or its error's code, with the reasons for its retries. */
    async function call(context: TestContext, config: AxiosRequestConfig) {
      const page = await openPage(context);
      return page.evaluate(
        async (config) => {
          const api = library.axios.create();
          const retries: string[] = [];
          const onRetry = ({ reason }: { reason: string }) => void retries.push(reason);
          library.backoffAxios(api, { schedule: library.constant(5), onRetry });
          const { data, code } = await api(config as object).catch((error) => error);
          return [code ?? (data instanceof Blob ? await data.text() : data), ...retries];
        },
        { ...config, adapter } as object,
      );
    }
    const done = { status: 200, body: "done" };

    for (const responseType of ["json", "blob"] as const) {
      test(`sends a body again, and gives ${responseType}`, async (context) => {
        const { url, bodies } = createScript(origin, 503, "reset", { status: 200, body: "do", ending: "cut" }, done);
        const config = { url, method: "PUT", data: { a: 1 }, responseType };
        assert.deepEqual(await call(context, config), ["done", "status", "network", "network"]);
        assert.deepEqual(await bodies(), Array(4).fill('{"a":1}'));
      });
    }

    test("retries a timeout once", async (context) => {
      const [code, ...retries] = await call(context, { url: createScript(origin, "stall").url, timeout: 100 });
      assert.deepEqual([code, retries], [adapter === "xhr" ? "ECONNABORTED" : "ETIMEDOUT", ["timeout"]]);
    });

    test("gives up on a CORS rejection after two retries", async (context) => {
      assert.deepEqual(await call(context, { url: createScript(otherOrigin, 200).url }), [
        "ERR_NETWORK",
        "network",
        "network",
      ]);
    });

    test("does not repeat a POST that was redirected to its own URL", async (context) => {
      const { url, count } = createScript(origin, { status: 303, headers: { location: "#" } }, 429, done);
      assert.deepEqual([await call(context, { url, method: "POST" }), await count()], [["ERR_BAD_REQUEST"], 2]);
    });

    test("repeats a refused POST that has a key", async (context) => {
      const config = { url: createScript(origin, 429, done).url, method: "POST", backoff: { idempotencyKey: true } };
      assert.deepEqual(await call(context, config), ["done", "rate-limit"]);
    });
  });
}
