/**
 * Part of every key and of the channel name. It changes with the stored layout, so that releases can share a server.
 * The braces make it a hash tag, which puts all keys in one cluster slot.
 */
export const VERSION = "{v2}";
/** A key outlives its last pause, lease or usage by this long, for a worker that starts just as another exits. */
export const RETENTION = 10_000;
/** Pauses and leases are capped at a day, so a longer stored one is corrupt. */
export const MAX_DURATION = 86_400_000;

export const MAX_SCOPES = 1000;
export const MAX_MEMBERS = 1000;
/** Enough for `MAX_MEMBERS` leases. */
export const MAX_RECORD_BYTES = 65_536;
