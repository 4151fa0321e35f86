import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { describe, type TestContext, test } from "node:test";
import { createBundle } from "./bundle.ts";
import { checks } from "./checks.ts";
import { createRejection, createScript } from "./script.ts";
import { startServer } from "./server.ts";
import type { Action } from "./worker.ts";

const program: string = createRequire(import.meta.url)("workerd").default;
const origin = await startServer();
mkdirSync("dist", { recursive: true });
writeFileSync("dist/worker.js", createBundle("worker.ts"));

/** Starts a fresh worker, and returns a function that has it perform an action in a request of its own. */
async function startWorker(context: TestContext) {
  const stdio = ["ignore", "inherit", "inherit", "pipe"] as const;
  const workerd = spawn(program, ["serve", "workerd.capnp", "--control-fd=3"], { stdio: [...stdio] });
  context.after(() => workerd.kill("SIGKILL"));
  const { port } = JSON.parse(String(await once(workerd.stdio[3]!, "data")));
  return async (...action: [Action, ...string[]]) => {
    const response = await fetch(`http://127.0.0.1:${port}`, { method: "POST", body: JSON.stringify(action) });
    assert(response.ok, "workerd cancelled the request");
    const { result, error } = await response.json();
    assert.ifError(error);
    return result;
  };
}

describe("workerd", () => {
  for (const name of Object.keys(checks)) {
    test(name, async (context) => {
      const runAction = await startWorker(context);
      await runAction("check", name, origin);
    });
  }
});

describe("a module-level client in workerd", () => {
  /** Sends several requests at once. They share a URL, so that they wait in one queue. */
  async function assertServes(runAction: Awaited<ReturnType<typeof startWorker>>, url: string) {
    assert.deepEqual(
      await Promise.all([runAction("call", url), runAction("call", url), runAction("call", url)]),
      [200, 200, 200],
    );
  }

  test("observes a server's wait, and serves calls, after the request that got a 429 has ended", async (context) => {
    const runAction = await startWorker(context);
    const { url, arrivals } = createScript(origin, createRejection(1), 200);
    await runAction("leaveAt", "retry", url);
    await assertServes(runAction, url);
    const [rejection, ...served] = await arrivals();
    assert(served[0]!.at - rejection!.at >= 1000);
    assert.equal(served.length, 3, "the call should have died with its request");
  });

  test("serves after the request at the head of the queue has ended", async (context) => {
    const runAction = await startWorker(context);
    const { url, count } = createScript(origin, createRejection(3), 200);
    assert.equal(await runAction("callOnce", url), 429);
    await runAction("leaveAt", "hold", url);
    await assertServes(runAction, url);
    assert.equal(await count(), 4, "the call should have died with its request");
  });

  test("serves after the request that sent the probe has ended", async (context) => {
    const runAction = await startWorker(context);
    // After several 429s that name no wait, one probe is sent first and the rest wait for its response.
    const rejections = Array<number>(6).fill(429);
    const { url, count } = createScript(origin, ...rejections, "stall", 200);
    for (const status of rejections) assert.equal(await runAction("callOnce", url), status);
    assert(await runAction("leaveInFlight", url), "the probe should have been queued");
    await assertServes(runAction, url);
    assert.equal(await count(), rejections.length + 4);
  });
});
