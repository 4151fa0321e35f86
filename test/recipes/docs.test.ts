import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const root = join(import.meta.dirname, "../..");
const pagePaths = ["docs/guide.md", "docs/recipes.md"].map((page) => join(root, page));
/** A code block under a comment that names its file. */
const BLOCK = /^(<!-- (examples\/recipes\/\S+) -->\n\n```ts\n).*?^```$/gms;

test.each(pagePaths)("%s quotes the tested code (`npm test -- recipes --update` copies it in)", async (path) => {
  const expected = readFileSync(path, "utf8").replace(
    BLOCK,
    (_, opening, file) => `${opening}${readFileSync(join(root, file), "utf8")}\`\`\``,
  );
  await expect(expected).toMatchFileSnapshot(path);
});

test("the pages quote or link to every recipe, and to no missing one", () => {
  const text = pagePaths.map((path) => readFileSync(path, "utf8")).join("");
  const names = new Set(text.matchAll(/examples\/recipes\/([\w.-]+)/g).map(([, name]) => name));
  expect(names).toEqual(new Set(readdirSync(join(root, "examples/recipes"))));
});
