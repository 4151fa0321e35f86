import { createBackoffFetch } from "backoff-fetch";
import { createPool } from "backoff-fetch/pool";
import { expect, test } from "vitest";

const baseUrl = "https://a.test/v1";
const fetch = async () => new Response();

test.each([
  [[], "endpoints must be an array of at least one endpoint"],
  [{ baseUrl }, "endpoints must be an array"],
  [[baseUrl], "endpoints[0] must be an object with a baseUrl"],
  [[{}], "endpoints[0].baseUrl must be an absolute HTTP or HTTPS URL"],
  [[{ baseUrl }, { baseUrl: "b.test/v1" }], "endpoints[1].baseUrl must be"],
  [[{ baseUrl: "localhost:8080" }], "endpoints[0].baseUrl must be"],
  [[{ baseUrl, baseURL: baseUrl }], "Unknown option endpoints[0].baseURL"],
  [[{ baseUrl, fallback: "yes" }], "endpoints[0].fallback must be true or false"],
  [[{ baseUrl, limit: { max: 5 } }], "limit.per must be"],
  [
    [{ baseUrl, headers: { "api-key": undefined } }],
    'endpoints[0].headers has a missing or invalid value for "api-key"',
  ],
  [Array(2).fill({ baseUrl, name: "east" }), 'endpoints[1].name must be unique, but is "east"'],
])("createPool rejects %j", (endpoints, message) => {
  expect(() => createPool(endpoints)).toThrow(message);
});

test.each([
  { baseUrl: "https://user:hunter2@a.test" },
  { baseUrl: "a.test/?key=hunter2" },
  { baseUrl, headers: "Bearer hunter2" },
  { baseUrl, headers: { authorization: "hunter2\nsecond line" } },
])("the error for %j does not quote the credential", (endpoint) => {
  expect(() => createPool([endpoint])).toThrow(/^endpoints\[0\](?!.*hunter2)/s);
});

test("an endpoint's default name is its host, and never contains its path", async () => {
  const pool = createPool([{ baseUrl }, { baseUrl: "https://a.test/secret" }, { baseUrl: "http://b.test:81" }]);
  const client = createBackoffFetch({ fetch, pool });
  await client(baseUrl);
  expect(client.stats().scopes.map(({ endpoint }) => endpoint)).toEqual(["a.test", "a.test#1", "b.test:81"]);
});

test("pool must be the result of createPool", () => {
  expect(() => createBackoffFetch({ pool: [{ baseUrl }] })).toThrow("pool must be the result of createPool");
});

test("endpoint must name an endpoint of a pool", async () => {
  const init = { backoff: { endpoint: "west" } };
  const client = createBackoffFetch({ fetch, pool: createPool([{ baseUrl, name: "east" }]) });
  await expect(client(baseUrl, init)).rejects.toThrow('endpoint must be one of east, but is "west"');
  await expect(createBackoffFetch({ fetch })(baseUrl, init)).rejects.toThrow("endpoint needs the option pool");
  expect(client.stats()).toMatchObject({ waiting: 0, inFlight: 0 });
});
