import type { Call } from "./contracts.ts";
import { getEventChannel, getDebugLog, formatEvent } from "./diagnostics.ts";
import { type BackoffEvent, type CallEvent, notifyObserver, type Observer } from "./events.ts";
import { redactError } from "./redact.ts";

export interface EventSettings {
  /** The client's `onEvent`, and then the call's. */
  readonly eventObservers?: readonly Observer<BackoffEvent>[];
  /** Set by an adapter whose host must not be re-entered by an observer. */
  defersEvents?: boolean;
}

/** A queued call is not yet bound to an endpoint, and the store belongs to none. */
const getEndpoint = ({ attempt, endpoint }: Call, { type }: CallEvent): string | undefined =>
  type === "hold" || type === "release" || type === "store" ? undefined : (attempt?.permit.endpoint ?? endpoint);

/** Returns a redacted copy of an event, with the fields that identify its call. */
function labelEvent(call: Call, event: CallEvent): BackoffEvent {
  const { request } = call.operation;
  const endpoint = getEndpoint(call, event);
  return {
    call: call.admissionRequest?.call ?? 1,
    attempt: call.attemptCount,
    ...(request && { method: request.method, origin: request.origin }),
    ...(endpoint !== undefined && { endpoint }),
    ...event,
    ...("error" in event && { error: redactError(event.error) }),
  };
}

/** Passes an event to `onEvent`, the diagnostics channel and the debug log. */
export function emitEvent(call: Call, event: CallEvent): void {
  if (event.type === "release") call.admissionRequest?.addWait("queuedMs", event.waited);
  const { eventObservers = [], defersEvents } = call.settings as EventSettings;
  const observers = [...eventObservers];
  const channel = getEventChannel();
  const log = getDebugLog();
  if (channel?.hasSubscribers) observers.push((labelled) => channel.publish(labelled));
  if (log) observers.push((labelled) => log(formatEvent(labelled, call.operation.request?.path)));
  if (!observers.length) return;

  // Reading a foreign error may throw, which must not end the call either.
  notifyObserver(() => {
    const labelled = labelEvent(call, event);
    const notifyAll = () => observers.forEach((observer) => notifyObserver(observer, labelled));
    if (defersEvents) queueMicrotask(notifyAll);
    else notifyAll();
  }, undefined);
}
