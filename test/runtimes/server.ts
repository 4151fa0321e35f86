import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { after } from "node:test";
import type { Arrival, Step } from "./script.ts";

function sendStep(response: ServerResponse, step: Step): void {
  if (step === "stall") return;
  if (step === "reset") return void response.socket?.resetAndDestroy();
  const { status, headers, body = "", ending } = typeof step === "number" ? { status: step } : step;
  response.writeHead(status, headers);
  if (!ending) response.end(body);
  // The delay lets the first part be read, since a browser drops what is unread when a body fails.
  else response.write(body, () => ending === "cut" && setTimeout(() => response.destroy(), 300));
}

/** Starts a loopback server for `files` and for each URL's script, and returns its origin. */
export async function startServer(files: Record<string, string> = {}): Promise<string> {
  const arrivals = new Map<string, Arrival[]>();

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname, searchParams } = new URL(request.url!, "http://127.0.0.1");
    // On a connection that it has used before, a browser repeats a failed request by itself.
    response.setHeader("connection", "close").setHeader("cache-control", "no-store");
    const id = searchParams.get("id");
    if (!id) {
      response.setHeader("content-type", pathname.endsWith(".js") ? "text/javascript" : "text/html");
      return void response.end(files[pathname]);
    }
    const log = arrivals.get(id) ?? [];
    arrivals.set(id, log);
    if (pathname === "/arrivals") return void response.end(JSON.stringify(log));

    const steps: Step[] = JSON.parse(searchParams.get("steps")!);
    const count = log.push({ body: await text(request), headers: request.headers, at: performance.now() });
    sendStep(response, steps[count - 1] ?? steps.at(-1)!);
  }

  const server = createServer((request, response) => void handle(request, response).catch(() => response.destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
