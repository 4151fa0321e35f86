import type { Permit } from "../admission/admission.ts";
import { throwIfAborted } from "../base/abort.ts";
import { checkOptions, isObject, type Rule } from "../base/check.ts";
import type { AttemptChanges, BasicHttpSettings, RequestDetails } from "../http/settings.ts";
import { type Call, type CallCoordinator, isRejection, type Rejection } from "../retry/contracts.ts";
import { UNSENT } from "../retry/decision.ts";
import type { MiddlewareDefinition } from "./definition.ts";

interface ChangeableRequest {
  getDetails(): RequestDetails;
  applyChanges(changes: AttemptChanges): void;
}

/** After a longer queue wait the hook's result may be stale. A permit is held for the hook no longer than this either. */
const MAX_STALENESS_MS = 1000;

/** The URL parser and the host validate the values. */
const ANY: Rule = [() => true, ""];
const CHANGE_RULES = { url: ANY, headers: ANY, body: ANY };

/** Waits for `beforeAttempt`, unless the client closes, and applies its result. */
export async function runBeforeAttempt(call: Call): Promise<void> {
  const { signal, settings, coordinator } = call;
  const request = call.operation.request as unknown as ChangeableRequest;
  const applyHook = async () => {
    const context = { attempt: call.attemptCount + 1, request: request.getDetails(), signal };
    const changes = await (settings as BasicHttpSettings).beforeAttempt!(context);
    if (!isObject(changes)) return;
    checkOptions(changes, CHANGE_RULES, "", " in the result of beforeAttempt");
    request.applyChanges(changes);
  };
  throwIfAborted(signal);
  await call.waitForCallback(coordinator.wait(call, Infinity, applyHook()));
  throwIfAborted(signal);
}

/** Runs the hook before admission, so that its own calls never queue behind their caller, and again after a long wait. */
async function acquireWithFreshHook(call: Call, coordinator: CallCoordinator): Promise<Permit | Rejection> {
  const { clock } = call.settings;
  await runBeforeAttempt(call);
  for (let isHookQuick = true; ;) {
    const preparedAt = clock.now();
    // A call that acquires again right after returning its permit keeps its queue position.
    const acquired = await coordinator.acquire(call);
    if (isRejection(acquired) || !isHookQuick || clock.now() - preparedAt <= MAX_STALENESS_MS) return acquired;

    // The permit is held meanwhile, but not for long: the hook's own call may be waiting for it.
    const timer = clock.setTimeout(() => {
      isHookQuick = false;
      acquired.settle(UNSENT);
    }, MAX_STALENESS_MS);
    try {
      await runBeforeAttempt(call);
    } finally {
      clock.clearTimeout(timer);
      acquired.settle(UNSENT);
    }
  }
}

/** Returns a coordinator that acquires each permit with `acquire`, which runs the hook. */
export const decorateForHook = (
  coordinator: CallCoordinator,
  acquire: CallCoordinator["acquire"],
): CallCoordinator => ({
  ...coordinator,
  acquire,
  getObstacle(call) {
    const obstacle = coordinator.getObstacle(call);
    // The hook may yet provide a new body.
    return obstacle === "body" ? undefined : obstacle;
  },
});

export const beforeAttempt: MiddlewareDefinition = {
  isEnabled: (settings) => !!settings.beforeAttempt,
  create: () => ({
    call: (next) => (request, context) => {
      const { call } = context;
      const { coordinator } = call;
      call.coordinator = decorateForHook(coordinator, () => acquireWithFreshHook(call, coordinator));
      return next(request, context);
    },
  }),
};
