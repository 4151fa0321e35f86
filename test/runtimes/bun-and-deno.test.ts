import { execFile } from "node:child_process";
import { join } from "node:path";
import { describe, test } from "node:test";
import { promisify } from "node:util";
import { checks } from "./checks.ts";
import { startServer } from "./server.ts";

const FLAGS = {
  bun: ["--no-install"],
  deno: ["run", "--no-lock", "--no-remote", "--allow-net=127.0.0.1"],
};
const env = { ...process.env, DO_NOT_TRACK: "1", DENO_NO_UPDATE_CHECK: "1" };
const origin = await startServer();

for (const [runtime, flags] of Object.entries(FLAGS)) {
  describe(runtime, () => {
    const program = join(import.meta.dirname, "node_modules/.bin", runtime);
    for (const name of Object.keys(checks)) {
      test(name, async ({ signal }) => {
        await promisify(execFile)(program, [...flags, "run-check.ts", name, origin], { env, signal });
      });
    }
  });
}
