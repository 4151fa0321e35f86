/** What an option accepts: a predicate, and its description for the error message. */
export type Rule = readonly [test: (value: unknown) => boolean, allowed: string];

/** Throws unless the value is undefined or passes the rule. */
export function checkValue(name: string, value: unknown, [test, allowed]: Rule): void {
  if (value !== undefined && !test(value)) throwInvalidValue(name, value, allowed);
}

/** A number out of range is a RangeError, and any other value a TypeError. */
export function throwInvalidValue(name: string, value: unknown, allowed: string): never {
  const ErrorClass = typeof value === "number" ? RangeError : TypeError;
  throw new ErrorClass(`${name} must be ${allowed}, but is ${formatValue(value)}`);
}

/** Checks each option against its rule. For an option that has no rule it throws, and appends `advice` to the message. */
export function checkOptions(options: unknown, rules: Readonly<Record<string, Rule>>, prefix = "", advice = ""): void {
  if (!isObject(options)) throwInvalidValue(`${prefix}options`, options, "an object");
  for (const [name, value] of Object.entries(options)) {
    if (Object.hasOwn(rules, name)) checkValue(prefix + name, value, rules[name]!);
    else if (value !== undefined) {
      // A string under an unknown name may be a credential.
      const shown = typeof value === "string" ? "a string" : formatValue(value);
      const allowed = Object.keys(rules).join(", ");
      throw new TypeError(`Unknown option ${prefix + name} (${shown}). Allowed: ${allowed}${advice}`);
    }
  }
}

function formatValue(value: unknown): string {
  if (typeof value === "string" || Array.isArray(value)) return JSON.stringify(value);
  return Object(value) === value ? `of type ${typeof value}` : String(value);
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const createNumberTest =
  (test: (value: number) => boolean) =>
  (value: unknown): boolean =>
    typeof value === "number" && test(value);

export const FUNCTION: Rule = [(value) => typeof value === "function", "a function"];
export const BOOLEAN: Rule = [(value) => typeof value === "boolean", "true or false"];
export const POSITIVE: Rule = [(value) => typeof value === "number" && value > 0, "a number above 0"];
export const NOT_NEGATIVE: Rule = [(value) => typeof value === "number" && value >= 0, "a number, 0 or more"];
export const FINITE: Rule = [(value) => Number.isFinite(value) && Number(value) >= 0, "a finite number, 0 or more"];
export const SIGNAL: Rule = [(value) => isObject(value) && "aborted" in value, "an AbortSignal"];

export const createIntegerRule = (minimum: number): Rule => [
  createNumberTest((value) => value >= minimum && Math.floor(value) === value),
  `a whole number, ${minimum} or more, or Infinity`,
];

export const createMethodsRule = (...methods: string[]): Rule => [
  (value) => isObject(value) && methods.every((method) => typeof value[method] === "function"),
  `an object with the methods ${methods.join(", ")}`,
];
