/** Lets a producer such as `mapConcurrent` follow a client's queue without polling. */
export interface QueueMonitor {
  /** The current value of `stats().waiting`, in constant time. */
  readonly waiting: number;
  /** How many of those calls are in the delay before a retry. */
  readonly backingOff: number;
  /** Calls `listener` synchronously whenever `waiting` falls, until the returned function is called. It must not throw. */
  subscribe(listener: () => void): () => void;
}

/** The non-enumerable property of `stats()` that holds the client's `QueueMonitor`. */
export const QUEUE_MONITOR: unique symbol = /* @__PURE__ */ Symbol.for("backoff-fetch.monitor");
