// What the events of each provider's stream mean.
import { getArray, getString, getValue } from "../json.ts";
import type { EventKind, StreamError } from "./preamble.ts";

/** An error that is not listed is not retried. */
const DEFAULT_STATUS = 400;

const ANTHROPIC_STATUSES = new Map([
  ["rate_limit_error", 429],
  ["api_error", 500],
  ["timeout_error", 504],
  ["overloaded_error", 529],
]);

/** By `code`, or else by `type`. */
const OPENAI_STATUSES = new Map([
  ["insufficient_quota", 429],
  ["rate_limit_exceeded", 429],
  ["slow_down", 429],
  ["server_error", 500],
  ["server_is_overloaded", 503],
]);

/** Gemini and OpenRouter give an HTTP status as the code. */
function createStreamError(error: unknown, namedStatus?: number): StreamError {
  const code = String(getValue(error, "code") as string);
  return { status: namedStatus ?? (/^[45]\d\d$/.test(code) ? Number(code) : DEFAULT_STATUS), error };
}

export function classifyAnthropicEvent(event: unknown): EventKind {
  switch (getString(event, "type")) {
    case "message_start":
    case "ping":
      return "preamble";
    case "content_block_start":
      return getValue(event, "content_block", "text") === "" ? "preamble" : "content";
    case "error":
      return createStreamError(getValue(event, "error"), ANTHROPIC_STATUSES.get(getString(event, "error", "type")));
    default:
      return "content";
  }
}

export function classifyOpenAiEvent(event: unknown): EventKind {
  const type = getString(event, "type");
  const error = getValue(event, "error") || (type === "error" ? event : getValue(event, "response", "error"));
  if (error) {
    const status = OPENAI_STATUSES.get(getString(error, "code")) ?? OPENAI_STATUSES.get(getString(error, "type"));
    return createStreamError(error, status);
  }
  return (type ? isResponsesPreamble(event, type) : isChatPreamble(event)) ? "preamble" : "content";
}

function isResponsesPreamble(event: unknown, type: string): boolean {
  switch (type) {
    case "keepalive":
      return true;
    case "response.created":
    case "response.in_progress":
      // A background response outlives its connection, and the caller needs its ID.
      return !getValue(event, "response", "background");
    case "response.output_item.added":
      return getString(event, "item", "type") === "message" && !getArray(event, "item", "content").length;
    case "response.content_part.added":
      return getValue(event, "part", "text") === "";
    default:
      return false;
  }
}

/** The first chunk has only a role, and Azure sends one before it that has no choices. */
function isChatPreamble(event: unknown): boolean {
  const choices = getValue(event, "choices");
  return Array.isArray(choices) && choices.every(isEmptyChoice);
}

function isEmptyChoice(choice: unknown): boolean {
  const delta = getValue(choice, "delta");
  if (!delta || getValue(choice, "finish_reason")) return false;
  return Object.entries(delta).every(([name, value]) => name === "role" || !value);
}

export function classifyGoogleEvent(event: unknown): EventKind {
  const error = getValue(event, "error");
  return error ? createStreamError(error) : "content";
}
