// Traces a call to a server that fails twice, and prints what OpenTelemetry collects.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { context, metrics, trace } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import {
  AggregationTemporality,
  InMemoryMetricExporter,
  MeterProvider,
  PeriodicExportingMetricReader,
} from "@opentelemetry/sdk-metrics";
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from "@opentelemetry/sdk-trace";
import { createBackoffFetch } from "backoff-fetch";
import { openTelemetry } from "backoff-fetch/otel";

// An application sets up the SDK once, with exporters that send to its collector.
const spanExporter = new InMemorySpanExporter();
const metricExporter = new InMemoryMetricExporter(AggregationTemporality.CUMULATIVE);
const meterProvider = new MeterProvider({ readers: [new PeriodicExportingMetricReader({ exporter: metricExporter })] });
metrics.setGlobalMeterProvider(meterProvider);
trace.setGlobalTracerProvider(
  new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter: spanExporter })] }),
);
context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

const failures = [503, 502];
const server = createServer((_, response) => response.writeHead(failures.shift() ?? 200).end());
await once(server.listen(0, "127.0.0.1"), "listening");

const telemetry = openTelemetry();
const client = createBackoffFetch({ onEvent: telemetry, limit: { max: 10, per: 1000 } });
telemetry.observe(client);

await trace.getTracer("example").startActiveSpan("load orders", async (span) => {
  await client(`http://127.0.0.1:${(server.address() as AddressInfo).port}/orders`);
  span.end();
});
server.close();
await meterProvider.shutdown();

for (const { name, events } of spanExporter.getFinishedSpans()) {
  for (const event of events) console.log(`Span "${name}" has the event ${event.name}`, event.attributes);
}
for (const { descriptor, dataPoints } of metricExporter.getMetrics()[0]!.scopeMetrics[0]!.metrics) {
  for (const { attributes, value } of dataPoints) {
    const amount = typeof value === "number" ? value : value.sum?.toFixed(3);
    console.log(`${descriptor.name}: ${amount} ${descriptor.unit}`, JSON.stringify(attributes));
  }
}
