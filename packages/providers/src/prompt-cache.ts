import { getArray, getValue, visitLeaves } from "./json.ts";
import { hashText } from "./scope.ts";
import { estimateTokens } from "./tokens.ts";

/** Anthropic's default cache lifetime, and the shortest prefix that it caches. */
const TTL_MS = 300_000;
const MIN_CACHED_TOKENS = 1024;
/**
 * A call is estimated before it is queued. If a batch cycles through many prefixes, each expires on the server before
 * its next use is sent, so only the most recently used count as cached.
 */
const MAX_ENTRIES = 16;
/** A string is identified by its length and this many characters from each end, so that a large one costs no more. */
const SAMPLE_LENGTH = 64;

/** A prompt up to the end of one block. */
interface Prefix {
  hash: string;
  tokenCount: number;
  isBreakpoint: boolean;
}

/** Predicts Anthropic's prompt cache, whose writes count toward the input token limit and whose reads do not. */
export class PromptCache {
  /** By prefix hash, least recently used first. */
  readonly #entries = new Map<string, { writerHash: string; usedAt: number }>();

  /** Estimates the input tokens of a Messages request that are not cache reads, and records its cache writes. */
  estimateUncachedTokens(scope: string, body: unknown): number {
    const blocks = listBlocks(body);
    // A top-level `cache_control` is a breakpoint on the last block.
    const breakpointIndex = hasCacheControl(body) ? blocks.length - 1 : blocks.findLastIndex(hasCacheControl);
    if (breakpointIndex < 0) return estimateTokens(blocks);

    const prefixes = listPrefixes(scope, blocks);
    prefixes[breakpointIndex]!.isBreakpoint = true;
    const prompt = prefixes.at(-1)!;
    const cacheable = prefixes
      .slice(0, breakpointIndex + 1)
      .filter(({ tokenCount }) => tokenCount >= MIN_CACHED_TOKENS);
    const longestHit = cacheable.findLast(({ hash }) => this.#isReadable(hash, prompt.hash));
    for (const { hash, isBreakpoint } of cacheable) if (isBreakpoint) this.#recordUse(hash, prompt.hash);
    return prompt.tokenCount - (longestHit?.tokenCount ?? 0);
  }

  /** One call may be estimated again, after a hook, and must not then read its own write. */
  #isReadable(hash: string, promptHash: string): boolean {
    const entry = this.#entries.get(hash);
    return !!entry && entry.writerHash !== promptHash && Date.now() - entry.usedAt < TTL_MS;
  }

  #recordUse(hash: string, promptHash: string): void {
    const writerHash = this.#isReadable(hash, promptHash) ? this.#entries.get(hash)!.writerHash : promptHash;
    this.#entries.delete(hash);
    this.#entries.set(hash, { writerHash, usedAt: Date.now() });
    if (this.#entries.size > MAX_ENTRIES) this.#entries.delete(this.#entries.keys().next().value!);
  }
}

const hasCacheControl = (value: unknown): boolean => !!getValue(value, "cache_control");

/** Lists a prompt's blocks in the order in which the server caches them. A string is shorthand for one text block. */
function listBlocks(body: unknown): unknown[] {
  const contents = getArray(body, "messages").map((message) => getValue(message, "content"));
  return [getValue(body, "tools"), getValue(body, "system"), ...contents].flatMap((content) =>
    typeof content === "string" ? { type: "text", text: content } : (content ?? []),
  );
}

function listPrefixes(scope: string, blocks: unknown[]): Prefix[] {
  let hash = scope;
  let tokenCount = 0;
  return blocks.map((block) => {
    // A conversation moves its breakpoint with each turn, which does not invalidate the cache.
    const { cache_control: _cacheControl, ...content } = Object(block) as Record<string, unknown>;
    hash = hashText(hash + sampleContent(content));
    tokenCount += estimateTokens(content);
    return { hash, tokenCount, isBreakpoint: hasCacheControl(block) };
  });
}

function sampleContent(content: object): string {
  const samples: string[] = [];
  visitLeaves(content, (value) => {
    const text = String(value);
    samples.push(text.length + text.slice(0, SAMPLE_LENGTH) + text.slice(SAMPLE_LENGTH).slice(-SAMPLE_LENGTH));
  });
  // The order of properties does not affect the cache.
  return samples.sort().join();
}
