import type { Permit } from "../admission/admission.ts";

/** Returns a permit that has the members of `overrides`, and otherwise delegates to `permit`. */
export const decoratePermit = (permit: Permit, overrides: Partial<Permit>): Permit =>
  new Proxy(permit, {
    get(target, name: keyof Permit) {
      const member: unknown = name in overrides ? overrides[name] : target[name];
      return typeof member === "function" ? member.bind(target) : member;
    },
  });
