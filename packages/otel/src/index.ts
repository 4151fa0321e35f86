import type { BackoffEvent } from "@backoff-fetch/core";
import { checkOptions, createMethodsRule, type Rule } from "@backoff-fetch/core/adapter";
import { type MeterProvider, metrics, trace } from "@opentelemetry/api";
import { getSpanAttributes, AttributeBuilder } from "./attributes.ts";
import { type StatsSource, startGauges } from "./gauges.ts";
import { createRecorder, type Recorder } from "./recorder.ts";

export interface OpenTelemetryOptions {
  /** Where the metrics go. @default the global provider */
  meterProvider?: MeterProvider;
  /**
   * The methods that are reported by name, in place of the standard ones. Letter case counts.
   * @default those in OTEL_INSTRUMENTATION_HTTP_KNOWN_METHODS, if it is set
   */
  knownMethods?: readonly string[];
}

export interface Telemetry {
  (event: BackoffEvent): void;
  /** Adds a client's waiting calls and limits to the gauges. It retains the client until you call the returned function. */
  observe(client: StatsSource): () => void;
}

const RULES: Record<keyof OpenTelemetryOptions, Rule> = {
  meterProvider: createMethodsRule("getMeter"),
  knownMethods: [(value) => Array.isArray(value) && value.every((name) => typeof name === "string"), "a list of names"],
};

/** An `onEvent` observer that records metrics, and adds each event to the caller's active span. */
export function openTelemetry(options: OpenTelemetryOptions = {}): Telemetry {
  checkOptions(options, RULES);
  const { meterProvider, knownMethods } = options;
  const builder = new AttributeBuilder(knownMethods);
  const clients = new Set<StatsSource>();
  let current: { provider: MeterProvider; record: Recorder; stopGauges?: (() => void) | undefined } | undefined;

  /** Runs at each use: a client is often created before the SDK starts, and instruments created then are no-ops. */
  function bindProvider(): Recorder {
    const provider = meterProvider ?? metrics.getMeterProvider();
    const getMeter = () => provider.getMeter("backoff-fetch");
    if (current?.provider !== provider) {
      current?.stopGauges?.();
      current = { provider, record: createRecorder(getMeter()) };
    }
    if (clients.size)
      current.stopGauges ??= startGauges(getMeter(), clients, (origin) => builder.getOriginAttributes(origin));
    return current.record;
  }

  function onEvent(event: BackoffEvent): void {
    const attributes = builder.getEventAttributes(event);
    bindProvider()(event, attributes);

    const span = trace.getActiveSpan();
    if (span?.isRecording()) {
      span.addEvent(`backoff.${event.type.replace("-", "_")}`, {
        ...attributes,
        ...getSpanAttributes(event, attributes),
      });
    }
  }

  function observe(client: StatsSource): () => void {
    checkOptions(
      { client: client ?? null },
      { client: [(value) => typeof Object(value).stats === "function", "an object with stats()"] },
    );
    clients.add(client);
    bindProvider();
    return () => void clients.delete(client);
  }

  return Object.assign(onEvent, { observe });
}
