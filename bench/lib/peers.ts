// The other clients. A "tuned" one gets 8 jittered, doubling retries, as backoff-fetch has by default.
import { AdaptiveRetryStrategy, StandardRetryStrategy } from "@smithy/util-retry";
import Bottleneck from "bottleneck";
import * as cockatiel from "cockatiel";
import fetchRetry from "fetch-retry";
import ky, { type RetryOptions } from "ky";
import type { ClientFactory, KnownLimit } from "../../simulation/client-factory.ts";
import { countTokens } from "../../simulation/rate-limited-upstream.ts";

/** What AWS's two strategies have in common. */
interface Strategy {
  acquireInitialRetryToken(scope: string): Promise<object>;
  refreshRetryTokenForRetry(token: object, error: { errorType: string; retryAfterHint?: Date }): Promise<object>;
  recordSuccess(token: object): void;
}

const RETRIES = 8;

const isTransient = (response: Response) => response.status === 429 || response.status >= 500;
const getRetryAfterMs = (response: Response | null) => Number(response?.headers.get("retry-after") ?? 0) * 1000;
/** With full jitter, the mean delays are those of backoff-fetch. */
const getMaxDelayMs = (index: number) => 200 * 2 ** index;

const withTimeout = (transport: typeof fetch, timeout: number | undefined): typeof fetch =>
  timeout ? (url, init) => transport(url, { ...init, signal: AbortSignal.timeout(timeout) }) : transport;

function withKy(retry: RetryOptions): ClientFactory {
  return (fetch, { timeout }) =>
    ky.create({ fetch, timeout: timeout ?? false, retry: { retryOnTimeout: true, ...retry } });
}

function withFetchRetry(getMinDelayMs: (response: Response | null) => number): ClientFactory {
  return (transport, { timeout }) =>
    fetchRetry(withTimeout(transport, timeout), {
      retries: RETRIES,
      retryOn: [429, 500, 503],
      retryDelay: (index, _error, response) => getMinDelayMs(response) + getMaxDelayMs(index) * Math.random(),
    });
}

function withCockatiel({ hasBreaker }: { hasBreaker: boolean }): ClientFactory {
  return (transport, { timeout }) => {
    const fetch = withTimeout(transport, timeout);
    const faults = cockatiel.handleAll.orWhenResult((result) => isTransient(result as Response));
    const retry = cockatiel.retry(faults, { maxAttempts: RETRIES, backoff: new cockatiel.ExponentialBackoff() });
    const breaker = { halfOpenAfter: 5000, breaker: new cockatiel.ConsecutiveBreaker(10) };
    const policy = hasBreaker ? cockatiel.wrap(retry, cockatiel.circuitBreaker(faults, breaker)) : retry;
    return (url, init) => policy.execute(() => fetch(url, init));
  };
}

function withAws(createStrategy: () => Strategy): ClientFactory {
  return (transport, { timeout }) => {
    const strategy = createStrategy();
    const fetch = withTimeout(transport, timeout);
    return async (url, init) => {
      // The strategy does the waiting, and throws once its attempts or its quota are exhausted.
      for (let token = await strategy.acquireInitialRetryToken(""); ;) {
        const response = await fetch(url, init).catch(() => new Response(null, { status: 504 }));
        if (!isTransient(response)) {
          strategy.recordSuccess(token);
          return response;
        }
        const wait = getRetryAfterMs(response);
        token = await strategy.refreshRetryTokenForRetry(token, {
          errorType: response.status === 429 ? "THROTTLING" : "TRANSIENT",
          retryAfterHint: wait ? new Date(Date.now() + wait) : undefined,
        });
      }
    };
  };
}

/** Bottleneck polls its reservoir at this interval. */
const HEARTBEAT_MS = 250;
/** Prevents network jitter from moving extra requests into one window. */
const WINDOW_MARGIN = 1.03;

/** The best of its settings for each kind of limit. */
function createBottleneck({ perSecond, burst, windowMs, concurrent }: KnownLimit): Bottleneck {
  if (!perSecond) return new Bottleneck({ maxConcurrent: concurrent ?? null });
  if (windowMs && windowMs <= 1000) return new Bottleneck({ minTime: (WINDOW_MARGIN * 1000) / perSecond });
  if (windowMs) {
    const reservoir = Math.round((perSecond * windowMs) / 1000);
    return new Bottleneck({
      reservoir,
      reservoirRefreshAmount: reservoir,
      reservoirRefreshInterval: windowMs + HEARTBEAT_MS,
    });
  }
  // A reservoir must hold the refill between two polls. Otherwise even spacing is the better setting.
  const amount = (perSecond * HEARTBEAT_MS) / 1000;
  if (!burst || burst < 2 * amount) return new Bottleneck({ minTime: 1000 / perSecond });
  return new Bottleneck({
    reservoir: burst,
    reservoirIncreaseMaximum: burst,
    reservoirIncreaseAmount: amount,
    reservoirIncreaseInterval: HEARTBEAT_MS,
  });
}

/** Bottleneck, given the server's real limits. It retries nothing itself, so fetch-retry goes around it. */
export const configuredBottleneck: ClientFactory = (transport, settings) => {
  const requests = createBottleneck(settings.knownLimits?.requests ?? {});
  const tokens = settings.knownLimits?.tokens && createBottleneck(settings.knownLimits.tokens);
  const paced: typeof fetch = (url, init) => {
    const send = () => requests.schedule(() => transport(url, init));
    return tokens ? tokens.schedule({ weight: countTokens(String(init?.body)) }, send) : send();
  };
  return withFetchRetry(getRetryAfterMs)(paced, settings);
};

export const peers = {
  "no retry": (transport, { timeout }) => withTimeout(transport, timeout),
  ky: withKy({}),
  "ky tuned": withKy({
    limit: RETRIES,
    methods: ["get", "put", "post", "patch"],
    delay: (attempt) => getMaxDelayMs(attempt - 1),
    jitter: true,
  }),
  "fetch-retry tuned": withFetchRetry(() => 0),
  "fetch-retry + Retry-After": withFetchRetry(getRetryAfterMs),
  "cockatiel tuned": withCockatiel({ hasBreaker: false }),
  "cockatiel + breaker": withCockatiel({ hasBreaker: true }),
  "AWS standard": withAws(() => new StandardRetryStrategy(3)),
  "AWS adaptive tuned": withAws(() => new AdaptiveRetryStrategy(async () => RETRIES + 1)),
} satisfies Record<string, ClientFactory>;

/** The peers that retry as often as backoff-fetch, and so the ones to compare it with at a limit. */
export const tunedPeers = Object.fromEntries(Object.entries(peers).filter(([name]) => /tuned|Retry-After/.test(name)));
