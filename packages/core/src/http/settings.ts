// The HTTP options that both the main and the lite entry take.
import { BOOLEAN, FUNCTION, type Rule } from "../base/check.ts";
import { LOOP_DEFAULTS, LOOP_RULES, type LoopOptions, type RetrySettings } from "../retry/settings.ts";

/** A request as callbacks see it. Changing it has no effect. */
export interface RequestDetails {
  method: string;
  url: string;
  headers: Headers;
  /** As the caller gave it, unless it can be read only once. */
  body: unknown;
}

/** What `shouldRetry` and `onRetry` receive beside the error. */
export interface HttpFailure {
  request: RequestDetails;
  status?: number;
  /** A copy, whose body may be read without consuming the caller's. */
  response?: Response;
}

export interface AttemptChanges {
  /** Replaces the whole URL. If its origin differs, the request's credential headers are dropped, as on a redirect. */
  url?: string | URL;
  /** Added to the request's headers, replacing those of the same name. */
  headers?: HeadersInit;
  body?: BodyInit | AsyncIterable<Uint8Array>;
}

export interface BasicHttpOptions extends LoopOptions<HttpFailure> {
  /** The methods that are safe to repeat. @default ["GET", "HEAD", "OPTIONS", "TRACE", "PUT", "DELETE", "QUERY"] */
  methods?: readonly string[];
  /** Gives each POST and PATCH one generated `Idempotency-Key` for all its attempts. @default false */
  idempotencyKey?: boolean;
  /** Awaited before each attempt, and again after a long queue wait. Its changes apply to later attempts as well. */
  beforeAttempt?: (context: {
    attempt: number;
    request: RequestDetails;
    signal: AbortSignal | undefined;
  }) => AttemptChanges | void | PromiseLike<AttemptChanges | void>;
}

export interface BasicHttpSettings extends RetrySettings, Pick<BasicHttpOptions, "idempotencyKey" | "beforeAttempt"> {
  readonly methods: readonly string[];
  /** Whether `attemptTimeout` is only the host's default, which the user never asked to have retried. */
  readonly isDefaultTimeout?: boolean;
}

export const BASIC_HTTP_RULES: Record<keyof BasicHttpOptions, Rule> = {
  ...LOOP_RULES,
  methods: [
    (value) =>
      Array.isArray(value) && value.every((method) => typeof method === "string" && /^ *[\w-]+ *$/.test(method)),
    "an array of method names",
  ],
  idempotencyKey: BOOLEAN,
  beforeAttempt: FUNCTION,
};

/** The methods that have no side effect (RFC 9110, 9.2.1). */
export const SAFE_METHODS = ["GET", "HEAD", "OPTIONS", "TRACE", "QUERY"];

export const BASIC_HTTP_DEFAULTS: BasicHttpSettings = { ...LOOP_DEFAULTS, methods: [...SAFE_METHODS, "PUT", "DELETE"] };

export const normalizeMethods = (methods: readonly string[]): string[] =>
  methods.map((method) => method.trim().toUpperCase());
