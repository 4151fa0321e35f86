import type { Admission } from "../admission/admission.ts";
import type { Attempt, Call, Operation, SendContext } from "../retry/contracts.ts";
import { type Classification, SUCCESS } from "../retry/decision.ts";
import type { Outcome } from "../retry/outcome.ts";
import type { Judgement } from "../retry/settings.ts";
import { type ClassifiedCall, type ErrorFacts, FailureClassifier } from "./classifier.ts";
import type { RequestFacts, ResponseFacts } from "./classify.ts";
import { getErrorKind, isCausedByHeader } from "./errors.ts";
import { holdUntilStreamEnd, isEventStream } from "./event-stream.ts";
import { describeHttpFailure } from "./failure.ts";
import { normalizeHeaders } from "./headers.ts";
import { readHints, readQuotas } from "./hints.ts";
import type { HttpSettings } from "./options.ts";
import type { AttemptRequest, OutgoingRequest } from "./request.ts";
import type { HttpFailure } from "./settings.ts";
import type { HttpResponse, Transport } from "./transport.ts";

/** The reading of a failed response's body during the delay before its retry. */
export interface ResponseDrain<R> {
  /** The bytes buffered so far. */
  readonly size: number;
  /** Whether the response was released because its body was too long or too slow, so that it cannot be returned. */
  readonly isDropped: boolean;
  /** A local response with the same status, unless the whole body has been buffered. */
  createSubstitute(): Outcome<R> | undefined;
  stop(): void;
}

/** An HTTP request of a client, as something to retry. It holds the rules, and the host's transport supplies the shapes. */
export class HttpOperation<R extends HttpResponse> implements Operation<R>, ClassifiedCall<R> {
  readonly request: OutgoingRequest;
  readonly transport: Transport<R>;
  /** Set by whoever creates the loop. */
  call!: Call<R>;
  /** Created at the first failure. Removing it resets its counts. */
  classifier: FailureClassifier<R> | undefined;
  drain: ResponseDrain<R> | undefined;
  /** The latest copy of a response that a callback has asked for. */
  responseCopy: Response | undefined;
  /** Set by a preset that knows the request to have no side effect, whatever its method. */
  isKnownRepeatable = false;
  readonly #settings: HttpSettings;
  readonly #admission: Admission;

  constructor(request: OutgoingRequest, transport: Transport<R>, settings: HttpSettings, admission: Admission) {
    this.request = request;
    this.transport = transport;
    this.#settings = settings;
    this.#admission = admission;
  }

  /** Whether sending the request twice is harmless. */
  get isRepeatable(): boolean {
    const { request, transport } = this;
    if (transport.isUnsafe) return false;
    return this.isKnownRepeatable || this.#settings.methods.includes(request.method) || request.hasIdempotencyKey;
  }

  send(request: AttemptRequest, { signal, attempt }: SendContext): Promise<R> {
    const sending = this.transport.send(request, signal, attempt.number);
    return Promise.resolve(sending).then((response) => this.receive(response, attempt));
  }

  /** Takes a response from the transport. An event stream is replaced, so that the adaptive limiter sees its end. */
  receive(response: R, attempt: Attempt): R {
    const { transport } = this;
    const reader = this.#settings.pacing && isEventStream(response) && transport.getReader?.(response);
    return reader ? transport.replaceBody!(response, holdUntilStreamEnd(attempt, reader)) : response;
  }

  shouldInspect({ status }: R): boolean {
    const { inspectSuccess, shouldRetry } = this.#settings;
    // A preset marks its own `shouldRetry`, so that one which replaces it is not called for successes.
    return status >= 400 || !!inspectSuccess || !!(shouldRetry as { inspectsSuccess?: boolean })?.inspectsSuccess;
  }

  classify(outcome: Outcome<R>, judgement?: Judgement): Classification {
    if (outcome.ok && outcome.value.status < 400 && !judgement) return this.#classifySuccess(outcome.value);
    return (this.classifier ??= new FailureClassifier(this.call, this)).classify(outcome, judgement);
  }

  getObstacle(): "body" | undefined {
    const { recording, body } = this.request;
    const isConsumed = recording ? !recording.isReplayable : body == null && this.transport.hostBody?.isConsumed;
    return isConsumed ? "body" : undefined;
  }

  summarize({ status }: R): { status: number } {
    return { status };
  }

  describeFailure<Fields extends object>(failure: Fields): Fields & HttpFailure {
    const copyResponse = (response: R) => (this.responseCopy = this.transport.copyResponse(response));
    return describeHttpFailure(failure, this.request, this.call.outcome, copyResponse);
  }

  forwardAbort(response: R, signal: AbortSignal, controller: AbortController): void {
    this.transport.forwardAbort?.(response, signal, controller);
  }

  discard(response: R): void {
    const { classifier, drain } = this;
    const { outcome } = this.call;
    // A response that the classifier keeps must not occupy a connection.
    if (classifier?.isKept(response))
      classifier.ambiguousFailure = drain?.createSubstitute() ?? classifier.ambiguousFailure;
    if (outcome?.ok && outcome.value === response) this.#stopReading();
    if (!classifier?.isKept(response)) this.release(response);
  }

  close(): void {
    this.request.close(this.call.outcome);
    this.#stopReading();
    this.classifier?.setAmbiguousFailure();
  }

  // The remaining public members are for the classifier.

  describeRequest(): RequestFacts {
    const { method, headers } = this.request;
    return { method, headers: normalizeHeaders(headers), isRepeatable: this.isRepeatable };
  }

  describeResponse(response: R): ResponseFacts {
    const headers = normalizeHeaders(response.headers);
    return {
      headers,
      hints: readHints(headers, response.status),
      isCrossOrigin: this.#isCrossOrigin(response),
      isForwarded: this.transport.isForwarded?.(response),
    };
  }

  describeError(error: unknown): ErrorFacts {
    const { request, transport } = this;
    const cause = transport.getCause?.(error) ?? error;
    const isInvalid = getErrorKind(cause) === "ambiguous" && transport.isInvalidRequest?.(request);
    return {
      cause,
      isUnsent: !!transport.isUnsent?.(error, request),
      isRequestFault: isInvalid || !!request.recording?.failure || isCausedByHeader(cause, request.headers),
      hasOriginResponded: this.#admission.hasResponded(this.call.admissionRequest!.key),
    };
  }

  release(response: R): void {
    this.transport.release?.(response);
  }

  #classifySuccess(response: R): Classification {
    const needsQuotas = this.#settings.pacing && this.call.attempt?.permit.needsQuotas !== false;
    // A stub may have no headers.
    const limits = needsQuotas && response.headers && !this.#isCrossOrigin(response) && readQuotas(response.headers);
    return limits ? { kind: "ok", quotas: limits.quotas, bucket: limits.bucket } : SUCCESS;
  }

  #isCrossOrigin({ redirected, url }: R): boolean {
    return redirected && !!url && !`${url}/`.startsWith(`${this.request.origin}/`);
  }

  #stopReading(): void {
    this.drain?.stop();
    this.drain = this.responseCopy = undefined;
    this.transport.releaseCopies?.();
  }
}
