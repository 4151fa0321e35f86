// `beforeAttempt` may send an attempt to another URL.
import { describe, expect, test } from "vitest";
import {
  adaptersAndLite,
  getError,
  createPut,
  getRootCause,
  createStreamedPut,
  readText,
} from "../support/adapters.ts";
import { ok, reply, serve } from "../support/server.ts";

const CREDENTIALS = { Authorization: "Bearer a", cookie: "s=1", "X-Api-Key": "k", "x-auth-request-token": "t" };
const onAttempt = (number, changes) => ({ beforeAttempt: ({ attempt }) => (attempt === number ? changes : undefined) });

describe.each(adaptersAndLite)("$name, with a url from beforeAttempt", ({ client }) => {
  test("replaces the path and the query for later attempts too, and keeps the credentials", async () => {
    const server = await serve(reply(503), reply(503), ok);
    await client(onAttempt(2, { url: "/signed?v=2" })).send(`${server.url}?v=1`, {
      ...createPut("data"),
      headers: CREDENTIALS,
    });
    expect(server.seen.map(({ url }) => url)).toEqual(["/v1/items?v=1", "/signed?v=2", "/signed?v=2"]);
    expect([server.bodies(), server.header("authorization")]).toEqual([
      Array(3).fill("data"),
      Array(3).fill("Bearer a"),
    ]);
  });

  test.each([1, 2])("sends no original credential to another origin, from attempt %i", async (attempt) => {
    const [first, other] = [await serve(reply(503)), await serve(reply(503), ok)];
    const { send } = client(onAttempt(attempt, { url: new URL(other.url), headers: { "api-key": "other" } }));
    expect(await readText(send(first.url, { ...createPut("data"), headers: { ...CREDENTIALS, "x-mine": "1" } }))).toBe(
      "done",
    );
    expect([first.seen.length, other.bodies()]).toEqual([attempt - 1, ["data", "data"]]);
    for (const { method, headers } of other.seen) {
      const host = new URL(other.url).host;
      expect([method, headers]).toMatchObject([
        "PUT",
        { host, "api-key": "other", "x-mine": "1", "content-length": "4" },
      ]);
      expect(Object.keys(CREDENTIALS).filter((name) => name.toLowerCase() in headers)).toEqual([]);
    }
  });

  test("drops a credential that an earlier result added", async () => {
    const [first, other] = [await serve(reply(503)), await serve(ok)];
    const results = [{ headers: { authorization: "first" } }, { url: other.url, headers: { "x-mine": "1" } }];
    await client({ beforeAttempt: ({ attempt }) => results[attempt - 1] }).send(first.url);
    expect([first.header("authorization"), other.header("authorization")]).toEqual([["first"], [undefined]]);
  });

  test("sends a streamed body there", async () => {
    const [first, other] = [await serve(ok), await serve(ok)];
    await client(onAttempt(1, { url: other.url })).send(first.url, createStreamedPut("pay", "load"));
    expect([first.bodies(), other.bodies()]).toEqual([[], ["payload"]]);
  });

  test.each([
    [{ header: { a: "1" } }, /^Unknown option header .*Allowed: url, headers, body in the result of beforeAttempt$/],
    [{ url: "ftp://127.0.0.1/" }, /^url must be an HTTP or HTTPS URL/],
    [{ url: "http://ann:secret@127.0.0.1/" }, /^url must be(?!.*secret)/],
  ])("rejects %j, unsent", async (changes, message) => {
    const server = await serve(ok);
    expect(getRootCause(await getError(client(onAttempt(1, changes)).send(server.url))).message).toMatch(message);
    expect(server.seen).toEqual([]);
  });
});
