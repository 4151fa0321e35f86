// Compiles every package into its own dist directory, as ES modules and again as CommonJS. They ship as one package, so
// imports between them become relative.
// Plain JavaScript, because an install from git may run it under node_modules, where Node strips no types.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { run } from "./shell.mjs";

const STAGING = ".build";
const WORKSPACE_IMPORT = /"@backoff-fetch\/([\w-]+)(?:\/([\w-]+))?"/g;
/** tsc leaves these in declarations, where older versions of it cannot follow them. */
const SOURCE_IMPORT = /("\.\.?\/[^"]+)\.ts"/g;

/** Compiles into `packages/<name>/<dist>`, and returns those directories. */
function compile(dist, flags) {
  rmSync(STAGING, { recursive: true, force: true });
  if (run("tsc", ["--project", "tsconfig.build.json", "--outDir", STAGING, ...flags]) !== 0) process.exit(1);

  const targets = readdirSync(STAGING).map((name) => {
    const [compiled, target] = [join(STAGING, name, "src"), join("packages", name, dist)];
    rmSync(target, { recursive: true, force: true });
    for (const file of readdirSync(compiled, { recursive: true }).filter((path) => /\.[jt]s$/.test(path))) {
      const directory = dirname(join(target, file));
      const toRelative = (_, other, entry = "index") =>
        `"${relative(directory, join("packages", other, dist, `${entry}.js`)).replaceAll(sep, "/")}"`;
      const code = readFileSync(join(compiled, file), "utf8");
      mkdirSync(directory, { recursive: true });
      writeFileSync(join(target, file), code.replace(WORKSPACE_IMPORT, toRelative).replace(SOURCE_IMPORT, '$1.js"'));
    }
    return target;
  });
  rmSync(STAGING, { recursive: true });
  return targets;
}

compile("dist", []);

// The first run has checked the types.
const COMMONJS = [
  "--module",
  "commonjs",
  "--moduleResolution",
  "bundler",
  "--verbatimModuleSyntax",
  "false",
  "--noCheck",
];
for (const directory of compile(join("dist", "cjs"), COMMONJS)) {
  writeFileSync(join(directory, "package.json"), '{ "type": "commonjs", "sideEffects": false }\n');
}
