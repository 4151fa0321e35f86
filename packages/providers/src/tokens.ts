import { visitLeaves } from "./json.ts";

/** The approximation that the providers document. */
const CHARACTERS_PER_TOKEN = 4;
/** An image is charged by its dimensions, and an encrypted field by its plaintext, not by the length of their base64. */
const MAX_BINARY_TOKENS = 1000;
/** Anthropic documents 1,500 to 3,000 tokens a page: its text and an image of it. */
const TOKENS_PER_PDF_PAGE = 2250;
/** A page is assumed to be 45 kB. Pages are not rounded up, since quota headers can correct only a constant factor. */
const BASE64_LENGTH_PER_PDF_PAGE = 60_000;

const BASE64 = /^(data:[^,]{0,100};base64,|[\w+/-]{256})/;
/** "%PDF" in base64. */
const PDF = /^(data:[^,]{0,100};base64,)?JVBER/;
/** Array elements and these properties are tokenized as text, even if they look like base64. */
const TEXT_KEY = /^(|text|content|output|arguments|thinking|description)$/;

/** Estimates the input tokens in any JSON value of a prompt. */
export function estimateTokens(prompt: unknown, tokensPerPdfPage = TOKENS_PER_PDF_PAGE): number {
  let tokenCount = 0;
  visitLeaves(prompt, (value, key) => {
    tokenCount += key.length / CHARACTERS_PER_TOKEN;
    // A prompt may be an array of token ids.
    if (typeof value === "number") tokenCount++;
    if (typeof value !== "string") return;

    const textTokens = value.length / CHARACTERS_PER_TOKEN;
    if (TEXT_KEY.test(key) || !BASE64.test(value)) tokenCount += textTokens;
    else if (PDF.test(value)) tokenCount += (value.length / BASE64_LENGTH_PER_PDF_PAGE) * tokensPerPdfPage;
    else tokenCount += Math.min(textTokens, MAX_BINARY_TOKENS);
  });
  return Math.ceil(tokenCount);
}
