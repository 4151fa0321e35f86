// The errors of a call that its client did not send. They are apart so that `retry()` does not bundle them.
import { brandError } from "./errors.ts";

/** The call was not sent, because the `breaker` has seen too many similar calls fail. */
export class CircuitOpenError extends Error {
  override readonly name = "CircuitOpenError";

  constructor() {
    super("The circuit is open: too many recent calls to this upstream have failed");
  }
}

/** A retrier did not run the work, because it was not admitted in time. */
export class RateLimitError extends Error {
  override readonly name = "RateLimitError";
  /** The milliseconds until it might be admitted. */
  readonly retryAfter: number;

  constructor(retryAfter: number, detail = "a limit did not admit it") {
    super(`Call not started: ${detail}`);
    this.retryAfter = retryAfter;
  }
}

brandError(CircuitOpenError, "CircuitOpenError");
brandError(RateLimitError, "RateLimitError");
