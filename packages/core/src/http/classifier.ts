import type { Call } from "../retry/contracts.ts";
import { type Classification, PERMANENT } from "../retry/decision.ts";
import { TimeoutError } from "../retry/errors.ts";
import type { Outcome } from "../retry/outcome.ts";
import type { Judgement } from "../retry/settings.ts";
import {
  classifyError,
  classifyResponse,
  isAmbiguousStatus,
  type RequestFacts,
  type ResponseFacts,
} from "./classify.ts";
import { getErrorKind, isResponseTimeout } from "./errors.ts";
import { getOnlineAttemptCount } from "./offline.ts";
import { type BasicHttpSettings, SAFE_METHODS } from "./settings.ts";
import type { HttpResponse } from "./transport.ts";

/** What the classifier needs to know about its call. The main entry knows more than the lite one. */
export interface ClassifiedCall<R> {
  describeRequest(): RequestFacts;
  describeResponse(response: R): ResponseFacts;
  describeError(error: unknown): ErrorFacts;
  /** Frees a response that the classifier has kept. */
  release(response: R): void;
}

export interface ErrorFacts {
  /** The error without its host's wrapper. */
  readonly cause: unknown;
  /** Whether the request provably never reached the server. */
  readonly isUnsent: boolean;
  /** Whether the request itself is known to have caused the error. */
  readonly isRequestFault?: boolean;
  /** Whether the origin has responded to any call. */
  readonly hasOriginResponded?: boolean;
}

/** An origin that has never responded may not exist, so it does not get the whole schedule. */
const MAX_AMBIGUOUS_ERROR_RETRIES = 2;
/** The preconditions of RFC 9110 and WebDAV, and vendors' such as `x-goog-if-generation-match`. */
const PRECONDITION = /(^|-)if(-|$)/;

const isConditionalWrite = ({ method, headers }: RequestFacts): boolean =>
  !SAFE_METHODS.includes(method) && Object.keys(headers).some((name) => PRECONDITION.test(name));

/** Classifies the failures of one call, where the result depends on its earlier attempts. */
export class FailureClassifier<R extends HttpResponse> {
  /** The latest failure of a conditional write in which the write may have been applied. The call may still end with it. */
  ambiguousFailure: Outcome<R> | undefined;
  readonly #call: Call<R>;
  readonly #owner: ClassifiedCall<R>;
  /** For each kind of failure that gets one retry, the attempt that first had it. */
  readonly #firstAttempts: Record<string, number> = {};

  constructor(call: Call<R>, owner: ClassifiedCall<R>) {
    this.#call = call;
    this.#owner = owner;
  }

  classify(outcome: Outcome<R>, judgement: Judgement): Classification {
    const request = this.#owner.describeRequest();
    const [classification, mayBeApplied] = outcome.ok
      ? this.#classifyResponse(request, outcome.value, judgement)
      : this.#classifyError(request, outcome.error, judgement);
    if (classification.retry) {
      if (mayBeApplied && isConditionalWrite(request)) this.setAmbiguousFailure(outcome);
    } else if (this.ambiguousFailure && outcome.ok && outcome.value.status === 412) {
      // The precondition may have failed only because the earlier attempt was applied.
      this.#call.replaceOutcome(this.ambiguousFailure);
      return { ...classification, veto: "unsafe" };
    }
    return classification;
  }

  isKept(response: R): boolean {
    return !!this.ambiguousFailure?.ok && this.ambiguousFailure.value === response;
  }

  /** Frees the previous one, unless it is the call's current outcome. */
  setAmbiguousFailure(failure?: Outcome<R>): void {
    const previous = this.ambiguousFailure;
    if (previous?.ok && previous !== this.#call.outcome) this.#owner.release(previous.value);
    this.ambiguousFailure = failure;
  }

  #classifyResponse(request: RequestFacts, response: R, judgement: Judgement): [Classification, mayBeApplied: boolean] {
    const { status } = response;
    const described = this.#owner.describeResponse(response);
    const redirected = response.redirected && !described.isForwarded;
    const facts = { ...described, status, redirected, isRetry: this.#call.attemptCount > 1 };
    const classification = classifyResponse(request, facts, judgement);
    // A 421 asks for another connection, and a host may well reuse the same one.
    const isMisdirected = status === 421 && !judgement;
    return [
      isMisdirected ? this.#limitToOneRetry(classification) : classification,
      isAmbiguousStatus(status) || redirected,
    ];
  }

  #classifyError(request: RequestFacts, error: unknown, judgement: Judgement): [Classification, mayBeApplied: boolean] {
    const { cause, isUnsent, isRequestFault, hasOriginResponded } = this.#owner.describeError(error);
    const { attemptTimeout, isDefaultTimeout } = this.#call.settings as BasicHttpSettings;
    let kind = isRequestFault ? "permanent" : getErrorKind(cause);
    if (kind === "ambiguous") {
      const isExhausted = getOnlineAttemptCount(this.#call) > MAX_AMBIGUOUS_ERROR_RETRIES && !hasOriginResponded;
      if (isExhausted && judgement === undefined) return [PERMANENT, true];
      kind = "network";
    }
    const classification = classifyError(kind, request.isRepeatable || isUnsent, judgement);
    // A host's default timeout is long, and the server may still be processing each request that exceeds it.
    const isRetryRequested =
      judgement || cause instanceof TimeoutError || (attemptTimeout < Infinity && !isDefaultTimeout);
    const isHostTimeout = kind === "timeout" && !isRetryRequested && isResponseTimeout(cause);
    return [isHostTimeout ? this.#limitToOneRetry(classification) : classification, !isUnsent];
  }

  #limitToOneRetry(classification: Classification): Classification {
    const { retry, veto } = classification;
    const { attemptCount } = this.#call;
    const isAllowed = !retry || veto || attemptCount === (this.#firstAttempts[retry] ??= attemptCount);
    return isAllowed ? classification : { ...classification, veto: "retries" };
  }
}
