import type { Call } from "../retry/contracts.ts";
import { fromValue, type Outcome } from "../retry/outcome.ts";
import type { LocalResponse } from "./local-response.ts";
import type { HttpOperation } from "./operation.ts";
import type { HttpSettings } from "./options.ts";
import type { HttpResponse } from "./transport.ts";

/** An HTTP call of a client, as middleware sees it. `Options` are those that the middleware declares. */
export interface HttpCall<Options = unknown> extends Call<HttpResponse> {
  readonly operation: HttpOperation<HttpResponse>;
  readonly settings: HttpSettings & Options;
}

/** Returns a local response in the shape of the call's host. */
export function createLocalOutcome({ operation }: HttpCall, local: LocalResponse): Outcome<HttpResponse> {
  const { request, transport } = operation;
  return fromValue(transport.createResponse(request.method === "HEAD" ? { ...local, body: null } : local, request));
}
