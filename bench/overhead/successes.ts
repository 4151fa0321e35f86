// The time that each layer adds to a call that succeeds at once.
import axios, { type AxiosAdapter } from "axios";
import axiosRetry from "axios-retry";
import { createBackoffFetch } from "backoff-fetch";
import { backoffAxios } from "backoff-fetch/axios";
import { createRetrier, retry } from "backoff-fetch/core";
import { backoffPlugin } from "backoff-fetch/ky";
import { createBackoffFetch as createLiteFetch } from "backoff-fetch/lite";
import { backoffInterceptor } from "backoff-fetch/undici";
import * as cockatiel from "cockatiel";
import { backOff } from "exponential-backoff";
import fetchRetry from "fetch-retry";
import ky from "ky";
import { createFetch } from "ofetch";
import pRetry from "p-retry";
import { interceptors } from "undici";
import { PRODUCT_NAME } from "../lib/report.ts";
import { plainFetch, quotaFetch, succeed, through } from "./hosts.ts";
import { type Added, added, type Job } from "./timing.ts";

const policy = cockatiel.retry(cockatiel.handleAll, { maxAttempts: 8, backoff: new cockatiel.ExponentialBackoff() });

function work(ours: Job): Added {
  return added(succeed, {
    [PRODUCT_NAME]: ours,
    cockatiel: () => policy.execute(succeed),
    "p-retry": () => pRetry(succeed),
    "exponential-backoff": () => backOff(succeed),
  });
}

export function retrier(): Added {
  const retrier = createRetrier();
  return work(() => retrier.run(succeed));
}

export const loneRetry = (): Added => work(() => retry(succeed));

export type Variant = "plain" | "lite" | "quotas" | "signal" | "timeout" | "credential";

export function fetchCall(variant: Variant): Added {
  const fetch = variant === "quotas" ? quotaFetch : plainFetch;
  const timeout = variant === "timeout" ? 10_000 : undefined;
  const init = {
    plain: undefined,
    lite: undefined,
    quotas: undefined,
    timeout: undefined,
    signal: { signal: new AbortController().signal },
    credential: { headers: { accept: "application/json", authorization: "Bearer 0123456789abcdef", "x-api-key": "k" } },
  }[variant];
  const createClient = variant === "lite" ? createLiteFetch : createBackoffFetch;
  const ours = createClient({ fetch, attemptTimeout: timeout });
  const retrying = fetchRetry(fetch, { retryOn: [503] });
  const ofetch = createFetch({ fetch, defaults: { timeout } });
  const kyClient = ky.create({ fetch, timeout: timeout ?? false });
  return added((url) => fetch(url, init), {
    [PRODUCT_NAME]: (url) => ours(url, init),
    // It has no timeout.
    ...(!timeout && { "fetch-retry": (url: string) => retrying(url, init) }),
    ofetch: (url) => ofetch.raw(url, init),
    ky: (url) => kyClient(url, init),
  });
}

/** A client that has just met one 503, against one that has met none. */
export async function afterFailure(): Added {
  let fetch: typeof plainFetch = async () => {
    fetch = plainFetch;
    return new Response(null, { status: 503 });
  };
  const make = () => createBackoffFetch({ fetch: (url, init) => fetch(url, init) });
  const [troubled, plain] = [make(), make()];
  await troubled("https://api.test/v1/items/0?page=2");
  return added(plainFetch, { [PRODUCT_NAME]: troubled, plain });
}

export function kyCall(): Added {
  const plain = ky.create({ fetch: plainFetch });
  const extended = plain.extend(backoffPlugin());
  return added(plainFetch, { [PRODUCT_NAME]: (url) => extended(url), ky: (url) => plain(url) });
}

export function axiosCall(): Added {
  const headers = { "content-length": "2", etag: '"1"' };
  const adapter: AxiosAdapter = async (config) => ({ status: 200, statusText: "OK", headers, data: "ok", config });
  const [ours, theirs] = [axios.create({ adapter }), axios.create({ adapter })];
  backoffAxios(ours);
  axiosRetry(theirs);
  return added(succeed, {
    [PRODUCT_NAME]: (url) => ours.get(url),
    "axios-retry": (url) => theirs.get(url),
  });
}

export function dispatch(): Added {
  const bare = through((next) => next);
  return added(bare, { [PRODUCT_NAME]: through(backoffInterceptor()), "undici retry": through(interceptors.retry()) });
}
