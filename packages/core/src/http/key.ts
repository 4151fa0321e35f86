import type { ScopeKey } from "../admission/admission.ts";
import { BODY_FIELD, CREDENTIAL, createTrait, ID } from "../admission/traits.ts";
import { throwInvalidValue } from "../base/check.ts";
import { hashString } from "../base/hash.ts";
import { getCredentialParts, isCredentialName } from "./credentials.ts";
import { forEachHeader, type HeaderSource } from "./headers.ts";
import { SAFE_METHODS } from "./settings.ts";

/** A number, or a longer run with a digit in it. `v2` is a name, and `cus_9s6XKz` an id. */
const ID_SEGMENT = /^(\d+$|(?=.*\d).{8})/;
const JSON_STRING_FIELD = /"(\w{1,40})"\s*:\s*"([^"]{0,100})/g;
/** A JSON body names its model, operation or table near one of its ends. */
const BODY_SCAN_LENGTH = 300;
/** Of path segments, parameters, parts of a credential and body fields. */
const MAX_COUNT = 8;

interface KeySource {
  readonly method: string;
  readonly origin: string;
  /** With the query. */
  readonly path: string;
  /** They are read later, so they must not change. */
  readonly headers: HeaderSource | undefined;
}

const getRouteTraits = (method: string, segments: string[]): string[] => [
  ...segments.map((segment, depth) => createTrait(depth + (ID_SEGMENT.test(segment) ? ID : ""), segment)),
  // The depth keeps `/items` apart from all that lies under it.
  createTrait("depth", String(segments.length)),
  createTrait("method", method),
];

/** A model is part of the route. The other fields, and the body as a whole, only let a call probe a blocked scope. */
function getBodyTraits(body: string): string[] {
  const ends =
    body.length > 2 * BODY_SCAN_LENGTH ? body.slice(0, BODY_SCAN_LENGTH) + body.slice(-BODY_SCAN_LENGTH) : body;
  const fields = [...ends.matchAll(JSON_STRING_FIELD)];
  const model = fields.find(([, name]) => name === "model");
  return [
    ...(model ? [createTrait("model", model[2]!)] : []),
    ...fields.slice(0, MAX_COUNT).map(([, name, value]) => createTrait(BODY_FIELD + hashString(name!) + ID, value!)),
    createTrait(BODY_FIELD + ID, body.length + ends),
  ];
}

/** The scope key of an HTTP request. Its traits are computed only once the upstream has failed or has a queue. */
export class RequestKey implements ScopeKey {
  readonly origin: string;
  readonly name: string | undefined;
  readonly #method: string;
  readonly #path: string;
  readonly #headers: HeaderSource | undefined;
  readonly #body: string | undefined;
  #traits: readonly string[] | undefined;

  constructor({ method, origin, path, headers }: KeySource, body: unknown, name: string | undefined) {
    this.origin = origin;
    this.name = name;
    this.#method = method;
    this.#path = path;
    this.#headers = headers;
    if (typeof body === "string") this.#body = body;
  }

  get isRead(): boolean {
    return SAFE_METHODS.includes(this.#method);
  }

  /** A name replaces all that could be inferred. */
  get traits(): readonly string[] {
    return (this.#traits ??= this.name === undefined ? this.#inferTraits() : []);
  }

  get credential(): string {
    return this.#getCredentialTraits(this.#splitPath()[1]).join();
  }

  #inferTraits(): string[] {
    const [segments, parameters] = this.#splitPath();
    const others = parameters.filter(([name]) => !isCredentialName(name)).slice(0, MAX_COUNT);
    return this.#getCredentialTraits(parameters).concat(
      getRouteTraits(this.#method, segments),
      others.map(([name, value]) => createTrait(`?${hashString(name)}${ID}`, value)).sort(),
      this.#body ? getBodyTraits(this.#body) : [],
    );
  }

  /** Part by part, so that a session is distinguished from a counter or a date beside it. */
  #getCredentialTraits(parameters: [string, string][]): string[] {
    const traits: string[] = [];
    const addTraits = (name: string, value: unknown) => {
      if (value === undefined || !isCredentialName(name)) return;
      const parts = getCredentialParts(value).slice(0, 2 * MAX_COUNT);
      for (const part of parts) traits.push(createTrait(CREDENTIAL, `${name.toLowerCase()}=${part}`));
    };
    forEachHeader(this.#headers, addTraits);
    for (const [name, value] of parameters) addTraits(name, value);
    return traits.sort();
  }

  #splitPath(): [segments: string[], parameters: [string, string][]] {
    const [, path, query] = /^([^?#]*)\??([^#]*)/.exec(this.#path)!;
    return [path!.split("/").filter(Boolean).slice(0, MAX_COUNT), query ? [...new URLSearchParams(query)] : []];
  }
}

/** Checks the result of the user's `scope`. A missing header gives null, and any two objects would read as one name. */
export function normalizeScopeName(scope: unknown): string | undefined {
  if (Object(scope) === scope) throwInvalidValue("A scope's name", scope, "a string or undefined");
  return scope == null ? undefined : String(scope);
}
