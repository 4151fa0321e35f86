import { onAbort } from "@backoff-fetch/core/adapter";
import { keepAlive } from "./responses.ts";

const dependentSignals = new WeakMap<AbortSignal, AbortSignal>();
let unsubscribeWhenCollected: FinalizationRegistry<() => void> | undefined;

/**
 * Forwards the caller's abort to an attempt's own controller, for as long as its body can be read. Only the body's
 * garbage collection shows when that ends. `AbortSignal.any` for each call would leak under Node, so it is used once
 * for each signal, to keep our listener off the caller's.
 */
export function forwardAbort(signal: AbortSignal, controller: AbortController, body: unknown): void {
  // A stub may have any value as its body.
  if (typeof body !== "object" || !body) return;
  if (signal.aborted) return controller.abort(signal.reason);
  const dependent = dependentSignals.get(signal) ?? AbortSignal.any?.([signal]) ?? signal;
  dependentSignals.set(signal, dependent);
  keepAlive(body, controller);
  unsubscribeWhenCollected ??= new FinalizationRegistry((unsubscribe) => unsubscribe());
  unsubscribeWhenCollected.register(controller, onAbort(dependent, createAborter(new WeakRef(controller), signal)));
}

/** It is a separate function so that it closes over nothing else. It keeps the signal alive, as a listener would. */
const createAborter = (controller: WeakRef<AbortController>, signal: AbortSignal) => () =>
  controller.deref()?.abort(signal.reason);
