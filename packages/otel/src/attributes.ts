import type { BackoffEvent } from "@backoff-fetch/core";
import { getErrorCode } from "@backoff-fetch/core/adapter";
import type { Attributes } from "@opentelemetry/api";

/** The semantic conventions' placeholder for a value outside a known set. */
const OTHER = "_OTHER";
const STANDARD_METHODS = ["CONNECT", "DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT", "QUERY", "TRACE"];
const DEFAULT_PORTS: Record<string, number> = { "http:": 80, "https:": 443 };
/** A crawler has unbounded origins, and each one would be a time series. */
const MAX_ORIGINS = 100;
const MAX_ERROR_TYPES = 50;

/** Returns a filter that accepts the first `maxCount` distinct values. It never evicts: an exported series is permanent. */
function createCardinalityFilter(maxCount: number): (value: string) => boolean {
  const seen = new Set<string>();
  return (value) => seen.has(value) || (seen.size < maxCount && !!seen.add(value));
}

/** The variable is named by the semantic conventions. */
function getDefaultMethods(): string[] {
  const listed = globalThis.process?.env.OTEL_INSTRUMENTATION_HTTP_KNOWN_METHODS;
  return listed?.match(/[^\s,]+/g) ?? STANDARD_METHODS;
}

/** Builds metric attributes, each of which has bounded cardinality. */
export class AttributeBuilder {
  readonly #methods: ReadonlySet<string>;
  readonly #acceptOrigin = createCardinalityFilter(MAX_ORIGINS);
  readonly #acceptErrorType = createCardinalityFilter(MAX_ERROR_TYPES);

  constructor(methods: readonly string[] = getDefaultMethods()) {
    this.#methods = new Set(methods);
  }

  getOriginAttributes(origin: string | undefined): Attributes {
    if (!origin) return {};
    return this.#acceptOrigin(origin) ? getServerAttributes(origin) : { "server.address": OTHER };
  }

  getEventAttributes(event: BackoffEvent): Attributes {
    const { method, origin } = event;
    const attributes = this.getOriginAttributes(origin);
    if (method) attributes["http.request.method"] = this.#methods.has(method) ? method : OTHER;
    if ("reason" in event) attributes["backoff.reason"] = event.reason;
    if ("state" in event) attributes["backoff.state"] = event.state;
    if ("status" in event && event.status) {
      attributes["http.response.status_code"] = event.status;
      attributes["error.type"] = String(event.status);
    } else if ("error" in event && event.error !== undefined) {
      const type = getErrorCode(event.error);
      attributes["error.type"] = type && this.#acceptErrorType(type) ? type : OTHER;
    }
    return attributes;
  }
}

/** The further attributes of a span event, whose cardinality is too high for a metric. */
export function getSpanAttributes(event: BackoffEvent, attributes: Attributes): Attributes {
  const details: Attributes = {
    ...(event.origin && getServerAttributes(event.origin)),
    "backoff.call": event.call,
    "backoff.attempt": event.attempt,
  };
  if (attributes["http.request.method"] === OTHER) details["http.request.method_original"] = event.method;
  // A retry event precedes the resend, and includes it in the count.
  const resendCount = event.type === "retry" ? event.attempt : event.attempt - 1;
  if (event.method && resendCount > 0) details["http.request.resend_count"] = resendCount;
  return { ...details, ...getEventDetails(event) };
}

function getEventDetails(event: BackoffEvent): Attributes {
  switch (event.type) {
    case "retry":
      return { "backoff.delay": toSeconds(event.delay) };
    case "hedge":
      return { "backoff.delay": toSeconds(event.after) };
    case "hold":
      return { "backoff.ahead": event.ahead };
    case "release":
      return { "backoff.waited": toSeconds(event.waited) };
    case "resume":
      return { "backoff.offset": event.offset };
    case "give-up":
      return event.unsent ? { "backoff.unsent": true } : {};
    default:
      return {};
  }
}

export const toSeconds = (ms: number): number => ms / 1000;

function getServerAttributes(origin: string): Attributes {
  if (!URL.canParse(origin)) return {};
  const { hostname, port, protocol } = new URL(origin);
  const portNumber = port ? Number(port) : DEFAULT_PORTS[protocol];
  return { "server.address": hostname.replace(/^\[|]$/g, ""), ...(portNumber && { "server.port": portNumber }) };
}
