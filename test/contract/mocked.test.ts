import { HttpResponse, http } from "msw";
import { setupServer } from "msw/node";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { adapters, getStatus, readText } from "../support/adapters.ts";

const URL = "https://api.test/v1/items";
const server = setupServer();
beforeAll(() => server.listen({ onUnhandledFrame: "error" }));
afterEach(() => server.resetHandlers());
afterAll(() => server.close());

/** Responds with each of `responses` in order, and returns the times of the requests. */
function mockResponses(...responses) {
  const times = [];
  server.use(http.get(URL, () => responses[times.push(Date.now()) - 1]));
  return times;
}
const createFailure = (status, headers = {}) => new HttpResponse("failed", { status, headers });

// msw does not intercept undici's dispatchers.
describe.each(adapters.filter(({ isDispatcher }) => !isDispatcher))("$name under msw", ({ client }) => {
  test("retries transient 5xx", async () => {
    const times = mockResponses(createFailure(500), createFailure(503), HttpResponse.text("done"));
    expect([await readText(client().send(URL)), times.length]).toEqual(["done", 3]);
  });

  test("gives the last failure when they do not stop", async () => {
    mockResponses(createFailure(500), createFailure(502), createFailure(504));
    expect(await getStatus(client().send(URL))).toBe(504);
  });

  test("retries a network error that has no code", async () => {
    mockResponses(HttpResponse.error(), HttpResponse.text("done"));
    expect(await readText(client().send(URL))).toBe("done");
  });

  test("waits for Retry-After once, on fake timers", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date", "performance"] });
    onTestFinished(() => vi.useRealTimers());
    const times = mockResponses(createFailure(503, { "retry-after": "100" }), HttpResponse.text("done"));
    const { send, getEvents } = client();
    const call = readText(send(URL));
    while (times.length < 2) {
      await new Promise(setImmediate);
      await vi.advanceTimersByTimeAsync(getEvents("retry").length && Date.now() - times[0] < 101_000 ? 500 : 1);
    }
    expect(await call).toBe("done");
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(100_000);
    expect(times[1] - times[0]).toBeLessThan(150_000);
  });
});
