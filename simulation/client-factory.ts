import { type BackoffOptions, createBackoffFetch } from "backoff-fetch";

export type Client = (url: string, init?: RequestInit) => Promise<Response>;

/** A limit as the server's docs would state it. */
export interface KnownLimit {
  perSecond?: number;
  burst?: number;
  windowMs?: number;
  concurrent?: number;
}

export interface ClientSettings {
  /** The timeout of each attempt, in milliseconds. */
  timeout?: number;
  /** For backoff-fetch alone. */
  options?: BackoffOptions;
  /** For Bottleneck alone. */
  knownLimits?: { requests: KnownLimit; tokens?: KnownLimit };
}

/** Creates a client from a transport. */
export type ClientFactory = (transport: typeof fetch, settings: ClientSettings) => Client;

/** backoff-fetch with its default settings, except for those that the case sets. */
export const createProductClient: ClientFactory = (fetch, { timeout, options }) =>
  createBackoffFetch({ fetch, attemptTimeout: timeout, ...options });
