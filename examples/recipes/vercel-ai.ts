import { createOpenAI, type OpenAIProviderSettings } from "@ai-sdk/openai";
import { generateText } from "ai";
import { createBackoffFetch } from "backoff-fetch";
import { openai } from "backoff-fetch/providers";

export function createTextGenerator(
  model: string,
  settings?: OpenAIProviderSettings,
): (prompt: string) => Promise<string> {
  const provider = createOpenAI({ ...settings, fetch: createBackoffFetch(openai()) });
  return async (prompt) => (await generateText({ model: provider.chat(model), prompt, maxRetries: 0 })).text;
}
