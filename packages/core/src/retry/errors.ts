/** Makes `instanceof` hold for an error from another copy of this package, such as its other build. */
export function brandError(Class: { prototype: object }, name: string): void {
  const symbol = Symbol.for(`backoff-fetch.${name}`);
  Object.defineProperty(Class.prototype, symbol, {});
  Object.defineProperty(Class, Symbol.hasInstance, {
    value(this: typeof Class, value: object) {
      // A user's subclass inherits this method, but must not match every branded error.
      return this === Class ? symbol in Object(value) : this.prototype.isPrototypeOf(value);
    },
  });
}

type TimeoutOption = "attemptTimeout" | "idleTimeout" | "totalTimeout";

/** An attempt exceeded `attemptTimeout` or `idleTimeout`, or a call `totalTimeout`. */
export class TimeoutError extends Error {
  override readonly name = "TimeoutError";
  /** The option that set the timeout. */
  readonly option: TimeoutOption;

  constructor(option: TimeoutOption, ms: number) {
    super(`The ${option} of ${ms} ms has passed`);
    this.option = option;
  }
}

brandError(TimeoutError, "TimeoutError");
