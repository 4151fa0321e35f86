import { BOOLEAN } from "../../base/check.ts";
import type { MiddlewareDefinition } from "../definition.ts";
import { Download } from "./download.ts";
import { ResumingBody } from "./resuming-body.ts";

export interface ResumeOptions {
  /** Continues the body of a GET that is truncated or stalls. @default false */
  resume?: boolean;
}

export const resume: MiddlewareDefinition<ResumeOptions> = {
  rules: { resume: BOOLEAN },
  isEnabled: ({ resume, methods }, method) => !!resume && method === "GET" && methods.includes(method),
  create: () => ({
    call: (next) => async (request, context) => {
      const { call } = context;
      const { transport } = call.operation;
      const response = await next(request, context);
      const reader = response.status === 200 || response.status === 206 ? transport.getReader?.(response) : undefined;
      if (!reader) return response;
      // `totalTimeout` runs until the final headers, which have arrived.
      call.deadline = Infinity;
      const download = new Download(request.headers, response, call.settings.maxBuffer);
      return transport.replaceBody!(response, new ResumingBody(call, download, reader));
    },
  }),
};
