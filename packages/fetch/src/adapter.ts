// What the ky and axios adapters build on. None of it is public.
export { FetchAttempt } from "./attempt.ts";
export { forwardAbort } from "./forward-abort.ts";
export { describeRequest, type Fetch, hasStreamBody, mayHaveBody } from "./request.ts";
export { createResponseProxy } from "./response-proxy.ts";
export { cancelBody, keepAlive, ResponseCopies } from "./responses.ts";
export { sendOnce } from "./send-once.ts";
export { createPlaybackStream, createPullStream, toReadableStream } from "./streams.ts";
export { createPrefetch, FetchTransport } from "./transport.ts";
export { splitUrl } from "./url.ts";
