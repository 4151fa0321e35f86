import { FUNCTION } from "../base/check.ts";
import { cancelReader } from "../http/body-end.ts";
import { forkBody } from "../http/body-fork.ts";
import { toHeaders } from "../http/headers.ts";
import type { BodyReader, HttpResponse, Transport } from "../http/transport.ts";
import { type Amounts, normalizeCost } from "../retry/cost.ts";
import { decoratePermit } from "../retry/permit.ts";
import { noop } from "../retry/standalone.ts";
import type { MiddlewareDefinition } from "./definition.ts";

export interface ActualCostOptions {
  /**
   * Returns what a successful attempt has used, which replaces its `cost` under a declared limit. It gets a copy of the
   * response, and never delays the caller. If it returns `undefined` or throws, the estimate stands.
   */
  actualCost?: (result: { response: Response }) => Amounts | undefined | PromiseLike<Amounts | undefined>;
}

const NULL_BODY_STATUSES = [204, 205];

export const actualCost: MiddlewareDefinition<ActualCostOptions> = {
  rules: { actualCost: FUNCTION },
  isEnabled: ({ actualCost }) => !!actualCost,
  create: () => ({
    attempt: (next) => async (request, context) => {
      const { call, attempt } = context;
      const { transport } = call.operation;
      const response = await next(request, context);
      if (response.status < 200 || response.status >= 300) return response;

      const { permit } = attempt;
      const reader = transport.getReader?.(response);
      const bodies = reader && forkBody(reader);
      const correctCost = async () => {
        const copy = createCopy(transport, response, bodies?.fork);
        const estimate = call.admissionRequest!.cost;
        const amounts = await Promise.resolve({ response: copy }).then(call.settings.actualCost);
        if (amounts !== undefined) permit.correctCost({ ...estimate, ...normalizeCost(amounts) });
      };
      let isSettled = false;
      attempt.permit = decoratePermit(permit, {
        settle(feedback) {
          if (isSettled) return;
          isSettled = true;
          permit.settle(feedback);
          // A fork that nobody reads would retain all that the caller reads.
          void (feedback.kind === "ok" ? correctCost().catch(noop) : Promise.resolve()).then(
            () => bodies && cancelReader(bodies.fork),
          );
        },
      });
      return bodies ? transport.replaceBody!(response, bodies.main) : response;
    },
  }),
};

/** Unlike a copy from the transport, this one stays readable after the call has ended. */
function createCopy(
  transport: Transport<HttpResponse>,
  response: HttpResponse,
  fork: BodyReader | undefined,
): Response {
  const init = { status: response.status, headers: toHeaders(response.headers) };
  if (NULL_BODY_STATUSES.includes(init.status)) return new Response(null, init);
  if (!fork) return new Response(transport.copyResponse(response).body?.pipeThrough(new TransformStream()), init);
  const pull = async (controller: ReadableStreamDefaultController<Uint8Array>) => {
    const { value } = await fork.read();
    if (value) controller.enqueue(value);
    else controller.close();
  };
  const body = new ReadableStream({ pull, cancel: (reason) => cancelReader(fork, reason) }, { highWaterMark: 0 });
  return new Response(transport.decodeBody?.(response, body) ?? body, init);
}
