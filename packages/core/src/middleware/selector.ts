import type { Admission } from "../admission/admission.ts";
import type { HttpSettings } from "../http/options.ts";
import {
  type AttemptMiddleware,
  type CallMiddleware,
  createPipeline,
  EMPTY_PIPELINE,
  type Pipeline,
} from "../retry/pipeline.ts";
import type { MiddlewareDefinition } from "./definition.ts";

/** Selects the middleware of each call of one client. Each combination is composed once. */
export class PipelineSelector {
  readonly #definitions: readonly MiddlewareDefinition[];
  readonly #admission: Admission;
  readonly #instances: ReturnType<MiddlewareDefinition["create"]>[] = [];
  /** By a bit mask of the enabled definitions. */
  readonly #pipelines = new Map<number, Pipeline>();
  /** The selection for the latest call. Calls with no options of their own share their settings. */
  #latest: { settings: HttpSettings; method: string; pipeline: Pipeline } | undefined;

  constructor(definitions: readonly MiddlewareDefinition[], admission: Admission) {
    this.#definitions = definitions;
    this.#admission = admission;
  }

  getPipeline(settings: HttpSettings, method: string): Pipeline {
    if (this.#latest?.settings !== settings || this.#latest.method !== method) {
      this.#latest = { settings, method, pipeline: this.#select(settings, method) };
    }
    return this.#latest.pipeline;
  }

  #select(settings: HttpSettings, method: string): Pipeline {
    let mask = 0;
    for (const [index, definition] of this.#definitions.entries()) {
      if (definition.isEnabled(settings, method)) mask |= 1 << index;
    }
    return mask ? (this.#pipelines.get(mask) ?? this.#compose(mask)) : EMPTY_PIPELINE;
  }

  #compose(mask: number): Pipeline {
    const enabled = this.#definitions.flatMap((definition, index) =>
      mask & (1 << index) ? (this.#instances[index] ??= definition.create(this.#admission)) : [],
    );
    const pipeline = createPipeline(
      enabled.flatMap(({ call }) => (call ?? []) as CallMiddleware | []),
      enabled.flatMap(({ attempt }) => (attempt ?? []) as AttemptMiddleware | []),
    );
    this.#pipelines.set(mask, pipeline);
    return pipeline;
  }
}
