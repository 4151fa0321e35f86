// Compiles every `ts` block of the manual, each as a module of its own, as strictly as a user's project would.
import assert from "node:assert/strict";
import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { root, run } from "./shell.mjs";

const BLOCK = /^ *```(?:ts|typescript)\b.*\n([^]*?)^ *```/gm;
/** Inside the test package, from where every library that the manual shows can be imported. */
const directory = join(root, "test", ".snippets");
const compilerOptions = {
  strict: true,
  noEmit: true,
  module: "nodenext",
  moduleDetection: "force",
  customConditions: ["backoff-source"],
  allowImportingTsExtensions: true,
  skipLibCheck: true,
  types: ["node"],
};

rmSync(directory, { recursive: true, force: true });
mkdirSync(directory);
writeFileSync(join(directory, "tsconfig.json"), JSON.stringify({ compilerOptions }));

let count = 0;
for (const page of globSync(["README.md", "docs/*.md"], { cwd: root })) {
  const text = readFileSync(join(root, page), "utf8");
  for (const { 1: code, index } of text.matchAll(BLOCK)) {
    // Blank lines in front make an error's line number that of the page.
    const padding = "\n".repeat(text.slice(0, index).split("\n").length);
    writeFileSync(join(directory, `${basename(page)}.${++count}.ts`), padding + code);
  }
}

assert(count > 0, "No snippet was found.");
console.log(`Compiling ${count} snippets. An error's line is that of its page.`);
process.exitCode = run("tsc", [], { cwd: directory });
rmSync(directory, { recursive: true });
