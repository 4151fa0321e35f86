/** @jest-environment jsdom */
// The polyfills that React Native installs, over jsdom's XMLHttpRequest, without the built-ins that it lacks.
require("whatwg-fetch");
const { AbortController, AbortSignal } = require("abort-controller/dist/abort-controller");

Object.assign(globalThis, { AbortController, AbortSignal });
for (const name of ["DOMException", "FinalizationRegistry"]) delete globalThis[name];
// React Native has no `crypto`. This much of it comes from react-native-get-random-values.
Object.defineProperty(globalThis, "crypto", { value: { getRandomValues: crypto.getRandomValues.bind(crypto) } });
delete URL.canParse;
delete URL.parse;

const { describeClients } = require("./clients.js");

test("the environment lacks the newer built-ins", () => {
  const { signal } = new globalThis.AbortController();
  expect([signal.throwIfAborted, URL.canParse, globalThis.DOMException]).toEqual([undefined, undefined, undefined]);
});

describeClients();
