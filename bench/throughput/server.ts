import { createServer } from "node:http";
import { listenOnLoopback } from "../lib/loopback.ts";

/** Responds to every request with `size` bytes. */
export function listen(size: number): Promise<string> {
  const body = Buffer.alloc(size, "x");
  return listenOnLoopback(createServer((_request, response) => response.end(body)));
}
