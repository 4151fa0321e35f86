import { actualCost } from "./actual-cost.ts";
import { beforeAttempt } from "./before-attempt.ts";
import { bodySlot } from "./body-slot.ts";
import { bufferResponse } from "./buffer-response.ts";
import { hedge } from "./hedge.ts";
import { idleTimeout } from "./idle-timeout.ts";
import { inspectionTimeout } from "./inspection-timeout.ts";
import { pool } from "./pool.ts";
import { resume } from "./resume/index.ts";
import { streamRetry } from "./stream-retry.ts";
import { timeout } from "./timeout.ts";
import { writeOrder } from "./write-order/index.ts";

/** Every feature that is a middleware. At each position, the first is the outermost. */
export const MIDDLEWARE = [
  // Around a whole call
  resume,
  streamRetry,
  writeOrder,
  beforeAttempt,
  // Around each attempt
  inspectionTimeout,
  actualCost,
  bodySlot,
  hedge,
  timeout,
  bufferResponse,
  idleTimeout,
  pool,
] as const;
