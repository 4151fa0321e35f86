// Fails on an import cycle or an import against the layers. It also shows that each rule catches an import of a type.
import assert from "node:assert/strict";
import { globSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import { test } from "node:test";
import { cruise, type ICruiseResult } from "dependency-cruiser";
import { rules } from "./import-rules.ts";
import { root } from "./shell.mjs";

async function findViolations(baseDir: string) {
  const { output } = await cruise(
    globSync("packages/*/src", { cwd: baseDir }),
    {
      baseDir,
      validate: true,
      ruleSet: { forbidden: rules },
      parser: "tsc",
      tsPreCompilationDeps: true,
      doNotFollow: { path: "node_modules" },
    },
    { exportsFields: ["exports"], conditionNames: ["import", "types", "default"], bustTheCache: true },
  );
  return (output as ICruiseResult).summary.violations;
}

test("the packages follow the rules", async () => {
  const violations = await findViolations(root);
  assert.deepEqual(
    violations.map(
      ({ rule, from, to, cycle }) => `${rule.name}: ${from} → ${cycle?.map(({ name }) => name).join(" → ") ?? to}`,
    ),
    [],
  );
});

/** Each is a chain of files under `packages`, of which each imports a type from the next. */
const VIOLATIONS = {
  "no-cycle": ["core/src/http/a.ts", "core/src/http/b.ts", "core/src/http/a.ts"],
  "middleware-imports-only-downwards": ["core/src/middleware/a.ts", "core/src/client.ts"],
  "middleware-imports-no-other-middleware": ["core/src/middleware/a.ts", "core/src/middleware/b/index.ts"],
  "http-imports-only-downwards": ["core/src/http/a.ts", "core/src/middleware/a.ts"],
  "adaptive-imports-only-downwards": ["core/src/adaptive/a.ts", "core/src/admission/a.ts"],
  "retry-imports-only-downwards": ["core/src/retry/a.ts", "core/src/http/a.ts"],
  "admission-imports-only-downwards": ["core/src/admission/a.ts", "core/src/schedule/a.ts"],
  "limit-imports-only-downwards": ["core/src/limit/a.ts", "core/src/admission/a.ts"],
  "schedule-imports-only-downwards": ["core/src/schedule/a.ts", "core/src/limit/a.ts"],
  "base-imports-only-downwards": ["core/src/base/a.ts", "core/src/limit/a.ts"],
  "core-imports-no-adapter": ["core/src/client.ts", "fetch/src/index.ts"],
  "adapters-import-only-the-top-of-core": ["fetch/src/index.ts", "core/src/http/a.ts"],
  "every-directory-of-core-is-a-layer": ["core/src/client.ts", "core/src/other/a.ts"],
};

for (const [rule, chain] of Object.entries(VIOLATIONS)) {
  test(`${rule} catches an import of a type`, async (context) => {
    const directory = realpathSync(mkdtempSync(join(tmpdir(), "imports-")));
    context.after(() => rmSync(directory, { recursive: true }));
    for (const [index, file] of [...new Set(chain)].entries()) {
      const [path, next] = [join(directory, "packages", file), chain[index + 1]];
      const imports = next ? `import type { T } from "./${posix.relative(dirname(file), next)}";` : "";
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, `${imports}\nexport interface ${next ? "U extends T" : "T"} {}\n`);
    }
    assert.deepEqual(
      (await findViolations(directory)).map((violation) => violation.rule.name),
      [rule],
    );
  });
}
