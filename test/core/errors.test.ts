import { expect, it } from "vitest";
import { getErrorKind, isConnectFailure } from "../../packages/core/src/http/errors.ts";
import { createNetworkError } from "./timeline.ts";

const createWrappedError = (cause, message = "fetch failed") => new TypeError(message, { cause });
const withFields = (fields, error = new Error("failed")) => Object.assign(error, fields);
const circular = new TypeError("fetch failed");
circular.cause = circular;

const CODES = {
  timeout: "ETIMEDOUT UND_ERR_CONNECT_TIMEOUT UND_ERR_HEADERS_TIMEOUT UND_ERR_BODY_TIMEOUT",
  network:
    "ECONNRESET ECONNREFUSED EHOSTUNREACH ENETDOWN EADDRNOTAVAIL EPIPE EAI_AGAIN EMFILE UND_ERR_SOCKET UND_ERR_INFO UND_ERR_RES_CONTENT_LENGTH_MISMATCH ERR_HTTP2_STREAM_ERROR HPE_INVALID_CONSTANT ConnectionClosed",
  ambiguous: "ENOTFOUND",
  permanent:
    "CERT_HAS_EXPIRED ERR_TLS_CERT_ALTNAME_INVALID ERR_INVALID_URL UND_ERR_INVALID_ARG UND_ERR_DESTROYED Z_DATA_ERROR MY_ECONN MY_ETIMEDOUT ETIMEDOUT_OF_MINE",
};

it.each(Object.entries(CODES).flatMap(([kind, codes]) => codes.split(" ").map((code) => [code, kind])))(
  "takes the code %s as %s",
  (code, kind) => {
    expect([getErrorKind(createNetworkError(code)), getErrorKind(withFields({ code }))]).toEqual([kind, kind]);
  },
);

it.each([
  ["a wrapper's own timeout", new DOMException("", "TimeoutError"), "timeout"],
  ["a wrapper's own abort", new DOMException("", "AbortError"), "permanent"],
  ["a garbled reply", createWrappedError(withFields({ name: "HTTPParserError" })), "network"],
  ["a numeric code before a real one", withFields({ code: 20, cause: createNetworkError("EPIPE") }), "network"],
  ["Node's or msw's, with no code", new TypeError("fetch failed"), "network"],
  ["a cut body", new TypeError("terminated"), "network"],
  ["a cause that is its own cause", circular, "network"],
  ["a redirect loop", createWrappedError(new Error("redirect count exceeded")), "permanent"],
  [
    "Deno's refused connection",
    createWrappedError(new Error("error sending request for url (https://api.test/redirect): tcp connect error")),
    "network",
  ],
  ["Deno's cut body", new TypeError("error reading a body from connection"), "network"],
  ["Deno's unknown host", createWrappedError(new Error("dns error: failed to lookup")), "ambiguous"],
  ["Deno's bad certificate", createWrappedError(new Error("invalid peer certificate")), "permanent"],
  ["workerd's", new Error("Network connection lost."), "network"],
  ["workerd's retryable", withFields({ retryable: true }), "network"],
  ["Chromium's", new TypeError("Failed to fetch"), "ambiguous"],
  ["Chromium's cut body", new TypeError("network error"), "ambiguous"],
  ["Firefox's", new TypeError("NetworkError when attempting to fetch resource."), "ambiguous"],
  ["Safari's", new TypeError("Load failed (api.test)"), "ambiguous"],
  [
    "Safari's, from a host whose name resembles a permanent error",
    new TypeError("Load failed (a.blob.test)"),
    "ambiguous",
  ],
  ["one with an unfamiliar message", new TypeError("Could not connect to the server."), "ambiguous"],
  ["another", new TypeError("Cannot connect to host"), "ambiguous"],
  ["Node's 407", createWrappedError(new Error()), "permanent"],
  ["undici's 407", createWrappedError(new Error("proxy authentication required")), "permanent"],
  ["V8's bug", new TypeError("Cannot read properties of undefined (reading 'url')"), "permanent"],
  ["JavaScriptCore's bug", new TypeError("undefined is not an object (evaluating 'a.b')"), "permanent"],
  ["a missing option", new TypeError("RequestInit: duplex option is required when sending a body."), "permanent"],
  ["a bug in a wrapper", new TypeError("x is not a function, so fetch failed"), "permanent"],
  ["a wrapper's own error", new Error("Failed to fetch: network connection lost"), "permanent"],
  ["a thrown string", "fetch failed", "permanent"],
  ["null", null, "permanent"],
])("classifies %s", (_, error, kind) => {
  expect(getErrorKind(error)).toBe(kind);
});

it.each([
  [createNetworkError("ECONNREFUSED"), true],
  [createNetworkError("ENOTFOUND"), true],
  [createNetworkError("UND_ERR_CONNECT_TIMEOUT"), true],
  [createWrappedError(withFields({ code: "ETIMEDOUT", syscall: "connect" })), true],
  [createWrappedError(new AggregateError([createNetworkError("ECONNREFUSED"), createNetworkError("EAI_AGAIN")])), true],
  [
    createWrappedError(
      withFields(
        { code: "ECONNREFUSED" },
        new AggregateError([createNetworkError("ECONNREFUSED"), createNetworkError("EPIPE")]),
      ),
    ),
    false,
  ],
  [createWrappedError(new AggregateError([])), false],
  [createWrappedError(withFields({ code: "ECONNRESET", syscall: "read" })), false],
  [createNetworkError("NOT_ENOTFOUND"), false],
  [createNetworkError("ENOTFOUND_LATER"), false],
])("detects whether error %# shows that no connection was made", (error, expected) => {
  expect(isConnectFailure(error)).toBe(expected);
});
