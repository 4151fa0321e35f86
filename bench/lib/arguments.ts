// The command line, which run.ts forwards to each part.
import { parseArgs } from "node:util";

const FLAGS = {
  write: { type: "boolean", default: false },
  each: { type: "boolean", default: false },
  peers: { type: "boolean", default: true },
  only: { type: "string" },
  samples: { type: "string" },
  seed: { type: "string" },
  count: { type: "string" },
  help: { type: "boolean", default: false },
} as const;

export const parseArguments = (args = process.argv.slice(2)) =>
  parseArgs({ args, options: FLAGS, allowPositionals: true, allowNegative: true, tokens: true });

export function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new RangeError(`Expected a positive integer, got ${text}`);
  return Number(text);
}

/** The items whose titles match `--only`. */
export function filterByTitle<Item extends string | { title: string }>(items: readonly Item[]): Item[] {
  const pattern = new RegExp(parseArguments().values.only ?? "", "i");
  const matches = items.filter((item) => pattern.test(typeof item === "string" ? item : item.title));
  if (!matches.length) throw new RangeError(`No row of this part matches ${pattern}`);
  return matches;
}
