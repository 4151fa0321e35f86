import { type Client, type HttpSettings } from "@backoff-fetch/core/adapter";
import type { Fetch } from "@backoff-fetch/fetch/adapter";
import type {
  AfterResponseHook,
  BeforeRequestState,
  BeforeRetryHook,
  BeforeRetryState,
  Options,
  RetryOptions,
} from "ky";
import { KyCall, type KyError } from "./ky-call.ts";
import { applyKyLimits } from "./limits.ts";
import { getRetryOptions, getUserMethods, addMethod } from "./retry-options.ts";

type ShouldRetry = NonNullable<RetryOptions["shouldRetry"]>;
/** Our predicate refers to the one that it replaces, since hooks may pass their options on to another call. */
type Predicate = ShouldRetry & { userPredicate?: ShouldRetry | undefined };
type ThrowHttpErrors = NonNullable<Options["throwHttpErrors"]>;

const KY_TIMEOUT = 10_000;
const NO_DELAY = () => 0;

/** Connects one ky call to core, by rewriting the options that ky has copied for that call. */
export class CallHooks {
  readonly #client: Client;
  readonly #settings: HttpSettings;
  readonly #methods: string[] | undefined;
  readonly #options: Options;
  readonly #shouldRetry: ShouldRetry | undefined;
  readonly #isDefaultTimeout: boolean;
  #fetch: Options["fetch"];
  #throwHttpErrors: ThrowHttpErrors;
  #call: KyCall | undefined;
  #startedAt = 0;

