import { createHash, randomBytes } from "node:crypto";

/** A name may contain a credential, so only its hash leaves the process. */
export const hashName = (name: string): string => createHash("sha256").update(name).digest("hex");

export const createMemberId = (): string => randomBytes(9).toString("base64url");
