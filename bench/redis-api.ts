// The rate-limited server of the Redis benchmark. It sends `Retry-After` in whole seconds and no quota headers.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Limit } from "backoff-fetch/core";

export const PER_SECOND = 100;
const BUCKET_SIZE = 50;

export interface Limiter {
  readonly name: string;
  /** How a user would declare it. */
  readonly limit: Limit;
  /** The minimum milliseconds in which it accepts a total cost of `total`. */
  getIdealTime(total: number): number;
  /** Returns a function that accepts or rejects a request. `time` counts from the first request. */
  createFilter(): (time: number, cost: number) => boolean;
}

export const BUCKET: Limiter = {
  name: "bucket",
  limit: { max: PER_SECOND, per: 1000, burst: BUCKET_SIZE },
  getIdealTime: (total) => ((total - BUCKET_SIZE) / PER_SECOND) * 1000,
  createFilter() {
    let [tokens, filledAt] = [BUCKET_SIZE, 0];
    return (time, cost) => {
      tokens = Math.min(BUCKET_SIZE, tokens + ((time - filledAt) * PER_SECOND) / 1000);
      filledAt = time;
      return tokens >= cost && (tokens -= cost) >= 0;
    };
  },
};

export const WINDOW: Limiter = {
  name: "sliding window",
  limit: { max: PER_SECOND, per: 1000 },
  getIdealTime: (total) => (Math.ceil(total / PER_SECOND) - 1) * 1000,
  createFilter() {
    /** One timestamp for each unit of cost. */
    let times: number[] = [];
    return (time, cost) => {
      times = times.filter((earlier) => earlier > time - 1000);
      return times.length + cost <= PER_SECOND && !!times.push(...Array<number>(cost).fill(time));
    };
  },
};

export async function startApi(limiter: Limiter) {
  const acceptRequest = limiter.createFilter();
  const stats = { rejectedCount: 0, lastAcceptedAt: 0 };
  let startedAt: number | undefined;
  const server = createServer((request, response) => {
    const now = performance.now();
    const time = now - (startedAt ??= now);
    const isAccepted = acceptRequest(time, Number(request.headers.cost));
    if (isAccepted) stats.lastAcceptedAt = time;
    else stats.rejectedCount++;
    response.writeHead(isAccepted ? 200 : 429, isAccepted ? {} : { "retry-after": "1" }).end();
  });
  server.keepAliveTimeout = 60_000;
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/items`,
    stats,
    close: () => server.close().closeAllConnections(),
  };
}
