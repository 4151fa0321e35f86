// Compares what each subpath exports with api.txt, so that no change to it goes unseen. `--update` rewrites the list.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { API, ModifierFlags, SymbolFlags } from "typescript/sync";
import manifest from "../package.json" with { type: "json" };
import { root } from "./shell.mjs";

const listFile = join(root, "api.txt");
const api = new API({ cwd: root });
const { checker } = api.createSnapshot({ openProjects: [join(root, "tsconfig.json")] }).getProjects()[0]!;

type Export = ReturnType<typeof checker.getExportsOfModule>[number];

const isHidden = (node: object | undefined) =>
  !!node && "modifierFlags" in node && Number(node.modifierFlags) & ModifierFlags.NonPublicAccessibilityModifier;

/** The public members that we declare, such as the options in an interface. */
function listMembers(symbol: Export): string[] {
  if (!(symbol.flags & SymbolFlags.Type)) return [];
  const isDeclaredLocally = (member: Export) =>
    member.declarations.some((node) => !node.path.includes("node_modules") && !isHidden(node.resolve()));
  const members = checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol)).filter(isDeclaredLocally);
  return members
    .map(({ name }) => name)
    .filter((name) => !name.includes("#"))
    .sort();
}

function describeExport(exported: Export): string {
  const symbol = exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  const kind = symbol.flags & SymbolFlags.Class ? "class" : symbol.flags & SymbolFlags.Value ? "value" : "type";
  const members = listMembers(symbol).join(", ");
  return `  ${kind} ${exported.name}${members && ` { ${members} }`}\n`;
}

const sections = Object.entries(manifest.exports).flatMap(([subpath, target]) => {
  if (typeof target === "string") return [];
  const module = checker.getSymbolOfSourceFile(join(root, target["backoff-source"]))!;
  return `${posix.join(manifest.name, subpath)}\n${checker.getExportsOfModule(module).map(describeExport).sort().join("")}`;
});
api.close();

if (process.argv.includes("--update")) writeFileSync(listFile, sections.join("\n"));
console.log("Checking the public API against api.txt. To accept a change: npm run check:api -- --update");
assert.deepEqual(sections.join("\n").split("\n"), readFileSync(listFile, "utf8").split("\n"));
