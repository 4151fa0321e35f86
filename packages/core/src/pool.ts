// What packages/pool builds on, beside adapter.ts. None of it is public.
export type { AdmissionRequest, Permit, ScopeStats } from "./admission/admission.ts";
export { type AttemptOwner, AttemptRecord } from "./admission/attempt-record.ts";
export { DeclaredStage } from "./admission/declared-stage.ts";
export { PacingStage } from "./admission/pacing-stage.ts";
export { Queue, type QueueMember } from "./admission/queue.ts";
export { ServerLimiter } from "./admission/server-limiter.ts";
export { type Decision, getLatestAdmission, getPrecautionEnd, type Stage, type Wait } from "./admission/stage.ts";
export type { ClientState, PoolState, RoutedRequest, Router, Upstream } from "./admission/upstream.ts";
export { hashString } from "./base/hash.ts";
export { isAmbiguousStatus } from "./http/classify.ts";
export { getHeaderCredentials, isCredentialName, isOriginBoundHeader } from "./http/credentials.ts";
export { type HeaderSource, mergeHeaders } from "./http/headers.ts";
export { redirectRequest } from "./http/request.ts";
export { checkCost, LIMIT, type Limit } from "./limit/declared.ts";
export { type Cost, PROBE_LEASE, TIMER_SLACK, UNIT_DEMAND } from "./limit/limiter.ts";
export { INITIAL_WINDOW, SlowStart } from "./limit/slow-start.ts";
export type { Pool, PoolOptions } from "./middleware/pool.ts";
export { type Classification, IGNORED, UNSENT } from "./retry/decision.ts";
