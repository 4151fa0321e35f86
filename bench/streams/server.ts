// Answers every request with a stream of Anthropic's preamble and one token.
import { createServer } from "node:http";
import { listenOnLoopback } from "../lib/loopback.ts";

const STREAM = [
  { type: "message_start", message: { id: "message", role: "assistant", content: [], usage: { input_tokens: 10 } } },
  { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
  { type: "ping" },
  { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "Hello" } },
]
  .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
  .join("");

export function listen(): Promise<string> {
  const server = createServer((request, response) => {
    request.resume().on("end", () => response.writeHead(200, { "content-type": "text/event-stream" }).end(STREAM));
  });
  return listenOnLoopback(server);
}
