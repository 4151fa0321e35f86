import type { BodyReader } from "@backoff-fetch/core/adapter";
// Version 3, since 4 is only an ES module, which Jest cannot require.
import { createParser } from "eventsource-parser";
import { parseJson } from "../json.ts";

/** An error inside a stream, with the status that the provider would have sent for it before the headers. */
export interface StreamError {
  readonly status: number;
  readonly error: unknown;
}

/** `content` is any event that is not known to be something else, and ends the inspection. */
export type EventKind = "preamble" | "content" | StreamError;

/** Classifies the parsed JSON of one event. */
export type EventClassifier = (event: unknown) => EventKind;

export const MAX_PREAMBLE_BYTES = 2 ** 20;

/**
 * Reads a stream up to its first event that is not preamble. A preamble that is too long or cannot be parsed counts as
 * content. It returns `preamble` if the stream ends first, and rejects if a read does.
 */
export async function readPreamble(reader: BodyReader, classifyEvent: EventClassifier): Promise<EventKind> {
  const scanner = new PreambleScanner(classifyEvent);
  for (let byteCount = 0; byteCount <= MAX_PREAMBLE_BYTES;) {
    const { value } = await reader.read();
    if (!value) return scanner.end();
    const kind = scanner.feed(value.subarray(0, MAX_PREAMBLE_BYTES - byteCount));
    if (kind !== "preamble") return kind;
    byteCount += value.byteLength;
  }
  return "content";
}

class PreambleScanner {
  readonly #classifyEvent: EventClassifier;
  /** It throws on a compressed body, which an undici dispatcher sees undecoded. */
  readonly #decoder = new TextDecoder("utf-8", { fatal: true });
  readonly #parser = createParser({
    onEvent: ({ data }) => data && this.#kind === "preamble" && this.#classify(parseJson(data)),
    onError: () => this.#classify(undefined),
  });
  #kind: EventKind = "preamble";
  /** The text that has not been parsed. The parser gets whole lines, since it skips a partial invalid one silently. */
  #pendingText = "";
  /** Gemini sends an error as JSON at the start of a line, with no `data:` prefix. */
  #isBareJson = false;

  constructor(classifyEvent: EventClassifier) {
    this.#classifyEvent = classifyEvent;
  }

  feed(chunk: Uint8Array): EventKind {
    let text: string;
    try {
      text = this.#decoder.decode(chunk, { stream: true });
    } catch {
      return "content";
    }
    const jsonIndex = this.#isBareJson ? 0 : text.search(this.#pendingText ? /(?<=[\r\n])\{/ : /(?<=^|[\r\n])\{/);
    this.#feedLines(jsonIndex < 0 ? text : text.slice(0, jsonIndex));
    if (jsonIndex >= 0) this.#feedJson(text.slice(jsonIndex));
    return this.#kind;
  }

  end(): EventKind {
    if (this.#isBareJson) return "content";
    // SDKs accept a last event that lacks its blank line.
    this.#feedLines("\n\n");
    return this.#kind;
  }

  #feedLines(text: string): void {
    const length = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;
    if (length) this.#parser.feed(this.#pendingText + text.slice(0, length));
    this.#pendingText = length ? text.slice(length) : this.#pendingText + text;
  }

  #feedJson(text: string): void {
    this.#isBareJson = true;
    this.#pendingText += text;
    const event = text.trimEnd().endsWith("}") && parseJson(this.#pendingText);
    if (!event) return;
    this.#classify(event);
    // Other text may follow, and it is not an event stream.
    this.#classify(undefined);
  }

  /** `undefined` is what could not be parsed. */
  #classify(event: unknown): void {
    if (this.#kind === "preamble") this.#kind = event === undefined ? "content" : this.#classifyEvent(event);
  }
}
