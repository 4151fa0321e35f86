// A part prints Markdown on stdout, and everything else on stderr.
import { parseCount, parseArguments } from "./arguments.ts";

export const PRODUCT_NAME = "backoff-fetch";
/** The exit code of a part that ran to its end, unlike one that crashed. */
export const THRESHOLD_EXIT_CODE = 3;

/** Prints a table whose first `labelCount` columns are text, and the rest numbers. */
export function printTable(header: string[], rows: string[][], labelCount = 1): void {
  const rule = header.map((_, column) => (column < labelCount ? "---" : "--:"));
  console.log([header, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |\n`).join(""));
}

/** With `--each`, prints the metrics that a part's table omits. */
export function printDetail(title: string, metrics: Record<string, number>): void {
  const listed = Object.entries(metrics).map(
    ([name, value]) => `${name} ${formatNumber(value, Math.abs(value) < 10 && value % 1 ? 2 : 0)}`,
  );
  if (parseArguments().values.each) console.error(`${title}: ${listed.join("; ")}`);
}

export function formatNumber(value: number, decimals = 0): string {
  return value.toLocaleString("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

export const formatPercent = (ratio: number): string => `${formatNumber(ratio * 100)}%`;
export const formatMebibytes = (bytes: number): string => `${formatNumber(bytes / 2 ** 20, 1)} MiB`;

/** Reports an exceeded threshold, and sets the exit code without stopping the part. */
export function reportViolation(description: string): void {
  console.error(`Missed: ${description}`);
  process.exitCode = THRESHOLD_EXIT_CODE;
}

/** The number that follows the part's name on the command line. */
export function getCountArgument(fallback: number): number {
  const [text] = parseArguments().positionals;
  return text === undefined ? fallback : parseCount(text);
}

/** `--seed`, or else the number that follows the part's name. */
export function getSeed(): number {
  const { seed } = parseArguments().values;
  return seed === undefined ? getCountArgument(1) : parseCount(seed);
}
