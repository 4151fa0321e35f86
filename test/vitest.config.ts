import { createRequire } from "node:module";
import { defineConfig } from "vitest/config";

/** Resolves `backoff-fetch` and its subpaths to source, so that tests need no build. */
const conditions = ["backoff-source", "node"];
/** `UNDICI=7` runs everything, the source included, on the older of the two supported majors. */
const alias =
  process.env.UNDICI === "7"
    ? [{ find: /^undici$/, replacement: createRequire(import.meta.url).resolve("undici7") }]
    : [];

export default defineConfig({
  resolve: { conditions, alias },
  ssr: { resolve: { conditions } },
  test: {
    include: ["**/*.test.ts"],
    exclude: ["runtimes/**", "**/node_modules/**"],
    // Tests spend much of their time waiting on sockets, so no core need be left free.
    maxWorkers: "100%",
    execArgv: ["--expose-gc"],
    // Generous, since no test measures time against the wall clock and a loaded machine must not fail one.
    testTimeout: 30_000,
  },
});
