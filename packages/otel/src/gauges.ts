import type { Stats } from "@backoff-fetch/core";
import type { Attributes, Meter, Observable } from "@opentelemetry/api";

/** A client, plugin, interceptor, agent, axios handle or retrier. */
export interface StatsSource {
  stats(): Stats;
}

/** Creates the gauges, which read the clients' stats at each collection. Returns a function that stops them. */
export function startGauges(
  meter: Meter,
  clients: ReadonlySet<StatsSource>,
  getOriginAttributes: (origin: string) => Attributes,
): () => void {
  const createGauge = (name: string, unit: string, description: string) =>
    meter.createObservableGauge(name, { unit, description });
  const waiting = createGauge("backoff.waiting", "{call}", "Calls that are queued or backing off.");
  const rate = createGauge("backoff.limit.rate", "{request}/s", "The rate limit in effect.");
  const concurrency = createGauge("backoff.limit.concurrency", "{request}", "The concurrency limit in effect.");
  const gauges = [waiting, rate, concurrency];
  /** A series that was once reported falls to 0, since the SDK would go on exporting its last value. */
  const series = new Map<string, { gauge: Observable; attributes: Attributes; value: number }>();

  function addValue(gauge: Observable, attributes: Attributes, value: number | undefined): void {
    if (value === undefined) return;
    const key = JSON.stringify([gauges.indexOf(gauge), attributes]);
    series.set(key, { gauge, attributes, value: value + (series.get(key)?.value ?? 0) });
  }

  const collectValues: Parameters<Meter["addBatchObservableCallback"]>[0] = (result) => {
    for (const point of series.values()) point.value = 0;
    for (const client of clients) {
      const stats = client.stats();
      let unqueuedCount = stats.waiting;
      for (const { origin, waiting: queuedCount, limit } of stats.scopes) {
        if (!queuedCount && !limit) continue;
        const attributes = getOriginAttributes(origin);
        unqueuedCount -= queuedCount;
        addValue(waiting, attributes, queuedCount);
        addValue(rate, { ...attributes, "backoff.limit.source": limit?.source }, limit?.perSecond);
        addValue(concurrency, { ...attributes, "backoff.limit.source": limit?.source }, limit?.concurrent);
      }
      addValue(waiting, {}, unqueuedCount);
    }
    for (const { gauge, attributes, value } of series.values()) result.observe(gauge, value, attributes);
  };
  meter.addBatchObservableCallback(collectValues, gauges);
  return () => meter.removeBatchObservableCallback(collectValues, gauges);
}
