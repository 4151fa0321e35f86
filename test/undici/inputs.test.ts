import { BackoffAgent, backoffInterceptor } from "backoff-fetch/undici";
import { Client, Pool } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { createAgent, getError, FAST_RETRIES } from "../support/adapters.ts";
import { ok, reply, serve } from "../support/server.ts";

test("an origin, a query and headers that change after the call are sent as they were", async () => {
  const [server, other] = [await serve(reply(503), ok), await serve(ok)];
  const options = {
    origin: new URL(server.origin),
    path: "/",
    method: "GET",
    query: { id: ["1"] },
    headers: { a: ["1"] },
  };
  const call = createAgent().compose(backoffInterceptor(FAST_RETRIES)).request(options);
  options.origin.port = String(other.port);
  options.query.id.push("2");
  options.headers.a.push("2");
  await call;
  expect(server.seen[1]).toMatchObject({ url: "/?id=1", headers: { a: "1" } });
});

const composeInterceptor = (client, options) => client.compose(backoffInterceptor(options));
const wrapInAgent = (dispatcher, options) => new BackoffAgent({ ...options, dispatcher });

test.each([
  ["a Client under an interceptor", Client, composeInterceptor],
  ["a Pool under an interceptor", Pool, composeInterceptor],
  ["a Client under BackoffAgent", Client, wrapInAgent],
])("%s rejects a url for another origin", async (_, Dispatcher, wrap) => {
  const [server, other] = [await serve(ok), await serve(ok)];
  const client = new Dispatcher(server.origin);
  onTestFinished(() => client.destroy());
  const dispatcher = wrap(client, { beforeAttempt: () => ({ url: other.url }) });
  expect((await getError(dispatcher.request({ origin: server.origin, path: "/", method: "GET" }))).message).toMatch(
    /bound to one origin/,
  );
  expect([server.seen, other.seen]).toEqual([[], []]);
});
