import {
  type CallCoordinator,
  type Client,
  drainResponse,
  fromError,
  fromValue,
  type HttpLoop,
  type HttpRequest,
  type HttpSettings,
  type Outcome,
  type Recording,
  unwrapOutcome,
} from "@backoff-fetch/core/adapter";
import { describeRequest, type Fetch, FetchTransport, keepAlive, mayHaveBody } from "@backoff-fetch/fetch/adapter";
import { MiddlewareBridge } from "./middleware-bridge.ts";
import { RetriedResponse } from "./retried-response.ts";
import { limitCloneBuffer, isStreamed } from "./upload.ts";

/** The fields of ky's errors that identify their attempt. */
export type KyError = Error & { request?: Request; response?: Response; customDelay?: number };

/** ky's timeouts and the caller's abort have the same reason. Only ky's later error distinguishes them. */
const isAmbiguousAbort = (signal: AbortSignal | undefined) => signal?.reason instanceof DOMException;

/** A call whose loop ky runs. Its hooks take the steps of `RetryLoop`, and ky's own timers enforce the timeouts. */
export class KyCall {
  /** Whether a retry has been decided on and not yet begun. */
  isRetrying = false;
  /** Whether admission has rejected the call, so that ky gets a local response in place of an attempt's. */
  isRejected = false;

  readonly #loop: HttpLoop<Response>;
  /** As it was before any middleware decorated it. */
  readonly #coordinator: CallCoordinator;
  #bridge: MiddlewareBridge | undefined;
  /** The latest request from ky's hooks. */
  #latestRequest: HttpRequest;
  readonly #transport: FetchTransport;
  /** The request in flight, until its outcome has been reported. */
  #unreportedRequest: Request | undefined;
  /** From the sending of a request until the retry decision, which ky's timeout may interrupt. */
  #isUndecided = false;
  #retriedResponse: RetriedResponse | undefined;
  #decidedAt = 0;
  #isFinished = false;
  /** ky's spare copy of a streamed upload. */
  #upload: Recording | undefined;

  constructor(client: Client, settings: HttpSettings, request: Request, body: unknown) {
    this.#transport = new FetchTransport(fetch, request, undefined);
    this.#transport.host = this;
    this.#latestRequest = { ...describeRequest(request, undefined), hostBody: body };
    this.#loop = client.createCall(this.#latestRequest, this.#transport, settings, undefined);
    this.#coordinator = this.#loop.coordinator;
    this.#enterMiddleware();
  }

  /** The failed response that the caller gets if no retry follows. ky has only read a copy. */
  get response(): Response | undefined {
    const { outcome } = this.#loop;
    return outcome?.ok ? outcome.value : undefined;
  }

  get hasDefaultRetries(): boolean {
    return !this.#loop.settings.isRetriesSet;
  }

  get attemptCount(): number {
    return this.#loop.attemptCount;
  }

  get isConsumed(): boolean {
    return this.#upload?.isReplayable === false;
  }

  get isUploading(): boolean {
    return this.#upload?.isEnded === false;
  }

  onRelease(response: Response): void {
    if (response === this.response) this.#retriedResponse?.discard();
  }

  /** Waits for the permit of the request that ky is about to send. Returns false if the last outcome is final. */
  admitRequest(request: Request, signal: AbortSignal | undefined): Promise<boolean> {
    const loop = this.#loop;
    const last = loop.outcome;
    loop.signal = signal;
    return this.#runStep(async () => {
      if (last) {
        const previous = this.#latestRequest;
        this.#latestRequest = describeRequest(request, undefined);
        loop.operation.request.replace(previous, this.#latestRequest);
      }
      if (this.#bridge) await this.#bridge.started;
      const isAdmitted = loop.begin(await loop.acquire());
      this.isRejected = !isAdmitted && loop.outcome !== last;
      if (isAdmitted) this.#limitUploadBuffer(request);
      else this.finish();
      if (this.isRejected && !loop.outcome!.ok) unwrapOutcome(loop.outcome!);
      return isAdmitted || this.isRejected;
    });
  }

  runHook<Result>(hook: () => Result | PromiseLike<Result>): Promise<Result> {
    return this.#runStep(() => this.#loop.waitForCallback(hook()));
  }

