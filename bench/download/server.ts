// Serves one large file with Range support, generated as it is sent, and disconnects at chosen offsets.
import { createHash, randomBytes } from "node:crypto";
import { createServer } from "node:http";
import { listenOnLoopback } from "../lib/loopback.ts";

/** The file repeats this block. Its length is prime, so a chunk joined at a wrong offset changes the hash. */
const BLOCK = randomBytes(1_048_573);

function* generateChunks(from: number, until: number): Generator<Buffer> {
  for (let at = from; at < until;) {
    const offset = at % BLOCK.length;
    const chunk = BLOCK.subarray(offset, offset + until - at);
    at += chunk.length;
    yield chunk;
  }
}

export function computeHash(size: number): string {
  const hash = createHash("sha256");
  for (const chunk of generateChunks(0, size)) hash.update(chunk);
  return hash.digest("hex");
}

let disconnectCount = 0;
export const getDisconnectCount = () => disconnectCount;

/** The disconnects are evenly spaced, and each occurs once. */
export function listen(size: number, disconnects: number): Promise<string> {
  const server = createServer(async ({ headers }, response) => {
    const from = Number(/^bytes=(\d+)-$/.exec(headers.range ?? "")?.[1] ?? 0);
    const until = Math.floor((size * (disconnectCount + 1)) / (disconnects + 1));
    if (from) response.setHeader("content-range", `bytes ${from}-${size - 1}/${size}`);
    response.writeHead(from ? 206 : 200, { "accept-ranges": "bytes", "content-length": size - from, etag: '"1"' });
    for (const chunk of generateChunks(from, until)) await new Promise((written) => response.write(chunk, written));
    if (until === size) return void response.end();
    disconnectCount++;
    response.destroy();
  });
  return listenOnLoopback(server);
}
