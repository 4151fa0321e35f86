// Node's diagnostics channel and debug log. The modules are looked up at run time, so a bundler sees no import.
import type { LimiterChange } from "../admission/admission.ts";
import type { BackoffEvent } from "./events.ts";
import { getErrorCode, redactPath, redactTokens } from "./redact.ts";

interface Channel {
  readonly hasSubscribers: boolean;
  publish(event: BackoffEvent): void;
}

interface NodeProcess {
  readonly env: Record<string, string | undefined>;
  getBuiltinModule?(name: "diagnostics_channel"): { channel(name: string): Channel } | undefined;
  getBuiltinModule?(
    name: "util",
  ): { debuglog(section: string): { (format: string, line: string): void; enabled: boolean } } | undefined;
}

const getProcess = () => (globalThis as { process?: NodeProcess }).process;

let eventChannel: Channel | undefined;
let debugLog: ((line: string) => void) | false | undefined;

export const getEventChannel = (): Channel | undefined =>
  (eventChannel ??= getProcess()?.getBuiltinModule?.("diagnostics_channel")?.channel("backoff-fetch:event"));

/** Returns a function that logs a line, if `NODE_DEBUG` includes `backoff-fetch`. */
export function getDebugLog(): ((line: string) => void) | false {
  if (debugLog !== undefined) return debugLog;
  const log = getProcess()?.getBuiltinModule?.("util")?.debuglog("backoff-fetch");
  // An emulation of Node may enable every section, with no `NODE_DEBUG` at all.
  return (debugLog = !!log?.enabled && !!getProcess()!.env.NODE_DEBUG && ((line) => log("%s", line)));
}

/** JSON keeps a user's text on one line. */
const formatFields = (fields: object): string =>
  JSON.stringify(fields, (_name, value: unknown) => (typeof value === "number" ? +value.toFixed(1) : value));

export function formatEvent(event: BackoffEvent & { error?: unknown }, path = ""): string {
  const { type, call, method, origin, error, ...fields } = event;
  const target = method ? ` ${method} ${origin}${redactPath(path)}` : "";
  return `#${call}${target} ${type} ${formatFields({ ...fields, error: getErrorCode(error) })}`;
}

/** Returns a function that logs the state changes of limiters, if the debug log is on. */
export function createLimiterLogger(): ((change: LimiterChange) => void) | undefined {
  const log = getDebugLog();
  if (!log) return undefined;
  // A user's `scope` may return an API key.
  return ({ origin, name, ...state }) =>
    log(`${origin} limiter ${formatFields({ scope: name && redactTokens(name), ...state })}`);
}
