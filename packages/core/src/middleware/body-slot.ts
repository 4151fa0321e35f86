import { observeBodyEnd } from "../http/body-end.ts";
import { decoratePermit } from "../retry/permit.ts";
import { noop } from "../retry/standalone.ts";
import type { MiddlewareDefinition } from "./definition.ts";

/** Implements `concurrency.until: "body"`: a successful attempt keeps its slot until its body ends, fails or is cancelled. */
export const bodySlot: MiddlewareDefinition = {
  isEnabled: ({ concurrency }) => concurrency?.until === "body",
  create: () => ({
    attempt: (next) => async (request, context) => {
      const { attempt, call } = context;
      const { transport } = call.operation;
      const response = await next(request, context);
      const { permit } = attempt;
      // Few callers read the body of an error, and each that did not would keep a slot.
      const reader = response.status < 400 ? transport.getReader?.(response) : undefined;
      attempt.permit = decoratePermit(permit, {
        releaseSlot: noop,
        settle(feedback) {
          permit.settle(feedback);
          if (!reader || feedback.kind !== "ok") permit.releaseSlot();
        },
      });
      return reader
        ? transport.replaceBody!(response, observeBodyEnd(reader, permit.releaseSlot.bind(permit)))
        : response;
    },
  }),
};
