type Callback = (reason: unknown) => void;

const callbacksBySignal = new WeakMap<AbortSignal, Set<Callback>>();

/** React Native's signal has no `reason`. */
export const getAbortReason = ({ reason }: AbortSignal): unknown =>
  reason === undefined ? createAbortError("The operation was aborted") : reason;

/** React Native has no `DOMException`. */
export const createAbortError = (message: string): Error =>
  globalThis.DOMException
    ? new DOMException(message, "AbortError")
    : Object.assign(new Error(message), { name: "AbortError" });

/** React Native's signal has no `throwIfAborted`. */
export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw getAbortReason(signal);
}

function dispatchAbort(this: AbortSignal): void {
  for (const callback of callbacksBySignal.get(this) ?? []) callback(getAbortReason(this));
}

/**
 * Calls back when the signal aborts, and returns a function that unsubscribes. All callbacks share one listener: Node
 * warns past ten listeners on a signal, and adds each in linear time.
 */
export function onAbort(signal: AbortSignal, callback: Callback): () => void {
  const callbacks = callbacksBySignal.get(signal) ?? new Set();
  if (!callbacks.size) {
    callbacksBySignal.set(signal, callbacks);
    signal.addEventListener("abort", dispatchAbort);
  }
  callbacks.add(callback);
  return () => {
    if (callbacks.delete(callback) && !callbacks.size) signal.removeEventListener("abort", dispatchAbort);
  };
}
