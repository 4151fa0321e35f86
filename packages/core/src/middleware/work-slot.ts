import { decoratePermit } from "../retry/permit.ts";
import type { AttemptMiddleware } from "../retry/pipeline.ts";

/** Work that ignores its signal continues after a timeout, an abort or a lost hedge. It keeps its slot until it ends. */
export const holdSlotUntilDone: AttemptMiddleware = (next) => (request, context) => {
  const { attempt } = context;
  const { permit } = attempt;
  let isRunning = true;
  let isReleased = false;
  attempt.permit = decoratePermit(permit, {
    releaseSlot() {
      isReleased = true;
      if (!isRunning) permit.releaseSlot();
    },
  });
  return Promise.try(next, request, context).finally(() => {
    isRunning = false;
    if (isReleased) permit.releaseSlot();
  });
};
