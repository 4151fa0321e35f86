import { FUNCTION, throwInvalidValue } from "../../base/check.ts";
import type { RequestDetails } from "../../http/settings.ts";
import type { MiddlewareDefinition } from "../definition.ts";
import { createOrderedCoordinator } from "./coordinator.ts";
import { getResourceKey, WriteQueue } from "./write-queue.ts";

export interface WriteOrderOptions {
  /**
   * Requests with the same key run strictly one at a time, in call order, and `undefined` leaves a request unordered.
   * @default inferred for PUT, PATCH and DELETE, from the URL, the credential and the interval between calls
   */
  orderKey?: (request: RequestDetails) => string | undefined;
}

/** Keeps retries and queues from reordering writes. */
export const writeOrder: MiddlewareDefinition<WriteOrderOptions> = {
  rules: { orderKey: FUNCTION },
  isEnabled: ({ orderKey }, method) => !!orderKey || method === "PUT" || method === "PATCH" || method === "DELETE",
  create(admission) {
    /** Only of the keys that have a write in progress. */
    const queues = new Map<string, WriteQueue>();
    return {
      call: (next) => (request, context) => {
        const { call } = context;
        const { orderKey } = call.settings;
        const key = orderKey ? formatOrderKey(orderKey(call.operation.request.getDetails())) : getResourceKey(request);
        if (key !== undefined) {
          const queue = queues.get(key) ?? new WriteQueue(!!orderKey, admission, () => queues.delete(key));
          queues.set(key, queue);
          call.coordinator = createOrderedCoordinator(queue, queue.add(call), call.coordinator);
        }
        return next(request, context);
      },
    };
  },
};

/** The prefix keeps it distinct from every resource key. */
function formatOrderKey(key: unknown): string | undefined {
  if (Object(key) === key) throwInvalidValue("The result of orderKey", key, "a string or undefined");
  return key == null ? undefined : `\n${String(key)}`;
}
