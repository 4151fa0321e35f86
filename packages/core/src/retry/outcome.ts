/** How an attempt ended. An HTTP response is a value, whatever its status. */
export type Outcome<T> = { readonly ok: true; readonly value: T } | { readonly ok: false; readonly error: unknown };

export const fromValue = <T>(value: T): Outcome<T> => ({ ok: true, value });
export const fromError = (error: unknown): Outcome<never> => ({ ok: false, error });

export function unwrapOutcome<T>(outcome: Outcome<T>): T {
  if (outcome.ok) return outcome.value;
  throw outcome.error;
}
