import type { ClientFactory } from "./client-factory.ts";

export type Metrics<Metric extends string = string> = Record<Metric, number>;

/** The maximum allowed value of each metric for backoff-fetch. */
export type Thresholds<Metric extends string = string> = Partial<Metrics<Metric>>;

/** Runs in virtual time, and returns the same metrics for the same seed. Only a family of cases draws `samples`. */
export type Scenario<Metric extends string = string, Factory = ClientFactory> = (
  createClient: Factory,
  seed: number,
  samples?: number,
) => Promise<Metrics<Metric>>;

export interface Case<Factory = ClientFactory> {
  title: string;
  run: Scenario<string, Factory>;
  thresholds: Thresholds;
}

/** Checks at compile time that each key of `thresholds` is a metric of its scenario. */
export function defineCase<Metric extends string>(
  title: string,
  run: Scenario<Metric>,
  thresholds: Thresholds<NoInfer<Metric>>,
): Case {
  return { title, run, thresholds };
}

/** Describes each metric that exceeds its threshold in `thresholds`, or is missing. */
export function findViolations(metrics: Metrics, thresholds: Thresholds): string[] {
  return Object.entries(thresholds)
    .filter(([name, threshold]) => !(metrics[name]! <= threshold!))
    .map(([name, threshold]) => `${name} is ${metrics[name]?.toFixed(3)}, over ${threshold}`);
}
