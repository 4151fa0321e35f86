import { createGraphQLClient } from "@shopify/graphql-client";
import { shopify } from "backoff-fetch/providers";
import { expect, test } from "vitest";
import { createClient, matchRetryAfter, resetConnection, sendJson, startServer } from "./support.ts";

const data = { productCreate: { userErrors: [] } };
const errors = [{ message: "Throttled", extensions: { code: "THROTTLED" } }];
const createThrottled = (requestedQueryCost, restoreRate = 50) =>
  sendJson(200, {
    errors,
    extensions: {
      cost: { requestedQueryCost, throttleStatus: { maximumAvailable: 1000, currentlyAvailable: 100, restoreRate } },
    },
  });

async function sendMutation(...responders) {
  const { url, received } = await startServer(...responders);
  const { fetch, retries } = createClient(shopify, { retries: 2 });
  const client = createGraphQLClient({
    url: `${url}/admin/api/2026-10/graphql.json`,
    headers: { "Content-Type": "application/json", "X-Shopify-Access-Token": "fake" },
    customFetchApi: fetch,
  });
  return { result: await client.request("mutation { productCreate { userErrors { field } } }"), received, retries };
}

test("a throttled mutation waits until the bucket has its cost available", async () => {
  const { result, retries } = await sendMutation(createThrottled(400), sendJson(200, { data }));
  expect(result.data).toEqual(data);
  expect(retries).toEqual(matchRetryAfter(6000));
});

test.each([
  ["no cost", sendJson(200, { errors })],
  ["a rate of 0", createThrottled(400, 0)],
])("a throttled result with %s is retried on the schedule", async (_, respond) => {
  const { result, retries } = await sendMutation(respond, sendJson(200, { data }));
  expect(result.data).toEqual(data);
  expect(retries).toEqual([{ reason: "rate-limit", delay: 1 }]);
});

test("when its retries are exhausted, the client reads the last rejection", async () => {
  const { result, received } = await sendMutation(createThrottled(101));
  expect(result.errors.graphQLErrors).toEqual(errors);
  expect(received).toHaveLength(3);
});

test.each([
  ["a 502", sendJson(502)],
  ["a connection reset", resetConnection],
  ["a cost above the bucket's capacity", createThrottled(1001)],
  ["a throttle beside data", sendJson(200, { data, errors })],
  [
    "a throttle with another error",
    sendJson(200, { errors: [...errors, { extensions: { code: "INTERNAL_SERVER_ERROR" } }] }),
  ],
])("a mutation is not retried after %s", async (_, respond) => {
  const { result, received } = await sendMutation(respond, sendJson(200, { data }));
  expect(result.errors).toBeDefined();
  expect(received).toHaveLength(1);
});
