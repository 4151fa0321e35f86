// The direction of imports, for dependency-cruiser. Types count as much as values do.
import type { IForbiddenRuleType } from "dependency-cruiser";

const CORE = "^packages/core/src/";
/** What each directory of core may import, beside itself. The files directly in core/src may import them all. */
const MAY_IMPORT = {
  middleware: ["http", "retry", "admission", "limit", "base"],
  http: ["retry", "schedule", "admission", "limit", "base"],
  retry: ["schedule", "admission", "limit", "base"],
  admission: ["adaptive", "limit", "base"],
  adaptive: ["limit", "base"],
  limit: ["base"],
  schedule: ["base"],
  base: [],
};

const matchDirectories = (directories: string[]) => `${CORE}(${directories.join("|")})/`;

export const rules: IForbiddenRuleType[] = [
  { name: "no-cycle", from: {}, to: { circular: true } },
  ...Object.entries(MAY_IMPORT).map(([directory, others]) => ({
    name: `${directory}-imports-only-downwards`,
    from: { path: matchDirectories([directory]) },
    to: { path: "^packages/", pathNot: matchDirectories([directory, ...others]) },
  })),
  {
    name: "middleware-imports-no-other-middleware",
    // index.ts is the list of them.
    from: { path: `${CORE}middleware/([^/]+)`, pathNot: `${CORE}middleware/index\\.ts$` },
    to: { path: `${CORE}middleware/`, pathNot: `${CORE}middleware/($1(/|$)|definition\\.ts$)` },
  },
  { name: "core-imports-no-adapter", from: { path: CORE }, to: { path: "^packages/", pathNot: CORE } },
  {
    name: "adapters-import-only-the-top-of-core",
    from: { path: "^packages/", pathNot: CORE },
    to: { path: `${CORE}[^/]+/` },
  },
  // Without these two, an import could pass only because no rule sees it.
  {
    name: "every-directory-of-core-is-a-layer",
    from: {},
    to: { path: `${CORE}[^/]+/`, pathNot: matchDirectories(Object.keys(MAY_IMPORT)) },
  },
  { name: "every-import-resolves", from: {}, to: { couldNotResolve: true } },
];
