// Builds the product, and runs each part of the benchmarks in a process of its own. See docs/benchmarks.md.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism, cpus, totalmem, type } from "node:os";
import { join } from "node:path";
import { redrawChart } from "./chart/index.ts";
import { parseArguments } from "./lib/arguments.ts";
import { rewriteSection } from "./lib/page.ts";
import { THRESHOLD_EXIT_CODE } from "./lib/report.ts";

const PARTS = new Map([
  ...[
    "sweep",
    "gateways",
    "harm",
    "noise",
    "differential",
    "fleet",
    "variations",
    "pool",
    "batch",
    "map-concurrent",
    "overhead",
    "throughput",
    "size",
    "download",
    "streams",
    "scale",
    "soak",
  ].map((name) => [name, `${name}/index.ts`] as const),
  ["features", "overhead/by-feature.ts"],
  ["redis", "redis.ts"],
]);
const USAGE = `Usage: npm run bench -- [FLAG]... [PART [NUMBER]]...
Parts: ${[...PARTS.keys()].join(", ")}
  --write       Also rewrite the tables of docs/benchmarks.md, and the chart
  --each        Also print the metrics that the tables omit
  --only REGEX  Run only the rows whose titles match
  --samples N   Draw this many jobs from each family of sweep and noise
  --seed N      The seed of a simulation, or the first seed of the differential test
  --count N     Run this many draws of the differential test
  --no-peers    Run backoff-fetch alone in sweep, gateways, harm, fleet and pool`;
/** V8 drops code that has not run for a while, which would hide as much growth of the heap. */
const NODE_FLAGS = ["--expose-gc", "--no-flush-bytecode"];
const PART_TIMEOUT_MS = 3_600_000;

interface Job {
  name: string;
  number?: string;
}

function exitWithUsage(reason: string): never {
  console.error(`${reason}\n${USAGE}`);
  process.exit(2);
}

function parseCommandLine() {
  try {
    return parseArguments(process.argv.slice(2).filter((word) => word !== "--"));
  } catch (error) {
    return exitWithUsage((error as Error).message);
  }
}

function parseJobs(words: string[]): Job[] {
  const jobs: Job[] = [];
  for (const word of words) {
    const last = jobs.at(-1);
    if (PARTS.has(word)) jobs.push({ name: word });
    else if (last && !last.number && /^[1-9]\d*$/.test(word)) last.number = word;
    else exitWithUsage(`Unexpected argument: ${word}`);
  }
  return jobs.length ? jobs : [...PARTS.keys()].map((name) => ({ name }));
}

function describeHardware(): string {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  const processor = `${availableParallelism()} cores of ${cpus()[0]?.model.trim() ?? process.arch}`;
  return `Measured on ${processor}, ${memory}, ${type()}, Node ${process.versions.node}.`;
}

async function runPart({ name, number }: Job, flags: string[]): Promise<{ markdown: string; code: number | null }> {
  const args = [...NODE_FLAGS, join(import.meta.dirname, PARTS.get(name)!), ...flags, ...(number ? [number] : [])];
  const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"], timeout: PART_TIMEOUT_MS });
  let markdown = "";
  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    markdown += text;
    process.stdout.write(text);
  });
  const [code] = await once(child, "close");
  return { markdown, code };
}

const { values, positionals, tokens } = parseCommandLine();
if (values.help) {
  console.log(USAGE);
  process.exit();
}
const { write: shouldWrite } = values;
if (shouldWrite && (values.only !== undefined || !values.peers))
  exitWithUsage("--write needs every row and every peer.");
const jobs = parseJobs(positionals);
const flags = tokens
  .filter((token) => token.kind === "option")
  .map(({ rawName, value }) => (value === undefined ? rawName : `${rawName}=${value}`));

execFileSync(process.execPath, ["scripts/build.mjs"], { cwd: join(import.meta.dirname, ".."), stdio: "inherit" });
console.log(`${describeHardware()}\n`);
if (shouldWrite) rewriteSection("hardware", describeHardware());

const failed: string[] = [];
for (const job of jobs) {
  console.log(`## ${job.name}\n`);
  const start = performance.now();
  const { markdown, code } = await runPart(job, flags);
  console.error(`${job.name} took ${Math.round((performance.now() - start) / 1000)} s\n`);
  if (code !== 0) failed.push(job.name);
  // A result that exceeds a threshold is published too.
  if (shouldWrite && (code === 0 || code === THRESHOLD_EXIT_CODE)) rewriteSection(job.name, markdown);
}
if (shouldWrite) redrawChart();
if (failed.length) {
  console.error(`Failed, or exceeded a threshold: ${failed.join(", ")}`);
  process.exitCode = 1;
}
