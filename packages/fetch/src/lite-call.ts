import {
  type BasicHttpSettings,
  type ClassifiedCall,
  decorateForHook,
  decorateForOffline,
  describeHttpFailure,
  enforceTimeouts,
  FailureClassifier,
  FREE_PERMIT,
  fromValue,
  hasTimeout,
  type Operation,
  RetryLoop,
  readRetryAfter,
  runBeforeAttempt,
  STANDALONE_COORDINATOR,
  SUCCESS,
  sendOperation,
} from "@backoff-fetch/core/adapter";
import { forwardAbort } from "./forward-abort.ts";
import type { LiteRequest } from "./lite-request.ts";
import { cancelBody, copyHead, ResponseCopies } from "./responses.ts";

const sendWithTimeouts = enforceTimeouts(sendOperation);
const COORDINATOR = decorateForOffline(STANDALONE_COORDINATOR);
const HOOK_COORDINATOR = decorateForHook(COORDINATOR, (call) => runBeforeAttempt(call).then(() => FREE_PERMIT));

const describeCall = (request: LiteRequest, { methods }: BasicHttpSettings): ClassifiedCall<Response> => ({
  describeRequest: () => ({
    method: request.method,
    headers: Object.fromEntries(request.headers),
    isRepeatable: methods.includes(request.method) || request.hasIdempotencyKey,
  }),
  describeResponse(response) {
    const headers = Object.fromEntries(response.headers ?? []);
    return { headers, hints: readRetryAfter(headers), isForwarded: request.latestAttempt?.isForwarded(response) };
  },
  describeError: (error) => ({ cause: error, isUnsent: !!request.latestAttempt?.isUnsent(error) }),
  release: cancelBody,
});

/** Runs a request through core's loop and classifier. */
export function runLiteCall(
  request: LiteRequest,
  settings: BasicHttpSettings,
  signal: AbortSignal | undefined,
): Promise<Response> {
  const copies = new ResponseCopies();
  let classifier: FailureClassifier<Response> | undefined;
  const operation: Operation<Response> = {
    request,
    send: (_, context) => request.send(context.signal, context.attempt.number),
    shouldInspect: ({ status }) => status >= 400,
    classify(outcome, judgement) {
      if (outcome.ok && outcome.value.status < 400) return SUCCESS;
      return (classifier ??= new FailureClassifier(loop, describeCall(request, settings))).classify(outcome, judgement);
    },
    getObstacle: () => (request.isConsumed ? "body" : undefined),
    summarize: ({ status }) => ({ status }),
    describeFailure: (failure) =>
      describeHttpFailure(failure, request, loop.outcome, (response) => copies.create(response)),
    forwardAbort: ({ body }, callerSignal, controller) => forwardAbort(callerSignal, controller, body),
    discard(response) {
      copies.release();
      // A body that is kept unread would occupy a connection.
      if (classifier?.isKept(response)) classifier.ambiguousFailure = fromValue(copyHead(response));
      cancelBody(response);
    },
    close: () => copies.release(),
  };
  const coordinator = settings.beforeAttempt ? HOOK_COORDINATOR : COORDINATOR;
  const pipeline = { sendAttempt: hasTimeout(settings) ? sendWithTimeouts : sendOperation };
  const loop: RetryLoop<Response> = new RetryLoop(request, operation, settings, coordinator, pipeline, signal);
  return loop.run();
}
