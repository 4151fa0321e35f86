// Installs the package outside the checkout, by every route, then compiles and runs users' programs against it.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import manifest from "../package.json" with { type: "json" };
import { root, runQuietly } from "./shell.mjs";

const scratch = mkdtempSync(join(tmpdir(), "backoff-fetch-"));
after(() => rmSync(scratch, { recursive: true }));

runQuietly("npm", ["pack", "--pack-destination", scratch]);
const tarball = join(scratch, readdirSync(scratch)[0]!);
/** This route installs the latest commit, not the working tree. */
const gitUrl = `git+${pathToFileURL(resolve(root)).href}`;

const nodeTypes = `@types/node@${manifest.devDependencies["@types/node"]}`;
const peers = Object.entries(manifest.peerDependencies).map(([name, range]) => `${name}@${range}`);
const getPeersWithUndici = (major: number) => [
  ...peers.filter((peer) => !peer.startsWith("undici@")),
  `undici@${major}`,
];

/** If it fails, the error contains its output. */
async function run(command: string, args: string[], cwd = root, env = process.env): Promise<void> {
  await promisify(execFile)(command, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}${error.stdout}`);
  });
}

/** A user's project must not depend on the workspace's own programs. */
function getConsumerEnv() {
  const directories = process.env
    .PATH!.split(delimiter)
    .filter((directory) => !(directory.startsWith(root) && directory.endsWith(".bin")));
  return { ...process.env, PATH: directories.join(delimiter), NODE_PATH: "" };
}

/** Copies one of the projects in `consumers`, adds packages to it, and returns its directory. */
async function install(project: "module" | "commonjs", manager: "npm" | "pnpm", args: string[]) {
  const cwd = mkdtempSync(join(scratch, "user-"));
  cpSync(join(import.meta.dirname, "consumers", project), cwd, { recursive: true });
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ private: true, type: project }));
  await run(manager, ["add", ...args, nodeTypes], cwd, getConsumerEnv());
  return cwd;
}

async function compileAndRun(cwd: string, ...programs: string[]): Promise<void> {
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--types", "node", "--allowImportingTsExtensions"];
  await run("tsc", [...flags, ...programs], cwd);
  for (const program of programs) await run("node", [program], cwd, getConsumerEnv());
}

const ROUTES: Record<string, () => Promise<string>> = {
  "npm installs the tarball": () => install("module", "npm", [tarball]),
  "pnpm installs the tarball": () => install("module", "pnpm", [tarball]),
  "npm installs from git": () => install("module", "npm", [gitUrl, "--allow-git=root"]),
  "pnpm installs from git": () => install("module", "pnpm", [gitUrl, `--allow-build=${manifest.name}@${gitUrl}`]),
};

describe("the package", { concurrency: 3 }, () => {
  test("works in a CommonJS project with TypeScript 5, and in Jest with Node, jsdom and React Native's polyfills", async () => {
    const jest = ["jest@30", "jest-environment-jsdom@30", "whatwg-fetch@3", "abort-controller@3"];
    const cwd = await install("commonjs", "npm", [tarball, ...peers, ...jest, "typescript@5"]);
    const runLocalBinary = (program: string, args: string[]) =>
      run(join(cwd, "node_modules", ".bin", program), args, cwd, getConsumerEnv());
    await runLocalBinary("jest", []);
    for (const [module, resolution] of [
      ["commonjs", "node10"],
      ["node16", "node16"],
    ] as const) {
      const settings = ["--target", "es2020", "--module", module, "--moduleResolution", resolution];
      await runLocalBinary("tsc", [
        ...settings,
        "--noEmit",
        "--strict",
        "--skipLibCheck",
        "--types",
        "node",
        "types.ts",
      ]);
    }
  });

  for (const major of [7, 8]) {
    test(`works beside its peers, and beside its other build, with undici ${major}`, async () => {
      const cwd = await install("module", "npm", [tarball, ...getPeersWithUndici(major)]);
      await compileAndRun(cwd, "with-peers.ts", "both-builds.ts");
    });
  }

  for (const [title, route] of Object.entries(ROUTES)) {
    test(title, async () => compileAndRun(await route(), "without-peers.ts"));
  }

  test("ships the manual", async () => {
    const { stdout } = await promisify(execFile)("tar", ["--list", "--file", tarball]);
    const packedPaths = new Set(stdout.split(/\r?\n/));
    const missingPages = readdirSync(join(root, "docs")).filter((page) => !packedPaths.has(`package/docs/${page}`));
    assert.deepEqual(missingPages, []);
  });

  test("publint finds no fault", () => run("publint", ["--strict", tarball]));
  test("the types resolve under every setting", () => run("attw", ["--no-definitely-typed", tarball]));
});