  /** One attempt, as ky's `fetch` option. */
  async sendRequest(fetch: Fetch, request: Request, init: RequestInit | undefined): Promise<Response> {
    const loop = this.#loop;
    Object.assign(this.#transport, { fetch, input: request, init });
    if (this.isRejected) return this.response!;
    this.#unreportedRequest = request;
    this.#isUndecided = true;
    this.#loop.signal = request.signal;
    loop.attempt!.isTimedByHost = true;
    let outcome = await Promise.try(() => loop.send()).then(fromValue, fromError);
    if (this.#unreportedRequest === request && !isAmbiguousAbort(request.signal)) {
      await this.#reportOutcome(outcome);
      // The classifier may have restored an earlier attempt's outcome.
      outcome = this.#loop.outcome ?? outcome;
    }
    const response = this.#bridge && this.#isFinished ? await this.#bridge.result : unwrapOutcome(outcome);
    // A Request forwards an abort only while it is reachable.
    keepAlive(response.body, request);
    if (!this.isRetrying) return response;
    // ky retries only by way of an error, and creates none for a success.
    if (response.ok)
      throw Object.assign(new Error("shouldRetry has classified this successful response as a failure"), {
        request,
        response,
      });
    return response.body ? (this.#retriedResponse = new RetriedResponse(response)).response : response;
  }

  /** No hook can still need the failed response's body, so it is read under a timeout. */
  drainResponse(): void {
    drainResponse(this.#loop);
  }

  /** Whether an error is from an attempt of this call. Hooks may pass ky's options, and so our predicate, on to another. */
  ownsError(error: KyError): boolean {
    const { outcome } = this.#loop;
    return (
      !this.isRejected &&
      (error.request === this.#transport.input || (outcome?.ok === false && outcome.error === error))
    );
  }

  /** Reports ky's error for the attempt, if it differs from the outcome already reported. */
  async reportError(error: KyError): Promise<void> {
    if (this.#isUndecided) {
      this.#loop.signal = undefined;
      await this.#reportOutcome(fromError(error));
    } else if (error.response && error.response.status !== this.response?.status) {
      // An `afterResponse` hook has replaced the response.
      if (this.response) this.#loop.operation.discard(this.response);
      await this.#reportOutcome(fromValue(error.response));
    }
  }

  /** Applies the result of ky's own `retry.shouldRetry`. */
  applyJudgement(judgement: boolean): void {
    if (judgement === this.isRetrying) return;
    this.#decide(this.#loop.conclude(this.#loop.operation.classify(this.#loop.outcome!, judgement)));
  }

  /** An `afterResponse` hook has replaced a failure, so that no retry follows. */
  cancelRetry(): void {
    if (this.isRetrying) this.#decide(this.#loop.conclude({ kind: "ignored" }));
  }

  /** Waits before ky's next attempt. False if a retry that `ky.retry()` has forced cannot be made. */
  async wait(error: KyError, signal: AbortSignal | undefined): Promise<boolean> {
    const loop = this.#loop;
    loop.signal = signal;
    if (!this.isRetrying) {
      this.#decide(loop.conclude({ kind: "ignored", retry: "forced" }));
      // ky has already waited for the delay of `ky.retry()`.
      if (error.customDelay !== undefined) loop.delay = 0;
    }
    if (!this.isRetrying) return false;
    this.isRetrying = false;
    // ky reads the failed response before it gets to the wait, and that time counts.
    await this.#runStep(() => loop.backOff(loop.settings.clock.now() - this.#decidedAt));
    return true;
  }

  /** ky has ended the call with this error. */
  async fail(error: KyError): Promise<void> {
    // The reason of the caller's own signal may have the same name.
    const isTimeout = error.name === "TimeoutError" && !!error.request;
    if (isTimeout && this.#isUndecided) await this.reportError(error).catch(() => {});
    if (this.#isFinished) return;
    if (isTimeout) {
      this.#loop.signal = undefined;
      this.#loop.conclude({ kind: "ignored", veto: "deadline" });
    }
    this.#end(error);
  }

  finish(): void {
    this.isRetrying = this.#isUndecided = false;
    this.#isFinished = true;
    this.#loop.close();
    this.#bridge?.end(this.#loop.outcome ?? fromError(undefined));
  }

  /** A retry that a hook forces after the call has finished enters the middleware again. */
  #enterMiddleware(): void {
    if (!this.#loop.pipeline.wrapCall) return;
    this.#loop.coordinator = this.#coordinator;
    this.#bridge = new MiddlewareBridge(this.#loop);
  }

  #limitUploadBuffer(request: Request): void {
    const { operation, settings } = this.#loop;
    const outgoing = operation.request;
    if (!settings.retries || !mayHaveBody(outgoing.method) || !isStreamed(request, outgoing.hostBody)) return;
    const { attemptCount } = this.#loop;
    limitCloneBuffer(request, outgoing, (upload) => {
      this.#upload = upload;
      // Once a retry is reading it, it must continue to its end.
      void upload
        .fill()
        .then(() => !upload.isReplayable && this.#loop.attemptCount === attemptCount && upload.cancel());
    });
  }

  /** ky does not call `beforeError` for everything that a hook throws. */
  async #runStep<Result>(step: () => PromiseLike<Result>): Promise<Result> {
    const { signal } = this.#loop;
    try {
      return await step();
    } catch (error) {
      if (!isAmbiguousAbort(signal) && !this.#isFinished) this.#end(error);
      throw error;
    }
  }

  #end(error: unknown): void {
    this.#loop.fail(error);
    this.finish();
  }

  #reportOutcome(outcome: Outcome<Response>): Promise<void> {
    this.#unreportedRequest = undefined;
    return this.#runStep(async () => this.#decide(await this.#loop.report(outcome)));
  }

  #decide(isRetrying: boolean): void {
    if (!isRetrying) return this.finish();
    if (this.#isFinished) this.#enterMiddleware();
    this.isRetrying = true;
    this.#isFinished = this.#isUndecided = false;
    this.#decidedAt = this.#loop.settings.clock.now();
  }
}
