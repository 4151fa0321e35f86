// The time that declared limits, costs, priorities, a preset and stats add.
import axios, { type AxiosAdapter } from "axios";
import { type BackoffOptions, createBackoffFetch } from "backoff-fetch";
import { backoffAxios } from "backoff-fetch/axios";
import { createRetrier } from "backoff-fetch/core";
import { backoffPlugin } from "backoff-fetch/ky";
import { openai } from "backoff-fetch/providers";
import { backoffInterceptor } from "backoff-fetch/undici";
import ky from "ky";
import { PRODUCT_NAME } from "../lib/report.ts";
import { plainFetch as fetch, succeed, through } from "./hosts.ts";
import { INPUTS, type Input } from "./inputs.ts";
import { type Added, added, type Job } from "./timing.ts";

const ORIGIN = "https://api.test";
const adapter: AxiosAdapter = async (config) => ({ status: 200, statusText: "OK", headers: {}, data: "ok", config });

/** Each posts an input: through our layer if it is given options, and else bare. */
const HOSTS = {
  fetch({ path, ...init }, options) {
    const client = options ? createBackoffFetch({ fetch, ...options }) : fetch;
    return () => client(ORIGIN + path, { method: "POST", ...init });
  },
  ky({ path, ...init }, options) {
    const client = ky.create({ fetch }).extend(options ? backoffPlugin(options) : {});
    return () => client.post(ORIGIN + path, init);
  },
  undici: (input, options) =>
    through(options ? backoffInterceptor(options) : (next) => next, { method: "POST", ...input }),
  axios({ path, body, ...config }, options) {
    // Its own transform would parse the body, and hide all else.
    const instance = axios.create({ adapter, transformRequest: [] });
    if (options) backoffAxios(instance, options);
    return () => instance.post(ORIGIN + path, body, config);
  },
} satisfies Record<string, (input: Input & { backoff?: { priority: number } }, options?: BackoffOptions) => Job>;

/** Neither is ever reached, so no call waits. */
const WINDOW = { max: 1e7, per: 1000 };
const TOKENS = { max: 1e12, per: 1000, burst: 1e12, unit: "tokens" };
const COSTED = { limit: [WINDOW, TOKENS], cost: () => ({ tokens: 100 }) };

export function adapted(name: keyof typeof HOSTS, size: keyof typeof INPUTS): Added {
  const [host, input] = [HOSTS[name], INPUTS[size]];
  return added(host(input, undefined), {
    plain: host(input, {}),
    [`${PRODUCT_NAME} with limit`]: host(input, { limit: WINDOW }),
    [`${PRODUCT_NAME} with cost`]: host(input, COSTED),
    [`${PRODUCT_NAME} with priority`]: host({ ...input, backoff: { priority: 1 } }, COSTED),
    [`${PRODUCT_NAME} with a preset`]: host(input, openai()),
  });
}

export function retrier(): Added {
  const [plain, limited, costed] = [createRetrier(), createRetrier({ limit: WINDOW }), createRetrier(COSTED)];
  const urgent = createRetrier(COSTED);
  return added(succeed, {
    plain: () => plain.run(succeed),
    [`${PRODUCT_NAME} with limit`]: () => limited.run(succeed),
    [`${PRODUCT_NAME} with cost`]: () => costed.run(succeed),
    [`${PRODUCT_NAME} with priority`]: () => urgent.run(succeed, { priority: 1 }),
  });
}

/** The calls are left waiting. */
export function stats(): Added {
  const withLines = (calls: number, lines: number): Job => {
    const client = createBackoffFetch({ fetch, limit: { max: 1, per: 60_000 } });
    for (let call = 0; call < calls; call++) void client(`https://api${call % lines}.test/v1/items/${call}`);
    return async () => client.stats();
  };
  return added(succeed, {
    [`${PRODUCT_NAME} idle`]: withLines(0, 0),
    [`${PRODUCT_NAME} with one line`]: withLines(10_000, 1),
    [`${PRODUCT_NAME} with many`]: withLines(10_000, 100),
  });
}
