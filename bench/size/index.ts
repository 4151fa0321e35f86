// What an import adds to a browser bundle.
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { filterByTitle } from "../lib/arguments.ts";
import { formatNumber, reportViolation, PRODUCT_NAME, printDetail, printTable } from "../lib/report.ts";

const createExport = (name: string, from: string) => `export { ${name} } from "${from}";`;

const IMPORTS = [
  {
    title: "`backoffFetch`",
    source: createExport("backoffFetch", "backoff-fetch"),
    peer: {
      name: "ky with Bottleneck light",
      source: createExport("default", "ky") + createExport("default as Bottleneck", "bottleneck/light.js"),
    },
    threshold: 40_000,
  },
  {
    title: "`backoffFetch` from `lite`",
    source: createExport("backoffFetch", "backoff-fetch/lite"),
    peer: { name: "ky", source: createExport("default", "ky") },
    threshold: 8000,
  },
  {
    title: "`retry`",
    source: createExport("retry", "backoff-fetch/core"),
    peer: { name: "p-retry", source: createExport("default", "p-retry") },
    threshold: 6000,
  },
  { title: "`exponential`", source: createExport("exponential", "backoff-fetch"), threshold: 1000 },
];

async function measureSize(title: string, contents: string): Promise<number> {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  const minified = outputFiles[0]!.contents;
  printDetail(title, { minified: minified.length });
  return gzipSync(minified, { level: 9 }).length;
}

const rows: string[][] = [];
for (const { title, source, peer, threshold } of filterByTitle(IMPORTS)) {
  const bytes = await measureSize(title, source);
  if (bytes > threshold) reportViolation(`${title} is ${formatNumber(bytes)} bytes, over ${formatNumber(threshold)}`);
  rows.push([
    title,
    formatNumber(bytes),
    peer ? `${formatNumber(await measureSize(peer.name, peer.source))}, ${peer.name}` : "",
    formatNumber(threshold),
  ]);
}
printTable(["Bytes, minified and gzipped", PRODUCT_NAME, "Peer", "Threshold"], rows);
