// Runs one check in Bun or Deno. The process must then end by itself, which shows that no timer was left behind.
import process from "node:process";
import { checks } from "./checks.ts";

const [name, origin] = process.argv.slice(2);
await checks[name!]!(origin!);
