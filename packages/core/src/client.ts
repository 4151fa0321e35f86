// The HTTP client that adapters hold. It turns options into middleware and limiters.
import type { Admission } from "./admission/admission.ts";
import { createAdmission } from "./admission/coordinator.ts";
import { checkValue, type Rule } from "./base/check.ts";
import { BufferQuota, QuotaRecorder } from "./http/buffer-quota.ts";
import { createHttpCoordinator } from "./http/coordinator.ts";
import { HttpOperation } from "./http/operation.ts";
import { HTTP_DEFAULTS, HTTP_RULES, type HttpOptions, type HttpSettings, resolveHttpOptions } from "./http/options.ts";
import { type HttpRequest, OutgoingRequest } from "./http/request.ts";
import type { HttpResponse, Transport } from "./http/transport.ts";
import { HttpWorkload } from "./http/workload.ts";
import { LIMIT } from "./limit/declared.ts";
import { MIDDLEWARE } from "./middleware/index.ts";
import type { MiddlewareDefinition, MiddlewareOptions } from "./middleware/definition.ts";
import { PipelineSelector } from "./middleware/selector.ts";
import { CallAdmissionRequest } from "./retry/admission-request.ts";
import { type Controls, createClientState } from "./retry/client-state.ts";
import type { CallCoordinator } from "./retry/contracts.ts";
import type { LimitOptions } from "./retry/cost.ts";
import { createLimiterLogger } from "./retry/diagnostics.ts";
import { RetryLoop } from "./retry/loop.ts";
import { applyProfile, PROFILE_RULES, type ProfileOptions } from "./retry/profile.ts";
import { mergeSettings } from "./retry/settings.ts";
import type { CallTracker } from "./retry/tracker.ts";

export interface BackoffOptions
  extends HttpOptions,
    LimitOptions,
    ProfileOptions,
    MiddlewareOptions<typeof MIDDLEWARE> {}

/** The options that one call may change. The rest belong to the state that calls share. */
export type CallBackoffOptions = Omit<BackoffOptions, "clock" | "store" | "limit">;

export type ClientSettings = HttpSettings & MiddlewareOptions<typeof MIDDLEWARE>;

/** One HTTP call. An adapter passes it to `runCall`, or takes its steps from the host's own loop. */
export type HttpLoop<R extends HttpResponse> = RetryLoop<R, HttpOperation<R>, HttpSettings>;

/** What every HTTP adapter holds: its settings, and the state that its calls share. */
export class Client {
  readonly settings: ClientSettings;
  readonly controls: Controls;
  /** The prototype of a call's own settings, which therefore hold only what the call changes. */
  readonly #inherited: ClientSettings;
  readonly #options: BackoffOptions;
  readonly #callRules: Record<string, Rule>;
  readonly #tracker: CallTracker;
  readonly #coordinator: CallCoordinator;
  readonly #admission: Admission;
  readonly #selector: PipelineSelector;
  readonly #bufferQuota = new BufferQuota();

  /** `adapterRules` are for the options that only its adapter takes. */
  constructor(options: BackoffOptions, adapterRules?: Record<string, Rule>) {
    // Every option of a middleware is optional, so any settings satisfy each definition.
    const definitions = MIDDLEWARE as unknown as readonly MiddlewareDefinition[];
    const rules: Record<string, Rule> = Object.assign(
      { ...HTTP_RULES, ...PROFILE_RULES },
      ...definitions.map(({ rules }) => rules),
    );
    const { clock: _clock, store: _store, ...callRules } = rules;
    this.#callRules = callRules;
    const settings = resolveHttpOptions(HTTP_DEFAULTS, options, { ...rules, limit: LIMIT, ...adapterRules });
    this.settings = applyProfile(settings, options.profile, options);
    this.#options = { ...options };
    this.#inherited = Object.create(this.settings);

    const { clock } = this.settings;
    const admission = createAdmission({
      clock,
      limit: options.limit,
      store: options.store,
      onLimiterChange: createLimiterLogger(),
    });
    const { tracker, coordinator, controls } = createClientState(admission, clock);
    this.controls = controls;
    this.#tracker = tracker;
    this.#coordinator = createHttpCoordinator(coordinator);
    this.#admission = admission;
    this.#selector = new PipelineSelector(definitions, admission);
  }

  /** Merges one call's `backoff` options into the client's. Fetch's own `priority` ranks between the two. */
  getCallSettings(options: CallBackoffOptions | true | undefined, fetchPriority?: RequestPriority): ClientSettings {
    const priority = fetchPriority === "high" ? 1 : fetchPriority === "low" ? -1 : 0;
    const base = priority ? mergeSettings(this.#inherited, { priority }) : this.#inherited;
    if (options === undefined || options === true) return priority ? base : this.settings;
    const profile = options?.profile;
    checkValue("profile", profile, PROFILE_RULES.profile);
    return resolveHttpOptions(applyProfile(base, profile, this.#options), options, this.#callRules);
  }

  /** Creates a call, which counts as waiting until it is run or closed. It throws if `scope` or `cost` does. */
  createCall<R extends HttpResponse>(
    source: HttpRequest,
    transport: Transport<R>,
    settings: HttpSettings,
    signal: AbortSignal | undefined,
  ): HttpLoop<R> {
    const request = new OutgoingRequest(
      source,
      settings.idempotencyKey,
      new QuotaRecorder(this.#bufferQuota, settings),
    );
    const operation = new HttpOperation<R>(request, transport, settings, this.#admission);
    const pipeline = this.#selector.getPipeline(settings, request.method);
    const call: HttpLoop<R> = new RetryLoop(request, operation, settings, this.#coordinator, pipeline, signal);
    operation.call = call;
    try {
      call.admissionRequest = new CallAdmissionRequest(
        call,
        new HttpWorkload(operation, settings),
        settings,
        this.#tracker,
      );
    } catch (error) {
      request.recording?.cancel(error);
      throw error;
    }
    return call;
  }
}
