/** @jest-environment jsdom */
// This environment has no fetch, ReadableStream or TextEncoder. Users add a polyfill, or use axios.
require("whatwg-fetch");
const { describeClients } = require("./clients.js");

test("the environment lacks web streams", () => expect(globalThis.ReadableStream).toBeUndefined());

describeClients();
