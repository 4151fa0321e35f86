import type { Admission } from "../admission/admission.ts";
import type { Rule } from "../base/check.ts";
import type { HttpCall } from "../http/call.ts";
import type { HttpSettings } from "../http/options.ts";
import type { AttemptRequest } from "../http/request.ts";
import type { HttpResponse } from "../http/transport.ts";
import type { CallContext, Middleware, SendContext } from "../retry/contracts.ts";

/** Wraps a whole call. `next` resolves at the final response's headers. */
export type HttpCallMiddleware<Options = unknown> = Middleware<
  AttemptRequest,
  HttpResponse,
  CallContext<HttpCall<Options>>
>;

/** Wraps each attempt, once it has been admitted. `next` resolves at its headers, whatever the status. */
export type HttpAttemptMiddleware<Options = unknown> = Middleware<
  AttemptRequest,
  HttpResponse,
  SendContext<HttpCall<Options>>
>;

/** A feature of the HTTP client: its options, when it is installed, and its middleware at either position or both. */
export interface MiddlewareDefinition<Options = unknown> {
  /** Validates the options that it adds. Their values appear in `call.settings`. */
  readonly rules?: Record<keyof Options, Rule>;
  /** Whether a call needs it. It must be a pure function. A middleware that is not enabled costs nothing. */
  isEnabled(settings: HttpSettings & Options, method: string): boolean;
  /** Called once for each client, when a call first needs it, so its closure can hold state that calls share. */
  create(admission: Admission): { call?: HttpCallMiddleware<Options>; attempt?: HttpAttemptMiddleware<Options> };
}

/** The intersection of the options of a list of definitions. */
export type MiddlewareOptions<List> = List extends readonly [MiddlewareDefinition<infer Options>, ...infer Rest]
  ? Options & MiddlewareOptions<Rest>
  : unknown;
