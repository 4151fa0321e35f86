// Runs every example but the demo, which has a command of its own. The recipes are run by their tests.
import { globSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./shell.mjs";

const cwd = join(root, "examples");

for (const example of globSync("*.ts", { cwd, exclude: ["demo.ts"] })) {
  console.log(`\n${example}`);
  if (run("node", ["--conditions=backoff-source", example], { cwd, timeout: 120_000 }) !== 0) process.exitCode = 1;
}
