import { randomBytes } from "node:crypto";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { inVirtualTime, sleep } from "../../simulation/clock.ts";
import { headerFormats } from "../../simulation/header-formats.ts";
import { createTokenBucket } from "../../simulation/limiters.ts";
import { drawLatency, createNetwork, ORIGIN } from "../../simulation/network.ts";
import { createPayment } from "../../examples/recipes/payment.ts";
import { followStream } from "../../examples/recipes/reconnect.ts";
import { createAuthorizedFetch } from "../../examples/recipes/token.ts";
import { uploadFile } from "../../examples/recipes/upload.ts";
import { client } from "../../examples/recipes/wait-in-body.ts";
import { type Handler, sendJson, startServer, resetConnection } from "./mock-server.ts";

test("a payment keeps its key through a lost response and a 409", async () => {
  const { url, received } = await startServer(resetConnection, sendJson(409), sendJson(201));

  const response = await createPayment(url, { id: "42", cents: 1999 });

  expect(response.status).toBe(201);
  expect(received.map(({ headers }) => headers["idempotency-key"])).toEqual(["pay-42", "pay-42", "pay-42"]);
});

describe("refreshing a token", () => {
  const checkToken: Handler = (response, request) =>
    sendJson(request.headers.authorization === "Bearer fresh" ? 200 : 401)(response, request);

  test("calls that are rejected together share one refresh", async () => {
    const { url } = await startServer(checkToken);
    const requestToken = vi.fn(async () => "fresh").mockResolvedValueOnce("expired");
    const fetch = createAuthorizedFetch(requestToken);

    const responses = await Promise.all([fetch(url), fetch(url), fetch(url, { method: "POST", body: "a" })]);

    expect(responses.map(({ status }) => status)).toEqual([200, 200, 200]);
    expect(requestToken).toHaveBeenCalledTimes(2);
  });

  test.each([1, 2, 3])("an expiry while calls are queued costs at most ten 401s (seed %i)", async (seed) => {
    const limiter = createTokenBucket({ perSecond: 10, burst: 10 });
    let tokenCount = 0;
    const { fetch, log } = createNetwork(
      ({ timeMs, getHeader }) => {
        if (timeMs > 10_000 && getHeader("authorization") === "Bearer 1") return { status: 401 };
        const wait = limiter.getWaitMs(timeMs, 1);
        if (!wait) limiter.consume(timeMs, 1, 0);
        return { status: wait ? 429 : 200, headers: headerFormats["retry-after"](wait, () => []) };
      },
      { drawServiceMs: () => drawLatency(100, Math.random) },
    );

    const responses = await inVirtualTime(seed, () => {
      globalThis.fetch = fetch;
      const authorized = createAuthorizedFetch(() => sleep(200).then(() => String(++tokenCount)));
      return Promise.all(Array.from({ length: 300 }, (_, index) => authorized(`${ORIGIN}/items/${index}`)));
    });

    const rejectionCount = log.filter(({ status }) => status === 401).length;
    expect(responses.filter(({ ok }) => !ok)).toEqual([]);
    expect(tokenCount).toBe(2);
    expect(rejectionCount).toBeLessThanOrEqual(10);
  });

  test("a third 401 is final", async () => {
    const { url, received } = await startServer(checkToken);
    expect((await createAuthorizedFetch(async () => "revoked")(url)).status).toBe(401);
    expect(received).toHaveLength(3);
  });

  test("a failed refresh ends its call and not the next", async () => {
    const { url } = await startServer(checkToken);
    const fetch = createAuthorizedFetch(vi.fn(async () => "fresh").mockRejectedValueOnce(new Error("no token")));
    await expect(fetch(url)).rejects.toThrow("no token");
    expect((await fetch(url)).status).toBe(200);
  });
});

test("a wait in the body is honoured, and a body that is not JSON is retried as usual", async () => {
  const sendHtml: Handler = (response) => response.writeHead(429).end("<html>");
  const { url, received } = await startServer(sendJson(429, { retry_after: 0.8 }), sendHtml, sendJson(200));

  expect((await client(url)).status).toBe(200);
  expect(received[1]!.receivedAt - received[0]!.receivedAt).toBeGreaterThanOrEqual(800);
});

test("a file larger than maxBuffer is sent whole on each attempt", async () => {
  const directory = await mkdtemp(join(tmpdir(), "upload-"));
  onTestFinished(() => rm(directory, { recursive: true }));
  const [path, content] = [join(directory, "file"), randomBytes(33 * 2 ** 20)];
  await writeFile(path, content);
  const { url, received } = await startServer(sendJson(503), resetConnection, sendJson(200));

  expect((await uploadFile(url, path)).status).toBe(200);
  expect(received.map(({ body }) => body.equals(content))).toEqual([true, true, true]);
});

test("a reconnect loop backs off while it fails, and resets its delay once text arrives", async () => {
  const { url } = await startServer(resetConnection, sendJson(503), (response) => response.end("news"));
  const controller = new AbortController();
  const [texts, delays]: [string[], number[]] = [[], []];

  const following = followStream(url, {
    signal: controller.signal,
    onText: (text) => texts.push(text),
    onDisconnect: (delay) => delays.push(delay) === 3 && controller.abort(),
  });

  await expect(following).rejects.toMatchObject({ name: "AbortError" });
  expect(texts.join("")).toBe("news");
  expect(delays[1]).toBeGreaterThan(delays[0]!);
  expect(delays[2]).toBeLessThan(delays[1]!);
});