  constructor(options: Options, client: Client, settings: HttpSettings) {
    const { hooks = {} } = options;
    const retry = getRetryOptions(options);
    const { shouldRetry, retryOnTimeout } = retry;
    this.#client = client;
    this.#settings = settings;
    this.#methods = getUserMethods(retry.methods);
    this.#options = options;
    this.#shouldRetry =
      shouldRetry && "userPredicate" in shouldRetry ? (shouldRetry as Predicate).userPredicate : shouldRetry;
    this.#isDefaultTimeout = options.timeout === undefined && !retryOnTimeout;
    this.#fetch = options.fetch;
    this.#throwHttpErrors = options.throwHttpErrors ?? true;
    // Just after ky starts its own count, so that it is ky's timer that ends a call, with ky's error.
    if (options.totalTimeout) queueMicrotask(() => (this.#startedAt = settings.clock.now()));

    const decide: Predicate = (state) => this.#decide(state);
    decide.userPredicate = this.#shouldRetry;
    // If the list were unset, ky would fill in its default, which could later be mistaken for the user's.
    const methods = this.#methods ?? addMethod(undefined, "GET");
    options.retry = { ...retry, methods, shouldRetry: decide, delay: NO_DELAY, afterStatusCodes: [] };
    if (retry.jitter) options.retry.jitter = false;
    options.fetch = (request, init) => this.#call!.sendRequest((this.#fetch ?? fetch) as Fetch, request, init);
    options.throwHttpErrors = (status) => this.#shouldThrow(status);
    options.hooks = {
      ...hooks,
      // The permit is acquired last, so that a hook's own call (for a token, say) never waits behind its caller.
      beforeRequest: [...(hooks.beforeRequest ?? []), (state) => this.#admit(state).then(() => {})],
      beforeRetry: [
        (state) => this.#wait(state),
        ...(hooks.beforeRetry ?? []).map((hook) => (state: BeforeRetryState) => this.#runUserHook(hook, state)),
        (state) => this.#admitRetry(state, state.request),
      ],
      afterResponse:
        hooks.afterResponse?.map((hook, index, all) => (index + 1 < all.length ? hook : this.#wrapLastHook(hook))) ??
        [],
      beforeError: [
        ({ error }) => (this.#call ? this.#call.fail(error).then(() => error) : error),
        ...(hooks.beforeError ?? []),
      ],
    };
  }

  #getCall({ request, options }: Pick<BeforeRequestState, "request" | "options">): KyCall {
    if (this.#call) return this.#call;
    const settings = this.#settings;
    const { timeout = KY_TIMEOUT, totalTimeout } = this.#options;
    const limits = {
      retries: options.retry.limit!,
      attemptTimeout: timeout === false ? Infinity : timeout,
      isDefaultTimeout: this.#isDefaultTimeout,
      totalTimeout: totalTimeout ? totalTimeout - (settings.clock.now() - this.#startedAt) : Infinity,
    };
    return (this.#call = new KyCall(this.#client, applyKyLimits(settings, limits), request, options.body));
  }

  async #admit(state: Pick<BeforeRequestState, "request" | "options">): Promise<boolean> {
    const { request, options } = state;
    options.retry.methods = addMethod(this.#methods, request.method);
    const call = this.#getCall(state);
    const isAdmitted = await call.admitRequest(request, options.signal ?? undefined);
    // A rejected probe uses none of the default retries, so ky's own count must not end the call.
    if (call.hasDefaultRetries && call.attemptCount > this.#settings.retries) options.retry.limit = call.attemptCount;
    return isAdmitted;
  }

  async #decide(state: Parameters<ShouldRetry>[0]): Promise<boolean> {
    const call = this.#call;
    const error: KyError = state.error;
    if (!call?.ownsError(error)) return false;
    await call.reportError(error);
    // Without us, ky would not have asked about a status that it does not throw for.
    const isUserVisible = !error.response || this.#userThrowsForResponse(error.response);
    const judgement = isUserVisible ? await this.#shouldRetry?.(state) : undefined;
    if (typeof judgement === "boolean") call.applyJudgement(judgement);
    return call.isRetrying;
  }

  async #wait(state: BeforeRetryState): Promise<void> {
    if (!(await this.#getCall(state).wait(state.error, state.options.signal ?? undefined))) throw state.error;
  }

  async #runUserHook(hook: BeforeRetryHook, state: BeforeRetryState): Promise<Awaited<ReturnType<BeforeRetryHook>>> {
    const call = this.#getCall(state);
    const result = await call.runHook(() => hook(state));
    // `ky.stop` or a Response ends the call.
    if (typeof result === "symbol" || "status" in Object(result)) call.finish();
    if (typeof result !== "object" || !result || "status" in result) return result;
    // ky skips the later hooks, ours included, once one has returned a Request.
    if ("url" in result) return (await this.#admitRetry(state, result)) ?? result;
    if (!result.options) return result;
    const { fetch, throwHttpErrors, ...others } = result.options;
    if ("fetch" in result.options) this.#fetch = fetch;
    if ("throwHttpErrors" in result.options) this.#throwHttpErrors = throwHttpErrors ?? true;
    return { options: others };
  }

  /** If the retry is not admitted, the caller gets what ky would have returned without one. */
  async #admitRetry({ options, error }: BeforeRetryState, request: Request): Promise<Response | undefined> {
    if (await this.#admit({ request, options })) return undefined;
    const { response } = this.#call!;
    if (response && (error as KyError).response && !this.#userThrowsForResponse(response)) return response;
    throw error;
  }

  /** ky retries a status only by way of an error. It asks once the `afterResponse` hooks have had the response. */
  #shouldThrow(status: number): boolean {
    const call = this.#call;
    if (!call?.isRetrying || call.response?.status !== status) {
      const throws = this.#userThrowsForStatus(status);
      if (!throws) call?.cancelRetry();
      return throws;
    }
    // The user's predicate may still make this response the last, and its error needs the whole body.
    if (!this.#shouldRetry) call.drainResponse();
    return true;
  }

  /** Nothing else shows that the hooks have turned a failure into a success. A hook of our own would cost a clone. */
  #wrapLastHook(hook: AfterResponseHook): AfterResponseHook {
    return async (state) => {
      const result = await hook(state);
      if (((result ?? state.response) as Response).ok) this.#call?.cancelRetry();
      return result;
    };
  }

  #userThrowsForResponse({ ok, status }: Response): boolean {
    return !ok && this.#userThrowsForStatus(status);
  }

  #userThrowsForStatus(status: number): boolean {
    const throws = this.#throwHttpErrors;
    return typeof throws === "function" ? throws(status) : throws;
  }
}
