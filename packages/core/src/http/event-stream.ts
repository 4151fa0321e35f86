import type { Attempt } from "../retry/contracts.ts";
import { decoratePermit } from "../retry/permit.ts";
import { observeBodyEnd } from "./body-end.ts";
import type { BodyReader, HttpResponse } from "./transport.ts";

/** Whether a response is a successful stream of server-sent events. It runs for every response, so it reads one header. */
export function isEventStream(response: HttpResponse): boolean {
  // A stub may be any value.
  const headers = response?.headers as (Partial<Headers> & { "content-type"?: string }) | undefined;
  const contentType = headers?.get?.("content-type") ?? headers?.["content-type"];
  return !!contentType && response.status === 200 && /^\s*text\/event-stream\b/i.test(contentType);
}

/** Has the limiters count an attempt as in flight until its body ends. It returns the reader that replaces `reader`. */
export function holdUntilStreamEnd(attempt: Attempt, reader: BodyReader): BodyReader {
  const { permit } = attempt;
  let isOpen = true;
  attempt.permit = decoratePermit(permit, {
    settle: (feedback) => permit.settle({ ...feedback, isStreaming: isOpen && feedback.kind === "ok" }),
  });
  return observeBodyEnd(reader, () => {
    isOpen = false;
    permit.endStream();
  });
}
