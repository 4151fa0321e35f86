import type { ScopeKey } from "../admission/admission.ts";
import type { Cost } from "../limit/limiter.ts";
import type { Workload } from "../retry/admission-request.ts";
import { isCostEstimate, normalizeCost } from "../retry/cost.ts";
import { getBodySize } from "./body.ts";
import { normalizeHeaders } from "./headers.ts";
import { normalizeScopeName, RequestKey } from "./key.ts";
import type { HttpOperation } from "./operation.ts";
import type { HttpSettings } from "./options.ts";
import type { AttemptRequest } from "./request.ts";
import type { HttpResponse } from "./transport.ts";

/** What admission needs to know about an HTTP request. Its constructor calls the user's `scope` and `cost`. */
export class HttpWorkload implements Workload {
  key!: ScopeKey;
  cost!: Cost;
  size = 0;
  readonly #operation: HttpOperation<HttpResponse>;
  readonly #settings: HttpSettings;
  #requestVersion = -1;

  constructor(operation: HttpOperation<HttpResponse>, settings: HttpSettings) {
    this.#operation = operation;
    this.#settings = settings;
    this.refresh();
  }

  get priority(): number {
    return this.#settings.priority;
  }

  get isCostEstimate(): boolean {
    return isCostEstimate(this.#settings.cost);
  }

  /** Strings and Blobs are the caller's, so only buffers, recordings and a drained response count. */
  get retainedBytes(): number {
    const { request, drain } = this.#operation;
    const { recording, body } = request;
    const requestBytes = recording ? recording.retainedBytes : ((body as ArrayBuffer | undefined)?.byteLength ?? 0);
    return requestBytes + (drain && !drain.isDropped ? drain.size : 0);
  }

  get isRepeatable(): boolean {
    const operation = this.#operation;
    return operation.isRepeatable && (operation.request.recording?.canRetain(this.size) ?? true);
  }

  refresh(): void {
    const { request } = this.#operation;
    if (request.version === this.#requestVersion) {
      // A stream's length is known once it has been sent.
      if (request.recording) this.size ||= getRequestSize(request);
      return;
    }
    const { scope, cost } = this.#settings;
    const details = scope || typeof cost === "function" ? request.getDetails() : undefined;
    this.key = new RequestKey(request, request.body ?? request.hostBody, scope && normalizeScopeName(scope(details!)));
    this.cost = typeof cost === "function" ? normalizeCost(cost(details!)) : cost;
    this.size = getRequestSize(request);
    this.#requestVersion = request.version;
  }
}

/** The length of a request's body, or 0 if that is unknown. */
function getRequestSize({ method, headers, body, hostBody, recording }: AttemptRequest): number {
  if (method === "GET") return 0;
  const size = recording?.isComplete ? recording.size : getBodySize(body ?? hostBody);
  return size || Math.max(0, Number.parseInt(normalizeHeaders(headers)["content-length"]!, 10)) || 0;
}
