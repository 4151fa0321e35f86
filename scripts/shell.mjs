import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

const defaults = { cwd: root, shell: process.platform === "win32" };

/** Runs a command with visible output, and returns its exit status. */
export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { ...defaults, stdio: "inherit", ...options });
  if (error) throw error;
  return status ?? 1;
}

/** Runs a command quietly. If it fails, the error contains its output. */
export function runQuietly(command, args, options = {}) {
  const { status, error, stdout, stderr } = spawnSync(command, args, { ...defaults, encoding: "utf8", ...options });
  if (error) throw error;
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} failed:\n${stdout}${stderr}`);
}
