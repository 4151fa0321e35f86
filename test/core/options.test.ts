import { createBackoffFetch } from "backoff-fetch";
import { createRetrier, retry } from "backoff-fetch/core";
import { expect, it } from "vitest";

const WHOLE = "a whole number, 0 or more, or Infinity";

it.each([
  [{ retries: -1 }, `retries must be ${WHOLE}, but is -1`],
  [{ retries: 1.5 }, `retries must be ${WHOLE}, but is 1.5`],
  [{ retries: "3" }, `retries must be ${WHOLE}, but is "3"`],
  [{ retries: null }, `retries must be ${WHOLE}, but is null`],
  [{ schedule: [1, 2] }, "schedule must be a function, but is [1,2]"],
  [{ attemptTimeout: 0 }, "attemptTimeout must be a number above 0, but is 0"],
  [{ totalTimeout: "5" }, 'totalTimeout must be a number above 0, but is "5"'],
  [{ maxWait: -1 }, "maxWait must be a number, 0 or more, but is -1"],
  [{ maxWait: "1" }, 'maxWait must be a number, 0 or more, but is "1"'],
  [{ budget: {} }, "budget must be true or false, but is of type object"],
  [{ hedge: 50 }, "hedge must be true, false or an object, but is 50"],
  [{ hedge: { after: -1 } }, "hedge.after must be a finite number, 0 or more, but is -1"],
  [{ hedge: { delay: 5 } }, "Unknown option hedge.delay (5). Allowed: after"],
  [{ breaker: { failureRatio: 0 } }, "breaker.failureRatio must be above 0 and at most 1, but is 0"],
  [{ breaker: { failureRatio: 50 } }, "breaker.failureRatio must be above 0 and at most 1, but is 50"],
  [{ breaker: { minimumCalls: 0 } }, "breaker.minimumCalls must be a whole number, 1 or more"],
  [{ concurrency: 0 }, "concurrency must be a whole number, 1 or more"],
  [{ clock: { now() {} } }, "clock must be an object with the methods now, setTimeout, clearTimeout"],
  [{ store: Promise.resolve() }, "store must be an object with the methods read, pause, publish, renewLease"],
  [{ maxRetries: 3 }, "Unknown option maxRetries (3). Allowed: retries, schedule,"],
  [{ toString: 3 }, "Unknown option toString (3)"],
  [{ apiKey: "secret" }, "Unknown option apiKey (a string)"],
  [3, "options must be an object, but is 3"],
  [[], "options must be an object, but is []"],
])("rejects %j wherever options are taken", (options, message) => {
  expect(() => createRetrier(options)).toThrow(message);
  expect(() => createBackoffFetch(options)).toThrow(message);
  // `retry` ignores the options that need a client.
  if (/^(budget|pacing|breaker|concurrency|store)/.test(message)) return;
  expect(() => retry(() => {}, options)).toThrow(message);
});

it.each([
  [{ methods: "POST" }, 'methods must be an array of method names, but is "POST"'],
  [{ methods: ["GET", "PUT,POST"] }, 'but is ["GET","PUT,POST"]'],
  [{ methods: [1] }, "but is [1]"],
  [{ maxBuffer: -1 }, `maxBuffer must be ${WHOLE}`],
  [{ scope: "a" }, "scope must be a function"],
  [{ resume: 1 }, "resume must be true or false"],
])("rejects the HTTP option %j", (options, message) => {
  expect(() => createBackoffFetch(options)).toThrow(message);
});

it("takes undefined as absent, and the ends of each range", async () => {
  const options = {
    retries: undefined,
    unknown: undefined,
    maxWait: 0,
    concurrency: 1,
    hedge: { after: 0 },
    breaker: { failureRatio: 1, cooldown: undefined },
  };
  expect(await createRetrier(options).run(() => 1)).toBe(1);
  expect(await retry(() => 2, { hedge: false, breaker: true, totalTimeout: Infinity })).toBe(2);
});

it("rejects work that is no function, and bad options of one run", () => {
  expect(() => retry(Promise.resolve())).toThrow("work must be a function, but is of type object");
  expect(() => retry()).toThrow("work must be a function");
  expect(() => createRetrier().run()).toThrow("work must be a function");
  expect(() => createRetrier().run(() => {}, { scope: 1 })).toThrow("scope must be a string, but is 1");
  expect(() => retry(() => {}, { signal: new AbortController() })).toThrow("signal must be an AbortSignal");
});

it("rejects an option for one call that belongs to the client", async () => {
  const client = createBackoffFetch({ fetch: async () => new Response() });
  await expect(client("https://api.test", { backoff: { clock: {} } })).rejects.toThrow("Unknown option clock");
});
