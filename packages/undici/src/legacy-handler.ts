import type { Duplex } from "node:stream";
import { type Handler, toRawHeaders } from "./handler.ts";

/** The handler that undici 7's own API passes to a dispatcher. */
interface LegacyHandler extends Pick<Handler, "onBodySent" | "onRequestSent" | "onResponseStarted"> {
  onConnect(abort: (reason: Error) => void, context: unknown): void;
  onUpgrade?(status: number, headers: Buffer[], socket: Duplex): void;
  onHeaders?(status: number, headers: Buffer[], resume: () => void, statusText: string): boolean | undefined;
  onData?(chunk: Buffer): boolean | undefined;
  onComplete?(trailers: Buffer[]): void;
  onError?(error: Error): void;
}

const REQUIRED_METHODS = ["onConnect", "onError", "onHeaders", "onData", "onComplete"] as const;

/** Whether a handler implements the whole legacy interface. */
function isLegacy(handler: Handler): boolean {
  // undici 7 wraps one in `compose`. Its new methods garble repeated headers, and its old ones do not.
  if (handler.onRequestStart) return "onConnect" in handler && handler.constructor?.name === "WrapHandler";
  const legacy = handler as LegacyHandler;
  return (legacy.onUpgrade ? REQUIRED_METHODS.slice(0, 2) : REQUIRED_METHODS).every(
    (name) => typeof legacy[name] === "function",
  );
}

/** Adapts a legacy handler to the current interface. undici 8 no longer does, and hangs on a legacy one. */
export function adaptLegacyHandler(handler: Handler): Handler {
  if (!isLegacy(handler)) return handler;
  const legacy = handler as LegacyHandler;
  return {
    onRequestStart: (controller, context) => legacy.onConnect((reason) => controller.abort(reason), context),
    onRequestUpgrade: (controller, status, headers, socket) =>
      legacy.onUpgrade?.(status, toRawHeaders(controller?.rawHeaders, headers), socket),
    onResponseStart(controller, status, headers, statusText = "") {
      const resume = () => controller.resume();
      if (legacy.onHeaders?.(status, toRawHeaders(controller.rawHeaders, headers), resume, statusText) === false)
        controller.pause();
    },
    onResponseData(controller, chunk) {
      if (legacy.onData?.(chunk) === false) controller.pause();
    },
    onResponseEnd: (controller, trailers) => legacy.onComplete?.(toRawHeaders(controller.rawTrailers, trailers)),
    onResponseError: (_controller, error) => legacy.onError?.(error),
    onBodySent: (chunk) => legacy.onBodySent?.(chunk),
    onRequestSent: () => legacy.onRequestSent?.(),
    onResponseStarted: () => legacy.onResponseStarted?.(),
  };
}
