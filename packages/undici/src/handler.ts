import type { Dispatcher } from "undici";
import * as undici from "undici";

export type Dispatch = Dispatcher["dispatch"];
export type Controller = Dispatcher.DispatchController;
export type Handler = Dispatcher.DispatchHandler;
export type Context = { history?: readonly unknown[] } | null | undefined;
export type ResponseHeaders = Record<string, string | string[] | undefined>;

export const IS_UNDICI_7 = !("Dispatcher1Wrapper" in undici);

/** The first required method that a handler lacks. undici 7 requires only one. */
export function findMissingMethod(handler: Handler): string | undefined {
  if (typeof handler.onRequestStart !== "function") return IS_UNDICI_7 ? "onConnect" : "onRequestStart";
  if (IS_UNDICI_7) return undefined;
  if (typeof handler.onResponseError !== "function") return "onResponseError";
  if (typeof handler.onResponseStart !== "function") return "onResponseStart";
  if (typeof handler.onResponseData !== "function") return "onResponseData";
  return typeof handler.onResponseEnd !== "function" ? "onResponseEnd" : undefined;
}

/** Fails a request as a dispatcher does before it has a connection: through the handler, with no controller. */
export function rejectRequest(handler: Handler, error: unknown): boolean {
  if (typeof handler.onResponseError !== "function") throw error;
  handler.onResponseError(null as never, error as Error);
  // To undici 8, false is a promise of a `drain` event.
  return !IS_UNDICI_7;
}

/** Headers as the wire's list of names and values. Over HTTP/2, and in a local response, there is no such list. */
export function toRawHeaders(list: Controller["rawHeaders"], parsed: ResponseHeaders | undefined): Buffer[] {
  if (Array.isArray(list)) return list as Buffer[];
  return Object.entries(parsed ?? {}).flatMap(([name, values]) =>
    [values ?? []].flat().flatMap((value) => [Buffer.from(name, "latin1"), Buffer.from(String(value), "latin1")]),
  );
}
