import { getSingleton } from "../base/singleton.ts";

/** A request that one of our dispatchers has received for one attempt of a fetch layer. A redirect creates another. */
export interface Hop {
  readonly method: string;
  /** Whether it provably never reached the server, and never will. Other releases in the process call it by this name. */
  neverLeft(error: unknown): boolean;
}

/**
 * Lets a dispatcher detect that a request comes from one of our fetch layers, which already retries it, and report to
 * that layer whether it was sent. Fetch passes nothing of `init` to a dispatcher, so the undici adapter implements this
 * with an async context.
 */
export const layers: {
  markSending?: <T>(send: () => Promise<T>, hops?: Hop[]) => Promise<T>;
  /** The hops of the attempt that is being sent, if there is one. */
  hops?: () => Hop[] | undefined;
} = getSingleton("layers", {});

/** Whether an attempt's hops prove that it was not sent. Once there is a second hop, the first has been processed. */
export const areHopsUnsent = ([hop, next]: Hop[], method: string, error: unknown): boolean =>
  !next && hop?.method.toUpperCase() === method && hop.neverLeft(error);
