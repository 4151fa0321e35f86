import type { Outcome } from "../retry/outcome.ts";
import type { HttpFailure, RequestDetails } from "./settings.ts";

/** Adds the request and the response to a failure. They cost more than most callbacks need, so they are created when read. */
export function describeHttpFailure<Fields extends object, R>(
  failure: Fields,
  request: { getDetails(): RequestDetails },
  outcome: Outcome<R> | undefined,
  copyResponse: (response: R) => Response,
): Fields & HttpFailure {
  let response: Response | undefined;
  return {
    ...failure,
    get request() {
      return request.getDetails();
    },
    get response() {
      return outcome?.ok ? (response ??= copyResponse(outcome.value)) : undefined;
    },
  };
}
