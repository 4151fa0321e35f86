// A host's own hooks may rewrite a request between attempts.
import { expect, it } from "vitest";
import { normalizeHeaders } from "../../packages/core/src/http/headers.ts";
import { OutgoingRequest } from "../../packages/core/src/http/request.ts";

const post = { method: "POST", origin: "https://api.test", path: "/orders", headers: { a: "1" }, body: "{}" };

function rewriteRequest({ idempotencyKey = false, url = undefined }, changes) {
  const request = new OutgoingRequest(post, idempotencyKey, undefined);
  request.applyChanges({ url, headers: { authorization: "fresh" } });
  const before = normalizeHeaders(request.headers);
  request.replace(post, { ...post, headers: { b: "2" }, ...changes });
  return { request, before, after: { ...normalizeHeaders(request.headers) } };
}

it("keeps the URL from beforeAttempt until the host's hooks change theirs", () => {
  const url = "https://other.test/orders";
  const kept = rewriteRequest({ url }, { headers: { cookie: "a=1" } });
  expect([kept.request.url, kept.after]).toEqual([url, { authorization: "fresh" }]);
  const replaced = rewriteRequest({ url }, { path: "/v2/orders" });
  expect([replaced.request.url, replaced.after]).toEqual([undefined, { b: "2" }]);
});

it("keeps what we added to a request that stays with its origin", () => {
  const { request, before, after } = rewriteRequest({ idempotencyKey: true }, { path: "/v2/orders" });
  expect(request.path).toBe("/v2/orders");
  expect(after).toEqual({ b: "2", authorization: "fresh", "idempotency-key": before["idempotency-key"] });
});

it("sends no added credential to another origin", () => {
  expect(rewriteRequest({}, { origin: "https://other.test" }).after).toEqual({ b: "2" });
});

it("gives another origin a key of its own", () => {
  const { before, after } = rewriteRequest({ idempotencyKey: true }, { origin: "https://other.test" });
  expect(after["idempotency-key"]).toHaveLength(36);
  expect(after["idempotency-key"]).not.toBe(before["idempotency-key"]);
});
