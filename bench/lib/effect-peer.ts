// Effect's `HttpClient.withRateLimiter`, which learns a limit from response headers.
import { Effect, Schedule, Scheduler } from "effect";
import { FetchHttpClient, HttpClient, HttpClientRequest } from "effect/http";
import { RateLimiter } from "effect/persistence";
import type { ClientFactory } from "../../simulation/client-factory.ts";
import { MAX_RETRIES } from "../../simulation/plain-retries.ts";

/** It requires an initial limit. This is the highest rate that the sweep draws. */
const INITIAL_LIMIT = { limit: 200, window: "1 second" } as const;

const createHttpClient = Effect.gen(function* () {
  const limiter = yield* RateLimiter.make;
  return (yield* HttpClient.HttpClient).pipe(
    // By default it retries a 429 indefinitely, which never ends where rejections count toward the limit.
    HttpClient.withRateLimiter({ limiter, key: "origin", times: MAX_RETRIES, ...INITIAL_LIMIT }),
    // The limiter retries only a 429, and at once unless it has a `Retry-After`. This adds backoff, and retries a 503.
    HttpClient.retryTransient({ times: MAX_RETRIES, schedule: Schedule.jittered(Schedule.exponential("100 millis")) }),
  );
}).pipe(Effect.provide([RateLimiter.layerStoreMemory, FetchHttpClient.layer]));

export const effectRateLimiter: ClientFactory = (transport) => {
  // The default scheduler yields with `setImmediate`, during which virtual time would advance.
  const scheduler = new Scheduler.MixedScheduler("sync");
  const client = Effect.runSync(createHttpClient);
  return async (url, { method = "GET", body } = {}) => {
    const request = HttpClientRequest.make(method as "GET" | "POST")(url);
    const response = await Effect.runPromise(
      client
        .execute(body ? HttpClientRequest.bodyText(request, String(body)) : request)
        .pipe(Effect.provideService(FetchHttpClient.Fetch, transport), Effect.withTracerEnabled(false)),
      { scheduler },
    );
    return new Response(null, { status: response.status });
  };
};
