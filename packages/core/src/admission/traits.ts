// A trait is one attribute of a request that a limit could depend on, as `kind=hash`. A scope is a set of traits.
import { hashString } from "../base/hash.ts";

export type Traits = readonly string[];

/** The prefixes of the kinds of a credential and of a body field, and the suffix of a kind whose values are ids. */
export const CREDENTIAL = "@";
export const BODY_FIELD = "$";
export const ID = "#";

/** Only a hash is kept, since a scope outlives the calls that formed it. */
export const createTrait = (kind: string, value: string): string => `${kind}=${hashString(value)}`;

export const getKind = (trait: string): string => trait.slice(0, trait.indexOf("="));

export const isCredential = (trait: string): boolean => trait[0] === CREDENTIAL;

export const isBodyField = (trait: string): boolean => trait[0] === BODY_FIELD;

export const isId = (trait: string): boolean => trait.includes(ID);

/** What requests for the same route, with the same credential, have in common. */
export const getRoute = (traits: Traits): Traits => traits.filter((trait) => !isId(trait));

export const matches = (pattern: Traits, traits: Traits): boolean => pattern.every((trait) => traits.includes(trait));
