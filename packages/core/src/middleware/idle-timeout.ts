import { POSITIVE } from "../base/check.ts";
import type { Clock } from "../base/clock.ts";
import { waitFor } from "../base/wait.ts";
import type { BodyReader } from "../http/transport.ts";
import { sendAbortable } from "../retry/abortable.ts";
import { TimeoutError } from "../retry/errors.ts";
import { unwrapOutcome } from "../retry/outcome.ts";
import { noop } from "../retry/standalone.ts";
import type { MiddlewareDefinition } from "./definition.ts";

export interface IdleTimeoutOptions {
  /** The longest gap with no progress: in a streamed upload, before the headers, or during a read of the body. @default none */
  idleTimeout?: number;
}

export const idleTimeout: MiddlewareDefinition<IdleTimeoutOptions> = {
  rules: { idleTimeout: POSITIVE },
  isEnabled: ({ idleTimeout = Infinity }) => idleTimeout < Infinity,
  create: () => ({
    attempt: (next) => async (request, context) => {
      const { settings, operation } = context.call;
      const timer = new IdleTimer(settings.idleTimeout!, settings.clock);
      const { onProgress } = timer;
      if (request.recording) request.recording.onProgress = onProgress;
      const sending = sendAbortable(next, { ...request, onProgress }, context);
      const response = unwrapOutcome(await timer.wait(sending.outcome, sending, context.signal));
      const reader = operation.transport.getReader?.(response);
      return reader ? operation.transport.replaceBody!(response, timer.wrapReader(reader)) : response;
    },
  }),
};

/** Times the waits of one attempt. It runs only during a wait, so a slow consumer never triggers it. */
class IdleTimer {
  readonly #timeoutMs: number;
  readonly #clock: Clock;
  #progressAt = -Infinity;

  constructor(timeoutMs: number, clock: Clock) {
    this.#timeoutMs = timeoutMs;
    this.#clock = clock;
  }

  /** Restarts the timeout of the current wait. */
  readonly onProgress = (): void => {
    this.#progressAt = this.#clock.now();
  };

  /** Waits for `result`. On a timeout or an abort it cancels `source`, and rejects. */
  async wait<Result extends object>(
    result: Promise<Result>,
    source: { cancel(reason: unknown): unknown },
    signal?: AbortSignal,
  ): Promise<Result> {
    try {
      for (let ms = this.#timeoutMs; ms > 0; ms = this.#progressAt + this.#timeoutMs - this.#clock.now()) {
        const value = await waitFor(result, ms, this.#clock, signal);
        if (value) return value;
      }
      throw new TimeoutError("idleTimeout", this.#timeoutMs);
    } catch (error) {
      Promise.resolve(source.cancel(error)).catch(noop);
      throw error;
    }
  }

  wrapReader(reader: BodyReader): BodyReader {
    return {
      read: () => this.wait(reader.read(), reader),
      cancel: (reason) => reader.cancel(reason),
      closed: reader.closed,
    };
  }
}
