import { BOOLEAN } from "../base/check.ts";
import { waitFor } from "../base/wait.ts";
import { cancelReader } from "../http/body-end.ts";
import { forkBody, readAhead } from "../http/body-fork.ts";
import { isEventStream } from "../http/event-stream.ts";
import { normalizeHeaders } from "../http/headers.ts";
import type { MiddlewareDefinition } from "./definition.ts";

export interface BufferResponseOptions {
  /** Ends an attempt only when its body has been read, so that timeouts and retries cover the body. @default false */
  bufferResponse?: boolean;
}

const DEFAULT_MAX_BYTES = 32 * 2 ** 20;

export const bufferResponse: MiddlewareDefinition<BufferResponseOptions> = {
  rules: { bufferResponse: BOOLEAN },
  isEnabled: ({ bufferResponse }) => !!bufferResponse,
  create: () => ({
    attempt: (next) => async (request, context) => {
      const { settings, operation } = context.call;
      const maxBytes = settings.isMaxBufferSet ? settings.maxBuffer : DEFAULT_MAX_BYTES;
      const response = await next(request, context);
      const isStreamed =
        isEventStream(response) || Number(normalizeHeaders(response.headers)["content-length"]) > maxBytes;
      const reader = isStreamed ? undefined : operation.transport.getReader?.(response);
      if (!reader) return response;

      const { main, fork } = forkBody(reader);
      try {
        await waitFor(readAhead(fork, maxBytes), Infinity, settings.clock, context.signal);
      } catch (error) {
        // The status of a failure decides its retry: a truncated 429 still shows that a POST was not processed.
        if (response.status < 400 || context.signal?.aborted) {
          cancelReader(main, error);
          throw error;
        }
      }
      cancelReader(fork);
      return operation.transport.replaceBody!(response, main);
    },
  }),
};
