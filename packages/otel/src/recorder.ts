import type { BackoffEvent } from "@backoff-fetch/core";
import type { Attributes, Counter, Meter } from "@opentelemetry/api";
import { toSeconds } from "./attributes.ts";

/** In seconds, from a first retry's delay to the default `maxWait`. The SDK's own buckets suit milliseconds. */
const WAIT_BUCKETS = [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300];

export type Recorder = (event: BackoffEvent, attributes: Attributes) => void;

/** Creates the instruments, and returns a function that records an event with them. */
export function createRecorder(meter: Meter): Recorder {
  const createCounter = (name: string, unit: string, description: string) =>
    meter.createCounter(name, { unit, description });
  const createHistogram = (name: string, description: string) =>
    meter.createHistogram(name, { unit: "s", description, advice: { explicitBucketBoundaries: WAIT_BUCKETS } });

  const counters: Partial<Record<BackoffEvent["type"], Counter>> = {
    retry: createCounter("backoff.retries", "{retry}", "Retries that were scheduled."),
    hedge: createCounter("backoff.hedges", "{hedge}", "Hedged requests."),
    "give-up": createCounter("backoff.give_ups", "{call}", "Calls that ended on a failure."),
    resume: createCounter("backoff.resumes", "{resume}", "Downloads that were resumed after an interruption."),
    hold: createCounter("backoff.holds", "{hold}", "Times that a call was queued."),
    breaker: createCounter("backoff.breaker.changes", "{change}", "Times that a circuit breaker opened or closed."),
    store: createCounter("backoff.store.changes", "{change}", "Times that the shared store failed or recovered."),
  };
  const unsent = createCounter("backoff.unsent", "{call}", "Calls that ended without ever being sent.");
  const retryDelays = createHistogram("backoff.retry.delay", "The delay before a retry.");
  const queueTimes = createHistogram("backoff.hold.duration", "The time that a call waited in a queue.");

  return (event, attributes) => {
    if (event.type === "release") queueTimes.record(toSeconds(event.waited), attributes);
    else counters[event.type]?.add(1, attributes);
    if (event.type === "give-up" && event.unsent) unsent.add(1, attributes);
    if (event.type === "retry") retryDelays.record(toSeconds(event.delay), attributes);
  };
}
