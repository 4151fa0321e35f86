import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { root, runQuietly } from "../../scripts/shell.mjs";

/** Returns a PATH that includes these packages of conda-forge, which are fetched into `.toolchain/<name>` on first use. */
export function getPathWith(name: string, packages: string[]): string {
  const prefix = join(root, ".toolchain", name);
  if (!existsSync(join(prefix, "bin"))) {
    const packageNames = packages.join(" and ");
    const installer = ["micromamba", "mamba", "conda"].find((name) => spawnSync(name, ["--version"]).status === 0);
    if (!installer) throw new Error(`This needs ${packageNames} on PATH, or micromamba to fetch from conda-forge.`);
    console.error(`Fetching ${packageNames} into ${prefix}`);
    const source = ["--override-channels", "--channel", "conda-forge"];
    runQuietly(installer, ["create", "--yes", "--prefix", prefix, ...source, ...packages]);
  }
  return [join(prefix, "bin"), join(prefix, "sbin"), process.env.PATH].join(delimiter);
}
