import { once } from "node:events";
import { environmentManager, QueryObserver } from "@tanstack/query-core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createApp } from "../../examples/recipes/fastify.ts";
import { queryClient } from "../../examples/recipes/tanstack-query.ts";
import { sendJson, startServer } from "./mock-server.ts";

/** Starts a server that never responds. `pendingResponse` resolves when a request has arrived. */
async function startStalledServer() {
  const { promise: pendingResponse, resolve } = Promise.withResolvers();
  return { ...(await startServer(resolve)), pendingResponse };
}

describe("TanStack Query", () => {
  /** Subscribes as a component in a browser does, where TanStack Query retries by default. */
  function observeQuery(url: string) {
    environmentManager.setIsServer(() => false);
    onTestFinished(() => queryClient.clear());
    const { promise: result, resolve } = Promise.withResolvers();
    const observer = new QueryObserver(queryClient, { queryKey: [url] });
    const unsubscribe = observer.subscribe((state) => state.isPending || resolve(state));
    return { result, unsubscribe };
  }

  test("a transient failure never reaches the query", async () => {
    const { url } = await startServer(sendJson(503), sendJson(200, { count: 3 }));
    expect(await observeQuery(url).result).toMatchObject({ data: { count: 3 }, failureCount: 0 });
  });

  test("a persistent 500 is reported after three requests", async () => {
    const { url, received } = await startServer(sendJson(500));
    expect((await observeQuery(url).result).error.message).toBe("500 {}");
    expect(received).toHaveLength(3);
  });

  test("unsubscribing aborts the request", async () => {
    const { url, pendingResponse } = await startStalledServer();
    const { unsubscribe } = observeQuery(url);
    const response = await pendingResponse;
    unsubscribe();
    await vi.waitUntil(() => response.closed, { interval: 5, timeout: 5000 });
  });
});

describe("a Fastify service", () => {
  async function startApp(inventoryUrl: string) {
    const app = createApp(inventoryUrl);
    onTestFinished(() => {
      app.server.closeAllConnections();
      return app.close();
    });
    return { app, origin: await app.listen({ host: "127.0.0.1", port: 0 }) };
  }

  test("retries its dependency, and passes the id as text", async () => {
    const { url, received } = await startServer(sendJson(503), sendJson(200, { count: 3 }));
    const { origin } = await startApp(url);
    expect(await (await fetch(`${origin}/stock/a%26b`)).json()).toEqual({ count: 3 });
    expect(received.map(({ url }) => url)).toEqual(["/stock?id=a%26b", "/stock?id=a%26b"]);
  });

  test.each([
    ["is down", sendJson(503), 3],
    ["asks for a long wait", sendJson(429, {}, { "retry-after": "60" }), 1],
  ])("returns 502 promptly if its dependency %s", async (_, handler, requestCount) => {
    const { url, received } = await startServer(handler);
    const { origin } = await startApp(url);
    expect((await fetch(`${origin}/stock/7`)).status).toBe(502);
    expect(received).toHaveLength(requestCount);
  });

  test("aborts the call when its own caller disconnects", async () => {
    const { url, pendingResponse } = await startStalledServer();
    const { origin } = await startApp(url);
    const controller = new AbortController();
    fetch(`${origin}/stock/7`, { signal: controller.signal }).catch(() => {});
    const response = await pendingResponse;
    controller.abort();
    await vi.waitUntil(() => response.closed, { interval: 5, timeout: 5000 });
  });

  test("stops retrying when it closes", async () => {
    const { url, received, pendingResponse } = await startStalledServer();
    const { app, origin } = await startApp(url);
    const status = fetch(`${origin}/stock/7`).then(({ status }) => status);
    const response = await pendingResponse;
    void app.close();
    await once(response.writeHead(503, { "retry-after": "1" }).end(), "finish");
    expect(await status).toBe(502);
    expect(received).toHaveLength(1);
  });
});
