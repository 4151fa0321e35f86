import { createBackoffFetch } from "backoff-fetch";
import { backoffPlugin } from "backoff-fetch/ky";
import { BackoffAgent, backoffInterceptor } from "backoff-fetch/undici";
import { describe, expect, test } from "vitest";
import { adaptersAndLite, getError, POST, getRootCause, getStatus } from "../support/adapters.ts";
import { ok, reply, serve, neverRespond } from "../support/server.ts";

describe.each([
  ["createBackoffFetch", createBackoffFetch],
  ["backoffPlugin", backoffPlugin],
  ["backoffInterceptor", backoffInterceptor],
  ["BackoffAgent", (options) => new BackoffAgent(options)],
])("%s rejects a bad option, with its name, its value and what is allowed", (_, create) => {
  test.each([
    [{ retries: -1 }, /retries must be a whole number.* -1$/],
    [{ methods: "GET" }, /methods must be an array.* "GET"$/],
    [{ methods: ["GET, PUT"] }, /methods must be an array/],
    [{ maxBuffer: 1.5 }, /maxBuffer must be a whole number.* 1.5$/],
    [{ maxWait: Number.NaN }, /maxWait must be a number.* NaN$/],
    [{ attemptTimeout: 0 }, /attemptTimeout must be a number above 0.* 0$/],
    [{ idempotencyKey: "yes" }, /idempotencyKey must be true or false/],
    [{ resume: 1 }, /resume must be true or false.* 1$/],
    [{ scope: "model" }, /scope must be a function/],
    [{ beforeAttempt: {} }, /beforeAttempt must be a function/],
    [{ hedge: { after: -1 } }, /hedge.after must be.* -1$/],
    [{ maxRetries: 3 }, /maxRetries.*3.*Allowed: retries/],
    [null, /must be an object/],
  ])("%j", (options, message) => {
    expect(() => create(options)).toThrow(message);
  });

  test("but never shows what may be a credential", () => {
    expect(() => create({ apiKey: "hunter2" })).toThrow(/^(?!.*hunter2).*apiKey/);
  });
});

// Fetch hands a dispatcher nothing of `init`.
describe.each(adaptersAndLite.filter(({ name }) => name !== "undici under fetch"))(
  "$name takes options for one call",
  ({ client }) => {
    test.each([
      [{ retries: 4 }, 5],
      [{ retries: 0 }, 1],
      [{ retries: undefined }, 3],
      [{ shouldRetry: () => false }, 1],
      [false, 1],
      [true, 3],
    ])("backoff: %j makes %i requests, and the next call is as usual", async (backoff, requests) => {
      const server = await serve(reply(503));
      const { send } = client({ budget: false });
      expect([await getStatus(send(server.url, { backoff })), server.seen.length]).toEqual([503, requests]);
      expect([await getStatus(send(server.url)), server.seen.length]).toEqual([503, requests + 3]);
    });

    test("methods", async () => {
      const server = await serve(reply(503), ok);
      expect(await getStatus(client().send(server.url, { ...POST, backoff: { methods: ["post"] } }))).toBe(200);
    });

    test.each(["attemptTimeout", "totalTimeout"])("%s", async (limit) => {
      const server = await serve(neverRespond);
      const { send } = client({ attemptTimeout: 60_000, totalTimeout: 60_000 });
      expect(getRootCause(await getError(send(server.url, { backoff: { [limit]: 20 } }))).name).toBe("TimeoutError");
    });

    test.each([{ retries: -1 }, { retrys: 1 }, { store: {} }, "off"])("and rejects %j", async (backoff) => {
      const server = await serve(ok);
      await expect(async () => client().send(server.url, { backoff })).rejects.toThrow(/must be|Unknown option/);
      expect(server.seen).toEqual([]);
    });
  },
);
