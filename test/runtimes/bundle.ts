import { buildSync } from "esbuild";

/** One module that contains this file and all that it imports, the built adapter included. */
export function createBundle(file: string): string {
  const options = { entryPoints: [file], absWorkingDir: import.meta.dirname, tsconfigRaw: "{}" };
  return buildSync({ ...options, bundle: true, format: "esm", write: false }).outputFiles[0]!.text;
}
