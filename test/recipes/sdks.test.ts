import { APICallError } from "ai";
import { describe, expect, test } from "vitest";
import { createStripe } from "../../examples/recipes/stripe.ts";
import { createTextGenerator } from "../../examples/recipes/vercel-ai.ts";
import { sendJson, startServer, resetConnection } from "./mock-server.ts";

describe("Stripe's SDK", () => {
  const createClient = (url: string) =>
    createStripe("sk_test_fake", { protocol: "http", host: "127.0.0.1", port: new URL(url).port, telemetry: false });
  const sendError = (status: number, headers = {}) => sendJson(status, { error: { type: "api_error" } }, headers);

  test("a POST keeps the SDK's key and its payload through a 429, a lost response and a 409", async () => {
    const { url, received } = await startServer(
      sendError(429),
      resetConnection,
      sendError(409),
      sendJson(200, { id: "cus_1" }),
    );

    expect(await createClient(url).customers.create({ name: "Test" })).toMatchObject({ id: "cus_1" });

    const key = received[0]!.headers["idempotency-key"];
    expect(key).toMatch(/\w{8}/);
    expect(received.map(({ headers, body }) => [headers["idempotency-key"], String(body)])).toEqual(
      Array(4).fill([key, "name=Test"]),
    );
  });

  test("Stripe-Should-Retry overrides the status in both directions", async () => {
    const createHeaders = (value: string) => ({ "stripe-should-retry": value });
    const { url, received } = await startServer(
      sendError(400, createHeaders("true")),
      sendError(500, createHeaders("false")),
    );
    await expect(createClient(url).customers.create()).rejects.toMatchObject({
      type: "StripeAPIError",
      statusCode: 500,
    });
    expect(received).toHaveLength(2);
  });
});

describe("Vercel's ai", () => {
  const createClient = (baseURL: string) => createTextGenerator("gpt-test", { baseURL, apiKey: "fake" });

  test("a prompt succeeds after a 429 and a 500", async () => {
    const sendCompletion = sendJson(200, {
      choices: [{ index: 0, message: { content: "Hello" }, finish_reason: "stop" }],
    });
    const { url } = await startServer(
      sendJson(429, { error: { message: "Please try again in 20ms." } }),
      sendJson(500),
      sendCompletion,
    );
    expect(await createClient(url)("Hi")).toBe("Hello");
  });

  test("an exhausted quota costs one request, and gives the SDK's own error", async () => {
    const { url, received } = await startServer(
      sendJson(429, { error: { message: "No credit", code: "insufficient_quota" } }),
    );
    await expect(createClient(url)("Hi")).rejects.toSatisfy((error) => APICallError.isInstance(error));
    expect(received).toHaveLength(1);
  });
});
