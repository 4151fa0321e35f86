import { type HttpLoop, type Outcome, runCallMiddleware, unwrapOutcome } from "@backoff-fetch/core/adapter";

/** Runs core's call middleware around a loop that ky drives. To the middleware, `next` is pending until `end`. */
export class MiddlewareBridge {
  /** Resolves when the middleware has called `next`, and rejects if it fails first. */
  readonly started: Promise<unknown>;
  /** What the middleware makes of the final outcome. */
  readonly result: Promise<Response>;
  readonly #outcome = Promise.withResolvers<Outcome<Response>>();

  constructor(loop: HttpLoop<Response>) {
    const { promise: entered, resolve } = Promise.withResolvers<void>();
    this.result = runCallMiddleware(loop, () => {
      resolve();
      return this.#outcome.promise.then(unwrapOutcome);
    });
    this.started = Promise.race([entered, this.result]);
    // ky may end the call without awaiting either.
    this.started.catch(() => {});
  }

  end(outcome: Outcome<Response>): void {
    this.#outcome.resolve(outcome);
  }
}
