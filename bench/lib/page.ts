import { readFileSync, writeFileSync } from "node:fs";

const PAGE = new URL("../../docs/benchmarks.md", import.meta.url);

/** Replaces the text between `<!-- name -->` and `<!-- /name -->` on the benchmarks page, if it has them. */
export function rewriteSection(name: string, markdown: string): void {
  const page = readFileSync(PAGE, "utf8");
  const opening = `<!-- ${name} -->`;
  const [start, end] = [page.indexOf(opening), page.indexOf(`<!-- /${name} -->`)];
  if (start < 0) return console.error(`docs/benchmarks.md has no markers for "${name}", so it is only printed.`);
  if (end < start) throw new Error(`docs/benchmarks.md does not close its markers for "${name}"`);
  writeFileSync(PAGE, `${page.slice(0, start)}${opening}\n${markdown.trim()}\n${page.slice(end)}`);
}
