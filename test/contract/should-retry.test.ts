// What `shouldRetry` can say beyond yes and no, and timeouts that nobody asked us to retry.
import { describe, expect, test, vi } from "vitest";
import { adapters, POST, getStatus, readText } from "../support/adapters.ts";
import { drop, ok, reply, serve, stall } from "../support/server.ts";

const slowDown = reply(200, {}, "slow down");
const onSlowDown = (retryDecision) => ({
  inspectSuccess: true,
  pacing: false,
  shouldRetry: async ({ response }) => ((await response.text()) === "slow down" ? retryDecision : undefined),
});

describe.each(adapters)("$name", ({ client, isDispatcher }) => {
  test.each([
    ["a 500", reply(500)],
    ["a 400", reply(400)],
    ["an error", drop],
  ])("{ throttled: true } on %s is a rate limit, and repeats a POST", async (_, failure) => {
    const server = await serve(failure, ok);
    const { send, getEvents } = client({ pacing: false, shouldRetry: () => ({ throttled: true, after: 20 }) });
    expect([await readText(send(server.url, POST)), server.bodies()]).toEqual(["done", ["order", "order"]]);
    expect(getEvents("retry")).toMatchObject([
      { reason: "rate-limit", delay: expect.toSatisfy((delay) => delay > 20) },
    ]);
  });

  test.skipIf(isDispatcher)("{ throttled: true } repeats no POST that was redirected", async () => {
    const server = await serve(reply(303, { location: "/result" }), reply(500));
    const { send, getReasons } = client({ shouldRetry: () => ({ throttled: true }) });
    expect([await getStatus(send(server.url, POST)), getReasons("give-up")]).toEqual([500, ["unsafe"]]);
  });

  test("{ after } on a 503 is a rate limit, but repeats no POST", async () => {
    const server = await serve(reply(503), ok, reply(503));
    const { send, getReasons } = client({ pacing: false, shouldRetry: () => ({ after: 1 }) });
    expect([await getStatus(send(server.url)), await getStatus(send(server.url, POST))]).toEqual([200, 503]);
    expect([getReasons("retry"), getReasons("give-up")]).toEqual([["rate-limit"], ["unsafe"]]);
  });

  describe("inspectSuccess", () => {
    test("retries a throttled 200, and leaves the one that it has read whole", async () => {
      const server = await serve(slowDown, ok);
      const { send, getEvents } = client(onSlowDown({ throttled: true }));
      expect(await readText(send(server.url, POST))).toBe("done");
      expect(getEvents("retry")).toMatchObject([{ reason: "rate-limit", status: 200 }]);
    });

    test.each([
      ["the retries are exhausted", {}, 3],
      ["its retry gets no permit", { limit: { max: 1, per: 60_000 }, maxWait: 0 }, 1],
    ])("returns a throttled 200 when %s", async (_, options, sent) => {
      const server = await serve(slowDown);
      const { send } = client({ ...onSlowDown({ throttled: true }), ...options });
      expect([await readText(send(server.url)), server.seen.length]).toEqual(["slow down", sent]);
    });

    test.each([[true], [{ after: 1 }], [{ throttled: false }], [false]])(
      "repeats no POST on %j",
      async (retryDecision) => {
        const server = await serve(slowDown, ok);
        expect(await readText(client(onSlowDown(retryDecision)).send(server.url, POST))).toBe("slow down");
      },
    );

    test("takes { throttled: false } for a success", async () => {
      const server = await serve(slowDown, ok);
      expect(await readText(client(onSlowDown({ throttled: false })).send(server.url))).toBe("slow down");
    });

    test("handles a response that has no body", async () => {
      const server = await serve(reply(204));
      expect(await getStatus(client(onSlowDown(true)).send(server.url))).toBe(204);
    });

    test("does not delay a stream whose headers alone it reads", async () => {
      const server = await serve(stall(200, { "content-type": "text/event-stream" }, "data: 1\n\n"));
      const seen = vi.fn();
      const shouldRetry = ({ response }) => void seen(response.headers.get("content-type"));
      const { body } = await client({ inspectSuccess: true, shouldRetry }).send(server.url);
      const { value } = await body[Symbol.asyncIterator]().next();
      expect([String(Buffer.from(value)), seen.mock.calls]).toEqual(["data: 1\n\n", [["text/event-stream"]]]);
    });
  });
});
