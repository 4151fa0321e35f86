import { once } from "node:events";
import type { Server } from "node:http";
import type { Controls } from "backoff-fetch";

export async function serveUntilStopped(server: Server, client: Controls, gracePeriodMs = 10_000): Promise<void> {
  await once(process, "SIGTERM");
  await Promise.all([once(server.close(), "close"), client.close(gracePeriodMs)]);
}
